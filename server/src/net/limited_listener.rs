//! A listener for a gateway, which speaks its own protocol under the server's limits.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;

use ironwake_shared::protocol::Listen;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::ListenError;
use super::door::{REFUSALS, SHORTEST_REFUSAL, linger, log_eviction, log_refusal};
use super::gate::{Gate, Pass};
use super::listen::ACCEPT_BACKOFF;
use crate::Limits;
use crate::origin::Origin;

/// A bound port that counts its connections, in all and for each address.
pub struct LimitedListener {
    listener: TcpListener,
    address: SocketAddr,
    gate: Gate,
    limits: Limits,
}

impl LimitedListener {
    /// Binds the port. Of `limits`, only those on the number of connections apply.
    pub fn open(at: &Listen, limits: Limits) -> Result<Self, ListenError> {
        let (listener, address) = super::listen::bind(at)?;
        Ok(Self { listener, address, gate: Gate::of_gateway(&limits), limits })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Gives each connection a task of its own: `admit` within the limits, and past them `refuse`
    /// with the reason. Until its [`Pass`] is logged in, a task may be dropped for a newer one.
    ///
    /// Once `stop` is ready, closes the port and waits for those tasks. Dropping the future ends them at once.
    pub async fn serve<A, R>(
        self,
        admit: impl Fn(TcpStream, IpAddr, Arc<Pass>) -> A,
        refuse: impl Fn(TcpStream, String) -> R,
        stop: impl Future,
    ) where
        A: Future<Output = ()> + Send + 'static,
        R: Future<Output = ()> + Send + 'static,
    {
        let (mut tasks, refusals) = (JoinSet::new(), Arc::new(Semaphore::new(REFUSALS)));
        let mut stop = pin!(stop);
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                Some(_) = tasks.join_next() => continue,
                _ = &mut stop => break,
            };
            let Ok((stream, peer)) = accepted else {
                sleep(ACCEPT_BACKOFF).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let (ip, arrived) = (peer.ip().to_canonical(), Instant::now());
            let origin = Origin::network(ip);
            match self.gate.enter(self.limits.source_of(origin)).map(Arc::new) {
                Ok(pass) => {
                    let work = admit(stream, ip, Arc::clone(&pass));
                    tasks.spawn(async move {
                        tokio::select! {
                            () = work => linger(&pass, arrived).await,
                            () = pass.evicted() => log_eviction(origin),
                        }
                    });
                }
                Err(crowded) => {
                    log_refusal(origin, &crowded);
                    if let Ok(turn) = Arc::clone(&refusals).try_acquire_owned() {
                        let refusal = refuse(stream, crowded.to_string());
                        tasks.spawn(async move {
                            refusal.await;
                            sleep_until(arrived + SHORTEST_REFUSAL).await;
                            drop(turn);
                        });
                    }
                }
            }
            // An evicted connection must close before the next takes a descriptor.
            tokio::task::yield_now().await;
        }
        drop(self.listener);
        while tasks.join_next().await.is_some() {}
    }
}
