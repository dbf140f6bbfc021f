//! What a listener hands its ssh connections to.

use std::sync::Arc;
use std::time::Duration;

use ironwake_server::{Handler, Permit, Task};
use ironwake_shared::protocol::PeerAddress;
use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId};
use tokio::net::TcpStream;

use super::connection::{self, Shared};
use super::host_key::HostKey;
use super::limits::Limits;
use super::login::UnreadableKeys;
use super::refusal::{self, SERVER_ID};
use crate::shutdown::TaskTracker;
use crate::state::GatewayState;

pub(crate) struct SshService {
    shared: Shared,
    tasks: TaskTracker,
}

impl SshService {
    pub(crate) fn new(
        state: GatewayState,
        key: &HostKey,
        limits: Limits,
        client_id_wait: Duration,
        tasks: TaskTracker,
    ) -> Self {
        let (config, unreadable) = (Arc::new(config(key)), UnreadableKeys::default());
        Self { shared: Shared { config, state, limits, client_id_wait, unreadable }, tasks }
    }
}

impl Handler for SshService {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        self.tasks.track(|shutdown| {
            connection::serve(self.shared.clone(), stream, peer, permit, shutdown)
        })
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(refusal::send(stream, reason))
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
