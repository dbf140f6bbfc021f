//! An open port of either protocol, and how it stops.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use ironwake_server::{ConnectionLimits, LimitedListener, Permit};
use ironwake_shared::Text;
use ironwake_shared::protocol::Listen;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// How long stopping waits for the last connection to end.
const STOP_LIMIT: Duration = Duration::from_secs(5);

/// An open port. Dropping it tells its connections to end, without waiting for them.
pub struct Listener {
    address: SocketAddr,
    shutdown: watch::Sender<Option<Text>>,
    task: JoinHandle<()>,
}

/// Tells a connection that its listener is stopping.
#[derive(Clone)]
pub(crate) struct Shutdown(watch::Receiver<Option<Text>>);

impl Listener {
    /// Runs `admit` for each connection within `limits`, and `refuse` for the others. An error
    /// names the `flag` that chooses the address.
    pub(crate) fn open<A, R>(
        at: &Listen,
        flag: &str,
        limits: ConnectionLimits,
        admit: impl Fn(TcpStream, IpAddr, Arc<Permit>, Shutdown) -> A + Send + Sync + 'static,
        refuse: fn(TcpStream, String) -> R,
    ) -> Result<Self>
    where
        A: Future<Output = ()> + Send + 'static,
        R: Future<Output = ()> + Send + 'static,
    {
        let listener = LimitedListener::open(at, limits).map_err(|it| anyhow!(it.advice(flag)))?;
        let (address, (shutdown, receiver)) = (listener.address(), watch::channel(None));
        let mut stop = Shutdown(receiver.clone());
        let admit = move |stream, ip, permit| admit(stream, ip, permit, Shutdown(receiver.clone()));
        let task = tokio::spawn(listener.serve(admit, refuse, async move { stop.reason().await }));
        Ok(Self { address, shutdown, task })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Closes the port, and waits for the connections to end. People on ssh are told `why`.
    pub async fn stop(mut self, why: &str) {
        self.shutdown.send_replace(Some(Text::new(why)));
        if timeout(STOP_LIMIT, &mut self.task).await.is_err() {
            self.task.abort();
        }
    }
}

impl Shutdown {
    /// Waits for the listener to stop. It is safe to cancel.
    pub(crate) async fn reason(&mut self) -> String {
        let given = self.0.wait_for(Option::is_some).await.ok().and_then(|why| why.clone());
        given.map_or_else(|| "The gateway has closed.".into(), |why| why.to_string())
    }
}
