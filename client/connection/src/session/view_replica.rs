//! One game's view, kept up to date from the opaque payloads that the server sends.

use ironwake_shared::DecodeError;
use ironwake_shared::game::{Change, EncodedView, Game, Replica};

/// What a viewer knows of a match of `G`.
pub struct ViewReplica<G: Game> {
    /// The view as of the latest step.
    pub view: G::View,
}

impl<G: Game> ViewReplica<G> {
    /// The view in a snapshot, and the events of the step that led to it.
    pub fn open(encoded: &EncodedView) -> Result<(Self, Vec<G::Event>), DecodeError> {
        Ok((Self { view: encoded.view.decode()? }, encoded.events.decode()?))
    }

    /// Catches up by one step, and tells what happened in it.
    pub fn advance(&mut self, change: &Change) -> Result<Vec<G::Event>, DecodeError> {
        let events = change.events.decode()?;
        self.view.apply(change.delta.decode()?)?;
        Ok(events)
    }
}
