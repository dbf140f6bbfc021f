//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view, works out the standing order that every unit
//! should have, and sends those that differ. A [`Params`] says what a level builds and dares.

mod battle;
mod harvest;
mod masonry;
mod params;
mod shipwright;
mod survey;
#[cfg(test)]
mod tests;

pub use self::params::Params;
use self::survey::Survey;
use super::{Orders, OutFish, View};
use crate::Dice;
use crate::game::{Computer, Level};

pub(super) fn new(level: Level, dice: Dice) -> Box<dyn Computer<OutFish>> {
    Box::new(ComputerPlayer::new(Params::of(level), dice))
}

/// Plays one side from its view alone. It remembers nothing, so it can take over any match.
pub struct ComputerPlayer {
    params: Params,
}

impl ComputerPlayer {
    /// A player of `params`, with an opening that the `dice` vary.
    pub fn new(params: Params, mut dice: Dice) -> Self {
        Self { params: params.varied(&mut dice) }
    }
}

impl Computer<OutFish> for ComputerPlayer {
    fn orders(&mut self, view: &View) -> Orders {
        let mut orders = Orders::default();
        let Some(survey) = Survey::new(view, &self.params) else { return orders };
        shipwright::assign(&survey, &mut orders);
        harvest::assign(&survey, &mut orders);
        masonry::assign(&survey, &mut orders);
        battle::assign(&survey, &mut orders);
        orders.standing.retain(|&unit, order| view.standing(unit) != order);
        orders
    }
}
