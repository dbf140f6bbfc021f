//! The Ironwake client: naval strategy games for the terminal.
//!
//! Only [`main`] is for the `ironwake` program. The hidden items serve the workspace's tests, and
//! may change in any release. Outside programs should use the commands and the bot protocol.

mod app;
mod arena;
mod bot;
mod cli;
mod console;
mod driver;
mod embedded;
mod games;
mod gateway;
mod hosting;
mod input;
mod launch;
#[doc(hidden)]
pub mod link;
mod local;
mod password;
mod plain;
mod preferences;
mod profile;
mod replays;
#[doc(hidden)]
pub mod session;
mod terminal;
mod ui;
mod visit;

pub use cli::main;
#[doc(hidden)]
pub use terminal::Modes;
