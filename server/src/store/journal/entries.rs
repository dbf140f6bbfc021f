//! What the journal holds.

use ironwake_shared::{Payload, Seat};
use serde::{Deserialize, Serialize};

use crate::store::rows::MatchId;

/// What the journal says of a match. It is a stored format: only ever append variants.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::store) enum Entry<'a> {
    Step {
        position: u32,
        step: &'a [u8],
    },
    Orders {
        seat: Seat,
        submission: &'a [u8],
    },
    /// The match's earlier entries are in the tables.
    Flushed,
}

/// Entries of any matches, encoded as the journal stores them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entries {
    bytes: Vec<u8>,
    steps: u64,
}

impl Entries {
    pub(in crate::store) fn one(id: MatchId, entry: &Entry) -> Self {
        let steps = matches!(entry, Entry::Step { .. }).into();
        Self { bytes: Payload::encode(&(id, entry)).0, steps }
    }

    pub(in crate::store) fn extend(&mut self, later: &Self) {
        self.bytes.extend(&later.bytes);
        self.steps += later.steps;
    }

    pub(in crate::store) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many of them are steps.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }
}
