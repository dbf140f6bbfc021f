//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view, works out the standing order that every unit
//! should have, and sends those that differ. [`Params`] says what a level builds and risks.

mod advice;
mod build;
mod combat;
mod harvest;
mod params;
mod survey;
mod walls;

pub use self::advice::advice;
pub use self::params::Params;
use self::survey::Survey;
use super::{Orders, OutFish, View};
use crate::Dice;
use crate::game::Computer;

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
        build::assign(&survey, &mut orders);
        harvest::assign(&survey, &mut orders);
        walls::assign(&survey, &mut orders);
        combat::assign(&survey, &mut orders);
        orders.standing.retain(|&unit, order| view.standing(unit) != order);
        orders
    }
}
