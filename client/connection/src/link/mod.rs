//! One supervised connection to a server: it connects, keeps watch, and comes back by itself.

mod error;
mod handshake;
mod pump;
mod supervisor;
#[cfg(test)]
mod tests;
mod tls;

use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{
    Address, ClientMessage, Code, Fingerprint, Intent, Name, Pin, Referral, Secret, ServerMessage,
    Welcome,
};
use ironwake_shared::{Text, games};
use tokio::io::DuplexStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

pub use self::error::LinkError;
pub use self::supervisor::retry_wait;
pub use self::tls::secure;

/// How often a program without a screen tries to get back.
pub const MAX_ATTEMPTS: u32 = 150;
/// How many messages may wait in each direction.
const QUEUE: usize = 64;
/// How long closing waits for the last messages to leave.
const CLOSE_LIMIT: Duration = Duration::from_secs(1);

/// What a player can give to get past a refused connection.
#[derive(Clone, Debug)]
pub enum Answer {
    Password(String),
    Name(Name),
    /// Accept the server's changed key, which has this pin.
    Trust(Pin),
}

/// Decides whether to trust a server's key, and who the player is there.
///
/// It is asked on every connection, after the server has proved that it holds the key and before
/// anything is told to it. It may block.
pub trait Keyring: Send + Sync + 'static {
    /// The player's secret for the server that holds `key`, unless that key is not to be trusted.
    fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError>;
}

impl<F: Fn(Fingerprint) -> Result<Secret, LinkError> + Send + Sync + 'static> Keyring for F {
    fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError> {
        self(key)
    }
}

/// The way to a server.
#[derive(Clone)]
pub enum Route {
    /// Over the network.
    Tcp(Address),
    /// To a server in this process.
    Memory {
        /// Opens a new stream to it.
        connect: Arc<dyn Fn() -> DuplexStream + Send + Sync>,
        /// Where it listens for other players, if it does.
        address: Option<Address>,
    },
}

impl Route {
    pub fn address(&self) -> Option<&Address> {
        match self {
            Self::Tcp(address) => Some(address),
            Self::Memory { address, .. } => address.as_ref(),
        }
    }
}

/// Where to connect, and as whom.
#[derive(Clone)]
#[non_exhaustive]
pub struct ConnectOptions {
    /// The way to the server.
    pub route: Route,
    /// The judge of its key.
    pub keyring: Arc<dyn Keyring>,
    /// The name to play under.
    pub name: Name,
    /// Whether the player would rather be refused than get a number after that name.
    pub name_chosen: bool,
    /// The server's password, once it has asked for one.
    pub password: Option<String>,
    /// Whether a program gives the orders.
    pub bot: bool,
    /// Whom a gateway connects for.
    pub referral: Option<Referral>,
    /// What the greeting is for.
    pub intent: Intent,
    /// The code that lets the player into a private server.
    pub invite: Option<Code>,
    /// The ids of the games that the front end can play.
    pub games: Vec<Text>,
    /// Where friends can reach this server over ssh.
    pub ssh: Option<SshEndpoint>,
}

impl ConnectOptions {
    /// A player with a default name and no password.
    pub fn new(route: Route, keyring: impl Keyring, name: Name) -> Self {
        Self {
            route,
            keyring: Arc::new(keyring),
            name,
            name_chosen: false,
            password: None,
            bot: false,
            referral: None,
            intent: Intent::Enter,
            invite: None,
            games: games::ALL.iter().map(|game| game.info.id.into()).collect(),
            ssh: None,
        }
    }
}

/// A gateway's ssh port, as friends know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshEndpoint {
    /// Where they point their ssh.
    pub address: Address,
    /// The host key's fingerprint, as ssh shows it the first time.
    pub fingerprint: String,
}

/// What is known of a server once it has accepted the greeting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerInfo {
    /// Its answer.
    pub welcome: Welcome,
    /// Its key.
    pub key: Fingerprint,
    /// The address through which it was reached, unless it has none.
    pub address: Option<Address>,
    /// Where friends can reach it over ssh.
    pub ssh: Option<SshEndpoint>,
}

/// Something that happened on a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// A new connection is ready. The server has it nowhere yet.
    Up(ServerInfo),
    /// Any message but `Welcome`, `Pong` and `Goodbye`.
    Message(ServerMessage),
    /// A ping took this long to come back.
    RoundTrip(Duration),
    /// The connection was lost, or an attempt to replace it failed. Another attempt follows.
    Down {
        /// What went wrong.
        cause: LinkError,
        /// The number of the next attempt, counted from 1.
        attempt: u32,
        /// How long until it is made.
        retry_in: Duration,
    },
    /// The last event: the first attempt failed, or trying again would not help.
    Closed(LinkError),
}

/// An event, with the way into the connection if it announces a new one.
type Report = (LinkEvent, Option<mpsc::Sender<ClientMessage>>);

/// The owner's end of a supervised connection. Dropping it hangs up.
pub struct Link {
    reports: mpsc::Receiver<Report>,
    /// Each connection has a queue of its own, so nothing meant for one can leave on the next.
    outbox: Option<mpsc::Sender<ClientMessage>>,
    supervisor: JoinHandle<()>,
}

impl Link {
    /// Starts to connect. It must be called within a Tokio runtime.
    pub fn open(options: ConnectOptions) -> Self {
        let (report, reports) = mpsc::channel(QUEUE);
        Self { reports, outbox: None, supervisor: tokio::spawn(supervisor::run(options, report)) }
    }

    /// The next event. It is safe to cancel, and never finishes after [`LinkEvent::Closed`].
    pub async fn next(&mut self) -> LinkEvent {
        let Some((event, outbox)) = self.reports.recv().await else {
            return std::future::pending().await;
        };
        if outbox.is_some() {
            self.outbox = outbox;
        }
        event
    }

    /// Sends `message` on the connection that the latest [`LinkEvent::Up`] announced.
    ///
    /// A message is lost only together with that connection, which [`LinkEvent::Down`] reports.
    pub fn send(&mut self, message: ClientMessage) {
        // Letting go of a full queue ends its connection, rather than leaving a gap in it.
        self.outbox = self.outbox.take().filter(|outbox| outbox.try_send(message).is_ok());
    }

    /// Hangs up, once the server has read what was sent or a second has passed.
    pub async fn close(mut self) {
        self.reports.close();
        if self.outbox.take().is_some_and(|outbox| !outbox.is_closed()) {
            let _ = tokio::time::timeout(CLOSE_LIMIT, &mut self.supervisor).await;
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.supervisor.abort();
    }
}
