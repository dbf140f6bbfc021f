//! The one thread that writes. Every message passes through it, behind the writes that it speaks
//! of, so nobody can hear of anything that a crash would undo.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ironwake_shared::protocol::{Code, ServerMessage};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::task::coop::unconstrained;

use super::counters::Counters;
use crate::outbox::{FrameBatch, Outbox};
use crate::store::{ArchiveQuery, ReadRoom, Store, StoreError, Write};

/// Batches that may wait for the disk, and as many for delivery; beyond that, the hub waits.
const QUEUE: usize = 256;
/// How often an idle store looks whether its files are still there.
const FILE_CHECK: Duration = Duration::from_secs(1);
/// Commits that follow each other within this time use the store's tail.
const BUSY_GAP: Duration = Duration::from_secs(1);

/// Writes, and the messages that may be posted once they are durable.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) writes: Vec<Write>,
    pub(super) frames: FrameBatch,
    /// They are answered after all else, so that no player waits for a reader.
    pub(super) queries: Vec<(ArchiveQuery, Outbox)>,
    pub(super) callbacks: Vec<Callback>,
}

/// Runs on the store's thread once its batch is durable, and is dropped if that fails.
type Callback = Box<dyn FnOnce(&Store) + Send + Sync>;

/// The store after its writer has ended.
pub(super) struct Finished {
    pub(super) store: Store,
    /// Whether all that was submitted is on disk.
    pub(super) is_saved: bool,
}

pub(super) struct Writer {
    batches: mpsc::Sender<Batch>,
    finished: oneshot::Receiver<Finished>,
    delivery: JoinHandle<()>,
}

impl Writer {
    pub(super) fn start(mut store: Store, counters: Arc<Counters>) -> Self {
        let (batches, queue) = mpsc::channel(QUEUE);
        let (dispatch, mut durable) = mpsc::channel::<Batch>(QUEUE);
        let (finish, finished) = oneshot::channel();
        let thread = std::thread::Builder::new().name("store".to_owned()).spawn(move || {
            let written = write_until_failure(&mut store, queue, &dispatch, &counters);
            if let Err(error) = &written {
                counters.count_failure();
                tracing::error!(%error, "a write failed, so play is paused");
            }
            // If nobody waits for the store, closing it here is all that is left to do.
            let _ = finish.send(Finished { store, is_saved: written.is_ok() });
        });
        if let Err(error) = thread {
            tracing::error!(%error, "the store's thread cannot start");
        }
        // The frames are written on the runtime's threads, while the next commit is under way.
        let idle = batches.downgrade();
        let delivery = async move {
            loop {
                match tokio::time::timeout(FILE_CHECK, durable.recv()).await {
                    Ok(Some(batch)) => batch.frames.post(),
                    Ok(None) => return,
                    Err(_) => {
                        // Any batch that waits brings a check too, and these must not crowd it out.
                        let empty = idle.upgrade().filter(|queue| queue.capacity() == QUEUE);
                        _ = empty.and_then(|queue| queue.try_send(Batch::default()).ok());
                    }
                }
            }
        };
        // With a budget, tokio would refuse most of a large batch's writes.
        Self { batches, finished, delivery: tokio::spawn(unconstrained(delivery)) }
    }

    pub(super) async fn submit(&self, batch: Batch) {
        let Batch { writes, frames, queries, callbacks } = &batch;
        if !(writes.is_empty() && frames.is_empty() && queries.is_empty() && callbacks.is_empty()) {
            // After a failure the batch must be dropped unsent, and `failed` reports it.
            let _ = self.batches.send(batch).await;
        }
    }

    /// Gives `None` if the store fails.
    pub(super) async fn read_rooms(&self, codes: Vec<Code>) -> Option<Vec<ReadRoom>> {
        if codes.is_empty() {
            return Some(Vec::new());
        }
        let (reply, rooms) = oneshot::channel();
        let read: Callback = Box::new(move |store| drop(reply.send(store.rooms(codes))));
        self.submit(Batch { callbacks: vec![read], ..Batch::default() }).await;
        let log = |error: &_| tracing::error!(%error, "a read failed, so play is paused");
        rooms.await.ok()?.inspect_err(log).ok()
    }

    /// Waits until a write has failed. Nothing submitted from that write on is stored or posted.
    pub(super) async fn failed(&self) {
        self.batches.closed().await;
    }

    /// Waits for what was submitted, and gives the store back unless its thread died.
    pub(super) async fn finish(self) -> Option<Finished> {
        drop(self.batches);
        let store = self.finished.await.ok();
        self.delivery.await.ok().and(store)
    }
}

/// Whatever arrives during one commit shares the next, so a busy server syncs no more often.
fn write_until_failure(
    store: &mut Store,
    mut queue: mpsc::Receiver<Batch>,
    dispatch: &mpsc::Sender<Batch>,
    counters: &Counters,
) -> Result<(), StoreError> {
    let (mut group, mut busy_until) = (Vec::new(), Instant::now());
    while queue.blocking_recv_many(&mut group, QUEUE) > 0 {
        let (writes, began) = (group.iter().flat_map(|batch| &batch.writes), Instant::now());
        if began < busy_until {
            store.commit_through_tail(writes.clone())?;
        } else {
            store.commit(writes.clone())?;
        }
        if writes.clone().next().is_some() {
            counters.count_commit(writes, began.elapsed());
            busy_until = began + BUSY_GAP;
        }
        group.iter_mut().flat_map(|it| it.callbacks.drain(..)).for_each(|callback| callback(store));
        let queries = Vec::from_iter(group.iter_mut().flat_map(|it| it.queries.drain(..)));
        let answers = queries.into_iter().map(|(query, asker)| {
            let mut answer = Batch::default();
            answer.frames.add(&asker, &ServerMessage::Archive(store.answer(query)));
            answer
        });
        // An error means that the runtime has stopped, and its connections with it.
        group.drain(..).chain(answers).for_each(|batch| drop(dispatch.blocking_send(batch)));
        // Players wait for one batch of pruning at most.
        while store.prune() && queue.is_empty() && !queue.is_closed() {}
    }
    store.commit([])
}
