//! The threads on which computer players think.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

/// Far below the blocking pool's 512 threads, which the store also needs when it recovers.
const MOST_THINKERS: usize = 64;

/// Runs a bounded number of jobs at once, in the order of their coming.
///
/// The queue is bounded too, since each computer player has one job at most.
#[derive(Clone)]
pub(crate) struct Thinkers(Arc<Semaphore>);

impl Thinkers {
    /// Leaves a core to the matches and the store, unless there is only one.
    pub(crate) fn for_this_machine() -> Self {
        Self::for_cores(std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    fn for_cores(cores: usize) -> Self {
        Self(Arc::new(Semaphore::new(cores.saturating_sub(1).clamp(1, MOST_THINKERS))))
    }

    /// The job's result, unless it panicked.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let turn = self.0.acquire_owned().await.ok()?;
        // The thread holds the turn, for it runs on even if nobody waits for it any more.
        let think = move || {
            let _turn = turn;
            job()
        };
        tokio::task::spawn_blocking(think).await.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{RwLock, mpsc};
    use std::task::{Context, Waker};

    use super::*;

    #[tokio::test]
    async fn only_so_many_think_at_once() {
        for (cores, expected) in [(1, 1), (2, 1), (4, 3), (1000, MOST_THINKERS)] {
            let (thinkers, gate) = (Thinkers::for_cores(cores), Arc::new(RwLock::new(())));
            let (started, starts) = mpsc::channel();
            let closed = gate.write().unwrap();
            for _ in 0..100 {
                let (started, gate) = (started.clone(), Arc::clone(&gate));
                let job = thinkers.clone().run(move || {
                    started.send(()).unwrap();
                    drop(gate.read());
                });
                // A job that gets no thread at its first poll is dropped, and never starts.
                let job = std::pin::pin!(tokio::task::unconstrained(job));
                assert!(job.poll(&mut Context::from_waker(Waker::noop())).is_pending());
            }
            drop((closed, started));
            assert_eq!(starts.iter().count(), expected, "{cores} cores");
        }
    }

    #[tokio::test]
    async fn a_job_that_panics_gives_up_its_turn() {
        let thinkers = Thinkers::for_cores(1);
        assert_eq!(thinkers.clone().run(|| panic!("a faulty computer")).await, None::<()>);
        assert_eq!(thinkers.run(|| 7).await, Some(7));
    }
}
