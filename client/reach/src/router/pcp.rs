//! PCP (RFC 6887), and NAT-PMP (RFC 6886), which it replaced.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU16;
use std::time::Duration;

use crab_nat::InternetProtocol::Tcp;
use crab_nat::{PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp};

use super::RouterError;
use super::mapping::{LEASE, Request};

/// Three tries in about a second, since UPnP waits for the result.
const RETRIES: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(150),
    max_retries: 2,
    max_retry_timeout: None,
};

/// Maps a port by PCP, whose answer includes the outside address.
pub(super) async fn map(request: Request) -> Result<(PortMapping, IpAddr), RouterError> {
    let (gateway, client) = (request.gateway.into(), (*request.inside.ip()).into());
    let base = pcp::BaseMapRequest::new(gateway, client, Tcp, inside_port(request)?);
    let mapping = pcp::port_mapping(base, Some(request.nonce), None, options(request)).await?;
    match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. } => Ok((mapping, external_ip)),
        PortMappingType::NatPmp => Err(RouterError::Nonsense),
    }
}

/// Asks for the outside address by NAT-PMP, and checks that it is public.
pub(super) async fn outside_ip(request: Request) -> Result<Ipv4Addr, RouterError> {
    let ip = natpmp::external_address(request.gateway.into(), Some(RETRIES)).await?;
    RouterError::check_public(ip.into()).map(|()| ip)
}

pub(super) async fn map_nat_pmp(request: Request) -> Result<PortMapping, RouterError> {
    let (gateway, port) = (request.gateway.into(), inside_port(request)?);
    Ok(natpmp::port_mapping(gateway, Tcp, port, options(request)).await?)
}

fn inside_port(request: Request) -> Result<NonZeroU16, RouterError> {
    NonZeroU16::new(request.inside.port()).ok_or(RouterError::Refused)
}

fn options(request: Request) -> PortMappingOptions {
    PortMappingOptions {
        external_port: NonZeroU16::new(request.port),
        lifetime_seconds: Some(LEASE),
        timeout_config: Some(RETRIES),
    }
}

impl From<pcp::Failure> for RouterError {
    fn from(failure: pcp::Failure) -> Self {
        use pcp::Failure::*;
        match failure {
            Socket(_) | Timeout | UnsupportedVersion(_) => Self::NoAnswer,
            Nonce | InvalidResponse(_) => Self::Nonsense,
            NetworkFailure(_) => Self::Offline,
            _ => Self::Refused,
        }
    }
}

impl From<natpmp::Failure> for RouterError {
    fn from(failure: natpmp::Failure) -> Self {
        use natpmp::Failure::*;
        match failure {
            Socket(_) | Timeout | UnsupportedVersion(_) => Self::NoAnswer,
            InvalidResponse(_) => Self::Nonsense,
            NetworkFailure => Self::Offline,
            NotAuthorized | OutOfResources | UnsupportedOpcode => Self::Refused,
        }
    }
}
