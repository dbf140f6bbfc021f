//! The Ironwake client: naval strategy games for the terminal.
//!
//! The items here serve the `ironwake` program and the workspace's tests, and are not an interface
//! for outside programs, which should use the commands and the bot protocol.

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
pub mod link;
mod local;
mod plain;
mod preferences;
mod profile;
mod replays;
pub mod session;
mod terminal;
mod ui;
mod visit;

pub use cli::main;
pub use terminal::Modes;
