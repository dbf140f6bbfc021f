//! The settings that a host can change while the server runs.

use std::fmt;

use ironwake_shared::Text;
use ring::digest::{SHA256, digest};

use super::Bans;

/// The most lines of a message of the day that are shown.
const MOTD_LINES: usize = 10;

/// Who may come in, and what they are told. By default anyone may, and is told nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LiveConfig {
    pub(crate) password: Option<Password>,
    pub(crate) motd: String,
    pub(crate) bans: Bans,
}

impl LiveConfig {
    /// This config, with whatever protection `running` has and it lacks.
    pub(crate) fn no_looser_than(mut self, running: &Self) -> Self {
        self.password = self.password.or_else(|| running.password.clone());
        self.bans = self.bans.iter().chain(running.bans.iter()).collect();
        self
    }

    pub(crate) fn motd_lines(&self) -> impl Iterator<Item = Text> {
        self.motd.trim().lines().take(MOTD_LINES).map(Text::new)
    }
}

/// A password's hash, so that it can be neither logged nor timed.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Password(Vec<u8>);

impl Password {
    /// An empty password is none.
    pub(crate) fn new(password: &str) -> Option<Self> {
        (!password.is_empty()).then(|| Self(digest(&SHA256, password.as_bytes()).as_ref().to_vec()))
    }

    pub(crate) fn is(&self, given: &str) -> bool {
        Self::new(given).as_ref() == Some(self)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
