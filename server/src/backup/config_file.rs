//! The keys of a config file that a backup depends on, read line by line in case it has a typo.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use ironwake_shared::toml_file;

use super::{Paths, contents, parent};

pub(super) fn read_data_key(path: &Path) -> Result<Option<PathBuf>> {
    let text = text(&contents::read(path)?);
    let unreadable = || format!("{} has a faulty `data` line: pass --data DIR.", path.display());
    line_of(&text, "data")
        .map(|line| value(line).map(Into::into).with_context(unreadable))
        .transpose()
}

pub(super) fn has_password(config: &[u8]) -> bool {
    line_of(&text(config), "password")
        .is_some_and(|line| value(line).is_none_or(|it| !it.is_empty()))
}

/// `config`, changed if need be so that a server which reads it uses the restored data directory.
pub(super) fn relocated(config: Vec<u8>, paths: &Paths) -> Result<Vec<u8>> {
    let text = text(&config);
    let line = line_of(&text, "data");
    let named = line.and_then(value).map(|data| parent(&paths.config).join(data));
    let data = path::absolute(&paths.data)?;
    let used = named.or(paths.data_by_default.clone());
    if used.is_some_and(|used| path::absolute(used).is_ok_and(|used| used == data)) {
        return Ok(config);
    }
    let new_line = format!("data = {}", toml::Value::try_from(data)?);
    let others = text.lines().filter(|&other| Some(other) != line);
    Ok([&*new_line]
        .into_iter()
        .chain(others)
        .flat_map(|line| [line, "\n"])
        .collect::<String>()
        .into())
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
