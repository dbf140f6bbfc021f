//! The variants of the game that players may choose.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cells::Cells;
use super::packing::pack;
use super::ships::{LENGTHS, MOST_SHIPS};
use super::{Impact, Ships, Shot};
use crate::game::{Setting, Settings, Values};
use crate::{Seat, Tile};

/// The rows, and the columns, that a grid can have.
pub(super) const SIZES: RangeInclusive<u8> = 6..=12;
const FLEETS: &[(&str, &str)] = &[
    ("classic", "5,4,3,3,2"),
    ("russian", "4,3,3,2,2,2,1,1,1,1"),
    ("german", "5,4,4,3,3,3,2,2,2,2"),
    ("small", "3,2,2"),
];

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
    Setting {
        key: "again",
        help: "Whoever hits a ship fires again.",
        values: Values::Flag,
        default: "false",
    },
    Setting {
        key: "size",
        help: "The rows, and the columns, of each grid.",
        values: Values::Number { min: *SIZES.start() as u32, max: *SIZES.end() as u32 },
        default: "10",
    },
    Setting {
        key: "fleet",
        help: "The lengths of the ships. A digit adds one, and Backspace drops one.",
        values: Values::List { most: MOST_SHIPS, max: *LENGTHS.end(), presets: FLEETS },
        default: FLEETS[0].1,
    },
    Setting::clock("60", "The time for a shot; placing gets twice as long."),
];

/// The settings that decide how a match is played. Its fleet is known to fit on its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choices", into = "Choices")]
pub struct Rules {
    /// Who fires in a round.
    pub mode: Mode,
    /// Whether each ship afloat fires a shot.
    pub salvo: bool,
    /// How much a shooter is told.
    pub report: Disclosure,
    /// Whether ships may touch, diagonals included.
    pub touching: bool,
    /// Whether a hit earns another round of fire.
    pub again: bool,
    size: u8,
    ships: Ships,
}

/// [`Rules`] as they are chosen, stored and sent.
#[derive(Serialize, Deserialize)]
pub(super) struct Choices {
    /// `mode`, `salvo`, `report` and `touching`, which are all that version 1 had.
    pub(super) variant: (Mode, bool, Disclosure, bool),
    pub(super) again: bool,
    pub(super) size: u8,
    pub(super) lengths: Vec<u8>,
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

impl Choices {
    pub(super) fn of(settings: &Settings) -> Self {
        let mode = match settings.word("mode") {
            "simultaneous" => Mode::Simultaneous,
            _ => Mode::Alternating,
        };
        let report = match settings.word("report") {
            "strict" => Disclosure::Strict,
            "named" => Disclosure::Named,
            _ => Disclosure::Outline,
        };
        Self {
            variant: (mode, settings.flag("salvo"), report, settings.flag("touching")),
            again: settings.flag("again"),
            size: settings.word("size").parse().unwrap_or_default(),
            lengths: settings.list("fleet"),
        }
    }
}

impl TryFrom<Choices> for Rules {
    type Error = String;

    fn try_from(Choices { variant, again, size, lengths }: Choices) -> Result<Self, String> {
        let ships = Ships::new(&lengths).filter(|_| SIZES.contains(&size));
        let ships = ships.ok_or("There is no such grid or fleet.")?;
        let (mode, salvo, report, touching) = variant;
        let rules = Self { mode, salvo, report, touching, again, size, ships };
        let (apart, or) = if touching { ("", "") } else { (" apart", ", or let ships touch") };
        pack(rules).map(|_| rules).ok_or_else(|| {
            format!(
                "There is too little room to lay that fleet{apart} on {size} by {size} cells: \
                 take a larger size or a smaller fleet{or}."
            )
        })
    }
}

impl From<Rules> for Choices {
    fn from(Rules { mode, salvo, report, touching, again, size, ships }: Rules) -> Self {
        let lengths = ships.iter().map(|ship| ship.length()).collect();
        Self { variant: (mode, salvo, report, touching), again, size, lengths }
    }
}

impl Rules {
    /// The number of rows, and of columns.
    pub fn size(self) -> u8 {
        self.size
    }

    /// The ships that each player has.
    pub fn ships(self) -> Ships {
        self.ships
    }

    /// Every tile of a grid, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        Tile::grid(self.size, self.size)
    }

    /// Whether `tile` is on the grid.
    pub fn has(self, tile: Tile) -> bool {
        tile.x.max(tile.y) < self.size
    }

    pub(super) fn grid(self) -> Cells {
        Cells::block(Tile::default(), self.size, self.size)
    }

    /// The cells from which a ship on `hull` keeps all others.
    pub(super) fn clearance(self, hull: Cells) -> Cells {
        if self.touching { hull } else { hull.with_surroundings() }
    }

    /// Who fires alone after a round of these `shots`, unless both players do.
    pub(super) fn turn_after(self, shots: &[Shot]) -> Option<Seat> {
        let has_hit = |seat| shots.iter().any(|it| it.by == seat && it.result != Impact::Miss);
        match SEATS.map(|seat| self.again && has_hit(seat)) {
            [true, false] => Some(SEATS[0]),
            [false, true] => Some(SEATS[1]),
            _ => shots.last().filter(|_| self.mode == Mode::Alternating).map(|it| opponent(it.by)),
        }
    }
}
