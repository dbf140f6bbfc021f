//! Printing for the host.

use std::io::{self, Write};

/// Prints a line. A closed pipe is no reason to stop a server.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
