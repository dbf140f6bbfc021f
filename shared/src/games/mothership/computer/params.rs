//! What sets the levels apart.

use crate::game::Level;

/// How one level plays.
#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// The chance that a unit gets no new order in a round.
    pub(super) neglect: f64,
    /// The largest fleet that it builds.
    pub(super) largest_fleet: usize,
    /// Whether it builds against the enemy's fleet, rather than at random.
    pub(super) counters: bool,
    /// Whether it defends, repairs, scouts and backs away from a losing fight.
    pub(super) prudent: bool,
    /// The first round in which it goes for a Mothership.
    pub(super) first_assault: u16,
    /// Whether it plays battles out before it commits to them.
    pub(super) looks_ahead: bool,
}

impl Params {
    const EASY: Self = Self {
        neglect: 0.45,
        largest_fleet: 3,
        counters: false,
        prudent: false,
        first_assault: 20,
        looks_ahead: false,
    };
    pub(super) const NORMAL: Self = Self {
        neglect: 0.0,
        largest_fleet: usize::MAX,
        counters: true,
        prudent: true,
        first_assault: 8,
        looks_ahead: false,
    };
    pub(crate) fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self::EASY,
            Level::Normal => Self::NORMAL,
            Level::Hard => Self { looks_ahead: true, ..Self::NORMAL },
        }
    }
}
