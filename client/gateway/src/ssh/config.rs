//! The settings of russh's server.

use std::time::Duration;

use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId};

use super::host_key::HostKey;
use super::refusal::SERVER_ID;

pub(super) fn with_key(key: &HostKey) -> Config {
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
