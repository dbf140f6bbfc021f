//! One port mapping, by whichever protocol the router speaks.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::pin::pin;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};

use super::{RouterError, pcp, upnp};

/// How many seconds a mapping outlives a host that has crashed. PCP allows no fewer.
pub(super) const LEASE: u32 = 120;

/// How long a router that has been found may take over one job.
const TIMEOUT: Duration = Duration::from_secs(4);

/// When to say that there seems to be no way in.
const SLOW: Duration = Duration::from_millis(2500);

/// What to ask a router for.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) inside: SocketAddrV4,
    pub(super) gateway: Ipv4Addr,
    /// The outside port to ask for. Another will do if it is taken.
    pub(super) port: u16,
    pub(super) nonce: crab_nat::pcp::Nonce,
}

/// A request that a router has granted.
pub(super) struct Mapping {
    request: Request,
    outside: SocketAddr,
    protocol: Protocol,
}

enum Protocol {
    Pcp(crab_nat::PortMapping),
    NatPmp(crab_nat::PortMapping),
    Upnp(Box<upnp::Gateway>),
}

impl Mapping {
    /// Tries all three protocols at once. If that is slow, `on_slow` is given the likely error.
    ///
    /// Only PCP's first message maps a port. The other two start with a question, and go on only
    /// if those before them have failed, so the router is never left with two mappings.
    pub(super) async fn create(
        request: Request,
        on_slow: impl FnOnce(RouterError),
    ) -> Result<Self, RouterError> {
        let slow = Instant::now() + SLOW;
        let mut search = JoinSet::new();
        search.spawn(upnp::search(request));
        let (by_pcp, outside_ip) = tokio::join!(Self::by_pcp(request), pcp::outside_ip(request));
        let Err(pcp_error) = by_pcp else { return by_pcp };

        let by_nat_pmp = async { Self::by_nat_pmp(request, outside_ip?).await }.await;
        let Err(nat_pmp_error) = by_nat_pmp else { return by_nat_pmp };

        let error = pcp_error.max(nat_pmp_error);
        let mut by_upnp = pin!(async {
            let gateway = search.join_next().await.and_then(Result::ok).flatten();
            Self::by_upnp(request, gateway.ok_or(RouterError::NoAnswer)?).await
        });
        let by_upnp = match timeout_at(slow, &mut by_upnp).await {
            Ok(result) => result,
            Err(_) => {
                on_slow(error);
                by_upnp.await
            }
        };
        by_upnp.map_err(|upnp_error| upnp_error.max(error))
    }

    /// Asks for the same port again, which also restores it on a router that has forgotten it.
    pub(super) async fn renew(&self) -> Result<Self, RouterError> {
        let request = Request { port: self.outside.port(), ..self.request };
        match &self.protocol {
            Protocol::Pcp(_) => Self::by_pcp(request).await,
            Protocol::NatPmp(_) => Self::by_nat_pmp(request, pcp::outside_ip(request).await?).await,
            Protocol::Upnp(gateway) => Self::by_upnp(request, (**gateway).clone()).await,
        }
    }

    /// Gives the port back. If that fails, the lease runs out.
    pub(super) async fn release(self) {
        match self.protocol {
            Protocol::Pcp(mapping) | Protocol::NatPmp(mapping) => drop(mapping.try_drop().await),
            Protocol::Upnp(gateway) => {
                let _ = timeout(TIMEOUT, upnp::unmap(&gateway, self.outside.port())).await;
            }
        }
    }

    /// Whether it leads from the same router to the same listener as `request`.
    pub(super) fn serves(&self, request: Request) -> bool {
        (self.request.inside, self.request.gateway) == (request.inside, request.gateway)
    }

    pub(super) fn outside(&self) -> SocketAddr {
        self.outside
    }

    pub(super) fn protocol(&self) -> &'static str {
        match self.protocol {
            Protocol::Pcp(_) => "PCP",
            Protocol::NatPmp(_) => "NAT-PMP",
            Protocol::Upnp(_) => "UPnP",
        }
    }

    async fn by_pcp(request: Request) -> Result<Self, RouterError> {
        let (mapping, ip) = pcp::map(request).await?;
        let outside = SocketAddr::new(ip, mapping.external_port().get());
        Ok(Self { request, outside, protocol: Protocol::Pcp(mapping) })
    }

    async fn by_nat_pmp(request: Request, ip: Ipv4Addr) -> Result<Self, RouterError> {
        let mapping = pcp::map_nat_pmp(request).await?;
        let outside = SocketAddr::from((ip, mapping.external_port().get()));
        Ok(Self { request, outside, protocol: Protocol::NatPmp(mapping) })
    }

    async fn by_upnp(request: Request, gateway: upnp::Gateway) -> Result<Self, RouterError> {
        let mapped = timeout(TIMEOUT, upnp::map(&gateway, request)).await;
        let outside = mapped.unwrap_or(Err(RouterError::NoAnswer))?;
        Ok(Self { request, outside, protocol: Protocol::Upnp(Box::new(gateway)) })
    }
}
