//! The round runner: it collects orders in secret, keeps the clocks, resolves each round once and
//! tells every viewer what they may know.

mod absence;
mod clocks;
mod news;
mod probe;
mod record;
mod runner;
#[cfg(test)]
mod tests;

pub use self::absence::AbsenceRule;
pub use self::clocks::{Clocks, Moment, Presence};
pub use self::news::{
    Activity, Clock, MatchMessage, SeatStatus, Snapshot, Status, Submission, Update,
};
pub use self::record::{Record, RecordError};
pub use self::runner::{Effect, Runner};
