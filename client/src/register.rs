//! `ironwake register`: a name on a server, and the token with which a WebSocket bot plays under it.

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent, Route};
use ironwake_gateway::identity::{MasterKey, Token};
use ironwake_shared::protocol::{AddressList, Fingerprint, GoodbyeKind, Intent, Name, Pin};
use ironwake_tui::connect::Startup;

use crate::console::Console;
use crate::password;
use crate::profile::{self, Profile, ProfileError};

/// Whom to register, and where.
#[derive(Debug)]
pub(crate) struct Registration {
    pub(crate) server: AddressList,
    pub(crate) pin: Option<Pin>,
    pub(crate) name: BotName,
}

/// A name that the starter packs allow, and that the server keeps exactly as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct BotName(Name);

impl FromStr for BotName {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let length = typed.chars().count();
        ensure!((3..=16).contains(&length), "A bot's name has 3 to 16 characters, not {length}.");
        let name: Name = typed.parse()?;
        ensure!(
            &*name == typed,
            "The server would tidy that name's spaces or accents, and the bot could not find \
             itself by it: use \"{name}\"."
        );
        Ok(Self(name))
    }
}

/// Registers the name, or finds it registered from this home before, and prints its token.
pub(crate) fn register(
    Registration { server, pin, name: BotName(name) }: Registration,
) -> Result<()> {
    let master_key =
        Arc::new(MasterKey::of_bots(&profile::home().ok_or(ProfileError::NoHome)?.join("bots"))?);
    let mint = {
        let name = name.clone();
        move |key: Fingerprint| -> Token { master_key.token(key, &name) }
    };
    // The profile lends only the keys that it has pinned. Its own identity is never shown.
    let profile = Profile::open(None, false, &Startup::Menu)?;
    let keyring = {
        let (server, mint, profile) = (server.clone(), mint.clone(), profile.clone());
        move |key| profile.trust(&server, pin, key).map(|()| mint(key).identity().secret(key))
    };
    let mut options = ConnectOptions::new(Route::Tcp(server.clone()), keyring, name.clone());
    (options.name_chosen, options.bot, options.intent) = (true, true, Intent::Register);

    let runtime = tokio::runtime::Runtime::new().context("This system would not start threads.")?;
    let key = runtime.block_on(log_in(&mut options, &profile, &server));
    // A name look-up may still be blocking its thread.
    runtime.shutdown_background();
    let (token, mut out) = (mint(key?), io::stdout());
    writeln!(out, "{name} is registered on {server}.")?;
    if options.password.is_some() {
        writeln!(out, "While the server has a password, end the bot's URL in ?password=PASSWORD.")?;
    }
    Ok(writeln!(out, "Keep its token to yourself:\n{}", token.reveal())?)
}

/// Has the server accept `options`, asking for its password if need be, and returns its key.
async fn log_in(
    options: &mut ConnectOptions,
    profile: &Profile,
    server: &AddressList,
) -> Result<Fingerprint> {
    loop {
        match Link::open(options.clone()).next().await {
            LinkEvent::Up(server_info) => return Ok(server_info.key),
            LinkEvent::Closed(LinkError::Goodbye(mut goodbye))
                if goodbye.kind == GoodbyeKind::Password =>
            {
                if !password::offer(&mut goodbye, options, profile, server) {
                    options.password = Some(Console::new().password(&goodbye).await?);
                }
            }
            LinkEvent::Closed(cause) => bail!(cause),
            _ => bail!(LinkError::Malformed),
        }
    }
}
