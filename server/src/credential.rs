//! The file that holds a server's gateway credential.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ironwake_shared::protocol::{Credential, CredentialError};

use crate::config::default_data_dir;
use crate::files::write_atomic;

/// Far more than a credential and any white space around it.
const FILE_LIMIT: u64 = 1024;

/// Where a gateway credential is kept. Deleting a server's own revokes it at the next start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CredentialFile(pub PathBuf);

/// The reason why there is no credential, as one sentence for the host.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CredentialFileError {
    /// The file cannot be read or written.
    #[error("Cannot use the gateway credential {}: {}.", .0.display(), .1.kind())]
    Io(PathBuf, io::Error),
    /// The file holds something else.
    #[error(
        "{} holds no credential ({}): a gateway needs a copy of its server's gateway.credential, \
         and a server makes that anew if it is missing.",
        .0.display(), .1
    )]
    Damaged(PathBuf, CredentialError),
}

impl CredentialFile {
    /// The file of the server whose data directory is `data`.
    pub fn within(data: &Path) -> Self {
        Self(data.join("gateway.credential"))
    }

    /// The file of a server that this user runs with the default directories.
    pub fn usual() -> Option<Self> {
        default_data_dir().map(|data| Self::within(&data))
    }

    /// The credential in it.
    pub fn read(&self) -> Result<Credential, CredentialFileError> {
        let mut bytes = Vec::new();
        File::open(&self.0)
            .and_then(|file| file.take(FILE_LIMIT).read_to_end(&mut bytes))
            .map_err(|error| self.failed(error))?;
        let parsed = String::from_utf8_lossy(&bytes).parse();
        parsed.map_err(|error| CredentialFileError::Damaged(self.0.clone(), error))
    }

    /// The credential in it, which is `first` if there was no file.
    pub(crate) fn read_or(&self, first: Credential) -> Result<Credential, CredentialFileError> {
        if !self.0.try_exists().map_err(|error| self.failed(error))? {
            let line = format!("{}\n", first.reveal());
            write_atomic(&self.0, line.as_bytes()).map_err(|error| self.failed(error))?;
        }
        self.read()
    }

    fn failed(&self, error: io::Error) -> CredentialFileError {
        CredentialFileError::Io(self.0.clone(), error)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_credential_is_private_and_lasts_until_its_file_is_deleted() {
        let data = tempfile::TempDir::new().unwrap();
        let file = CredentialFile::within(data.path());
        let [first, second] = [1, 2].map(|byte| Credential([byte; 32]));
        assert_eq!(file.read_or(first).unwrap(), first);
        assert_eq!(file.read_or(second).unwrap(), first);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.0.metadata().unwrap()) & 0o077, 0);

        fs::write(&file.0, "0101").unwrap();
        assert!(matches!(file.read_or(second), Err(CredentialFileError::Damaged(..))));
        fs::remove_file(&file.0).unwrap();
        assert_eq!(file.read_or(second).unwrap(), second);
    }
}
