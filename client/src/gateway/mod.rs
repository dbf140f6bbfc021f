//! Other ways into one server: ssh for people with nothing installed, WebSocket for contest bots.

mod caller;
mod command;
mod entrance;
mod files;
mod identity;
mod lockers;
mod lodge;
mod pace;
mod register;
pub(crate) mod ssh;
#[cfg(test)]
mod tests;
mod visitor;
mod websocket;

pub(crate) use self::caller::Caller;
pub(crate) use self::command::{Charter, run};
pub(crate) use self::entrance::{Entrance, SSH_PORT};
pub(crate) use self::lodge::{Lodge, Upstream};
pub(crate) use self::register::{Registration, register};
pub(crate) use self::visitor::Visitor;
pub(crate) use self::websocket::WEBSOCKET_PORT;
