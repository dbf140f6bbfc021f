//! Helpers for the end-to-end tests: servers, scripted players, processes and terminals.
//!
//! Everything here waits for an event, with [`PATIENCE`] as the bound, and fails with the state that
//! it had reached.

pub mod faults;
pub mod load;
mod metered;
#[cfg(target_os = "linux")]
pub mod network;
mod peer;
mod player;
mod process;
mod server;
mod server_process;
mod ssh;
mod terminal;
mod usage;
mod ws_client;

use std::time::Duration;

pub use peer::Peer;
pub use player::Player;
pub use process::{Process, signal};
pub use server::TestServer;
pub use ssh::SshVisitor;
pub use terminal::Terminal;
pub use usage::Usage;
pub use ws_client::{WsClient, WsMessage, WsPlayer, WsState};

/// How long anything may take before a test gives up, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
