//! Other ways into one server: ssh and a page for people with nothing installed, and WebSocket
//! for contest bots.

mod backend;
pub mod boards;
pub mod browser;
mod config;
mod files;
mod gateway;
mod guest_seats;
mod http;
pub mod identity;
mod login_request;
mod positive;
mod presence;
mod reclaim;
mod shutdown;
mod ssh;
mod state;
#[cfg(test)]
mod tests;
mod throttle;
mod user_data;
mod visit;
mod visit_log;
pub mod websocket;

pub use self::config::Config;
pub use self::gateway::Gateway;
pub use self::http::{Certificate, HttpOptions, Proxy};
pub use self::ssh::{HostKey, SSH_PORT};
pub use self::state::{GatewayState, Upstream};
pub use self::websocket::WEBSOCKET_PORT;

/// The name of a gateway's directory, in a home or in a profile that hosts.
pub const DIRECTORY: &str = "gateway";
