//! Other ways into one server: ssh for people with nothing installed, WebSocket for contest bots.

mod caller;
mod command;
mod config;
mod entrance;
mod files;
mod guest_seats;
mod identity;
mod lockers;
mod pace;
mod presence;
mod reclaim;
mod register;
pub(crate) mod ssh;
mod state;
#[cfg(test)]
mod tests;
mod visit_log;
mod visitor;
mod websocket;

pub(crate) use self::caller::Caller;
pub(crate) use self::command::{GatewayOptions, run};
pub(crate) use self::config::Config;
pub(crate) use self::entrance::{SSH_PORT, SshPort};
pub(crate) use self::register::{Registration, register};
pub(crate) use self::ssh::HostKey;
pub(crate) use self::state::{GatewayState, Upstream};
pub(crate) use self::visitor::GatewayBackend;
pub(crate) use self::websocket::WEBSOCKET_PORT;

/// The name of a gateway's directory, in a home or in a profile that hosts.
pub(crate) const DIRECTORY: &str = "gateway";
