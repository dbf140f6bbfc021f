//! The round runner: it collects orders in secret, keeps the clocks, resolves each round once and
//! sends every viewer what they may know.

mod absence;
mod clocks;
mod message;
mod probe;
mod record;
mod runner;
mod simulation;
#[cfg(test)]
mod tests;
mod wire;

pub use self::absence::AbsenceRule;
pub use self::clocks::{Clocks, Moment, Presence};
pub use self::message::{
    Activity, Clock, MatchMessage, SeatStatus, Snapshot, Status, Submission, Update,
};
pub use self::record::{Record, RecordError};
pub use self::runner::{Effect, Runner};
pub(crate) use self::simulation::Simulation;
