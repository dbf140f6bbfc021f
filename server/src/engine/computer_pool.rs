//! The threads on which computer players choose their moves.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

/// Far below the blocking pool's 512 threads, which the store also needs when it recovers.
const MOST_THREADS: usize = 64;

/// Runs a bounded number of jobs at once, first come first served.
///
/// The queue is bounded too, since each computer player has one job at most.
#[derive(Clone)]
pub(crate) struct ComputerPool(Arc<Semaphore>);

impl ComputerPool {
    /// Leaves a core to the matches and the store, unless there is only one.
    pub(crate) fn for_this_machine() -> Self {
        Self::for_cores(std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    fn for_cores(cores: usize) -> Self {
        Self(Arc::new(Semaphore::new(cores.saturating_sub(1).clamp(1, MOST_THREADS))))
    }

    /// The job's result, unless it panicked.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let permit = self.0.acquire_owned().await.ok()?;
        // The thread holds the permit, for it runs on even if nobody waits for it any more.
        let run = move || {
            let _permit = permit;
            job()
        };
        tokio::task::spawn_blocking(run).await.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{RwLock, mpsc};
    use std::task::{Context, Waker};

    use super::*;

    #[tokio::test]
    async fn only_so_many_jobs_run_at_once() {
        for (cores, expected) in [(1, 1), (2, 1), (4, 3), (1000, MOST_THREADS)] {
            let (pool, lock) = (ComputerPool::for_cores(cores), Arc::new(RwLock::new(())));
            let (started, starts) = mpsc::channel();
            let closed = lock.write().unwrap();
            for _ in 0..100 {
                let (started, lock) = (started.clone(), Arc::clone(&lock));
                let job = pool.clone().run(move || {
                    started.send(()).unwrap();
                    drop(lock.read());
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
    async fn a_job_that_panics_frees_its_thread() {
        let pool = ComputerPool::for_cores(1);
        assert_eq!(pool.clone().run(|| panic!("a faulty computer")).await, None::<()>);
        assert_eq!(pool.run(|| 7).await, Some(7));
    }
}
