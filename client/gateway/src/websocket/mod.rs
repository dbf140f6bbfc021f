//! Magellan over WebSocket, in the format of the JDIS Games 2024 starter packs.
//!
//! A `connection` is upgraded from HTTP and gets an ordinary link to the server. A `translator`
//! stands between the two, and turns the match's updates into frames and actions into orders.

mod action;
mod bot_name;
mod clients;
mod close_reason;
mod connection;
mod limits;
mod send_queue;
mod server_client;
mod server_frame;
#[cfg(test)]
mod tests;
mod translator;

pub use self::bot_name::BotName;
pub(crate) use self::clients::ConnectedClients;
pub(crate) use self::connection::BotService;
pub(crate) use self::limits::Limits;

/// Where the starter packs connect.
pub const PATH: &str = "/echo";
/// The usual port for bots, where they have one of their own.
pub const WEBSOCKET_PORT: u16 = 7744;
