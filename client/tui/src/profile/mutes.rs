//! The people whom the player would rather not hear from.

use ironwake_shared::Text;
use serde::{Deserialize, Serialize};

/// Past this many, the name that was muted longest ago is dropped.
const KEPT_NAMES: usize = 200;

/// Whose chat and challenges are hidden. A name counts on every server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mutes {
    /// Whether all chat is hidden. Challenges still come.
    pub everyone: bool,
    /// The latest first.
    names: Vec<Text>,
}

impl Mutes {
    /// The muted names, the latest first.
    pub fn names(&self) -> &[Text] {
        &self.names
    }

    pub(crate) fn has(&self, name: &Text) -> bool {
        self.names.contains(name)
    }

    /// Whether lines from `name` are hidden.
    pub fn hides_chat_from(&self, name: &Text) -> bool {
        self.everyone || self.has(name)
    }

    /// Mutes `name`, or unmutes it if it is muted.
    pub fn toggle(&mut self, name: &Text) {
        if self.has(name) {
            self.names.retain(|other| other != name);
        } else {
            self.names.insert(0, name.clone());
            self.names.truncate(KEPT_NAMES);
        }
    }
}
