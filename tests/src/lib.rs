//! The cast of the end-to-end tests: servers, scripted players, processes and terminals.
//!
//! Everything here waits for an event, with [`PATIENCE`] as the bound, and fails with a picture of
//! where it stood.

mod contestant;
pub mod faults;
pub mod load;
mod metered;
mod peer;
mod player;
mod process;
mod server;
mod ssh;
mod terminal;
mod usage;

use std::time::Duration;

pub use contestant::{Contestant, Explorer, Heard, Tick};
pub use peer::Peer;
pub use player::Player;
pub use process::Process;
pub use server::TestServer;
pub use ssh::SshVisitor;
pub use terminal::Terminal;
pub use usage::Usage;

/// How long anything may take before a test gives up, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
