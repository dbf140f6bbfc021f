//! The status that every background task writes to.

use ironwake_shared::reach::ReachStatus;
use tokio::sync::watch;

/// Publishes a [`ReachStatus`].
#[derive(Clone, Debug)]
pub(crate) struct Status(watch::Sender<ReachStatus>);

impl Status {
    pub(crate) fn new(status: ReachStatus) -> Self {
        Self(watch::Sender::new(status))
    }

    pub(crate) fn subscribe(&self) -> watch::Receiver<ReachStatus> {
        self.0.subscribe()
    }

    /// Applies `change`, and wakes the subscribers only if it made a difference.
    pub(crate) fn update(&self, change: impl FnOnce(&mut ReachStatus)) {
        self.0.send_if_modified(|status| {
            let before = status.clone();
            change(status);
            *status != before
        });
    }
}
