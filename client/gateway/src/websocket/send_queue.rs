//! The messages for a bot. Nothing waits for it: a slow one skips states, and a stalled one is dropped.

use std::time::Duration;

use futures_util::{Sink, SinkExt};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::close_reason::CloseReason;
use super::server_frame::ServerFrame;

/// How many messages may wait.
const CAPACITY: usize = 8;
/// How much of that room is kept for those that cannot be skipped.
const RESERVED: usize = 4;

pub(super) struct SendQueue(mpsc::Sender<Message>);

impl SendQueue {
    /// A queue, and the work of emptying it into `sink`, which ends only in failure.
    pub(super) fn open(
        mut sink: impl Sink<Message> + Unpin,
        stall: Duration,
    ) -> (Self, impl Future<Output = CloseReason>) {
        let (sender, mut waiting) = mpsc::channel(CAPACITY);
        let deliver = async move {
            while let Some(message) = waiting.recv().await {
                match timeout(stall, sink.send(message)).await {
                    Ok(Ok(())) => {}
                    Ok(Err(_)) => break,
                    Err(_) => return CloseReason::Stalled,
                }
            }
            CloseReason::HungUp
        };
        (Self(sender), deliver)
    }

    pub(super) fn push(&self, frame: ServerFrame) -> Result<(), CloseReason> {
        if frame.may_be_skipped() && self.is_behind() {
            return Ok(());
        }
        self.0.try_send(Message::binary(frame.into_bytes())).or(Err(CloseReason::Stalled))
    }

    pub(super) fn ping(&self) {
        if !self.is_behind() {
            _ = self.0.try_send(Message::Ping(Vec::new().into()));
        }
    }

    fn is_behind(&self) -> bool {
        self.0.capacity() <= RESERVED
    }
}
