//! The settings file, which people edit too: saving changes only the values that were changed.

#[cfg(test)]
mod tests;

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use ironwake_server::write_atomic;
use ironwake_shared::toml_file::{self, TomlError};
use ironwake_tui::preferences::{Preferences, SWITCHES, ThemeChoice, VERSION, Version};
use serde::Deserialize;
use toml_edit::{Decor, DocumentMut, Item, Key, Value};

const NAME: &str = "settings.toml";
const SIZE_LIMIT: u64 = 1 << 20;

/// Settings that cannot be read or kept.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PreferencesError {
    #[error("There is no home directory to keep settings in: set IRONWAKE_HOME to a directory.")]
    NoHome,
    #[error("Cannot use {} ({}).", .0.display(), .1.kind())]
    Io(PathBuf, io::Error),
    #[error("{}, {}.", .0.display(), .1)]
    Invalid(PathBuf, TomlError),
}

/// All that can be read of a file of any version.
#[derive(Deserialize)]
struct Header {
    #[serde(default, rename = "version")]
    _version: Version,
}

/// Where the preferences of whoever runs the program are kept.
pub(crate) struct PreferencesFile {
    path: Option<PathBuf>,
    /// As last loaded or saved.
    known: Preferences,
    /// Whether `IRONWAKE_NEARBY` outweighs the file.
    is_nearby_off: bool,
}

impl PreferencesFile {
    /// The file in `IRONWAKE_HOME`, or else among the user's other configuration.
    pub(crate) fn usual() -> Self {
        let home = env::var_os("IRONWAKE_HOME").filter(|home| !home.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.config_dir().join("ironwake"));
        let is_off = |it: String| ["off", "0", "false", "no"].contains(&&*it.trim().to_lowercase());
        Self {
            is_nearby_off: env::var("IRONWAKE_NEARBY").is_ok_and(is_off),
            ..Self::within(home.map(PathBuf::from).or_else(usual).as_deref())
        }
    }

    fn within(directory: Option<&Path>) -> Self {
        let path = directory.map(|it| it.join(NAME));
        Self { path, known: Preferences::default(), is_nearby_off: false }
    }

    pub(crate) fn path(&self) -> Result<&Path, PreferencesError> {
        self.path.as_deref().ok_or(PreferencesError::NoHome)
    }

    /// What the file says, with the defaults for whatever it leaves out.
    pub(crate) fn load(&mut self) -> Result<Preferences, PreferencesError> {
        self.known = self.current()?;
        Ok(self.known.clone())
    }

    /// For connecting: a file that cannot be read may have switched the announcements off.
    pub(crate) fn load_or_quiet(&self) -> Preferences {
        self.current().unwrap_or_else(|_| Preferences { nearby: false, ..Preferences::default() })
    }

    fn current(&self) -> Result<Preferences, PreferencesError> {
        let (stored, _) = read(self.path()?)?;
        Ok(Preferences { nearby: stored.nearby && !self.is_nearby_off, ..stored })
    }

    /// Writes what has changed into the file as it is now, since an editor or another instance may
    /// have been at it. A file that cannot be understood is left alone.
    pub(crate) fn save(&mut self, preferences: Preferences) -> Result<(), PreferencesError> {
        let path = self.path()?;
        let (_, text) = read(path)?;
        let failed = |error| PreferencesError::Io(path.into(), error);
        let mut document: DocumentMut = text.parse().map_err(io::Error::other).map_err(failed)?;
        for (entry, old) in entries(&preferences).zip(entries(&self.known)) {
            if entry.value.to_string() != old.value.to_string() {
                entry.set_in(&mut document);
            }
        }
        replace(path, &document.to_string()).map_err(failed)?;
        self.known = preferences;
        Ok(())
    }
}

/// The preferences at `path` and their text. A missing file holds the defaults.
fn read(path: &Path) -> Result<(Preferences, String), PreferencesError> {
    let failed = |error| Err(PreferencesError::Io(path.into(), error));
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(SIZE_LIMIT).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 == SIZE_LIMIT => return failed(io::ErrorKind::FileTooLarge.into()),
        Ok(_) => {}
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bytes = to_toml(&Preferences::default()).into();
        }
        Err(error) => return failed(error),
    }
    // The version goes first, as it explains any key that this program does not know.
    toml_file::parse::<Header>(&bytes)
        .and_then(|_| Ok((toml_file::parse(&bytes)?, toml_file::text(&bytes)?)))
        .map_err(|error| PreferencesError::Invalid(path.into(), error))
}

/// Replaces the file in one step, through any link to it, and keeps its permissions.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomic(&path, text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| fs::set_permissions(&path, permissions))
}

/// One key of the file.
struct Entry {
    key: &'static str,
    value: Value,
    comment: String,
}

impl Entry {
    /// Gives the key its value, and leaves the comments and spacing around it as they were written.
    fn set_in(self, document: &mut DocumentMut) {
        let Self { key, mut value, comment } = self;
        if let Some(old) = document.get_mut(key).and_then(Item::as_value_mut) {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        } else {
            let key = Key::new(key).with_leaf_decor(Decor::new(format!("\n# {comment}\n"), " "));
            document.insert_formatted(&key, Item::Value(value));
        }
    }
}

fn entries(preferences: &Preferences) -> impl Iterator<Item = Entry> {
    let comment = format!("One of {}.", ThemeChoice::names());
    let theme = Entry { key: "theme", value: preferences.theme.name().into(), comment };
    let switches = SWITCHES.iter().map(|switch| Entry {
        key: switch.key,
        value: switch.is_on(preferences).into(),
        comment: switch.help.into(),
    });
    let tunnel_host = Entry {
        key: "tunnel_host",
        value: preferences.tunnel_host.to_string().into(),
        comment: "The machine that a tunnel goes through: any that runs `bore server`.".into(),
    };
    [theme].into_iter().chain(switches).chain([tunnel_host])
}

/// The preferences as a whole file, with a comment on each.
pub(crate) fn to_toml(preferences: &Preferences) -> String {
    let mut document = DocumentMut::new();
    document.insert("version", toml_edit::value(i64::from(VERSION)));
    entries(preferences).for_each(|entry| entry.set_in(&mut document));
    document.to_string()
}
