//! Files that only their owner may read, written so that a crash leaves none half done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Makes or replaces a file that only its owner can read, in one durable step: a crash leaves
/// either the old contents or the new. The directory must exist.
pub fn write_atomic(path: &Path, contents: &[u8]) -> io::Result<()> {
    let draft = draft_for(path, contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_dir(parent(path));
    Ok(())
}

/// Like [`write_atomic`], but makes the directory, and fails if `path` exists.
pub(crate) fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    create_private_dir(parent(path))?;
    persist_new(draft_for(path, contents)?, path)
}

/// A private file beside `path`, which is deleted unless it is persisted.
pub(crate) fn draft_for(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // Opened here, since tempfile's own errors would name the draft to the user.
    let open = |draft: &Path| private().create_new(true).open(draft);
    let draft = tempfile::Builder::new().make_in(parent(path), open)?;
    draft.as_file().write_all(contents).map(|()| draft)
}

/// Gives `draft` the name `path`, unless that exists.
pub(crate) fn persist_new(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    sync_dir(parent(path));
    Ok(())
}

/// An empty file that only its owner can read.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    private().create(true).truncate(true).open(path)
}

/// The same, but one that exists keeps its contents.
pub(crate) fn open_private(path: &Path) -> io::Result<File> {
    private().create(true).truncate(false).open(path)
}

pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Gives `path`, and the directories between it and `base`, to the owner of `base`. Only root can,
/// and anybody else who may write there is that owner.
pub(crate) fn give_to_owner(path: &Path, base: &Path) {
    let between = path.ancestors().skip(1).take_while(|dir| dir.starts_with(base) && *dir != base);
    [path].into_iter().chain(between).for_each(|path| drop(copy_owner(base, path)));
}

#[cfg(unix)]
fn copy_owner(from: &Path, to: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown};
    fs::metadata(from).and_then(|owner| lchown(to, Some(owner.uid()), Some(owner.gid())))
}

/// On Windows a new file takes its permissions from its directory.
#[cfg(not(unix))]
fn copy_owner(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes renames durable, on the systems that have a way to.
pub(crate) fn sync_dir(path: &Path) {
    let _ = File::open(path).and_then(|dir| dir.sync_all());
}

/// The directory that `path` is in.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The whole of a file of at most `mebibytes`, or one sentence for the host.
pub(crate) fn read_bounded(path: &Path, mebibytes: u64) -> anyhow::Result<Vec<u8>> {
    let (mut bytes, limit, name) = (Vec::new(), mebibytes << 20, path.display());
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| unreadable(path, &error))? as u64;
    anyhow::ensure!(length <= limit, "{name} is over {mebibytes} MiB: is it the right file?");
    Ok(bytes)
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow::anyhow!("Cannot read {}: {error}.", path.display())
}

fn private() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
