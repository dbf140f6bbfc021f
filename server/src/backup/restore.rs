//! Putting a backup back.
//!
//! The backup is copied and checked first. What it replaces is then moved into a directory whose
//! name stops any server from starting, until the last step gives it a number. So after a crash
//! nothing is lost, and running the command again finishes the work.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::contents::Contents;
use super::paths::{ASIDE_PREFIX, Paths};
use crate::files::{
    create_private, create_private_dir, give_to_owner, sync_dir, unreadable, write_new,
};
use crate::store::{
    self, BackupFile, FILE_NAME, LOCK_NAME, Store, StoreError, Summary, UNFINISHED_RESTORE,
    log_path, tail_path,
};

const STAGING: &str = "restore.tmp";

pub(crate) fn restore(paths: &Paths, backup: &Path) -> Result<Vec<String>> {
    let is_file = fs::metadata(backup).map_err(|error| unreadable(backup, &error))?.is_file();
    ensure!(is_file, "{} is not a file.", backup.display());
    let _lock = store::lock(&paths.data)?;
    give_to_owner(&paths.data.join(LOCK_NAME), &paths.data);
    let staging = paths.data.join(STAGING);
    // An interrupted restore leaves its copy behind.
    let _ = fs::remove_dir_all(&staging);
    let restored = restore_through(&staging, paths, backup);
    let _ = fs::remove_dir_all(&staging);
    restored
}

fn restore_through(staging: &Path, paths: &Paths, backup: &Path) -> Result<Vec<String>> {
    let (staged, data) = (staging.join(FILE_NAME), paths.data.display());
    let (contents, summary) = stage(backup, staging, paths).map_err(|error| {
        let (name, copy) = (backup.to_string_lossy(), staged.to_string_lossy());
        let cause = match error.downcast_ref() {
            Some(StoreError::Damaged(_, why)) => format!("{name} is damaged ({why})."),
            _ => error.to_string().replace(&*copy, &name),
        };
        anyhow!("Nothing was restored. {cause}")
    })?;
    let is_bare = contents.is_none();
    let contents = contents.unwrap_or_default();
    let gateway = (!contents.gateway.is_empty()).then(|| gateway_dir(paths)).transpose()?;
    let aside = replace_all(paths, &staged, &contents, gateway).map_err(|error| {
        anyhow!("The restore into {data} stopped: {error}. Nothing is lost: run it again.")
    })?;

    let mut lines = vec![format!("Restored {} to {data}:", backup.display())];
    lines.extend(contents.describe(&summary));
    if is_bare {
        lines.push(format!(
            "This backup is only a store, like those of the first release. It holds no config, so \
             no password and none of that file's bans: check {}.",
            paths.config.display()
        ));
    }
    let gateway = gateway.filter(|_| !paths.is_gateway_own);
    lines.extend(gateway.map(|dir| format!("Restart any gateway that uses {}.", dir.display())));
    lines.extend(aside.map(|dir| format!("What it replaced is in {}.", dir.display())));
    Ok(lines)
}

/// Leaves a store in `staging` that a server has been shown to open.
fn stage(backup: &Path, staging: &Path, paths: &Paths) -> Result<(Option<Contents>, Summary)> {
    let staged = staging.join(FILE_NAME);
    let copy = || {
        create_private_dir(staging)?;
        copy_private(backup, &staged)?;
        // A store that was moved aside after a crash has its last orders in these files.
        let side_files = [log_path, tail_path].map(|of| (of(backup), of(&staged)));
        let mut found = side_files.iter().filter(|(from, _)| from.is_file());
        found.try_for_each(|(from, to)| copy_private(from, to))
    };
    copy().map_err(|error| anyhow!("It cannot be copied to {}: {error}.", staging.display()))?;
    let file = BackupFile::open(&staged)?;
    let contents =
        file.attachments()?.map(|it| Contents::from_attachments(it, paths)).transpose()?;
    file.remove_attachments()?;
    let mut store = Store::open(staging, &[])?;
    store.load()?;
    let summary = store.summary()?;
    drop(store);
    ensure!(!log_path(&staged).exists(), "Its copy in {} could not be written.", staging.display());
    Ok((contents, summary))
}

fn gateway_dir(paths: &Paths) -> Result<&Path> {
    let advice = "Nothing was restored. Name a directory for the gateway's files with --gateway";
    let dir = paths.gateway.as_deref().with_context(|| format!("{advice}."))?;
    let writable = create_private_dir(dir).and_then(|()| tempfile::tempfile_in(dir));
    writable.map_err(|error| anyhow!("{advice}: {} gives \"{error}\".", dir.display()))?;
    Ok(dir)
}

/// Returns the directory with what was replaced, if anything was.
fn replace_all(
    paths: &Paths,
    staged: &Path,
    contents: &Contents,
    gateway: Option<&Path>,
) -> io::Result<Option<PathBuf>> {
    let aside = paths.data.join(UNFINISHED_RESTORE);
    create_private_dir(&aside)?;
    sync_dir(&paths.data);
    for suffix in ["", "-wal", "-tail", "-shm", "-journal"] {
        let name = format!("{FILE_NAME}{suffix}");
        if paths.data.join(&name).symlink_metadata().is_ok() {
            fs::rename(paths.data.join(&name), unused(aside.join(name)))?;
        }
    }
    for (path, bytes) in contents.server_files(paths) {
        replace(&path, &paths.data, bytes, aside.join(path.file_name().unwrap_or_default()))?;
    }
    if let Some(dir) = gateway {
        let base = if dir.starts_with(&paths.data) { &paths.data } else { dir };
        for (name, bytes) in &contents.gateway {
            replace(&dir.join(name), base, bytes, aside.join("gateway").join(name))?;
        }
    }
    sync_dir(&aside);
    fs::rename(staged, paths.data.join(FILE_NAME))?;
    give_to_owner(&paths.data.join(FILE_NAME), &paths.data);
    sync_dir(&paths.data);
    let kept = fs::remove_dir(&aside).is_err().then(|| unused(paths.data.join(ASIDE_PREFIX)));
    kept.iter().try_for_each(|kept| fs::rename(&aside, kept))?;
    sync_dir(&paths.data);
    Ok(kept)
}

/// The old file is copied, since it may be on another file system. The new one goes to the owner of
/// `base`, or a server could not read what root has restored.
fn replace(path: &Path, base: &Path, bytes: &[u8], aside: PathBuf) -> io::Result<()> {
    let replace = || {
        match fs::read(path) {
            Ok(old) if old == bytes => return Ok(()),
            Ok(old) => write_new(&unused(aside), &old).and_then(|()| fs::remove_file(path))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        write_new(path, bytes).map(|()| give_to_owner(path, base))
    };
    replace().map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

/// `path`, with a number after it if that is taken.
pub(super) fn unused(path: PathBuf) -> PathBuf {
    let numbered = (2..).map(|number: u32| {
        let mut name = path.clone().into_os_string();
        name.push(format!("-{number}"));
        PathBuf::from(name)
    });
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    [path.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(path.clone())
}

fn copy_private(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = create_private(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.sync_all()
}
