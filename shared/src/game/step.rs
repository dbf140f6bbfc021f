//! The steps of a match in any game, and what a viewer sees of them, in encoded form.

use serde::{Deserialize, Serialize};

use super::Departure;
use crate::{Payload, Seat, Text};

/// One change to a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// A round, with the orders that each seat gave.
    Round(Vec<Option<Payload>>),
    /// Players left together.
    Leave {
        /// Who left.
        seats: Vec<Seat>,
        /// How they left.
        why: Departure,
    },
    /// Nobody came back, and the match was given up.
    Abandon,
    /// A player joined an open match.
    Join {
        /// A new seat, or one that was out.
        seat: Seat,
        /// Their name.
        name: Text,
    },
    /// Everyone who was still in the match agreed to a draw.
    Draw,
}

/// A whole view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncodedView {
    /// The game's `View`.
    pub view: Payload,
    /// A `Vec` of the game's `Event`s.
    pub events: Payload,
}

/// The way from one view to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// The `Delta` of the game's `View`.
    pub delta: Payload,
    /// A `Vec` of the game's `Event`s.
    pub events: Payload,
}
