//! The way to a bot, which never waits for it: a slow one skips states, and a stalled one is dropped.

use std::time::Duration;

use futures_util::{Sink, SinkExt};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::bulletin::Bulletin;
use super::farewell::Farewell;

/// How many messages may wait.
const ROOM: usize = 8;
/// How much of that room is kept for those that cannot be skipped.
const RESERVED: usize = 4;

pub(super) struct Outbox(mpsc::Sender<Message>);

impl Outbox {
    /// An outbox, and the work of emptying it into `sink`, which ends only in failure.
    pub(super) fn open(
        mut sink: impl Sink<Message> + Unpin,
        stall: Duration,
    ) -> (Self, impl Future<Output = Farewell>) {
        let (sender, mut waiting) = mpsc::channel(ROOM);
        let deliver = async move {
            while let Some(message) = waiting.recv().await {
                match timeout(stall, sink.send(message)).await {
                    Ok(Ok(())) => {}
                    Ok(Err(_)) => break,
                    Err(_) => return Farewell::Stalled,
                }
            }
            Farewell::HungUp
        };
        (Self(sender), deliver)
    }

    pub(super) fn post(&self, bulletin: Bulletin) -> Result<(), Farewell> {
        if bulletin.may_be_skipped() && self.is_behind() {
            return Ok(());
        }
        self.0.try_send(Message::binary(bulletin.into_bytes())).or(Err(Farewell::Stalled))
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
