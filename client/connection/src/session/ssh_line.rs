//! The command that brings in a friend who has nothing installed.

use std::fmt;

use ironwake_shared::protocol::{Address, Code};

/// `ssh -p PORT [CODE@]HOST`, ready for any shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshLine {
    /// Where the gateway listens.
    pub gateway: Address,
    /// The room to land in, rather than the lobby.
    pub room: Option<Code>,
}

impl fmt::Display for SshLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ssh -p {} ", self.gateway.port())?;
        if let Some(code) = self.room {
            write!(f, "{code}@")?;
        }
        f.write_str(self.gateway.host())
    }
}
