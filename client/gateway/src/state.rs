//! What all of a gateway's visitors share: the way to its one server, and its directory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Context;
use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent, Route, SshEndpoint};
use ironwake_server::{Advertiser, Server, write_atomic};
use ironwake_shared::protocol::{
    Address, AddressList, Code, Credential, Fingerprint, GoodbyeKind, Intent, PeerAddress, Pin,
    Reach, Referral, Standing,
};
use ironwake_tui::gateway::{GatewayInfo, GuestPrompt, StartRoom};
use tokio::time::timeout;

use crate::files;
use crate::guest_seats::GuestSeats;
use crate::identity::{Identity, MasterKey, ResumeCode};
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

/// What every connection of a gateway shares.
pub struct GatewayState {
    upstream: Upstream,
    directory: PathBuf,
    pub(crate) master_key: MasterKey,
    pub(crate) user_data: UserDataStore,
    pub(crate) guest_seats: GuestSeats,
    pub(crate) presence: Presence,
    /// The pin of the server's key, from the first connection on.
    pin: Mutex<Option<Pin>>,
    pub(crate) ssh: SshAddresses,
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
    pub fn open(upstream: Upstream, directory: &Path) -> anyhow::Result<Arc<Self>> {
        let failure = || format!("Cannot use {}", directory.display());
        let user_data = UserDataStore::open(directory.join("visitors")).with_context(failure)?;
        let master_key = MasterKey::open(&directory.join(SECRET_FILE))?;
        let path = directory.join(PIN_FILE);
        let pin = match upstream.pin {
            Some(pin) => save_pin(&path, pin).map(|()| Some(pin)).with_context(failure)?,
            None => load_pin(&path)?,
        };
        let guest_seats = GuestSeats::open(directory.join(SEATS_FILE));
        let (directory, pin) = (directory.into(), Mutex::new(pin));
        let (presence, ssh) = Default::default();
        let state =
            Self { upstream, directory, master_key, user_data, guest_seats, presence, pin, ssh };
        Ok(Arc::new(state))
    }

    pub(crate) fn ssh_endpoint(&self) -> Option<SshEndpoint> {
        let SshAddresses { fingerprint, separate, shared } = &self.ssh;
        Some(SshEndpoint {
            separate: separate.get().cloned(),
            shares_game_port: shared.get().is_some(),
            fingerprint: fingerprint.get()?.clone(),
        })
    }

    /// What the app is told of a visit by `request`.
    pub(crate) fn describe(
        &self,
        request: LoginRequest,
        guest: Option<&ResumeCode>,
        (start_room, prompt): (StartRoom, Option<GuestPrompt>),
    ) -> anyhow::Result<GatewayInfo> {
        let ssh_address = self.ssh_address_for(request);
        let server = ssh_address.as_ref().or(self.address()).filter(|it| request.may_learn(it));
        Ok(GatewayInfo {
            server: server.cloned().map_or_else(|| "gateway".parse(), Ok)?,
            start_room,
            prompt,
            browser: None,
            resume_command: guest.map(|code| match &ssh_address {
                Some(at) => format!("ssh -p {} {code}@{}", at.port(), at.host()),
                None => format!("ssh -p PORT {code}@HOST"),
            }),
        })
    }

    /// What the server knows of `identity` and its seat in `room`, unless it does not answer.
    pub(crate) async fn look_up(
        self: &Arc<Self>,
        identity: Identity,
        address: PeerAddress,
        room: Option<Code>,
    ) -> Option<Standing> {
        let mut options = self.options(LoginRequest { key: None, user: "", address }, identity);
        (options.intent, options.invite) = (Intent::LookUp, room);
        let event = timeout(LOOK_UP_LIMIT, Link::open(options).next()).await.ok()?;
        let LinkEvent::Closed(LinkError::Goodbye(goodbye)) = event else { return None };
        if let GoodbyeKind::LookedUp(standing) = goodbye.kind { Some(standing) } else { None }
    }

    /// Whether an invite with this address and pin is for the gateway's server.
    pub(crate) fn serves(&self, addresses: &AddressList, pin: Option<Pin>) -> bool {
        let is_listed = addresses.iter().any(|it| self.address() == Some(it));
        if pin.is_some() { *self.pin() == pin } else { is_listed }
    }

    pub(crate) fn options(
        self: &Arc<Self>,
        request: LoginRequest,
        identity: Identity,
    ) -> ConnectOptions {
        let state = self.clone();
        let keyring = move |key| state.trust(key).map(|()| identity.secret(key));
        let Upstream { route, credential, .. } = &self.upstream;
        let mut options = ConnectOptions::new(route.clone(), keyring, request.name());
        options.referral = Some(Referral { credential: *credential, visitor: request.address });
        options.device = if request.key.is_some() { "ssh key" } else { "ssh guest" }.into();
        options.ssh = self.ssh_endpoint().and_then(|mut ssh| {
            ssh.separate.take_if(|it| !request.may_learn(it));
            (ssh.shares_game_port || ssh.separate.is_some()).then_some(ssh)
        });
        if let Route::Memory { address, .. } = &mut options.route {
            address.take_if(|it| !request.may_learn(it));
        }
        options
    }

    /// The address by which this visitor most likely came, since ssh does not say.
    fn ssh_address_for(&self, request: LoginRequest) -> Option<Address> {
        let mut known = Vec::from_iter(self.ssh.separate.get().cloned());
        if let Some(advertiser) = self.ssh.shared.get() {
            known.extend(self.address().cloned());
            known.extend(advertiser.latest().iter().flat_map(AddressList::iter).cloned());
        }
        known.retain(|it| request.may_learn(it));
        let peer = request.address;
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
        let is_own = matches!(self.upstream.route, Route::Memory { .. });
        match *pin {
            _ if is_own => {}
            Some(pin) if pin == key.pin() => {}
            Some(_) => {
                return Err(refuse(
                    "The server's key is not the one that this gateway knows. Tell its host, who \
                     can accept a new key with --pin.",
                ));
            }
            None => save_pin(&self.directory.join(PIN_FILE), key.pin()).map_err(|_| {
                refuse("This gateway cannot keep its server's key on disk: tell its host.")
            })?,
        }
        *pin = Some(key.pin());
        Ok(())
    }

    fn address(&self) -> Option<&Address> {
        self.upstream.route.address()
    }

    fn pin(&self) -> MutexGuard<'_, Option<Pin>> {
        self.pin.lock().unwrap_or_else(PoisonError::into_inner)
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
