//! Getting a port mapping from the router, and keeping it.

mod error;
mod mapping;
mod pcp;
mod route;
mod upnp;

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_shared::reach::Step;
use tokio::time::{Instant, timeout};

use self::error::RouterError;
use self::mapping::{LEASE, Mapping, Request};
use self::route::Route;
use crate::local;
use crate::status::Status;

/// Renewing this often also restores the mapping soon after the router restarts.
const RENEW: Duration = Duration::from_secs(10);
/// How soon to ask again after losing a mapping.
const RETRY_LOST: Duration = Duration::from_secs(3);
/// How soon to ask again if the router has never given one.
const RETRY_REFUSED: Duration = Duration::from_secs(30);
/// How long a router may still hold a port after its last renewal.
const HELD: Duration = Duration::from_secs(LEASE as u64 + 10);

/// Keeps one mapping for a listener, and reports on it in the `router` step.
pub(crate) struct Mapper {
    listening: SocketAddr,
    status: Status,
    /// The outside port of the last mapping, which invites already carry, and when it was renewed.
    last: Option<(u16, Instant)>,
    /// A PCP router lets a mapping be changed only with the nonce that made it.
    nonce: crab_nat::pcp::Nonce,
    mapping: Option<Mapping>,
}

impl Mapper {
    pub(crate) fn new(listening: SocketAddr, status: Status) -> Self {
        let nonce = std::array::from_fn(|_| getrandom::u32().unwrap_or_default());
        Self { listening, status, last: None, nonce, mapping: None }
    }

    /// Maps and renews until it is cancelled.
    pub(crate) async fn run(&mut self) {
        let mut changes = self.status.subscribe();
        loop {
            let local = changes.borrow().local.clone();
            let result = self.refresh().await;
            let wait = match (&result, self.last) {
                (Ok(_), _) => RENEW,
                (Err(_), Some(_)) => RETRY_LOST,
                (Err(_), None) => RETRY_REFUSED,
            };
            self.status.update(|status| status.router = result.unwrap_or_else(Step::from));
            // A new address needs a new mapping at once.
            let _ = timeout(wait, changes.wait_for(|status| status.local != local)).await;
        }
    }

    /// Gives the port back, if there is one.
    pub(crate) async fn release(&mut self) {
        if let Some(mapping) = self.mapping.take() {
            mapping.release().await;
        }
    }

    async fn refresh(&mut self) -> Result<Step, RouterError> {
        let (inside, gateway) = match Route::find(self.listening, &local::interfaces().await)? {
            Route::Public(address) => {
                self.release().await;
                let text = "not needed: this machine has a public address";
                return Ok(Step::Open(address.into(), text.into()));
            }
            Route::Behind { inside, gateway } => (inside, gateway),
        };
        let port = self.last.map_or(inside.port(), |(port, _)| port);
        let request = Request { inside, gateway, port, nonce: self.nonce };
        let renewed = match &self.mapping {
            Some(mapping) if mapping.serves(request) => mapping.renew().await.ok(),
            _ => None,
        };
        let mapping = match renewed {
            Some(mapping) => mapping,
            None => {
                self.release().await;
                Mapping::create(request, |error| self.report_early(error)).await?
            }
        };
        let (outside, protocol) = (mapping.outside(), mapping.protocol());
        self.mapping = Some(mapping);
        if let Err(error) = self.check(outside) {
            self.release().await;
            return Err(error);
        }
        self.last = Some((outside.port(), Instant::now()));
        let text = format!("opened port {} ({protocol})", outside.port());
        Ok(Step::Open(outside.into(), text.into()))
    }

    /// After this machine's address changes, the old port stays with the old address until its
    /// lease ends. Friends outside know no other port, so it is worth waiting for.
    fn check(&self, outside: SocketAddr) -> Result<(), RouterError> {
        RouterError::check_public(outside.ip())?;
        match self.last {
            Some((port, renewed)) if port != outside.port() && renewed.elapsed() < HELD => {
                Err(RouterError::PortHeld)
            }
            _ => Ok(()),
        }
    }

    /// Gives the host a first result while a slow router is still being waited for.
    fn report_early(&self, error: RouterError) {
        self.status.update(|status| {
            if let Step::Trying(_) = status.router {
                status.router = error.into();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::reach::ReachStatus;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn another_port_will_do_only_once_the_lease_on_the_last_has_ended() {
        let [old, new] = ["11.0.0.2:7733", "11.0.0.2:7734"].map(|it| it.parse().unwrap());
        let mut mapper = Mapper::new(old, Status::new(ReachStatus::new(old.into())));
        assert_eq!(mapper.check(new), Ok(()));
        mapper.last = Some((7733, Instant::now()));
        assert_eq!([old, new].map(|it| mapper.check(it)), [Ok(()), Err(RouterError::PortHeld)]);
        tokio::time::advance(HELD).await;
        assert_eq!(mapper.check(new), Ok(()));
    }
}
