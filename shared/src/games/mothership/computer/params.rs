//! What sets the levels apart.

use crate::game::Level;

/// How one level plays.
#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// The chance that a unit gets no new order in a round.
    pub(super) neglect: f64,
    /// The largest fleet that it builds.
    pub(super) largest_fleet: usize,
    /// The first round in which it goes for a Mothership.
    pub(super) first_assault: u16,
    /// How often it reconsiders each unit's part in a battle.
    pub(super) passes: usize,
}

impl Params {
    pub(super) const NORMAL: Self =
        Self { neglect: 0.0, largest_fleet: usize::MAX, first_assault: 8, passes: 5 };

    pub(crate) fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self { neglect: 0.1, largest_fleet: 4, first_assault: 20, passes: 3 },
            Level::Normal => Self::NORMAL,
            Level::Hard => Self { passes: 24, ..Self::NORMAL },
        }
    }
}
