//! Other ways into one server: ssh for people with nothing installed, WebSocket for contest bots.

mod caller;
mod config;
mod entrance;
mod files;
mod guest_seats;
pub mod identity;
mod lockers;
mod pace;
mod presence;
mod reclaim;
pub(crate) mod ssh;
mod state;
#[cfg(test)]
mod tests;
mod visit_log;
mod visitor;
pub mod websocket;

pub(crate) use self::caller::Caller;
pub use self::config::Config;
pub use self::entrance::{SSH_PORT, SshPort, name_the_flag};
pub use self::ssh::HostKey;
pub use self::state::{GatewayState, Upstream};
pub(crate) use self::visitor::GatewayBackend;
pub use self::websocket::WEBSOCKET_PORT;

/// The name of a gateway's directory, in a home or in a profile that hosts.
pub const DIRECTORY: &str = "gateway";
