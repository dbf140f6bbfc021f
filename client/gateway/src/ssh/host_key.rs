//! The key by which ssh clients know this gateway, kept in OpenSSH's own format.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ironwake_server::write_atomic;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

use crate::{DIRECTORY, files};

const FILE: &str = "ssh_host_key";

/// The private key of an ssh port.
pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// The key in `directory`, which is made if there is none.
    pub fn within(directory: &Path) -> Result<Self> {
        Self::load_or_make(directory, &[])
    }

    /// The one key of `home`. ssh knows a host by address and port, whichever profile listens.
    ///
    /// A version 1 home has a key in each profile instead. It adopts that of the profile that is
    /// `hosting`, or else the newest, which is the one that friends accepted last.
    pub fn of_home(home: &Path, hosting: Option<&Path>) -> Result<Self> {
        let key_of = |profile: &Path| profile.join(DIRECTORY).join(FILE);
        let profiles = fs::read_dir(home.join("profiles")).into_iter().flatten().flatten();
        let mut earlier = Vec::from_iter(profiles.map(|profile| key_of(&profile.path())));
        earlier.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        earlier.extend(hosting.map(key_of));
        Self::load_or_make(&home.join(DIRECTORY), &earlier)
    }

    /// As an ssh client shows it to a first-time visitor.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    fn load_or_make(directory: &Path, earlier: &[PathBuf]) -> Result<Self> {
        let path = directory.join(FILE);
        if let Some(key) = load(&path)? {
            return Ok(Self(key));
        }
        let failure =
            |error| anyhow!("Cannot keep the ssh host key in {}: {error}.", path.display());
        files::make_directory(directory).map_err(failure)?;
        // Two profiles may begin to host at once.
        let lock = File::create(path.with_extension("lock")).map_err(failure)?;
        lock.lock().map_err(failure)?;
        let stored = earlier.iter().chain([&path]).rev().find_map(|path| load(path).transpose());
        let key = stored.unwrap_or_else(generate)?;
        write_atomic(&path, key.to_openssh(LineEnding::LF)?.as_bytes()).map_err(failure)?;
        Ok(Self(key))
    }
}

/// A damaged key is never replaced, since a new one would alarm everyone who has been here.
fn load(path: &Path) -> Result<Option<PrivateKey>> {
    if !path.exists() {
        return Ok(None);
    }
    let (text, path) = (fs::read(path), path.display());
    let text = text.map_err(|error| anyhow!("Cannot read the ssh host key {path}: {error}."))?;
    let key = PrivateKey::from_openssh(text).ok().filter(|key| !key.is_encrypted());
    key.map(Some).with_context(|| {
        format!(
            "The ssh host key {path} is damaged or has a passphrase: restore it, or remove it to \
             make a new one, which visitors' ssh will warn about."
        )
    })
}

fn generate() -> Result<PrivateKey> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).ok().context("This system gives no random numbers.")?;
    Ok(Ed25519Keypair::from_seed(&seed).into())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn load_or_make(directory: &Path) -> Result<String> {
        HostKey::within(directory).map(|key| key.fingerprint())
    }

    #[test]
    fn a_home_adopts_a_key_that_a_profile_has_stored_and_then_keeps_it() {
        for hosting in [Some("ada"), Some("newcomer"), None] {
            let home = TempDir::new().unwrap();
            let profile = |name| home.path().join("profiles").join(name);
            let of_home = |name: Option<_>| {
                HostKey::of_home(home.path(), name.map(profile).as_deref()).unwrap().fingerprint()
            };
            let stored = load_or_make(&profile("ada").join(DIRECTORY)).unwrap();
            if hosting == Some("ada") {
                load_or_make(&profile("grace").join(DIRECTORY)).unwrap();
            }
            assert_eq!([hosting, Some("grace"), None].map(of_home), [stored.as_str(); 3]);
        }
    }

    #[test]
    fn the_key_is_made_once_and_kept_private() {
        let home = TempDir::new().unwrap();
        let key = load_or_make(home.path()).unwrap();
        assert_eq!(load_or_make(home.path()).unwrap(), key);
        assert_ne!(load_or_make(TempDir::new().unwrap().path()).unwrap(), key);
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            assert_eq!(fs::metadata(home.path().join(FILE)).unwrap().mode() & 0o777, 0o600);
        }
    }

    #[test]
    fn a_damaged_key_is_refused_and_left_alone() {
        let home = TempDir::new().unwrap();
        let path = home.path().join(FILE);
        load_or_make(home.path()).unwrap();
        let whole = fs::read(&path).unwrap();
        for damaged in [&whole[..whole.len() / 2], b""] {
            fs::write(&path, damaged).unwrap();
            assert!(load_or_make(home.path()).unwrap_err().to_string().contains("damaged"));
            assert_eq!(fs::read(&path).unwrap(), damaged);
        }
    }
}
