//! Why a profile cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use ironwake_connection::link::LinkError;
use ironwake_shared::protocol::Name;

/// A profile that cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProfileError {
    #[error(
        "There is no home directory to keep your profile in: set IRONWAKE_HOME to a directory."
    )]
    NoHome,
    #[error(
        "Cannot use {} ({}): set IRONWAKE_HOME to a directory that you can write to.",
        .0.display(), .1.kind()
    )]
    Io(PathBuf, io::Error),
    #[error(
        "{} is damaged: restore it from a backup, or move it away to start as a new player.",
        .0.display()
    )]
    Damaged(PathBuf),
    #[error(
        "{} was written by a newer Ironwake: update this one, or use another --name.",
        .0.display()
    )]
    Newer(PathBuf),
    #[error("{1} copies of Ironwake are running as {0}: close one, or use another --name.")]
    TooManyInstances(Name, u32),
}

impl ProfileError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Io(path.to_owned(), error)
    }
}

impl From<ProfileError> for LinkError {
    fn from(error: ProfileError) -> Self {
        Self::Local(error.to_string().into())
    }
}
