//! Ratings from quick matches, and points from the arena.

mod glicko;
mod points;
mod ranking;
mod ratings;

pub(crate) use self::points::Points;
pub(crate) use self::ranking::PageRequest;
pub(crate) use self::ratings::Ratings;
