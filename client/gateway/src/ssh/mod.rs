//! The game over plain ssh, for a visitor who has nothing installed.
//!
//! A [`connection`] runs the protocol, whose requests the [`reception`] answers. Only a terminal
//! with a shell gets further, to a [`console`] that runs the app.

mod connection;
mod console;
mod host_key;
mod keyboard;
mod limits;
mod login;
mod reception;
mod refusal;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_server::LimitedListener;
use ironwake_shared::Text;
use ironwake_shared::protocol::Listen;
use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

pub use self::host_key::HostKey;
pub(crate) use self::limits::Limits;
use self::login::UnreadableKeys;
use super::GatewayState;

/// The port for ssh, unless the host chooses another.
pub(crate) const DEFAULT_PORT: u16 = 7722;

const SERVER_ID: &str = "SSH-2.0-Ironwake";
/// How long stopping waits for the last visitor's terminal to be restored.
const STOP_LIMIT: Duration = Duration::from_secs(5);

/// An open ssh port. Dropping it sends the visitors away, without waiting for them to go.
pub(crate) struct Listener {
    address: SocketAddr,
    closing: watch::Sender<Option<Text>>,
    task: JoinHandle<()>,
}

/// What every connection is given.
#[derive(Clone)]
struct Shared {
    config: Arc<Config>,
    state: GatewayState,
    limits: Limits,
    unreadable: UnreadableKeys,
    closing: Closing,
}

/// Hears that the gateway is closing.
#[derive(Clone)]
struct Closing(watch::Receiver<Option<Text>>);

/// Lets visitors into `state`.
pub(crate) fn listen(
    at: &Listen,
    state: GatewayState,
    key: &HostKey,
    limits: Limits,
) -> anyhow::Result<Listener> {
    let limited_listener = LimitedListener::open(at, limits.of_porch())?;
    let address = limited_listener.address();
    let (closing, heard) = watch::channel(None);
    let mut stop = Closing(heard);
    let (config, unreadable) = (Arc::new(config(key)), UnreadableKeys::default());
    let shared = Shared { config, state, limits, unreadable, closing: stop.clone() };
    let admit =
        move |stream, address, pass| connection::serve(shared.clone(), stream, address, pass);
    let task = tokio::spawn(
        limited_listener.serve(admit, refusal::send, async move { stop.reason().await }),
    );
    Ok(Listener { address, closing, task })
}

impl Listener {
    /// Where it listens, with the real port.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Closes the port, restores every visitor's terminal and tells them `why`.
    pub(crate) async fn stop(mut self, why: &str) {
        self.closing.send_replace(Some(Text::new(why)));
        if timeout(STOP_LIMIT, &mut self.task).await.is_err() {
            self.task.abort();
        }
    }
}

impl Closing {
    /// Waits for the gateway to close. Cancelling the wait loses nothing.
    async fn reason(&mut self) -> String {
        let given = self.0.wait_for(Option::is_some).await.ok().and_then(|why| why.clone());
        given.map_or_else(|| "The gateway has closed.".into(), |why| why.to_string())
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
