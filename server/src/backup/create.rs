//! Making a backup, which is safe while the server runs.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::contents::Contents;
use super::paths::Paths;
use crate::files::{draft_for, persist_new};
use crate::store::{BackupFile, FILE_NAME};

/// Writes all that a restore needs to the new file `target`.
pub(crate) fn back_up(paths: &Paths, target: &Path) -> Result<Vec<String>> {
    let source = paths.data.join(FILE_NAME);
    let (from, to) = (source.display(), target.display());
    ensure!(source.exists(), "There is no store at {from}: name its directory with --data.");
    ensure!(target.symlink_metadata().is_err(), "{to} already exists: give the backup a new name.");
    let contents = Contents::gather(paths)?;
    let failed = |error: io::Error| anyhow!("Cannot write the backup to {to}: {}.", error.kind());
    // Under another name until it is whole, so that a failed backup cannot pass for a good one.
    let draft = draft_for(target, &[]).map_err(failed)?;
    let summary = BackupFile::write(&paths.data, draft.path(), &contents.to_attachments())?;
    persist_new(draft, target).map_err(failed)?;
    let mut lines = vec![format!("Backed up to {to}, from {}:", paths.data.display())];
    lines.extend(contents.describe(&summary));
    lines.push("It holds the server's private key, so keep it private.".into());
    Ok(lines)
}
