//! Where to connect, and as whom.

use std::sync::Arc;

use ironwake_shared::protocol::{
    Address, AddressList, Code, Fingerprint, Intent, LinkCode, Name, Pin, Referral, Secret,
};
use ironwake_shared::{Text, games};
use tokio::io::DuplexStream;

use super::error::LinkError;
use super::retry::RetryPolicy;

/// What a player can give to get past a refused connection.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The server's password.
    Password(String),
    /// Another name.
    Name(Name),
    /// Accept the server's changed key, which has this pin.
    Trust(Pin),
    /// Become a device of the player who was given this code.
    Link(LinkCode),
}

/// Decides whether to trust a server's key, and who the player is there.
///
/// It is asked on every connection, after the server has proved that it holds the key and before
/// anything is sent to it. It may block.
pub trait Keyring: Send + Sync + 'static {
    /// The player's secret for the server that holds `key`, unless that key is not to be trusted.
    fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError>;
}

impl<F: Fn(Fingerprint) -> Result<Secret, LinkError> + Send + Sync + 'static> Keyring for F {
    fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError> {
        self(key)
    }
}

/// Gives the addresses on this network at which a server with this pin says that it is.
pub type Locator = Arc<dyn Fn(Pin) -> Vec<Address> + Send + Sync>;

/// The way to a server.
#[derive(Clone)]
pub enum Route {
    /// Over the network, by whichever address answers first.
    Tcp(AddressList),
    /// To a server in this process.
    Memory {
        /// Opens a new stream to it.
        connect: Arc<dyn Fn() -> DuplexStream + Send + Sync>,
        /// Where it listens for other players, if it does.
        address: Option<Address>,
    },
}

impl Route {
    /// Where the server listens, if it does.
    pub fn address(&self) -> Option<&Address> {
        match self {
            Self::Tcp(addresses) => Some(addresses.first()),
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
    /// Decides whether to trust its key.
    pub keyring: Arc<dyn Keyring>,
    /// Tells the server from any other that answers at one of several addresses.
    pub pin: Option<Pin>,
    /// Where else to look for that server, once its addresses have failed.
    pub locator: Option<Locator>,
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
    /// What the login is for.
    pub intent: Intent,
    /// The code that lets the player into a private server.
    pub invite: Option<Code>,
    /// The ids of the games that the front end can play.
    pub games: Vec<Text>,
    /// What kind of device the player's list of them shows.
    pub device: Text,
    /// A code for the first login, which makes this another player's device.
    pub link: Option<LinkCode>,
    /// Where friends can reach this server over ssh.
    pub ssh: Option<SshEndpoint>,
    /// How long to go on trying.
    pub retry: RetryPolicy,
}

impl ConnectOptions {
    /// A player with a default name and no password.
    pub fn new(route: Route, keyring: impl Keyring, name: Name) -> Self {
        Self {
            route,
            keyring: Arc::new(keyring),
            pin: None,
            locator: None,
            name,
            name_chosen: false,
            password: None,
            bot: false,
            referral: None,
            intent: Intent::Enter,
            invite: None,
            games: games::ALL.iter().map(|game| game.info.id.into()).collect(),
            device: std::env::consts::OS.into(),
            link: None,
            ssh: None,
            retry: RetryPolicy::default(),
        }
    }
}

/// Where friends can reach a server over ssh.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshEndpoint {
    /// A port that is only for ssh.
    pub separate: Option<Address>,
    /// Whether ssh is answered at every address of the game.
    pub shares_game_port: bool,
    /// The host key's fingerprint, as ssh shows it the first time.
    pub fingerprint: String,
}
