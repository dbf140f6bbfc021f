//! What all of a gateway's visitors share: the way to its one server, and its directory.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::Context;
use ironwake_shared::protocol::{Address, Credential, Fingerprint, Intent, Pin, Referral};
use tokio::task::spawn_blocking;

use super::identity::{Identity, ResumeCode, Seal, Token};
use super::lockers::Lockers;
use super::{Caller, Visitor, files};
use crate::app::Visiting;
use crate::driver::Driver;
use crate::link::{Dial, LinkError, Route};
use crate::ui::Theme;

const SECRET_FILE: &str = "gateway_secret";
const PIN_FILE: &str = "server_pin";
/// How many visitors' settings are kept. Those of whoever has stayed away longest make way.
const LOCKERS: usize = 10_000;

/// The server behind a gateway.
pub(crate) struct Upstream {
    pub(crate) route: Route,
    /// It overrides the pin that the gateway remembers.
    pub(crate) pin: Option<Pin>,
    /// Without it, the server takes every visitor to be at the gateway's address.
    pub(crate) credential: Option<Credential>,
}

#[derive(Clone)]
pub(crate) struct Lodge(Arc<Shared>);

struct Shared {
    upstream: Upstream,
    directory: PathBuf,
    seal: Seal,
    lockers: Lockers,
    /// The pin of the server's key, from the first connection on.
    pin: Mutex<Option<Pin>>,
    entrance: OnceLock<Address>,
}

impl Lodge {
    /// Makes `directory` and the gateway's secret in it, unless they are there.
    pub(crate) fn open(upstream: Upstream, directory: &Path) -> anyhow::Result<Self> {
        let failure = || format!("Cannot use {}", directory.display());
        let lockers = Lockers::open(directory.join("visitors"), LOCKERS).with_context(failure)?;
        let seal = Seal::open(&directory.join(SECRET_FILE))?;
        let path = directory.join(PIN_FILE);
        let pin = match upstream.pin {
            Some(pin) => keep_pin(&path, pin).map(|()| Some(pin)).with_context(failure)?,
            None => recall_pin(&path)?,
        };
        let (directory, pin, entrance) = (directory.into(), Mutex::new(pin), OnceLock::new());
        Ok(Self(Arc::new(Shared { upstream, directory, seal, lockers, pin, entrance })))
    }

    pub(crate) fn directory(&self) -> &Path {
        &self.0.directory
    }

    /// Says where visitors point their ssh, for the lines that they are given to come back with.
    pub(crate) fn advertise(&self, entrance: Address) {
        self.0.entrance.get_or_init(|| entrance);
    }

    /// The game for `caller`. An error is fit for them to read.
    pub(crate) async fn admit(
        &self,
        caller: Caller<'_>,
        theme: Theme,
    ) -> anyhow::Result<Driver<Visitor>> {
        Driver::new(self.receive(caller).await?, theme)
    }

    pub(super) async fn receive(&self, caller: Caller<'_>) -> anyhow::Result<Visitor> {
        let (identity, code) = self.identify(caller)?;
        let entrance = self.entrance_for(caller);
        let server = entrance.or(self.address()).filter(|it| caller.may_learn(it));
        let visiting = Visiting {
            server: server.cloned().map_or_else(|| "gateway".parse(), Ok)?,
            landing: caller.landing(),
            is_new_guest: code.is_some() && !ResumeCode::is_meant_by(caller.user),
            way_back: code.map(|code| match entrance {
                Some(at) => format!("ssh -p {} {code}@{}", at.port(), at.host()),
                None => format!("ssh -p PORT {code}@HOST"),
            }),
        };
        let (lodge, owner) = (self.clone(), identity.clone());
        let locker = spawn_blocking(move || {
            // Most visitors have no locker to touch.
            let _ = lodge.lockers().touch(&owner);
            lodge.lockers().load(&owner)
        });
        let dial = self.dial(caller, identity.clone());
        Ok(Visitor::new(self.clone(), identity, dial, visiting, locker.await?))
    }

    /// The way in for whoever registered `token`, under the name that they registered.
    pub(super) fn dial_for_bot(&self, token: Token, address: IpAddr) -> Dial {
        let mut dial = self.dial(Caller { key: None, user: "bot", address }, token.identity());
        (dial.bot, dial.intent) = (true, Intent::Return);
        dial
    }

    /// The way in for a program that only watches. No two at a time may have the same `number`.
    pub(super) fn dial_for_spectator(&self, number: u32, address: IpAddr) -> Dial {
        let caller = Caller { key: None, user: "spectator", address };
        let mut dial = self.dial(caller, self.0.seal.spectator(number));
        dial.bot = true;
        dial
    }

    pub(super) fn lockers(&self) -> &Lockers {
        &self.0.lockers
    }

    /// Whether an invite with this address and pin is for the gateway's server.
    pub(super) fn serves(&self, address: &Address, pin: Option<Pin>) -> bool {
        pin.map_or(self.address() == Some(address), |pin| *self.pin() == Some(pin))
    }

    /// A resume code comes before a key, so that it works from any machine.
    fn identify(&self, caller: Caller) -> anyhow::Result<(Identity, Option<ResumeCode>)> {
        let seal = &self.0.seal;
        let code = match caller.key {
            _ if ResumeCode::is_meant_by(caller.user) => seal.recognise(caller.user).context(
                "That resume code is not known here: check it, or use any other user name to \
                 start as a new player.",
            )?,
            Some(key) => return Ok((seal.holder_of(key), None)),
            None => seal.issue()?,
        };
        Ok((seal.guest(&code), Some(code)))
    }

    fn dial(&self, caller: Caller, identity: Identity) -> Dial {
        let lodge = self.clone();
        let keyring = move |key| lodge.trust(key).map(|()| identity.secret(key));
        let Upstream { route, credential, .. } = &self.0.upstream;
        let mut dial = Dial::new(route.clone(), keyring, caller.name());
        dial.referral =
            credential.map(|credential| Referral { credential, visitor: caller.address });
        dial.ssh = self.entrance_for(caller).cloned();
        if let Route::Memory { address, .. } = &mut dial.route {
            address.take_if(|it| !caller.may_learn(it));
        }
        dial
    }

    fn entrance_for(&self, caller: Caller) -> Option<&Address> {
        self.0.entrance.get().filter(|it| caller.may_learn(it))
    }

    /// Accepts the pinned key, or the first. The errors are not those that the app offers a way
    /// past, since that choice is not a visitor's to make.
    fn trust(&self, key: Fingerprint) -> Result<(), LinkError> {
        let refuse = |reason: &str| LinkError::Keyring(reason.into());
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
            None => keep_pin(&self.0.directory.join(PIN_FILE), key.pin()).map_err(|_| {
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

fn keep_pin(path: &Path, pin: Pin) -> std::io::Result<()> {
    files::write(path, format!("{pin}\n").as_bytes())
}

fn recall_pin(path: &Path) -> anyhow::Result<Option<Pin>> {
    let bytes = files::read(path).with_context(|| format!("Cannot use {}", path.display()))?;
    let pin = bytes.map(|bytes| String::from_utf8_lossy(&bytes).parse()).transpose();
    pin.ok().with_context(|| format!("{} is damaged: give the server's --pin.", path.display()))
}
