//! Anyone who can take a seat.

use std::fmt;

use ironwake_shared::Dice;
use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::mothership::{Mothership, Orders, State, View};

use crate::responder::Responder;
use crate::scripts::{self, Script, Trick};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Player {
    Computer(Level),
    Script(Script),
    Newcomer,
    /// `hard` itself, with a trick on top.
    Tricky(Trick),
    /// This player's orders, improved by a [`Responder`].
    Responding(&'static Player),
}

/// Gives one seat's orders. Only a [`Responder`] looks at the state.
pub(crate) type Seated = Box<dyn FnMut(&State, &View) -> Orders>;

impl Player {
    pub(crate) fn seat(self, mut dice: Dice) -> Seated {
        match self {
            Self::Computer(level) => {
                let mut computer = Mothership::computer(level, dice);
                Box::new(move |_, view| computer.orders(view))
            }
            Self::Script(script) => Box::new(move |_, view| script.orders(view, &mut dice)),
            Self::Newcomer => Box::new(move |_, view| scripts::newcomer(view, &mut dice)),
            Self::Tricky(trick) => Self::Computer(Level::Hard)
                .amended(dice, move |_, view, orders| trick.apply(view, orders)),
            Self::Responding(player) => {
                let mut responder = Responder::new(&mut dice);
                player.amended(dice, move |state, view, it| responder.respond(state, view, it))
            }
        }
    }

    fn amended(
        self,
        dice: Dice,
        mut amend: impl FnMut(&State, &View, &mut Orders) + 'static,
    ) -> Seated {
        let mut first = self.seat(dice);
        Box::new(move |state, view| {
            let mut orders = first(state, view);
            amend(state, view, &mut orders);
            orders
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(level) => write!(f, "{level}"),
            Self::Script(script) => f.write_str(script.name),
            Self::Newcomer => f.write_str("newcomer"),
            Self::Tricky(trick) => write!(f, "itself with {}", trick.name()),
            Self::Responding(player) => write!(f, "responding {player}"),
        }
    }
}
