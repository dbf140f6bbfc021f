//! The name of a contest bot.

use std::str::FromStr;

use anyhow::{Result, ensure};
use ironwake_shared::protocol::Name;

/// A name that the starter packs allow, and that the server keeps exactly as it was typed.
#[derive(Clone, Debug)]
pub struct BotName(pub Name);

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
