//! Slowing down a visitor who sends too much. Nothing is dropped: it only waits its turn.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};

/// How much of an allowance may be saved up and then spent at once.
const BURST: Duration = Duration::from_secs(2);

/// An allowance of so many things a second.
pub(crate) struct Pace {
    each: Duration,
    paid_until: Instant,
}

impl Pace {
    pub(crate) fn per_second(count: u32) -> Self {
        Self { each: Duration::from_secs(1) / count, paid_until: Instant::now() }
    }

    /// Counts `things`, and tells until when to take no more, if they came too fast.
    pub(crate) fn spend(&mut self, things: usize) -> Option<Instant> {
        let (now, things) = (Instant::now(), u32::try_from(things).unwrap_or(u32::MAX));
        self.paid_until = self.paid_until.max(now) + self.each * things;
        (self.paid_until > now + BURST).then(|| self.paid_until - BURST)
    }
}

/// Reads at a pace, which bounds the work that any kind of message can cause.
pub(crate) struct Paced<R> {
    reader: R,
    pace: Pace,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Paced<R> {
    pub(crate) fn new(reader: R, bytes: Pace) -> Self {
        Self { reader, pace: bytes, pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Paced<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(cx));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(cx, buffer))?;
        let until = self.pace.spend(buffer.filled().len() - before);
        self.pause = until.map(|until| Box::pin(sleep_until(until)));
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, copy, repeat, sink};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_free_and_a_flood_waits() {
        for (bytes, seconds) in [(2000, 0), (60_000, 58)] {
            let start = Instant::now();
            let mut reader = Paced::new(repeat(0).take(bytes), Pace::per_second(1000));
            assert_eq!(copy(&mut reader, &mut sink()).await.unwrap(), bytes);
            assert_eq!(start.elapsed().as_secs(), seconds);
        }
    }
}
