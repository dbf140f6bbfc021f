//! Copying a store while its server runs.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::open::{FILE_NAME, create_private, open_checked};

/// Writes the store in `dir`, as it is at one instant, to the new file `target`.
pub(crate) fn back_up(dir: &Path, target: &Path) -> anyhow::Result<()> {
    let source = dir.join(FILE_NAME);
    let (from, to) = (source.display(), target.display());
    ensure!(source.exists(), "There is no store at {from}: name its directory with --data.");
    ensure!(!target.exists(), "{to} already exists: give the backup a new name.");
    let (db, _) = open_checked(&source)?;
    // Under another name until it is whole, so that a failed backup cannot pass for a good one.
    let mut draft = target.as_os_str().to_owned();
    draft.push(".partial");
    let draft = Path::new(&draft);
    let copied = copy(&db, draft).and_then(|()| Ok(fs::rename(draft, target)?));
    copied.map_err(|error| {
        let _ = fs::remove_file(draft);
        anyhow::anyhow!("Cannot write the backup to {to}: {error}.")
    })
}

fn copy(db: &Connection, draft: &Path) -> anyhow::Result<()> {
    create_private(draft)?;
    let mut copy = Connection::open(draft)?;
    // All pages in one step share one read transaction, which does not hold up the writer.
    let step = Backup::new(db, &mut copy)?.step(-1)?;
    ensure!(step == StepResult::Done, "the store is busy");
    copy.close().map_err(|(_, error)| error).context("it could not be closed")
}
