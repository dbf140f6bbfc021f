//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view and of what its [`Logbook`] remembers, hands out
//! [`missions`] and fills its build queue in the [`shipwright`]. A [`Params`] says which skills a
//! level has, and the hardest then tries its battle orders out, in [`lookahead`].

mod logbook;
mod lookahead;
mod missions;
mod shipwright;
mod skirmish;
mod survey;

use self::logbook::Logbook;
use self::survey::Survey;
use super::{Mothership, Orders, View};
use crate::Dice;
use crate::game::{Computer, Level};

/// How one level plays.
#[derive(Clone, Copy)]
struct Params {
    /// The chance that a unit gets no new order in a round.
    neglect: f64,
    /// The largest fleet that it builds.
    largest_fleet: usize,
    /// Whether it builds against the enemy's fleet, rather than at random.
    counters: bool,
    /// Whether it defends, repairs, scouts and backs away from a losing fight.
    prudent: bool,
    /// The first round in which it goes for a Mothership.
    first_assault: u16,
    /// Whether it plays battles out before it commits to them.
    looks_ahead: bool,
}

impl Params {
    const EASY: Self = Self {
        neglect: 0.45,
        largest_fleet: 3,
        counters: false,
        prudent: false,
        first_assault: 20,
        looks_ahead: false,
    };
    const NORMAL: Self = Self {
        neglect: 0.0,
        largest_fleet: usize::MAX,
        counters: true,
        prudent: true,
        first_assault: 8,
        looks_ahead: false,
    };
    const HARD: Self = Self { looks_ahead: true, ..Self::NORMAL };
}

/// Plays one seat from its view alone.
pub(super) struct Admiral {
    params: Params,
    logbook: Logbook,
    dice: Dice,
}

impl Admiral {
    pub(super) fn new(level: Level, dice: Dice) -> Self {
        let params = match level {
            Level::Easy => Params::EASY,
            Level::Normal => Params::NORMAL,
            Level::Hard => Params::HARD,
        };
        Self { params, logbook: Logbook::default(), dice }
    }
}

impl Computer<Mothership> for Admiral {
    fn orders(&mut self, view: &View) -> Orders {
        // A lesson's targets stay where its directions expect them.
        let seat = view.seat.filter(|_| !view.lesson);
        let Some(mut survey) = seat.and_then(|seat| Survey::new(view, seat)) else {
            return Orders::default();
        };
        survey.hidden = self.logbook.update(view, survey.seat);
        let mut orders = missions::assign(&survey, self.params);
        orders.units.retain(|_| self.dice.fraction() >= self.params.neglect);
        if self.params.looks_ahead {
            lookahead::refine(&survey, &mut orders);
        }
        orders.queue = Some(shipwright::queue(&survey, self.params, &mut self.dice));
        orders
    }
}
