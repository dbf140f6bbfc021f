//! The way from the engine to a connection.
//!
//! Whoever posts a frame also writes it, which spares waking the connection's task. That task takes
//! over only when the peer cannot take everything at once.

use std::future::poll_fn;
use std::io;
use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll, Waker, ready};

use ironwake_shared::protocol::{Goodbye, GoodbyeKind, ServerMessage, frame};
use tokio::io::AsyncWrite;

/// The most connections that one post writes to. Any others write for themselves, on all cores.
const MOST_DIRECT_WRITES: usize = 1024;

/// Posting never blocks: a reader that falls too far behind is dropped instead, and can resume.
#[derive(Clone)]
pub(crate) struct Outbox(Weak<Mutex<State>>);

/// The connection's own end of an [`Outbox`]. Dropping it drops the stream.
pub(crate) struct Backlog(Arc<Mutex<State>>);

struct State<W: ?Sized = dyn AsyncWrite + Unpin + Send> {
    /// What the connection's task has to write and flush. It may begin within a frame.
    writing: Option<Vec<u8>>,
    /// Whole frames that wait behind that.
    queued: Vec<u8>,
    limit: usize,
    is_closing: bool,
    task: Option<Waker>,
    stream: W,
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

impl Backlog {
    /// At most `limit` bytes may wait for `stream`.
    pub(crate) fn new(stream: impl AsyncWrite + Unpin + Send + 'static, limit: usize) -> Self {
        let (writing, queued, is_closing, task) = Default::default();
        Self(Arc::new(Mutex::new(State { writing, queued, limit, is_closing, task, stream })))
    }

    pub(crate) fn outbox(&self) -> Outbox {
        Outbox(Arc::downgrade(&self.0))
    }

    /// Waits until there is something to [write](Self::write), or gives false once the connection
    /// should close. Cancel-safe.
    pub(crate) async fn wait(&self) -> bool {
        self.wait_until(State::needs_task).await;
        lock(&self.0).writing.is_some()
    }

    /// Waits until the last frame has been posted, whether or not it has been written.
    pub(crate) async fn closing(&self) {
        self.wait_until(|state| state.is_closing).await;
    }

    /// Writes the oldest part of the backlog. Cancel-safe.
    pub(crate) async fn write(&self) -> io::Result<()> {
        poll_fn(|context| lock(&self.0).poll_write(context)).await
    }

    /// Writes the whole backlog, and ends the stream.
    pub(crate) async fn shut_down(&self) -> io::Result<()> {
        lock(&self.0).is_closing = true;
        while self.wait().await {
            self.write().await?;
        }
        poll_fn(|context| Pin::new(&mut lock(&self.0).stream).poll_shutdown(context)).await
    }

    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            let mut state = lock(&self.0);
            if is_ready(&state) {
                return Poll::Ready(());
            }
            state.task.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
            Poll::Pending
        })
    }
}

impl Outbox {
    /// Sends the connection its last message.
    pub(crate) fn dismiss(&self, kind: GoodbyeKind, reason: &str) {
        self.post(&goodbye(kind, reason), true, true);
    }

    fn post(&self, frames: &[u8], is_last: bool, is_direct: bool) {
        let Some(state) = self.0.upgrade() else { return };
        let mut state = lock(&state);
        state.push(frames, is_last, is_direct);
        if state.needs_task()
            && let Some(task) = state.task.take()
        {
            task.wake();
        }
    }
}

impl State {
    fn needs_task(&self) -> bool {
        self.writing.is_some() || self.is_closing
    }

    fn push(&mut self, frames: &[u8], is_last: bool, is_direct: bool) {
        if self.is_closing {
            return;
        }
        self.is_closing = is_last;
        let unsent = self.writing.as_ref().map_or(0, Vec::len) + self.queued.len();
        if unsent + frames.len() > self.limit {
            let limit = self.limit;
            let reason = format!("Your connection fell more than {limit} bytes behind the server.");
            (self.queued, self.is_closing) = (goodbye(GoodbyeKind::Retry, &reason), true);
            self.writing.get_or_insert_default();
        } else if self.writing.is_some() {
            self.queued.extend_from_slice(frames);
        } else {
            let rest = if is_direct { self.try_write(frames) } else { Some(frames) };
            self.writing = rest.map(<[u8]>::to_vec);
        }
    }

    /// Gives what is left for the connection's task, which also meets any error again.
    fn try_write<'a>(&mut self, frames: &'a [u8]) -> Option<&'a [u8]> {
        let context = &mut Context::from_waker(Waker::noop());
        let rest = match Pin::new(&mut self.stream).poll_write(context, frames) {
            Poll::Ready(Ok(written)) => &frames[written..],
            _ => frames,
        };
        let is_done = rest.is_empty()
            && matches!(Pin::new(&mut self.stream).poll_flush(context), Poll::Ready(Ok(())));
        (!is_done).then_some(rest)
    }

    fn poll_write(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        while let Some(bytes) = self.writing.as_mut().filter(|bytes| !bytes.is_empty()) {
            match ready!(Pin::new(&mut self.stream).poll_write(context, bytes))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => drop(bytes.drain(..written)),
            }
        }
        ready!(Pin::new(&mut self.stream).poll_flush(context))?;
        self.writing = Some(std::mem::take(&mut self.queued)).filter(|bytes| !bytes.is_empty());
        Poll::Ready(Ok(()))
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

    pub(crate) fn post(mut self) {
        self.queue.sort_by_key(|queued| queued.to.0.as_ptr().addr());
        let mut bytes = Vec::new();
        for (count, queue) in self.queue.chunk_by(|a, b| a.to.0.ptr_eq(&b.to.0)).enumerate() {
            let last = queue.iter().position(|queued| queued.is_last);
            bytes.clear();
            for queued in &queue[..last.map_or(queue.len(), |last| last + 1)] {
                bytes.extend_from_slice(&self.frames[queued.frame.clone()]);
            }
            queue[0].to.post(&bytes, last.is_some(), count < MOST_DIRECT_WRITES);
        }
    }
}

fn goodbye(kind: GoodbyeKind, reason: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame::append(&mut bytes, &ServerMessage::Goodbye(Goodbye { kind, reason: reason.into() }));
    bytes
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    // A panic can at worst garble this one stream, whose peer then reconnects.
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
