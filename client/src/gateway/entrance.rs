//! A gateway's open ssh port, and the address by which friends know it.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use anyhow::{Result, anyhow};
use ironwake_server::{Listen, ListenError};
use ironwake_shared::protocol::Address;
use serde::{Deserialize, Serialize};

use super::{Lodge, ssh};

pub(crate) const SSH_PORT: u16 = ssh::DEFAULT_PORT;

/// Where to listen for ssh. By default that is every address, on the usual port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SshListen {
    pub(crate) ip: Option<IpAddr>,
    pub(crate) port: Option<u16>,
}

impl FromStr for SshListen {
    type Err = ListenError;

    fn from_str(typed: &str) -> Result<Self, ListenError> {
        let listen: Listen = typed.parse()?;
        let host = typed.trim().trim_matches(['[', ']']);
        let is_bare = host.parse::<IpAddr>().is_ok() || host.eq_ignore_ascii_case("localhost");
        Ok(Self { ip: listen.ip(), port: (!is_bare).then_some(listen.port()) })
    }
}

pub(crate) struct Entrance {
    listener: ssh::Listener,
    address: Address,
}

impl Entrance {
    /// Lets visitors into `lodge`. `advertised` turns the real port into the address to give out.
    pub(crate) fn open(
        lodge: &Lodge,
        listen: Listen,
        advertised: impl FnOnce(u16) -> Option<Address>,
    ) -> Result<Self> {
        let listener = ssh::listen(&listen, lodge.clone(), ssh::Limits::default())
            .map_err(|error| name_the_flag(error, "--ssh"))?;
        let bound = listener.address();
        let address = advertised(bound.port()).unwrap_or_else(|| Listen::reachable(bound));
        lodge.advertise(address.clone());
        Ok(Self { listener, address })
    }

    pub(crate) fn listening(&self) -> SocketAddr {
        self.listener.address()
    }

    pub(crate) fn address(&self) -> &Address {
        &self.address
    }

    /// The host key's fingerprint, as ssh shows it to a first-time visitor.
    pub(crate) fn fingerprint(&self) -> &str {
        self.listener.fingerprint()
    }

    /// Gives every visitor their terminal back, and tells them `why`.
    pub(crate) async fn close(self, why: &str) {
        self.listener.stop(why).await;
    }
}

/// A server's complaints point to `--listen`, which does not move this port.
pub(super) fn name_the_flag(error: anyhow::Error, flag: &str) -> anyhow::Error {
    let advice = match error.downcast_ref() {
        Some(ListenError::PortInUse(port)) => format!(
            "Port {port} is in use: stop the program that has it, or choose another with {flag}."
        ),
        Some(ListenError::Refused(listen, cause)) => {
            format!("Cannot listen on {listen}: {cause}. Choose another address with {flag}.")
        }
        _ => return error,
    };
    anyhow!(advice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_leaves_the_port_open() {
        let port = |typed: &str| typed.parse::<SshListen>().unwrap().port;
        assert_eq!(["127.0.0.1", "[::1]", "::1", "Localhost"].map(port), [None; 4]);
        assert_eq!(["7733", ":7733", "[::1]:7733"].map(port), [Some(7733); 3]);
    }
}
