//! What all of a gateway's visitors share: the way to its one server, and its directory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Context;
use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent, Route, SshEndpoint};
use ironwake_server::{Advertiser, Server, write_atomic};
use ironwake_shared::protocol::{
    Address, AddressList, Code, Credential, Fingerprint, Goodbye, GoodbyeKind, Intent, PeerAddress,
    Pin, Reach, Referral, Standing,
};
use ironwake_tui::gateway::{GatewayInfo, GuestPrompt, StartRoom};
use tokio::time::timeout;

use crate::files;
use crate::guest_seats::GuestSeats;
use crate::identity::{Identity, MasterKey, ResumeCode, Token};
use crate::login_request::LoginRequest;
use crate::presence::Presence;
use crate::user_data::UserDataStore;

const SECRET_FILE: &str = "gateway_secret";
const PIN_FILE: &str = "server_pin";
const SEATS_FILE: &str = "guest_seats.toml";
/// A login waits for look-ups, so a server that is down must not hold it up for long.
const LOOK_UP_LIMIT: Duration = Duration::from_secs(3);

/// The server behind a gateway.
pub struct Upstream {
    /// How to reach it.
    pub route: Route,
    /// It overrides the pin that the gateway remembers.
    pub pin: Option<Pin>,
    /// With it, the server believes the gateway about each visitor's address.
    pub credential: Credential,
}

impl Upstream {
    /// A server in this process, which visitors are told is at `address`.
    pub fn in_process(server: &Server, address: Option<Address>) -> Self {
        let connector = server.connector();
        let route = Route::Memory { connect: Arc::new(move || connector.connect()), address };
        Self { route, pin: None, credential: server.credential() }
    }
}

/// What every connection of a gateway shares. It is cheap to clone.
#[derive(Clone)]
pub struct GatewayState(Arc<Shared>);

struct Shared {
    upstream: Upstream,
    directory: PathBuf,
    master_key: MasterKey,
    user_data: UserDataStore,
    guest_seats: GuestSeats,
    presence: Presence,
    /// The pin of the server's key, from the first connection on.
    pin: Mutex<Option<Pin>>,
    ssh: SshAddresses,
}

/// Where visitors point their ssh, for the lines that they are given to come back with.
#[derive(Default)]
pub(crate) struct SshAddresses {
    pub(crate) fingerprint: OnceLock<String>,
    /// The port that is only for ssh.
    pub(crate) separate: OnceLock<Address>,
    /// The server whose ports answer ssh too.
    pub(crate) shared: OnceLock<Advertiser>,
}

impl GatewayState {
    /// Makes `directory` and the gateway's secret in it, unless they are there.
    pub fn open(upstream: Upstream, directory: &Path) -> anyhow::Result<Self> {
        let failure = || format!("Cannot use {}", directory.display());
        let user_data = UserDataStore::open(directory.join("visitors")).with_context(failure)?;
        let master_key = MasterKey::open(&directory.join(SECRET_FILE))?;
        let path = directory.join(PIN_FILE);
        let pin = match upstream.pin {
            Some(pin) => save_pin(&path, pin).map(|()| Some(pin)).with_context(failure)?,
            None => load_pin(&path)?,
        };
        let (guest_seats, presence) =
            (GuestSeats::open(directory.join(SEATS_FILE)), Presence::default());
        let (directory, pin, ssh) = (directory.into(), Mutex::new(pin), SshAddresses::default());
        Ok(Self(Arc::new(Shared {
            upstream,
            directory,
            master_key,
            user_data,
            guest_seats,
            presence,
            pin,
            ssh,
        })))
    }

    pub(crate) fn ssh(&self) -> &SshAddresses {
        &self.0.ssh
    }

    pub(crate) fn ssh_endpoint(&self) -> Option<SshEndpoint> {
        let SshAddresses { fingerprint, separate, shared } = self.ssh();
        Some(SshEndpoint {
            separate: separate.get().cloned(),
            shares_game_port: shared.get().is_some(),
            fingerprint: fingerprint.get()?.clone(),
        })
    }

    /// What the app is told of a visit by `login_request`.
    pub(crate) fn describe(
        &self,
        login_request: LoginRequest,
        guest: Option<&ResumeCode>,
        (start_room, prompt): (StartRoom, Option<GuestPrompt>),
    ) -> anyhow::Result<GatewayInfo> {
        let ssh_address = self.ssh_address_for(login_request);
        let server =
            ssh_address.as_ref().or(self.address()).filter(|it| login_request.may_learn(it));
        Ok(GatewayInfo {
            server: server.cloned().map_or_else(|| "gateway".parse(), Ok)?,
            start_room,
            prompt,
            resume_command: guest.map(|code| match &ssh_address {
                Some(at) => format!("ssh -p {} {code}@{}", at.port(), at.host()),
                None => format!("ssh -p PORT {code}@HOST"),
            }),
        })
    }

    /// Whether the holder of `key` has no player yet. Only the server knows.
    pub(crate) async fn is_new_key(&self, key: &[u8], address: PeerAddress) -> bool {
        self.look_up(self.master_key().holder_of(key), address, None).await
            == Some(Standing::Unknown)
    }

    /// What the server knows of `identity` and its seat in `room`, unless it does not answer.
    pub(crate) async fn look_up(
        &self,
        identity: Identity,
        address: PeerAddress,
        room: Option<Code>,
    ) -> Option<Standing> {
        let mut options = self.options(LoginRequest { key: None, user: "", address }, identity);
        (options.intent, options.invite) = (Intent::LookUp, room);
        match timeout(LOOK_UP_LIMIT, Link::open(options).next()).await.ok()? {
            LinkEvent::Closed(LinkError::Goodbye(Goodbye {
                kind: GoodbyeKind::LookedUp(standing),
                ..
            })) => Some(standing),
            _ => None,
        }
    }

    /// The way in for whoever registered `token`, under the name that they registered.
    pub(crate) fn options_for_bot(&self, token: Token, address: PeerAddress) -> ConnectOptions {
        let mut options =
            self.options(LoginRequest { key: None, user: "bot", address }, token.identity());
        (options.bot, options.intent) = (true, Intent::Return);
        options
    }

    /// The way in for a program that only watches. No two at a time may have the same `number`.
    pub(crate) fn options_for_spectator(
        &self,
        number: u32,
        address: PeerAddress,
    ) -> ConnectOptions {
        let login_request = LoginRequest { key: None, user: "spectator", address };
        let mut options = self.options(login_request, self.0.master_key.spectator(number));
        options.bot = true;
        options
    }

    pub(crate) fn user_data(&self) -> &UserDataStore {
        &self.0.user_data
    }

    pub(crate) fn master_key(&self) -> &MasterKey {
        &self.0.master_key
    }

    pub(crate) fn guest_seats(&self) -> &GuestSeats {
        &self.0.guest_seats
    }

    pub(crate) fn presence(&self) -> &Presence {
        &self.0.presence
    }

    /// Whether an invite with this address and pin is for the gateway's server.
    pub(crate) fn serves(&self, addresses: &AddressList, pin: Option<Pin>) -> bool {
        pin.map_or(addresses.iter().any(|it| self.address() == Some(it)), |pin| {
            *self.pin() == Some(pin)
        })
    }

    pub(crate) fn options(
        &self,
        login_request: LoginRequest,
        identity: Identity,
    ) -> ConnectOptions {
        let state = self.clone();
        let keyring = move |key| state.trust(key).map(|()| identity.secret(key));
        let Upstream { route, credential, .. } = &self.0.upstream;
        let mut options = ConnectOptions::new(route.clone(), keyring, login_request.name());
        options.referral =
            Some(Referral { credential: *credential, visitor: login_request.address });
        options.ssh = self.ssh_endpoint().and_then(|mut ssh| {
            ssh.separate.take_if(|it| !login_request.may_learn(it));
            (ssh.shares_game_port || ssh.separate.is_some()).then_some(ssh)
        });
        if let Route::Memory { address, .. } = &mut options.route {
            address.take_if(|it| !login_request.may_learn(it));
        }
        options
    }

    /// The address by which this visitor most likely came, since ssh does not say.
    fn ssh_address_for(&self, login_request: LoginRequest) -> Option<Address> {
        let mut known = Vec::from_iter(self.ssh().separate.get().cloned());
        if let Some(advertiser) = self.ssh().shared.get() {
            known.extend(self.address().cloned());
            known.extend(advertiser.latest().iter().flat_map(AddressList::iter).cloned());
        }
        known.retain(|it| login_request.may_learn(it));
        let peer = login_request.address;
        // A tunnel's address is advertised last.
        let tunnel = known.last().filter(|it| peer.ip().is_none() && it.reach() == Reach::Anywhere);
        tunnel.or(known.iter().find(|it| it.reach() >= peer.reach())).or(known.first()).cloned()
    }

    /// Accepts the pinned key, or the first. The errors are not those that the app offers a way
    /// past, since that choice is not a visitor's to make.
    fn trust(&self, key: Fingerprint) -> Result<(), LinkError> {
        let refuse = |reason: &str| LinkError::Local(reason.into());
        let mut pin = self.pin();
        // Nobody can stand between the gateway and a server in its own process.
        let is_own = matches!(self.0.upstream.route, Route::Memory { .. });
        match *pin {
            _ if is_own => {}
            Some(pin) if pin == key.pin() => {}
            Some(_) => {
                return Err(refuse(
                    "The server's key is not the one that this gateway knows. Tell its host, who \
                     can accept a new key with --pin.",
                ));
            }
            None => save_pin(&self.0.directory.join(PIN_FILE), key.pin()).map_err(|_| {
                refuse("This gateway cannot keep its server's key on disk: tell its host.")
            })?,
        }
        *pin = Some(key.pin());
        Ok(())
    }

    fn address(&self) -> Option<&Address> {
        self.0.upstream.route.address()
    }

    fn pin(&self) -> MutexGuard<'_, Option<Pin>> {
        self.0.pin.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn save_pin(path: &Path, pin: Pin) -> std::io::Result<()> {
    write_atomic(path, format!("{pin}\n").as_bytes())
}

fn load_pin(path: &Path) -> anyhow::Result<Option<Pin>> {
    let bytes = files::read(path).with_context(|| format!("Cannot use {}", path.display()))?;
    let pin = bytes.map(|bytes| String::from_utf8_lossy(&bytes).parse()).transpose();
    pin.ok().with_context(|| format!("{} is damaged: give the server's --pin.", path.display()))
}
