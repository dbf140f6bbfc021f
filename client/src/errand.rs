//! One short login to a server, for a command that does not play there.

use anyhow::{Result, bail};
use ironwake_connection::link::{ConnectOptions, Link, LinkError, Route, log_in_once};
use ironwake_shared::protocol::{AddressList, Fingerprint, GoodbyeKind, Intent, Name, Pin, Secret};
use ironwake_tui::connect::Startup;

use crate::console::Console;
use crate::password;
use crate::profile::Profile;

/// The server to ask.
#[derive(Debug)]
pub(crate) struct Errand {
    pub(crate) server: AddressList,
    pub(crate) pin: Option<Pin>,
}

/// A login that the server has accepted.
pub(crate) struct Login {
    pub(crate) link: Link,
    pub(crate) key: Fingerprint,
    pub(crate) took_password: bool,
}

impl Errand {
    /// Logs in with the `secret` for the server's key, asking for its password if need be, and
    /// `then` uses the login.
    pub(crate) fn run<T>(
        &self,
        name: Name,
        intent: Intent,
        secret: impl Fn(Fingerprint) -> Secret + Send + Sync + 'static,
        then: impl AsyncFnOnce(Login) -> Result<T>,
    ) -> Result<T> {
        // The profile lends only the keys that it has pinned. Its own identity is never shown.
        let profile = Profile::open(None, false, &Startup::Menu)?;
        let (server, pin, lender) = (self.server.clone(), self.pin, profile.clone());
        let keyring = move |key| lender.trust(&server, pin, key).map(|()| secret(key));
        let mut options = ConnectOptions::new(Route::Tcp(self.server.clone()), keyring, name);
        (options.name_chosen, options.bot, options.intent) = (true, true, intent);
        crate::runtime::block_on(async { then(self.log_in(options, &profile).await?).await })
    }

    async fn log_in(&self, mut options: ConnectOptions, profile: &Profile) -> Result<Login> {
        loop {
            match log_in_once(options.clone()).await {
                Ok((link, key)) => {
                    return Ok(Login { link, key, took_password: options.password.is_some() });
                }
                Err(LinkError::Goodbye(mut goodbye)) if goodbye.kind == GoodbyeKind::Password => {
                    if !password::offer(&mut goodbye, &mut options, profile, &self.server) {
                        options.password = Some(Console::new().password(&goodbye).await?);
                    }
                }
                Err(cause) => bail!(cause),
            }
        }
    }
}
