//! Who a visitor is. It all follows from the gateway's one secret, so no list of visitors is kept.

use std::fmt;
use std::path::Path;

use anyhow::{Context, ensure};
use data_encoding::HEXLOWER_PERMISSIVE;
use ironwake_server::write_atomic;
use ironwake_shared::protocol::{Fingerprint, Name, Pin, Secret};
use ironwake_tui::driver::random_bytes;
use ring::hmac::{self, HMAC_SHA256};

use crate::files;

/// The secret of a gateway, or of a home that registers bots. To lose it is to lose the name,
/// rating and matches of everyone whom it stands for.
pub struct MasterKey(hmac::Key);

/// One visitor, on this gateway alone.
#[derive(Clone)]
pub struct Identity(hmac::Key);

/// What a guest has in place of a key: a user name with 80 random bits and a check against typos.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ResumeCode {
    /// Spelt as a pin is, which survives being copied by hand.
    body: Pin,
    check: String,
}

/// What a WebSocket bot shows a gateway. It needs no master key to be used, so any gateway to its server
/// takes it; and it is not the bot's secret, so no person's secret will do in its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token([u8; 20]);

impl MasterKey {
    /// The secret from which all of a home's tokens follow, which is kept in `directory`.
    pub fn of_bots(directory: &Path) -> anyhow::Result<Self> {
        let failure = || format!("Cannot use {}", directory.display());
        files::make_directory(directory).with_context(failure)?;
        // Bots that are registered side by side must not each make a secret of their own.
        let lock = std::fs::File::create(directory.join("lock")).with_context(failure)?;
        lock.lock().with_context(failure)?;
        Self::open(&directory.join("secret"))
    }

    /// The secret in the file at `path`, which is made if there is none.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let failure = || format!("Cannot use {}", path.display());
        let secret = match files::read(path).with_context(failure)? {
            Some(secret) => secret,
            None => {
                let secret = random_bytes()?;
                write_atomic(path, &secret).with_context(failure)?;
                secret.into()
            }
        };
        ensure!(
            secret.len() == 32,
            "{} is damaged: restore it from a backup, or move it away and every visitor or bot \
             starts as a new player.",
            path.display()
        );
        Ok(Self(hmac::Key::new(HMAC_SHA256, &secret)))
    }

    pub(crate) fn holder_of(&self, public_key: &[u8]) -> Identity {
        self.identity("key", public_key)
    }

    pub(crate) fn guest(&self, code: &ResumeCode) -> Identity {
        self.identity("guest", code.body.to_string().as_bytes())
    }

    /// A code that has crossed the internet in the clear opens nothing that an encrypted one does.
    pub(crate) fn exposed_guest(&self, code: &ResumeCode) -> Identity {
        self.identity("exposed guest", code.body.to_string().as_bytes())
    }

    pub(crate) fn spectator(&self, number: u32) -> Identity {
        self.identity("spectator", &number.to_be_bytes())
    }

    /// The token for the bot called `name` on the server that holds `key`.
    pub fn token(&self, key: Fingerprint, name: &Name) -> Token {
        let bytes = derive(&self.0, "token", &[&key.0, name.as_bytes()].concat());
        Token(std::array::from_fn(|index| bytes[index]))
    }

    /// Stands for an ssh user name, in any case, where the name itself should not be stored.
    pub(crate) fn user_tag(&self, user: &str) -> String {
        self.identity("user", user.to_lowercase().as_bytes()).file_name()
    }

    pub(crate) fn issue(&self) -> anyhow::Result<ResumeCode> {
        Ok(self.complete(Fingerprint(random_bytes()?).pin()))
    }

    /// The code that `typed` spells, if this gateway issued it.
    pub(crate) fn recognise(&self, typed: &str) -> Option<ResumeCode> {
        let typed = typed.get(ResumeCode::PREFIX.len()..)?;
        let (body, _) = typed.split_at_checked(typed.len().checked_sub(ResumeCode::CHECK)?)?;
        let code = self.complete(body.parse().ok()?);
        // Read as the end of a pin, so that the check forgives what the rest does.
        let end = |code: &str| code.get(ResumeCode::CHECK..)?.parse::<Pin>().ok();
        (end(typed)? == end(&format!("{}{}", code.body, code.check))?).then_some(code)
    }

    fn complete(&self, body: Pin) -> ResumeCode {
        let check = Fingerprint(derive(&self.0, "check", body.to_string().as_bytes())).pin();
        ResumeCode { body, check: check.to_string().chars().take(ResumeCode::CHECK).collect() }
    }

    fn identity(&self, kind: &str, proof: &[u8]) -> Identity {
        Identity(hmac::Key::new(HMAC_SHA256, &derive(&self.0, kind, proof)))
    }
}

impl Identity {
    /// Their secret for the server that holds `key`, which is of no use on any other.
    pub fn secret(&self, key: Fingerprint) -> Secret {
        Secret(derive(&self.0, "server", &key.0))
    }

    /// A file name that tells nothing of their key, code or secret.
    pub(crate) fn file_name(&self) -> String {
        // The label is part of the stored format.
        HEXLOWER_PERMISSIVE.encode(&derive(&self.0, "locker", &[])[..16])
    }
}

impl Token {
    pub(crate) fn random() -> anyhow::Result<Self> {
        let bytes = random_bytes()?;
        Ok(Self(std::array::from_fn(|index| bytes[index])))
    }

    pub(crate) fn read(digits: &[u8]) -> Option<Self> {
        HEXLOWER_PERMISSIVE.decode(digits).ok()?.try_into().ok().map(Self)
    }

    /// Its text. There is no `Display`, so that it cannot slip into a log.
    pub fn reveal(&self) -> String {
        HEXLOWER_PERMISSIVE.encode(&self.0)
    }

    /// The player for whom it stands.
    pub fn identity(&self) -> Identity {
        MasterKey(hmac::Key::new(HMAC_SHA256, &self.0)).identity("bot", &[])
    }
}

impl ResumeCode {
    const PREFIX: &str = "guest-";
    /// How many characters the check has.
    const CHECK: usize = 4;
}

impl fmt::Display for ResumeCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", Self::PREFIX, self.body, self.check)
    }
}

/// Bytes for one `purpose`, which tell nothing about those for another.
fn derive(key: &hmac::Key, purpose: &str, input: &[u8]) -> [u8; 32] {
    let tag = hmac::sign(key, &[purpose.as_bytes(), &[0], input].concat());
    std::array::from_fn(|index| tag.as_ref()[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn token(master_key: u8, key: u8, name: &str) -> Token {
        let master_key = MasterKey(hmac::Key::new(HMAC_SHA256, &[master_key; 32]));
        master_key.token(Fingerprint([key; 32]), &name.parse().unwrap())
    }

    #[test]
    fn a_token_belongs_to_one_home_server_and_name() {
        let others = [token(2, 1, "abc"), token(1, 2, "abc"), token(1, 1, "Abc")];
        assert!(!others.contains(&token(1, 1, "abc")));
    }

    /// A change here locks every registered bot out of its name.
    #[test]
    fn a_token_and_its_secret_keep_their_bytes() {
        let text = token(1, 1, "abc").reveal();
        assert_eq!(text, "56ab1fed770a275d094bd4d044948951c9a77efc");
        let secret = Token::read(text.as_bytes()).unwrap().identity().secret(Fingerprint([1; 32]));
        assert_eq!(
            HEXLOWER_PERMISSIVE.encode(&secret.0),
            "9a4152f39871126bca6d3c7a18de2addb7e8ad9048cbff0a720b9a166f0f0e43"
        );
    }
}
