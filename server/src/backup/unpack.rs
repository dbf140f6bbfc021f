//! The first start on a backup that was copied into a directory as `ironwake.db`.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::contents::Contents;
use super::paths::Paths;
use super::restore::unused;
use crate::files::write_new;
use crate::store::{self, BackupFile, FILE_NAME};

/// Puts the files that such a backup holds in their places. Nothing is replaced, and nothing is
/// written outside the data directory but a config file or a gateway's directory that is missing.
pub(crate) fn unpack_in_place(paths: &Paths) -> Result<Vec<String>> {
    let path = paths.data.join(FILE_NAME);
    if !BackupFile::is_at(&path) {
        return Ok(Vec::new());
    }
    let _lock = store::lock(&paths.data)?;
    let file = BackupFile::open(&path)?;
    let Some(attachments) = file.attachments()? else { return Ok(Vec::new()) };
    let contents = Contents::from_attachments(attachments, paths)?;
    let (spare, mut lines) = (unused(paths.data.join("from-backup")), Vec::new());
    for (place, bytes) in contents.server_files(paths) {
        if !place.exists() {
            write(&place, bytes)?;
            lines.push(format!("Unpacked {} from the backup.", place.display()));
        } else if fs::read(&place).ok().as_deref() != Some(bytes) {
            let copy = spare.join(place.file_name().unwrap_or_default());
            write(&copy, bytes)?;
            lines.push(format!("Kept {}. The backup's is {}.", place.display(), copy.display()));
        }
    }
    let own = paths.gateway.clone().filter(|dir| paths.is_gateway_own && !dir.exists());
    let advice = match (&own, paths.is_gateway_own) {
        (Some(_), _) => "",
        (None, true) => ": to use them, pass that as --gateway",
        (None, false) => ": give the gateway that as --data",
    };
    let gateway = own.unwrap_or_else(|| spare.join("gateway"));
    contents.gateway.iter().try_for_each(|(name, bytes)| write(&gateway.join(name), bytes))?;
    if !contents.gateway.is_empty() {
        lines.push(format!("Unpacked the gateway's files to {}{advice}.", gateway.display()));
    }
    file.remove_attachments()?;
    Ok(lines)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_new(path, bytes).map_err(|error| anyhow!("Cannot unpack {}: {error}.", path.display()))
}
