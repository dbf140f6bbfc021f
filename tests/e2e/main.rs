//! Whole stories, told through real servers, links and programs on loopback.

mod matches;
mod plain;
mod strangers;
#[cfg(unix)]
mod terminals;

const CLIENT: &str = env!("CARGO_BIN_EXE_ironwake-under-test");
const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");
