//! Applying the config file to a running server.
//!
//! A file that is deleted, emptied or half written looks like one with no protection. So an edit
//! only ever adds protection by itself, and taking any away waits for an explicit reload.

use super::extension::Extension;
use super::flags::Flags;
use super::options::Options;
use crate::Server;
use crate::config::LiveConfig;

pub(super) struct Reloader<'a, E: Extension> {
    flags: &'a Flags,
    extension: &'a E,
    server: &'a Server,
    at_start: Options<E::Options>,
    last_read: Result<Options<E::Options>, String>,
    in_force: LiveConfig,
}

impl<'a, E: Extension> Reloader<'a, E> {
    pub(super) fn new(
        flags: &'a Flags,
        extension: &'a E,
        at_start: Options<E::Options>,
        server: &'a Server,
    ) -> Self {
        let (last_read, in_force) = (Ok(at_start.clone()), at_start.live());
        Self { flags, extension, server, at_start, last_read, in_force }
    }

    /// Applies any edit, as far as that takes no protection away.
    pub(super) async fn check(&mut self) {
        let read = self.read();
        if read == self.last_read {
            return;
        }
        let Ok(options) = self.accept(read) else { return };
        let config = options.live().no_looser_than(&self.in_force);
        if config != options.live() {
            tracing::warn!(
                "kept a password or bans that the config file no longer has: reload to drop them"
            );
        }
        if config != self.in_force {
            self.apply(config).await;
        }
        self.warn_of_restart(&options);
    }

    /// Applies the file as it is, and says what is now in force.
    pub(super) async fn reload(&mut self) -> Result<String, String> {
        let options = self.accept(self.read())?;
        let summary = self.apply(options.live()).await;
        let rest = if self.warn_of_restart(&options) {
            " Its other changes apply at the next start."
        } else {
            ""
        };
        Ok(format!("Reloaded the config file: {summary}.{rest}"))
    }

    fn read(&self) -> Result<Options<E::Options>, String> {
        Options::gather(self.flags, self.extension).map_err(|error| error.to_string())
    }

    fn accept(
        &mut self,
        read: Result<Options<E::Options>, String>,
    ) -> Result<Options<E::Options>, String> {
        self.last_read.clone_from(&read);
        read.inspect_err(|error| tracing::error!(error, "kept the settings as they were"))
    }

    async fn apply(&mut self, config: LiveConfig) -> String {
        let password = if config.password.is_some() { "a password" } else { "no password" };
        let summary = format!("{password}, and {} banned in it", config.bans.iter().count());
        self.server.set_live_config(config.clone()).await;
        self.in_force = config;
        tracing::info!("applied the config file: {summary}");
        summary
    }

    /// Returns whether `options` have changes that only a restart applies.
    fn warn_of_restart(&self, options: &Options<E::Options>) -> bool {
        let is_needed = options.needs_restart_from(&self.at_start);
        if is_needed {
            tracing::warn!("the config file's other changes apply at the next start");
        }
        is_needed
    }
}
