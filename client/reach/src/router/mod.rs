//! Getting a port mapping from the router, and keeping it.

mod error;
mod mapping;
mod pcp;
mod route;
mod upnp;

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_shared::reach::Step;
use tokio::time::timeout;

use self::error::RouterError;
use self::mapping::{Mapping, Request};
use self::route::Route;
use crate::local;
use crate::status::Status;

/// Renewing this often also restores the mapping soon after the router restarts.
const RENEW: Duration = Duration::from_secs(10);
/// How soon to ask again after losing a mapping.
const RETRY_LOST: Duration = Duration::from_secs(3);
/// How soon to ask again if the router has never given one.
const RETRY_REFUSED: Duration = Duration::from_secs(30);

/// Keeps one mapping for a listener, and reports on it in the `router` step.
pub(crate) struct Mapper {
    listening: SocketAddr,
    status: Status,
    /// The outside port of the last mapping, which invites already carry.
    last_port: Option<u16>,
    /// A PCP router lets a mapping be changed only with the nonce that made it.
    nonce: crab_nat::pcp::Nonce,
    mapping: Option<Mapping>,
}

impl Mapper {
    pub(crate) fn new(listening: SocketAddr, status: Status) -> Self {
        let nonce = std::array::from_fn(|_| getrandom::u32().unwrap_or_default());
        Self { listening, status, last_port: None, nonce, mapping: None }
    }

    /// Maps and renews until it is cancelled.
    pub(crate) async fn run(&mut self) {
        let mut changes = self.status.subscribe();
        loop {
            let local = changes.borrow().local.clone();
            let result = self.refresh().await;
            let wait = match (&result, self.last_port) {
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
        let port = self.last_port.unwrap_or(inside.port());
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
        if let Err(error) = RouterError::check_public(outside.ip()) {
            self.release().await;
            return Err(error);
        }
        self.last_port = Some(outside.port());
        let text = format!("opened port {} ({protocol})", outside.port());
        Ok(Step::Open(outside.into(), text.into()))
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
