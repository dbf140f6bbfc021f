//! The `backup` and `restore` commands. Each returns what to tell the host.

mod config_file;
mod contents;
mod create;
mod paths;
mod restore;
#[cfg(test)]
mod tests;
mod unpack;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub(crate) use self::create::back_up;
pub(crate) use self::paths::Paths;
pub(crate) use self::restore::restore;
pub(crate) use self::unpack::unpack_in_place;

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a file that only its owner can read. A crash leaves none or all of it.
fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    create_private_dir(parent(path))?;
    let mut draft = NamedTempFile::new_in(parent(path))?;
    draft.write_all(contents)?;
    persist(draft, path)
}

/// Fails if `path` exists.
fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    sync_dir(parent(path));
    Ok(())
}

fn create_private_dir(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Makes renames durable, on the systems that have a way to.
fn sync_dir(path: &Path) {
    let _ = fs::File::open(path).and_then(|dir| dir.sync_all());
}
