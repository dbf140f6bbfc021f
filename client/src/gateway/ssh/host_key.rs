//! The key by which ssh clients know this gateway, kept in OpenSSH's own format.

use std::path::Path;

use anyhow::{Context, anyhow};
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::gateway::files;

const FILE: &str = "ssh_host_key";

/// A damaged key is never replaced, since a new one would alarm everyone who has been here.
pub(super) fn load_or_make(directory: &Path) -> anyhow::Result<PrivateKey> {
    let path = directory.join(FILE);
    let failure = |error| anyhow!("Cannot keep the ssh host key in {}: {error}.", path.display());
    let Some(text) = files::read(&path).map_err(failure)? else {
        let key = generate()?;
        files::write(&path, key.to_openssh(LineEnding::LF)?.as_bytes()).map_err(failure)?;
        return Ok(key);
    };
    let path = path.display();
    PrivateKey::from_openssh(text).ok().filter(|key| !key.is_encrypted()).with_context(|| {
        format!(
            "The ssh host key {path} is damaged or has a passphrase: restore it, or remove it to \
             make a new one, which visitors' ssh will warn about."
        )
    })
}

fn generate() -> anyhow::Result<PrivateKey> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).ok().context("This system gives no random numbers.")?;
    Ok(Ed25519Keypair::from_seed(&seed).into())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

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
