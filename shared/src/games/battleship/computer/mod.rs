//! Computer players. They keep no memory: each round starts again from the view.
//!
//! A [`Chart`] holds where each ship can still be, which is all that `easy` and `normal` use. For
//! `hard` and the coach, a [`Survey`] turns that into probabilities, and [`aim`] those into a shot.

mod advice;
mod aim;
mod chart;
mod hiding;
mod survey;
#[cfg(test)]
mod tests;

pub use self::advice::Advice;
use self::chart::Chart;
use self::survey::Survey;
use super::cells::Cells;
use super::{Battleship, Orders, Phase, View, opponent};
use crate::game::{Computer, Level};
use crate::{Dice, Tile};

pub(super) struct Gunner {
    level: Level,
    dice: Dice,
}

impl Gunner {
    pub(super) fn new(level: Level, dice: Dice) -> Self {
        Self { level, dice }
    }

    fn fire(&mut self, chart: &Chart, shots: usize) -> Vec<Tile> {
        let wounds = chart.wounds();
        let neighbours = wounds.beside() | wounds.above_or_below();
        match self.level {
            Level::Easy => self.volley(chart, shots, |open| first_open(&[neighbours], open)),
            Level::Normal => self.volley(chart, shots, |open| {
                first_open(&[line_ends(wounds), neighbours, checkerboard(open)], open)
            }),
            Level::Hard => {
                let survey = Survey::new(chart, &mut self.dice);
                self.volley(chart, shots, |open| aim::best(chart, &survey, open))
            }
        }
    }

    /// Draws each shot from the `favourites` among the cells that are still open.
    fn volley(
        &mut self,
        chart: &Chart,
        shots: usize,
        favourites: impl Fn(Cells) -> Cells,
    ) -> Vec<Tile> {
        let mut open = chart.untried();
        let draw = |_| {
            let favourites = favourites(open);
            let target = favourites.tiles().nth(self.dice.below(favourites.len()))?;
            open = open - Cells::of(target);
            Some(target)
        };
        (0..shots).filter_map(draw).collect()
    }
}

impl Computer<Battleship> for Gunner {
    fn orders(&mut self, view: &View) -> Orders {
        match (view.seat, view.phase) {
            (Some(seat), Phase::Firing) => {
                Orders::Fire(self.fire(&Chart::new(view, opponent(seat)), view.shots_due()))
            }
            (_, Phase::Placing) if self.level == Level::Hard => {
                hiding::fleet(view.rules, &mut self.dice).into()
            }
            _ => Orders::random(view, &mut self.dice),
        }
    }
}

/// The `open` cells of the first wish that has any, or else all of them.
fn first_open(wishes: &[Cells], open: Cells) -> Cells {
    wishes.iter().map(|&wish| wish & open).find(|cells| !cells.is_empty()).unwrap_or(open)
}

/// The cells that carry on a line of two or more `wounds`.
fn line_ends(wounds: Cells) -> Cells {
    (wounds & wounds.beside()).beside() | (wounds & wounds.above_or_below()).above_or_below()
}

/// The colour of the checkerboard with fewer `open` cells. Every ship covers both colours, so one
/// is enough to search.
fn checkerboard(open: Cells) -> Cells {
    let dark: Cells = open.tiles().filter(|Tile { x, y }| (x + y) % 2 == 0).collect();
    std::cmp::min_by_key(dark, open - dark, |cells| cells.len())
}
