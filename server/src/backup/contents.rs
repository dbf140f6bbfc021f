//! The files that a backup holds besides the store.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::config_file::{self, FILE_MEBIBYTES};
use super::paths::{ASIDE_PREFIX, Paths};
use crate::CredentialFile;
use crate::files::{read_bounded, unreadable};
use crate::store::{Attachment, Summary};

const CONFIG: &str = "config.toml";
const CREDENTIAL: &str = "gateway.credential";
const GATEWAY: &str = "gateway/";

#[derive(Default)]
pub(super) struct Contents {
    pub(super) config: Option<Vec<u8>>,
    pub(super) credential: Option<Vec<u8>>,
    /// By their names within the gateway's directory, which are [plain](is_plain).
    pub(super) gateway: Vec<Attachment>,
}

impl Contents {
    pub(super) fn gather(paths: &Paths) -> Result<Self> {
        for path in &paths.named {
            fs::metadata(path).map_err(|error| unreadable(path, &error))?;
        }
        let optional = |path: &Path| {
            let exists = path.try_exists().map_err(|error| unreadable(path, &error))?;
            exists.then(|| read_bounded(path, FILE_MEBIBYTES)).transpose()
        };
        let mut contents = Self {
            config: optional(&paths.config)?,
            credential: optional(&CredentialFile::within(&paths.data).0)?,
            gateway: Vec::new(),
        };
        if let Some(dir) = paths.gateway.as_ref().filter(|dir| dir.is_dir()) {
            contents.gather_gateway(dir, "")?;
        }
        Ok(contents)
    }

    fn gather_gateway(&mut self, dir: &Path, prefix: &str) -> Result<()> {
        for entry in fs::read_dir(dir).map_err(|error| unreadable(dir, &error))? {
            let path = entry.map_err(|error| unreadable(dir, &error))?.path();
            let name = path.file_name().and_then(|name| name.to_str());
            let Some(name) = name.filter(|it| is_plain(it) && !it.starts_with(ASIDE_PREFIX)) else {
                continue;
            };
            if path.is_dir() {
                self.gather_gateway(&path, &format!("{prefix}{name}/"))?;
            } else if path.is_file() {
                match read_bounded(&path, FILE_MEBIBYTES) {
                    // A running gateway renames and deletes visitors' files.
                    Err(_) if !path.exists() => {}
                    bytes => self.gateway.push((format!("{prefix}{name}"), bytes?)),
                }
            }
        }
        Ok(())
    }

    pub(super) fn to_attachments(&self) -> Vec<Attachment> {
        let own = [(CONFIG, &self.config), (CREDENTIAL, &self.credential)];
        let own = own.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it.as_ref()?)));
        let gateway = self.gateway.iter().map(|(name, it)| (format!("{GATEWAY}{name}"), it));
        own.chain(gateway).map(|(name, it)| (name, it.clone())).collect()
    }

    /// Refuses any name that could lead outside the directories of `paths`.
    pub(super) fn from_attachments(attachments: Vec<Attachment>, paths: &Paths) -> Result<Self> {
        let mut all = Self::default();
        for (name, contents) in attachments {
            match (&*name, name.strip_prefix(GATEWAY)) {
                (CONFIG, _) => all.config = Some(paths.relocate(contents)?),
                (CREDENTIAL, _) => all.credential = Some(contents),
                (_, Some(name)) if name.split('/').all(is_plain) => {
                    all.gateway.push((name.to_owned(), contents));
                }
                _ => bail!("The backup holds a file named {name:?}, which no server has."),
            }
        }
        Ok(all)
    }

    /// The server's own files, each with its place.
    pub(super) fn server_files(&self, paths: &Paths) -> Vec<(PathBuf, &[u8])> {
        let credential = CredentialFile::within(&paths.data).0;
        let files = [(paths.config.clone(), &self.config), (credential, &self.credential)];
        files.into_iter().filter_map(|(path, it)| Some((path, it.as_deref()?))).collect()
    }

    /// A line for each part of the backup.
    pub(super) fn describe(&self, store: &Summary) -> Vec<String> {
        let Summary { players, matches, damaged_matches, bans, has_password } = *store;
        let held = |file: &Option<_>| if file.is_some() { "yes" } else { "none" };
        let password = match self.config.as_deref().is_some_and(config_file::has_password) {
            true => "in the config file",
            false if has_password => "not held: start the server with IRONWAKE_PASSWORD set",
            false => "none held",
        };
        let damage = (damaged_matches > 0).then(|| format!(" ({damaged_matches} damaged)"));
        let rows = [
            ("players", players.to_string()),
            ("matches", format!("{matches}{}", damage.unwrap_or_default())),
            ("bans by command", bans.to_string()),
            ("config file", held(&self.config).into()),
            ("password", password.into()),
            ("gateway credential", held(&self.credential).into()),
            ("gateway files", self.gateway.len().to_string()),
        ];
        rows.iter().map(|(label, value)| format!("  {label:<20}{value}")).collect()
    }
}

/// Whether `name` is one ordinary entry of a directory, on every system.
fn is_plain(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || ['/', '\\', ':'].contains(&c);
    !name.is_empty() && !name.ends_with(['.', ' ']) && !name.contains(is_special)
}
