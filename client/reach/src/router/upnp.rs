//! UPnP's Internet Gateway Device protocol.

use std::net::SocketAddr;
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::aio::tokio::{Tokio, search_gateway};
use igd_next::{AddPortError, GetExternalIpError, RequestError, SearchOptions};

use super::RouterError;
use super::mapping::{LEASE, Request};

pub(super) type Gateway = igd_next::aio::Gateway<Tokio>;

/// A router may wait up to three seconds before it answers a search.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(5);
/// How many neighbouring ports to try if the wanted one is taken.
const PORTS: u16 = 8;
/// How much of the router's table to read.
const MAX_ENTRIES: u32 = 64;
/// The mapping's name on the router's own pages.
const DESCRIPTION: &str = "Ironwake";

/// Any machine on the network can answer a search, and could put its own address in the invite.
/// So if another answers first, the router is asked directly.
pub(super) async fn search(request: Request) -> Option<Gateway> {
    let everyone = SearchOptions::default().broadcast_address;
    for asked in [everyone, (request.gateway, everyone.port()).into()] {
        let mut options = SearchOptions::default();
        options.bind_addr = (*request.inside.ip(), 0).into();
        (options.broadcast_address, options.timeout) = (asked, Some(SEARCH_TIMEOUT));
        let found = search_gateway(options).await.ok()?;
        if found.addr.ip() == request.gateway {
            return Some(found);
        }
    }
    None
}

/// Maps a port, unless the outside address is of no use to friends.
pub(super) async fn map(gateway: &Gateway, request: Request) -> Result<SocketAddr, RouterError> {
    let ip = gateway.get_external_ip().await?;
    RouterError::check_public(ip)?;
    let inside = request.inside.into();
    for port in (request.port..=u16::MAX).take(PORTS.into()) {
        let add = |lease| gateway.add_port(TCP, port, inside, lease, DESCRIPTION);
        let added = match add(LEASE).await {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0).await,
            added => added,
        };
        match added {
            Ok(()) => {}
            // Some routers report a renewal as a conflict.
            Err(AddPortError::PortInUse) if leads_to(gateway, port, inside).await => {}
            Err(AddPortError::PortInUse) => continue,
            Err(AddPortError::RequestError(error)) => return Err(error.into()),
            Err(_) => break,
        }
        return Ok(SocketAddr::new(ip, port));
    }
    Err(RouterError::Refused)
}

pub(super) async fn unmap(gateway: &Gateway, port: u16) {
    // The router may have forgotten it already.
    let _ = gateway.remove_port(TCP, port).await;
}

/// Whether the router already maps `port` to `inside`.
async fn leads_to(gateway: &Gateway, port: u16, inside: SocketAddr) -> bool {
    for index in 0..MAX_ENTRIES {
        let Ok(entry) = gateway.get_generic_port_mapping_entry(index).await else { break };
        if (entry.protocol, entry.external_port) == (TCP, port) {
            return entry.internal_client.parse() == Ok(inside.ip())
                && entry.internal_port == inside.port();
        }
    }
    false
}

impl From<GetExternalIpError> for RouterError {
    fn from(error: GetExternalIpError) -> Self {
        match error {
            GetExternalIpError::ActionNotAuthorized => Self::Refused,
            // A router without a public address may answer with an empty one.
            GetExternalIpError::RequestError(RequestError::InvalidResponse(text))
                if text.contains("NewExternalIPAddress") =>
            {
                Self::Offline
            }
            GetExternalIpError::RequestError(error) => error.into(),
        }
    }
}

impl From<RequestError> for RouterError {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::ErrorCode(..) | RequestError::UnsupportedAction(_) => Self::Refused,
            RequestError::InvalidResponse(_) => Self::Nonsense,
            _ => Self::NoAnswer,
        }
    }
}
