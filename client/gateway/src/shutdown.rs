//! Telling a gateway's connections to end, and waiting until they have.

use ironwake_server::Task;
use ironwake_shared::Text;
use tokio::sync::watch;

/// Keeps track of tasks. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct TaskTracker(watch::Sender<Option<Text>>);

/// Tells a task that its gateway is stopping.
#[derive(Clone)]
pub(crate) struct Shutdown(watch::Receiver<Option<Text>>);

impl TaskTracker {
    /// The task that `start` makes, which counts until it ends or is dropped.
    pub(crate) fn track<F>(&self, start: impl FnOnce(Shutdown) -> F) -> Task
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let shutdown = Shutdown(self.0.subscribe());
        // Boxed, or the task would keep room for two copies of it.
        let work = Box::pin(start(shutdown.clone()));
        Box::pin(async move {
            work.await;
            drop(shutdown);
        })
    }

    /// Tells every task to end. Only the first reason counts.
    pub(crate) fn stop(&self, why: &str) {
        self.0.send_modify(|reason| _ = reason.get_or_insert_with(|| Text::new(why)));
    }

    /// Waits until no task is left.
    pub(crate) async fn emptied(&self) {
        self.0.closed().await;
    }
}

impl Shutdown {
    /// Waits for the gateway to stop. It is safe to cancel.
    pub(crate) async fn reason(&mut self) -> String {
        let given = self.0.wait_for(Option::is_some).await.ok().and_then(|why| why.clone());
        given.unwrap_or_default().to_string()
    }
}
