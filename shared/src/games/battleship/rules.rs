//! The variants of the game that players may choose.

use serde::{Deserialize, Serialize};

use super::cells::Cells;
use crate::Seat;
use crate::game::{Setting, Settings, Values};

/// The two seats of a match.
pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// The seat that plays against `seat`.
pub fn opponent(seat: Seat) -> Seat {
    Seat(u8::from(seat.0 == 0))
}

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        key: "mode",
        help: "Take turns, or both fire every round.",
        values: Values::OneOf(&["alternating", "simultaneous"]),
        default: "alternating",
    },
    Setting {
        key: "salvo",
        help: "Fire one shot for each of your ships afloat.",
        values: Values::Flag,
        default: "false",
    },
    Setting {
        key: "report",
        help: "Show a sunk ship, only name it, or name every ship hit.",
        values: Values::OneOf(&["outline", "strict", "named"]),
        default: "outline",
    },
    Setting {
        key: "touching",
        help: "Whether ships may touch, even at a corner.",
        values: Values::Flag,
        default: "true",
    },
    Setting::clock("60", "Seconds for a shot; placing gets twice as long."),
];

/// The settings that decide how a match is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Who fires in a round.
    pub mode: Mode,
    /// Whether each ship afloat fires a shot.
    pub salvo: bool,
    /// How much a shooter is told.
    pub report: Disclosure,
    /// Whether ships may touch, diagonals included.
    pub touching: bool,
}

/// Who fires in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// One player, then the other.
    Alternating,
    /// Both players.
    Simultaneous,
}

/// How much a shooter is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Disclosure {
    /// A sinking names the ship and shows its cells.
    Outline,
    /// A sinking only names the ship.
    Strict,
    /// Every hit names the ship.
    Named,
}

impl Rules {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            mode: match settings.word("mode") {
                "simultaneous" => Mode::Simultaneous,
                _ => Mode::Alternating,
            },
            salvo: settings.flag("salvo"),
            report: match settings.word("report") {
                "strict" => Disclosure::Strict,
                "named" => Disclosure::Named,
                _ => Disclosure::Outline,
            },
            touching: settings.flag("touching"),
        }
    }

    /// The cells from which a ship on `hull` keeps all others.
    pub(super) fn clearance(self, hull: Cells) -> Cells {
        if self.touching { hull } else { hull.with_surroundings() }
    }
}
