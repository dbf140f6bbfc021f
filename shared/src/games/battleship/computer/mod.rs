//! Computer players. They keep no memory: each round starts again from the view.

mod chart;
mod density;

use self::chart::Chart;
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

    /// The cells among `open` that this level likes best.
    fn favourites(&self, chart: &Chart, open: Cells) -> Cells {
        let wounds = chart.wounds();
        let neighbours = wounds.beside() | wounds.above_or_below();
        let first_open = |wishes: &[Cells]| {
            wishes.iter().map(|&wish| wish & open).find(|cells| !cells.is_empty()).unwrap_or(open)
        };
        match self.level {
            Level::Easy => first_open(&[neighbours]),
            Level::Normal => first_open(&[line_ends(wounds), neighbours, checkerboard(open)]),
            Level::Hard => density::likeliest(chart, open),
        }
    }
}

impl Computer<Battleship> for Gunner {
    fn orders(&mut self, view: &View) -> Orders {
        let (Some(seat), Phase::Firing) = (view.seat, view.phase) else {
            return Orders::random(view, &mut self.dice);
        };
        let chart = Chart::new(view, opponent(seat));
        let mut open = chart.untried();
        let aim = |_| {
            let favourites: Vec<_> = self.favourites(&chart, open).tiles().collect();
            let target = *self.dice.pick(&favourites)?;
            open = open - Cells::of(target);
            Some(target)
        };
        Orders::Fire((0..view.shots_due()).filter_map(aim).collect())
    }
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
