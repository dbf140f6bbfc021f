//! A finished match as one player had it.

use std::sync::Arc;

use ironwake_shared::Seat;
use ironwake_shared::game::{Ending, Verdict};
use ironwake_shared::replay::{CheckedReplay, Replay};

/// A finished match, and the seat that this player had in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedReplay {
    /// The match.
    pub checked: Arc<CheckedReplay>,
    /// The player's seat, unless they watched.
    pub you: Option<Seat>,
}

impl SavedReplay {
    /// Who won, in a few words.
    pub(crate) fn result(&self) -> String {
        let Replay { names, outcome, .. } = self.checked.replay();
        if let Some(points) = outcome.solo_points() {
            return format!("Score {points}");
        }
        match names.iter().zip(&outcome.verdicts).find(|(_, verdict)| **verdict == Verdict::Win) {
            Some((name, _)) => format!("{name} won"),
            None if outcome.ending == Ending::Abandoned => "Abandoned".into(),
            None => "A draw".into(),
        }
    }
}
