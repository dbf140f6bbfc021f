//! Slowing down a visitor who sends too much. Nothing is dropped: it only waits its turn.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use ironwake_server::RateLimiter;
use ironwake_shared::round::Moment;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};

/// How many seconds' worth may be spent at once.
const BURST_SECS: u32 = 2;

/// A [`RateLimiter`] on the runtime's clock.
pub(crate) struct Throttle {
    limiter: RateLimiter,
    start: Instant,
}

impl Throttle {
    pub(crate) fn per_second(count: u32) -> Self {
        let limiter = RateLimiter::new(count * BURST_SECS, Duration::from_secs(BURST_SECS.into()));
        Self { limiter, start: Instant::now() }
    }

    /// Counts `units`, and tells until when to take no more, if they came too fast.
    pub(crate) fn spend(&mut self, units: usize) -> Option<Instant> {
        let wait = self.limiter.spend(units, Moment(self.start.elapsed()));
        (!wait.is_zero()).then(|| Instant::now() + wait)
    }
}

/// Reads at a limited rate, which bounds the work that any kind of message can cause.
pub(crate) struct Throttled<R> {
    reader: R,
    throttle: Throttle,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    pub(crate) fn new(reader: R, bytes_per_second: u32) -> Self {
        Self { reader, throttle: Throttle::per_second(bytes_per_second), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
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
        let until = self.throttle.spend(buffer.filled().len() - before);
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
            let mut reader = Throttled::new(repeat(0).take(bytes), 1000);
            assert_eq!(copy(&mut reader, &mut sink()).await.unwrap(), bytes);
            assert_eq!(start.elapsed().as_secs(), seconds);
        }
    }
}
