//! `ironwake register`: a name on a server, and the token with which a WebSocket bot plays under it.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use ironwake_gateway::identity::MasterKey;
use ironwake_gateway::websocket::BotName;
use ironwake_shared::protocol::Intent;

use crate::errand::Errand;
use crate::profile::{self, ProfileError};

/// Registers the name, or finds it registered from this home before, and prints its token.
pub(crate) fn register(errand: &Errand, BotName(name): BotName) -> Result<()> {
    let home = profile::home().ok_or(ProfileError::NoHome)?;
    let master_key = Arc::new(MasterKey::of_bots(&home.join("bots"))?);
    let (minter, bot) = (Arc::clone(&master_key), name.clone());
    let secret = move |key| minter.token(key, &bot).identity().secret(key);
    errand.run(name.clone(), Intent::Register, secret, async |login| {
        let mut out = io::stdout();
        writeln!(out, "{name} is registered on {}.", errand.server)?;
        if login.took_password {
            writeln!(
                out,
                "While the server has a password, end the bot's URL in ?password=PASSWORD."
            )?;
        }
        let token = master_key.token(login.key, &name);
        Ok(writeln!(out, "Keep its token to yourself:\n{}", token.reveal())?)
    })
}
