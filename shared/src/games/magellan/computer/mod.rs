//! The computer player.

use super::{Magellan, Orders, View};
use crate::Dice;
use crate::game::{Computer, Level};

/// Heads straight for a coin, heedless of walls.
pub(super) struct Navigator(Dice);

impl Navigator {
    pub(super) fn new(_: Level, dice: Dice) -> Self {
        Self(dice)
    }
}

impl Computer<Magellan> for Navigator {
    fn orders(&mut self, view: &View) -> Orders {
        Orders { dest: self.0.pick(view.coins()).map(|coin| coin.position), ..Orders::default() }
    }
}
