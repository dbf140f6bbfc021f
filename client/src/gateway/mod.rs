//! Lets people play on one server with nothing installed.

mod caller;
mod command;
mod entrance;
mod files;
mod identity;
mod lockers;
mod lodge;
pub(crate) mod ssh;
#[cfg(test)]
mod tests;
mod visitor;

pub(crate) use self::caller::Caller;
pub(crate) use self::command::{Charter, run};
pub(crate) use self::entrance::{Entrance, SSH_PORT, SshListen};
pub(crate) use self::lodge::{Lodge, Upstream};
pub(crate) use self::visitor::Visitor;
