//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view, works out the standing order that every unit
//! should have, and sends those that differ. A [`Doctrine`] says what a level builds and dares.

mod battle;
mod doctrine;
mod harvest;
mod masonry;
mod shipwright;
mod survey;
#[cfg(test)]
mod tests;

pub use self::doctrine::Doctrine;
use self::survey::Survey;
use super::{Orders, OutFish, View};
use crate::Dice;
use crate::game::{Computer, Level};

pub(super) fn new(level: Level, dice: Dice) -> Box<dyn Computer<OutFish>> {
    Box::new(Skipper::new(Doctrine::of(level), dice))
}

/// Plays one side from its view alone. It remembers nothing, so it can take over any match.
pub struct Skipper {
    doctrine: Doctrine,
}

impl Skipper {
    /// A player of `doctrine`, with an opening that the `dice` vary.
    pub fn new(doctrine: Doctrine, mut dice: Dice) -> Self {
        Self { doctrine: doctrine.varied(&mut dice) }
    }
}

impl Computer<OutFish> for Skipper {
    fn orders(&mut self, view: &View) -> Orders {
        let mut orders = Orders::default();
        let Some(survey) = Survey::new(view, &self.doctrine) else { return orders };
        shipwright::assign(&survey, &mut orders);
        harvest::assign(&survey, &mut orders);
        masonry::assign(&survey, &mut orders);
        battle::assign(&survey, &mut orders);
        orders.standing.retain(|&unit, order| view.standing(unit) != order);
        orders
    }
}
