//! The bytes that wait to be written to one connection.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ironwake_shared::protocol::{Goodbye, Parting, ServerMessage, frame};
use tokio::sync::Notify;

/// Posting never blocks: a reader that falls too far behind is dropped instead, and can resume.
#[derive(Clone)]
pub(crate) struct Outbox(Arc<Shared>);

struct Shared {
    tray: Mutex<Tray>,
    posted: Notify,
    limit: usize,
}

#[derive(Default)]
struct Tray {
    bytes: Vec<u8>,
    /// The size of the last collection, which may still be on its way.
    collected: usize,
    closing: bool,
}

/// Messages for one connection, which leave in one write.
pub(crate) struct Letter {
    to: Outbox,
    bytes: Vec<u8>,
    is_last: bool,
}

impl Outbox {
    pub(super) fn new(limit: usize) -> Self {
        Self(Arc::new(Shared { tray: Mutex::default(), posted: Notify::new(), limit }))
    }

    pub(crate) fn letter(&self) -> Letter {
        Letter { to: self.clone(), bytes: Vec::new(), is_last: false }
    }

    /// The next bytes to write, or `None` once the connection should close. Cancel-safe.
    pub(super) async fn collect(&self) -> Option<Vec<u8>> {
        loop {
            {
                let mut tray = self.tray();
                tray.collected = tray.bytes.len();
                if !tray.bytes.is_empty() {
                    return Some(std::mem::take(&mut tray.bytes));
                } else if tray.closing {
                    return None;
                }
            }
            self.0.posted.notified().await;
        }
    }

    /// Waits until the last letter has been posted, whether or not it has been collected.
    pub(super) async fn sealed(&self) {
        while !self.tray().closing {
            self.0.posted.notified().await;
        }
    }

    fn tray(&self) -> MutexGuard<'_, Tray> {
        // No change to a tray can stop half-way, so a poisoned one is still sound.
        self.0.tray.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Letter {
    pub(crate) fn add(&mut self, message: &ServerMessage) {
        frame::append(&mut self.bytes, message);
        self.is_last |= matches!(message, ServerMessage::Goodbye(_));
    }

    pub(crate) fn post(mut self) {
        let mut tray = self.to.tray();
        if tray.closing {
            return;
        }
        let limit = self.to.0.limit;
        if tray.collected + tray.bytes.len() + self.bytes.len() > limit {
            let reason = format!("Your connection fell more than {limit} bytes behind the server.");
            let goodbye = Goodbye { parting: Parting::Retry, reason: reason.into() };
            *tray = Tray { closing: true, ..Tray::default() };
            frame::append(&mut tray.bytes, &ServerMessage::Goodbye(goodbye));
        } else {
            tray.bytes.append(&mut self.bytes);
            tray.closing = self.is_last;
        }
        drop(tray);
        self.to.0.posted.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn post_pong(outbox: &Outbox) {
        let mut letter = outbox.letter();
        letter.add(&ServerMessage::Pong);
        letter.post();
    }

    #[tokio::test]
    async fn a_reader_that_keeps_up_never_overflows() {
        let outbox = Outbox::new(4);
        for _ in 0..10 {
            post_pong(&outbox);
            assert_eq!(outbox.collect().await.map(|bytes| bytes.len()), Some(2));
        }
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_gets_a_goodbye_in_place_of_its_backlog() {
        let outbox = Outbox::new(4);
        (0..9).for_each(|_| post_pong(&outbox));
        let mut decoder = frame::Decoder::new(100);
        decoder.push(&outbox.collect().await.unwrap());
        let Ok(Some(ServerMessage::Goodbye(goodbye))) = decoder.poll() else { panic!() };
        assert!(goodbye.reason.contains("4 bytes"), "{goodbye}");
        assert_eq!(outbox.collect().await, None);
    }
}
