//! Opening stores, sound and otherwise.

use std::fs;
use std::path::Path;

use ironwake_shared::protocol::Secret;
use tempfile::TempDir;

use super::*;

fn player(number: u8) -> Write {
    Write::Player(PlayerRow {
        id: PlayerId(number.into()),
        secret: (&Secret([number; 32])).into(),
        name: "a name that takes up some room".into(),
        notices: vec!["x".repeat(500).into()],
        last_seen: 0,
        bot: false,
    })
}

/// A closed store of several pages, and its file.
fn stocked() -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"first").unwrap();
    store.commit(&(1..100).map(player).collect::<Vec<_>>()).unwrap();
    (dir, store.path.clone())
}

/// The refusal to open the store at `path`, which must leave it as it was.
fn refusal(path: &Path) -> StoreError {
    let before = fs::read(path).unwrap();
    let error = Store::open(path.parent().unwrap(), b"second").err().unwrap();
    assert!(fs::read(path).unwrap() == before, "the file was changed");
    error
}

#[test]
fn the_first_key_is_kept() {
    let (dir, _) = stocked();
    assert_eq!(Store::open(dir.path(), b"second").unwrap().key().unwrap(), b"first");
}

#[test]
fn a_damaged_store_is_refused_and_left_intact() {
    let (_dir, path) = stocked();
    let sound = fs::read(&path).unwrap();
    let mut scribbled = sound.clone();
    scribbled[sound.len() - 4096..].fill(0xaa);
    for damaged in [&sound[..sound.len() / 2], &sound[..50], &[], b"not a database", &scribbled] {
        fs::write(&path, damaged).unwrap();
        let error = refusal(&path);
        assert!(matches!(error, StoreError::Damaged(..)), "{} bytes: {error}", damaged.len());
    }
}

#[test]
fn a_newer_store_is_refused_and_left_intact() {
    let (_dir, path) = stocked();
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(refusal(&path).to_string().contains("has format 999"));
}

#[test]
fn two_servers_cannot_share_a_directory() {
    let (dir, path) = stocked();
    let first = Store::open(dir.path(), b"").unwrap();
    assert!(matches!(refusal(&path), StoreError::Locked(_)));
    drop(first);
    assert!(Store::open(dir.path(), b"").is_ok());
}

#[test]
fn a_commit_that_does_not_fit_stores_nothing() {
    let (dir, _) = stocked();
    let mut store = Store::open(dir.path(), b"").unwrap();
    store.db.pragma_update(None, "max_page_count", 1).unwrap();
    assert!(store.commit(&(100..200).map(player).collect::<Vec<_>>()).is_err());
    assert_eq!(store.load().unwrap().players.len(), 99);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_store() {
    use std::os::unix::fs::PermissionsExt;

    let (_dir, path) = stocked();
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
}
