//! A gateway's open ssh port, and the address by which friends know it.

use std::net::SocketAddr;

use anyhow::{Result, anyhow};
use ironwake_server::ListenError;
use ironwake_shared::protocol::Address;
use ironwake_shared::protocol::Listen;

use crate::{GatewayState, HostKey, ssh};
use ironwake_connection::link::SshEndpoint;

pub const SSH_PORT: u16 = ssh::DEFAULT_PORT;

pub struct SshPort {
    listener: ssh::Listener,
    endpoint: SshEndpoint,
}

impl SshPort {
    /// Lets visitors into `state`. `advertised` turns the real port into the address to give out.
    pub fn open(
        state: &GatewayState,
        listen: Listen,
        key: &HostKey,
        limits: ssh::Limits,
        advertised: impl FnOnce(u16) -> Option<Address>,
    ) -> Result<Self> {
        let listener = ssh::listen(&listen, state.clone(), key, limits)
            .map_err(|error| name_the_flag(error, "--ssh"))?;
        let bound = listener.address();
        let address =
            advertised(bound.port()).unwrap_or_else(|| ironwake_server::reachable_address(bound));
        let endpoint = SshEndpoint { address, fingerprint: key.fingerprint() };
        state.advertise(endpoint.clone());
        Ok(Self { listener, endpoint })
    }

    pub fn listening(&self) -> SocketAddr {
        self.listener.address()
    }

    pub fn endpoint(&self) -> &SshEndpoint {
        &self.endpoint
    }

    pub fn fingerprint(&self) -> &str {
        &self.endpoint.fingerprint
    }

    /// Gives every visitor their terminal back, and tells them `why`.
    pub async fn close(self, why: &str) {
        self.listener.stop(why).await;
    }
}

/// A server's complaints point to `--listen`, which does not move this port.
pub fn name_the_flag(error: anyhow::Error, flag: &str) -> anyhow::Error {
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
