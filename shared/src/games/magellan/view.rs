//! What one viewer knows of a match.

use serde::{Deserialize, Serialize};

use super::{Agent, Coin, Field, Grid, Orders, Phase, Rules, SAVED_BYTES, Saved, Walls};
use crate::Seat;
use crate::game::Illegal;

/// What one viewer knows of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The numbers that it is played by.
    pub rules: Rules,
    /// The viewer's seat, if they play.
    pub seat: Option<Seat>,
    /// How many ticks have been played.
    pub tick: u16,
    /// The counts of walls.
    pub grid: Grid,
    /// The viewer's own agent, alive or not, if they play.
    pub own: Option<Agent>,
    /// The viewer's store.
    pub saved: Saved,
    /// What is on the map. A dead agent sees none of it until it respawns or the match ends.
    pub field: Option<Field>,
    /// The maze, once the match is over.
    pub walls: Option<Walls>,
}

impl View {
    /// The phase that the next tick belongs to.
    pub fn phase(&self) -> Phase {
        self.rules.phase(self.tick)
    }

    /// The living agents other than the viewer's, with their seats.
    pub fn enemies(&self) -> impl Iterator<Item = (Seat, &Agent)> + Clone {
        self.field.iter().flat_map(Field::living).filter(|&(seat, _)| Some(seat) != self.seat)
    }

    /// The coins in sight or, in the second phase, the treasure.
    pub fn coins(&self) -> &[Coin] {
        self.field.as_ref().map_or(&[], |field| &field.coins)
    }

    /// Accepts any orders of a bounded size: what an agent cannot do, it ignores.
    pub(crate) fn check(&self, orders: &Orders) -> Result<(), Illegal> {
        match orders.save.len() {
            ..=SAVED_BYTES => Ok(()),
            bytes => {
                Err(Illegal(format!("That is {bytes} bytes, and the store holds {SAVED_BYTES}.")))
            }
        }
    }
}
