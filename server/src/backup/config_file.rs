//! The keys of a config file that a backup depends on, read line by line in case it has a typo.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ironwake_shared::toml_file;

use crate::files::read_bounded;

/// Far more than any file in a backup has, so it stops a wrong `--gateway` early.
pub(super) const FILE_MEBIBYTES: u64 = 4;

pub(super) fn read_data_key(path: &Path) -> Result<Option<PathBuf>> {
    let text = text(&read_bounded(path, FILE_MEBIBYTES)?);
    let unreadable = || format!("{} has a faulty `data` line: pass --data DIR.", path.display());
    line_of(&text, "data")
        .map(|line| value(line).map(Into::into).with_context(unreadable))
        .transpose()
}

pub(super) fn has_password(config: &[u8]) -> bool {
    line_of(&text(config), "password")
        .is_some_and(|line| value(line).is_none_or(|it| !it.is_empty()))
}

/// The directory that the `data` key of `config` names, if the key can be read.
pub(super) fn data_key(config: &[u8]) -> Option<String> {
    line_of(&text(config), "data").and_then(value)
}

/// `config` with its `data` key set to `data`.
pub(super) fn with_data_key(config: &[u8], data: PathBuf) -> Result<Vec<u8>> {
    let text = text(config);
    let (old, new) = (line_of(&text, "data"), format!("data = {}", toml::Value::try_from(data)?));
    let lines = [&*new].into_iter().chain(text.lines().filter(|&line| Some(line) != old));
    Ok(String::from_iter(lines.flat_map(|line| [line, "\n"])).into())
}

fn text(bytes: &[u8]) -> String {
    toml_file::text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
}

/// No table of the config file has a key that the top level has too.
fn line_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let names_key = |name: &str| name.trim().trim_matches(['"', '\'']) == key;
    text.lines().find(|line| line.split_once('=').is_some_and(|(name, _)| names_key(name)))
}

fn value(line: &str) -> Option<String> {
    let (_, value) = line.parse::<toml::Table>().ok()?.into_iter().next()?;
    value.try_into().ok()
}
