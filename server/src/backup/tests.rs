//! Backups and restores of small stores, with files that are sound and files that are not.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;

use super::*;
use crate::files::parent;
use crate::store::{Store, StoreError};

struct Home(TempDir);

impl Home {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A stopped server and a gateway, whose key and files all hold `mark`.
    fn marked(mark: &str) -> Self {
        let home = Self::empty();
        Store::open(&home.path("server"), mark.as_bytes()).unwrap();
        home.write("server/config.toml", &format!("password = '{mark}'\n"));
        for name in ["server/gateway.credential", "gateway/gateway_secret", "gateway/visitors/a"] {
            home.write(name, mark);
        }
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn paths(&self) -> Paths {
        Paths::new(Some(&self.path("server")), None, Some(&self.path("gateway"))).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(parent(&self.path(name))).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn back_up(&self) -> PathBuf {
        back_up(&self.paths(), &self.path("backup")).unwrap();
        self.path("backup")
    }

    fn key(&self, dir: &str) -> String {
        String::from_utf8(Store::open(&self.path(dir), b"").unwrap().key().unwrap()).unwrap()
    }

    /// Asserts that every file is as [`marked`](Self::marked) made it.
    #[track_caller]
    fn assert_marked(&self, server: &str, gateway: &str, mark: &str) {
        assert_eq!(self.key(server), mark);
        assert_eq!(self.read(&format!("{server}/config.toml")), format!("password = '{mark}'\n"));
        assert_eq!(self.read(&format!("{server}/gateway.credential")), mark);
        assert_eq!(self.read(&format!("{gateway}/visitors/a")), mark);
    }
}

fn refusal(home: &Home, backup: &Path) -> String {
    let error = restore(&home.paths(), backup).unwrap_err().to_string();
    home.assert_marked("server", "gateway", "old");
    error
}

#[test]
fn a_restore_brings_back_every_file_and_keeps_what_it_replaces() {
    let (source, home) = (Home::marked("swordfish"), Home::marked("old"));
    restore(&home.paths(), &source.back_up()).unwrap();
    home.assert_marked("server", "gateway", "swordfish");
    home.assert_marked("server/replaced", "server/replaced/gateway", "old");
    let store = fs::read(home.path("server/ironwake.db")).unwrap();
    assert!(!store.windows(10).any(|bytes| bytes == b"password ="));
}

#[test]
fn a_backup_overwrites_nothing() {
    let home = Home::marked("old");
    home.write("backup", "mine");
    assert!(back_up(&home.paths(), &home.path("backup")).is_err());
    assert_eq!(home.read("backup"), "mine");
}

#[test]
fn a_restore_is_refused_while_a_server_runs() {
    let (source, home) = (Home::marked("new"), Home::marked("old"));
    let running = Store::open(&home.path("server"), b"").unwrap();
    let error = restore(&home.paths(), &source.back_up()).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(StoreError::Locked(_))), "{error}");
    drop(running);
    home.assert_marked("server", "gateway", "old");
}

#[test]
fn a_damaged_backup_changes_nothing() {
    let (source, home) = (Home::marked("new"), Home::marked("old"));
    let sound = fs::read(source.back_up()).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.windows(10).position(|bytes| bytes == b"password =").unwrap()] ^= 1;
    for damaged in [&flipped, &sound[..sound.len() / 2], &[], b"not a backup"] {
        fs::write(source.path("backup"), damaged).unwrap();
        let error = refusal(&home, &source.path("backup"));
        assert!(error.contains("backup is damaged"), "{error}");
    }
}

#[test]
fn a_name_that_leads_out_of_its_directory_is_refused() {
    let (source, home) = (Home::marked("new"), Home::marked("old"));
    let (backup, outside) = (source.back_up(), home.path("outside").display().to_string());
    let absolute = format!("gateway/{outside}");
    for name in ["gateway/../outside", "../outside", &outside, &absolute, "gateway/..\\x", "lock"] {
        let sql = "UPDATE attachments SET name = ? WHERE rowid = 1";
        Connection::open(&backup).unwrap().execute(sql, [name]).unwrap();
        assert!(refusal(&home, &backup).contains("which no server has"), "{name}");
        assert!(!home.path("outside").exists());
    }
}

#[test]
fn an_interrupted_restore_stops_the_server_until_it_is_run_again() {
    let (source, home) = (Home::marked("new"), Home::marked("old"));
    let backup = source.back_up();
    fs::rename(home.path("gateway/visitors/a"), home.path("a")).unwrap();
    fs::create_dir(home.path("gateway/visitors/a")).unwrap();
    assert!(restore(&home.paths(), &backup).is_err());
    let opened = Store::open(&home.path("server"), b"");
    assert!(matches!(opened, Err(StoreError::UnfinishedRestore(_))));

    fs::remove_dir(home.path("gateway/visitors/a")).unwrap();
    fs::rename(home.path("a"), home.path("gateway/visitors/a")).unwrap();
    restore(&home.paths(), &backup).unwrap();
    home.assert_marked("server", "gateway", "new");
    home.assert_marked("server/replaced", "server/replaced/gateway", "old");
}

#[test]
fn a_config_with_typos_is_backed_up_and_comes_back_naming_its_new_directory() {
    let (source, home) = (Home::marked("new"), Home::empty());
    source.write("etc.toml", "pasword = oops\n[[\ndata = 'server' # here\n");
    let paths = |home: &Home, data: Option<&Path>| {
        Paths::new(data, Some(&home.path("etc.toml")), Some(&home.path("gateway"))).unwrap()
    };
    back_up(&paths(&source, None), &source.path("backup")).unwrap();
    restore(&paths(&home, Some(&home.path("moved"))), &source.path("backup")).unwrap();
    assert!(home.read("etc.toml").ends_with("\npasword = oops\n[[\n"));
    assert_eq!(paths(&home, None).data, home.path("moved"));
    assert_eq!(home.key("moved"), "new");
}

#[test]
fn a_backup_that_is_copied_into_place_is_unpacked_once() {
    let (source, home) = (Home::marked("new"), Home::empty());
    fs::create_dir(home.path("server")).unwrap();
    fs::copy(source.back_up(), home.path("server/ironwake.db")).unwrap();
    assert_eq!(unpack_in_place(&home.paths()).unwrap().len(), 3);
    assert_eq!(unpack_in_place(&home.paths()).unwrap().len(), 0);
    home.assert_marked("server", "server/from-backup/gateway", "new");
}

#[cfg(unix)]
#[test]
fn what_is_restored_belongs_to_the_owner_of_its_directory() {
    use std::os::unix::fs::{MetadataExt, chown};

    let original = Home::marked("original");
    let backup = original.back_up();
    for (gateway, base) in [("gateway", "gateway"), ("server/gateway", "server")] {
        let home = Home::empty();
        for (dir, user) in [("server", 61_001), ("gateway", 61_002)] {
            fs::create_dir(home.path(dir)).unwrap();
            // Unless the tests run as root, both stay with their user.
            let _ = chown(home.path(dir), Some(user), Some(user));
        }
        let paths = Paths::new(Some(&home.path("server")), None, Some(&home.path(gateway)));
        restore(&paths.unwrap(), &backup).unwrap();
        let owner = |name: &str| fs::metadata(home.path(name)).unwrap().uid();
        for name in ["ironwake.db", "lock", "config.toml", "gateway.credential"] {
            assert_eq!(owner(&format!("server/{name}")), owner("server"), "{name}");
        }
        for name in ["", "gateway_secret", "visitors", "visitors/a"] {
            assert_eq!(owner(&format!("{gateway}/{name}")), owner(base), "{gateway}/{name}");
        }
    }
}
