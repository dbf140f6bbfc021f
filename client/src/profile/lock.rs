//! Which of a user's profiles an instance gets, and the lock that keeps it.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use serde::{Deserialize, Serialize};

/// How long an instance that was just killed or hung up on may take to show it.
const GRACE: Duration = Duration::from_millis(200);
/// How long one that is closing may take to hang up and stop its server.
const CLOSING: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(10);

/// How an instance was started, which tells one user's terminals apart after a crash.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Start {
    /// The id of the parent process.
    pub(super) shell: Option<u32>,
    pub(super) arguments: Vec<String>,
}

impl Start {
    pub(super) fn of_this_process() -> Self {
        #[cfg(unix)]
        let shell = Some(std::os::unix::process::parent_id());
        #[cfg(not(unix))]
        let shell = None;
        let arguments = env::args_os().skip(1).map(|it| it.to_string_lossy().into()).collect();
        Self { shell, arguments }
    }

    /// Greater for a start that is more likely the same player's.
    pub(super) fn similarity(&self, other: &Self) -> impl Ord + use<> {
        (self.shell == other.shell, self.arguments == other.arguments)
    }
}

/// The hold on a profile's directory. Its file is empty unless the holder is closing.
pub(super) struct Lock(File);

impl Lock {
    /// Creates `directory` if need be and locks it, unless another instance has it and is not on
    /// its way out. All waiting is counted from `since`.
    pub(super) fn acquire(directory: &Path, since: Instant) -> io::Result<Option<Self>> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(directory)?;
        let path = directory.join("lock");
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        loop {
            match file.try_lock() {
                Ok(()) => return file.set_len(0).map(|()| Some(Self(file))),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) => {}
            }
            let limit = if file.metadata()?.len() > 0 { CLOSING } else { GRACE };
            if since.elapsed() >= limit {
                return Ok(None);
            }
            thread::sleep(POLL);
        }
    }

    pub(super) fn announce_closing(&self) {
        // Without the mark, the next instance only waits less long.
        let _ = self.0.set_len(1);
    }
}
