//! An open ssh port, and the address by which friends know it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ironwake_connection::link::SshEndpoint;
use ironwake_shared::protocol::{Address, Listen};
use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId};

use super::connection::{self, Shared};
use super::host_key::HostKey;
use super::limits::Limits;
use super::login::UnreadableKeys;
use super::refusal::{self, SERVER_ID};
use crate::listener::Listener;
use crate::state::GatewayState;

/// The port for ssh, unless the host chooses another.
pub const SSH_PORT: u16 = 7722;

/// Serves the game over ssh until it is closed or dropped.
pub struct SshPort {
    listener: Listener,
    endpoint: SshEndpoint,
}

impl SshPort {
    /// Lets visitors into `state`. `advertised` turns the real port into the address to give out.
    pub fn open(
        state: &GatewayState,
        listen: Listen,
        key: &HostKey,
        limits: Limits,
        advertised: impl FnOnce(u16) -> Option<Address>,
    ) -> Result<Self> {
        let (config, unreadable) = (Arc::new(config(key)), UnreadableKeys::default());
        let shared = Shared { config, state: state.clone(), limits, unreadable };
        let admit = move |stream, address, permit, shutdown| {
            connection::serve(shared.clone(), stream, address, permit, shutdown)
        };
        let listener = Listener::open(&listen, "--ssh", limits.into(), admit, refusal::send)?;
        let bound = listener.address();
        let address =
            advertised(bound.port()).unwrap_or_else(|| ironwake_server::reachable_address(bound));
        let endpoint = SshEndpoint {
            separate: Some(address),
            shares_game_port: false,
            fingerprint: key.fingerprint(),
        };
        state.advertise(endpoint.clone());
        Ok(Self { listener, endpoint })
    }

    /// Where it listens, with the real port.
    pub fn listening(&self) -> SocketAddr {
        self.listener.address()
    }

    /// The address to give out, and the host key's fingerprint.
    pub fn endpoint(&self) -> &SshEndpoint {
        &self.endpoint
    }

    /// Gives every visitor their terminal back, and tells them `why`.
    pub async fn close(self, why: &str) {
        self.listener.stop(why).await;
    }
}

fn config(key: &HostKey) -> Config {
    Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys: vec![key.0.clone()],
        methods: MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..]),
        // Everyone is welcome, so there is nothing to guess and no reason to be slow.
        auth_rejection_time: Duration::ZERO,
        // Each key without a player is refused once, and an agent may hold many.
        max_auth_attempts: 64,
        window_size: 64 * 1024,
        channel_buffer_size: 1,
        event_buffer_size: 4,
        // `connection` keeps the time. russh's keep-alives start before the login, where OpenSSH
        // takes one for a fatal error, as when its user is slow to type a passphrase.
        keepalive_interval: None,
        inactivity_timeout: None,
        ..Config::default()
    }
}
