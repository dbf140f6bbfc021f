//! The game over plain ssh, for a visitor who has nothing installed.
//!
//! A `connection` runs the protocol, whose requests the `handler` answers. Only a client that asks
//! for a shell gets further, to a `terminal` that runs the app.

mod config;
mod connection;
mod handler;
mod host_key;
mod keyboard;
mod login;
mod refusal;
mod terminal;
#[cfg(test)]
mod tests;

pub(crate) use self::connection::SshService;
pub use self::host_key::HostKey;

/// The usual port for ssh, where it has one of its own.
pub const SSH_PORT: u16 = 7722;
