//! What sets the levels apart.

use super::navigator::Bends;
use crate::game::Level;

/// What a level notices and how well it acts. Every level sees the same view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Params {
    /// Where its routes bend, if it weighs the chance of walls. If not, it just orders Collect.
    pub(super) bends: Option<Bends>,
    /// Whether it learns from other agents, from there being one route between any two cells, and
    /// from the distance between a spawn point and the treasure.
    pub(super) studies: bool,
    /// Whether it leads its shots and draws the blade at close quarters.
    pub(super) duels: bool,
    /// The share of periods in which it stands still.
    pub(super) idleness: f64,
    /// The share of ticks in which it passes up a shot.
    pub(super) hold_fire: f64,
}

impl Params {
    pub(crate) fn of(level: Level) -> Self {
        let plain =
            Self { bends: None, studies: false, duels: false, idleness: 0.0, hold_fire: 0.0 };
        match level {
            Level::Easy => Self { idleness: 0.3, hold_fire: 0.8, ..plain },
            Level::Normal => Self { bends: Some(Bends::Centres), ..plain },
            Level::Hard => {
                Self { bends: Some(Bends::Corners), studies: true, duels: true, ..plain }
            }
        }
    }
}
