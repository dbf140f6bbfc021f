//! The bytes that wait to be written to one connection.

use std::future::poll_fn;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use ironwake_shared::protocol::{Goodbye, GoodbyeKind, ServerMessage, frame};

/// Posting never blocks: a reader that falls too far behind is dropped instead, and can resume.
///
/// Only the connection's own task may wait on it.
#[derive(Clone)]
pub(crate) struct Outbox(Arc<Mutex<Buffer>>);

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// The size of the last collection, which may still be on its way.
    in_flight: usize,
    limit: usize,
    closing: bool,
    waker: Option<Waker>,
}

/// Messages for any number of connections. Those for one connection leave in one write.
#[derive(Default)]
pub(crate) struct FrameBatch {
    frames: Vec<u8>,
    queue: Vec<QueuedFrame>,
}

struct QueuedFrame {
    to: Outbox,
    frame: Range<usize>,
    is_last: bool,
}

impl Outbox {
    pub(crate) fn new(limit: usize) -> Self {
        Self(Arc::new(Mutex::new(Buffer { limit, ..Buffer::default() })))
    }

    /// The next bytes to write, or `None` once the connection should close. Cancel-safe.
    pub(crate) async fn collect(&self) -> Option<Vec<u8>> {
        self.wait_for(|buffer| {
            buffer.in_flight = buffer.bytes.len();
            let bytes = Some(std::mem::take(&mut buffer.bytes)).filter(|bytes| !bytes.is_empty());
            (bytes.is_some() || buffer.closing).then_some(bytes)
        })
        .await
    }

    /// Waits until the last frame has been posted, whether or not it has been collected.
    pub(crate) async fn closing(&self) {
        self.wait_for(|buffer| buffer.closing.then_some(())).await;
    }

    fn wait_for<T>(&self, look: impl Fn(&mut Buffer) -> Option<T>) -> impl Future<Output = T> {
        poll_fn(move |context| {
            let mut buffer = self.buffer();
            look(&mut buffer).map(Poll::Ready).unwrap_or_else(|| {
                if !buffer.waker.as_ref().is_some_and(|it| it.will_wake(context.waker())) {
                    buffer.waker = Some(context.waker().clone());
                }
                Poll::Pending
            })
        })
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        // No change to a buffer can stop half-way, so a poisoned one is still sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Buffer {
    fn push(&mut self, frame: &[u8], is_last: bool) {
        if self.closing {
            return;
        }
        let limit = self.limit;
        if self.in_flight + self.bytes.len() + frame.len() <= limit {
            self.bytes.extend_from_slice(frame);
            self.closing = is_last;
        } else {
            let reason = format!("Your connection fell more than {limit} bytes behind the server.");
            let goodbye = Goodbye { kind: GoodbyeKind::Retry, reason: reason.into() };
            (self.bytes, self.closing) = (Vec::new(), true);
            frame::append(&mut self.bytes, &ServerMessage::Goodbye(goodbye));
        }
    }
}

impl FrameBatch {
    pub(crate) fn add(&mut self, to: &Outbox, message: &ServerMessage) {
        self.add_for_all([to], message);
    }

    pub(crate) fn add_for_all<'a>(
        &mut self,
        readers: impl IntoIterator<Item = &'a Outbox>,
        message: &ServerMessage,
    ) {
        let start = self.frames.len();
        frame::append(&mut self.frames, message);
        let is_last = matches!(message, ServerMessage::Goodbye(_));
        let end = self.frames.len();
        let queued = |to: &Outbox| QueuedFrame { to: to.clone(), frame: start..end, is_last };
        self.queue.extend(readers.into_iter().map(queued));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Fills every buffer before it wakes anybody, so that nobody writes twice.
    pub(crate) fn post(self) {
        let fill = |QueuedFrame { to, frame, is_last }| {
            let mut buffer = Outbox::buffer(&to);
            buffer.push(&self.frames[frame], is_last);
            buffer.waker.take()
        };
        let wakers: Vec<_> = self.queue.into_iter().filter_map(fill).collect();
        wakers.into_iter().for_each(Waker::wake);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn post_pongs(outbox: &Outbox, count: usize) {
        let mut frames = FrameBatch::default();
        (0..count).for_each(|_| frames.add(outbox, &ServerMessage::Pong));
        frames.post();
    }

    #[tokio::test]
    async fn a_reader_that_keeps_up_never_overflows() {
        let outbox = Outbox::new(8);
        for _ in 0..10 {
            post_pongs(&outbox, 2);
            assert_eq!(outbox.collect().await.map(|bytes| bytes.len()), Some(4));
        }
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_gets_a_goodbye_in_place_of_its_backlog() {
        let outbox = Outbox::new(4);
        (0..9).for_each(|_| post_pongs(&outbox, 1));
        let mut decoder = frame::Decoder::new(100);
        decoder.push(&outbox.collect().await.unwrap());
        let Ok(Some(ServerMessage::Goodbye(goodbye))) = decoder.poll() else { panic!() };
        assert!(goodbye.reason.contains("4 bytes"), "{goodbye}");
        assert_eq!(outbox.collect().await, None);
    }
}
