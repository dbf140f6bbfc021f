//! The `ironwake` program: its commands, the player's profile, the local terminal and hosting.
//!
//! Outside programs should use the commands and the bot protocol, not these items.

mod bot;
mod cli;
mod console;
mod embedded;
mod errand;
mod gateway;
mod leaderboard;
mod local;
mod password;
mod plain;
mod preferences;
mod profile;
mod reach;
mod register;
mod replays;
mod runtime;
mod serve;
mod server_connection;
mod status;
mod terminal;

pub use cli::main;
pub use terminal::Modes;
