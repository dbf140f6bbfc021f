//! The port mapping service that many home routers run.

use std::fmt;

use anyhow::Result;

use super::Machine;
use crate::Process;

/// A way to ask a router for a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// UPnP's Internet Gateway Device protocol.
    Upnp,
    /// RFC 6887.
    Pcp,
    /// RFC 6886.
    NatPmp,
}

impl Protocol {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Upnp, Self::Pcp, Self::NatPmp];

    /// Matches its requests, in nftables. PCP and NAT-PMP differ in their first byte.
    fn requests(self) -> &'static str {
        match self {
            Self::Upnp => "udp dport 1900",
            Self::Pcp => "udp dport 5351 @th,64,8 2",
            Self::NatPmp => "udp dport 5351 @th,64,8 0",
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Upnp => "UPnP",
            Self::Pcp => "PCP",
            Self::NatPmp => "NAT-PMP",
        })
    }
}

/// A running miniupnpd. Dropping it kills it.
pub struct Miniupnpd {
    _process: Process,
}

impl Miniupnpd {
    /// Starts it on `router`, which then answers only `protocols`.
    pub fn start(router: &Machine, protocols: &[Protocol]) -> Result<Self> {
        for other in Protocol::ALL.iter().filter(|protocol| !protocols.contains(protocol)) {
            router.run(&format!("nft add rule inet filter input {} drop", other.requests()))?;
        }
        router.run(
            "printf '%s\n' ext_ifname=wan listening_ip=lan enable_upnp=yes enable_natpmp=yes \
             secure_mode=yes uuid=00000000-0000-0000-0000-000000000001 >miniupnpd.conf",
        )?;
        let process = router.start(&["miniupnpd", "-d", "-f", "miniupnpd.conf", "-P", "pid"])?;
        router.until("ss -Hlun sport 5351 | grep .")?;
        Ok(Self { _process: process })
    }

    /// The rule for each port that `router` has mapped.
    pub fn mappings(router: &Machine) -> Result<Vec<String>> {
        let chain = router.run("nft list chain inet filter prerouting_miniupnpd")?;
        Ok(chain.lines().filter(|rule| rule.contains("dnat")).map(str::to_owned).collect())
    }
}
