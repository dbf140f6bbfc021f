//! One game's view, kept up to date from the opaque payloads that the server sends.

use ironwake_shared::Garbled;
use ironwake_shared::game::{Change, Game, Replica, Sight};

/// What a viewer knows of a match of `G`.
pub struct Picture<G: Game> {
    /// The view as of the latest step.
    pub view: G::View,
}

impl<G: Game> Picture<G> {
    /// The picture in a snapshot, and the events of the step that led to it.
    pub fn open(sight: &Sight) -> Result<(Self, Vec<G::Event>), Garbled> {
        Ok((Self { view: sight.view.open()? }, sight.events.open()?))
    }

    /// Catches up by one step, and tells what happened in it.
    pub fn advance(&mut self, change: &Change) -> Result<Vec<G::Event>, Garbled> {
        let events = change.events.open()?;
        self.view.apply(change.delta.open()?)?;
        Ok(events)
    }
}
