//! Opening stores, sound and otherwise, and what becomes of their files.

use std::fs;
use std::path::{Path, PathBuf};

use ironwake_shared::protocol::Secret;
use tempfile::TempDir;

use super::journal::tests::{begin, end, query_number, step};
use super::*;

fn player(number: u8) -> Write {
    Write::Player(PlayerRow {
        id: PlayerId(number.into()),
        devices: vec![DeviceRow {
            secret: (&Secret([number; 32])).into(),
            kind: "Linux".into(),
            asked_name: "".into(),
            last_seen: 0,
        }],
        name: "a name that takes up some room".into(),
        notices: vec!["x".repeat(500).into()],
        last_seen: 0,
        bot: false,
        has_played: false,
    })
}

/// A closed store of several pages, and its file.
fn store_with_players() -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"first").unwrap();
    store.commit(&(1..100).map(player).collect::<Vec<_>>()).unwrap();
    (dir, store.guard.path.clone())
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
    let (dir, _) = store_with_players();
    assert_eq!(Store::open(dir.path(), b"second").unwrap().key().unwrap(), b"first");
}

#[test]
fn a_damaged_store_is_refused_and_left_intact() {
    let (_dir, path) = store_with_players();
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
    let (_dir, path) = store_with_players();
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(refusal(&path).to_string().contains("has format 999"));
}

#[test]
fn two_servers_cannot_share_a_directory() {
    let (dir, path) = store_with_players();
    let first = Store::open(dir.path(), b"").unwrap();
    assert!(matches!(refusal(&path), StoreError::Locked(_)));
    drop(first);
    assert!(Store::open(dir.path(), b"").is_ok());
}

#[test]
fn a_commit_that_does_not_fit_stores_nothing() {
    let (dir, _) = store_with_players();
    let mut store = Store::open(dir.path(), b"").unwrap();
    store.db.pragma_update(None, "max_page_count", 1).unwrap();
    assert!(store.commit(&(100..200).map(player).collect::<Vec<_>>()).is_err());
    assert_eq!(store.load().unwrap().players.len(), 99);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_store() {
    use std::os::unix::fs::PermissionsExt;

    let (_dir, path) = store_with_players();
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn sorting_needs_no_temporary_directory() {
    let (dir, _) = store_with_players();
    let store = Store::open(dir.path(), b"").unwrap();
    assert_eq!(query_number(&store, "PRAGMA temp_store"), 2, "2 is MEMORY");
}

#[test]
fn a_flipped_bit_in_the_journal_is_damage() {
    let (dir, path) = store_with_players();
    Store::open(dir.path(), b"").unwrap().commit(&[begin(1), step(1, 7)]).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    let at = bytes.windows(100).position(|bytes| bytes == [7; 100]).unwrap();
    bytes[at] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(matches!(refusal(&path), StoreError::Damaged(..)));
}

/// The store's file and its log, as a crash would leave them.
fn files_now(store: &Store) -> [Vec<u8>; 2] {
    [store.guard.path.clone(), log_path(&store.guard.path)].map(|path| fs::read(path).unwrap())
}

fn open_files(file: &[u8], log: &[u8]) -> Result<usize, StoreError> {
    let dir = TempDir::new().unwrap();
    let path = dir.path().join(FILE_NAME);
    fs::write(&path, file).and_then(|()| fs::write(log_path(&path), log)).unwrap();
    let opened = Store::open(dir.path(), b"").and_then(|mut store| store.load());
    if opened.is_err() {
        assert!(fs::read(&path).unwrap() == file && fs::read(log_path(&path)).unwrap() == log);
    }
    opened.map(|saved| saved.players.len())
}

#[test]
fn a_log_is_applied_to_its_own_store_of_its_own_time_and_to_no_other() {
    let (dir, other) = (TempDir::new().unwrap(), store_with_players());
    let mut store = Store::open(dir.path(), b"").unwrap();
    let mut moments = Vec::new();
    for number in 1..=3 {
        store.commit(&[player(number)]).unwrap();
        store.commit(&[player(number + 100)]).unwrap();
        moments.push(files_now(&store));
        store.db.execute_batch("PRAGMA wal_checkpoint(RESTART)").unwrap();
    }
    let backup = dir.path().join("backup");
    store.commit(&[player(4)]).unwrap();
    BackupFile::write(dir.path(), &backup, &[]).unwrap();
    let (first, second, third, last) = (&moments[0], &moments[1], &moments[2], files_now(&store));

    assert_eq!(open_files(&second[0], &second[1]).unwrap(), 4);
    // A crash just after a checkpoint, and one in the middle of a commit.
    assert_eq!(open_files(&third[0], &second[1]).unwrap(), 4);
    assert_eq!(open_files(&first[0], &first[1][..first[1].len() - 9]).unwrap(), 1);
    assert_eq!(open_files(&first[0], &first[1][..5000]).unwrap(), 0);
    let (other, backup) = (fs::read(other.1).unwrap(), fs::read(backup).unwrap());
    let strangers = [&other, &backup, &third[0], &fs::read(FORMAT_1).unwrap()];
    for (file, log) in
        strangers.map(|file| (file, &last[1])).into_iter().chain([(&last[0], &first[1])])
    {
        assert!(matches!(open_files(file, log), Err(StoreError::ForeignLog(_))));
    }
}

const FORMAT_1: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/store/v1/data/ironwake.db");

fn format_1() -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let path = dir.path().join(FILE_NAME);
    fs::write(&path, fs::read(FORMAT_1).unwrap()).unwrap();
    (dir, path)
}

#[test]
fn the_log_of_a_crash_in_format_1_is_applied_but_not_to_a_later_format() {
    let (_dir, path) = format_1();
    let db = rusqlite::Connection::open(&path).unwrap();
    db.execute_batch("PRAGMA journal_mode = WAL; DELETE FROM players WHERE id > 1").unwrap();
    let log = fs::read(log_path(&path)).unwrap();
    assert_eq!(open_files(&fs::read(&path).unwrap(), &log).unwrap(), 1);
    let later = store_with_players();
    assert!(matches!(
        open_files(&fs::read(later.1).unwrap(), &log),
        Err(StoreError::ForeignLog(_))
    ));
}

#[test]
fn the_upgrade_marks_arena_games_and_players_and_gives_every_match_a_checksum() {
    let (dir, _) = format_1();
    let mut store = Store::open(dir.path(), b"").unwrap();
    assert!(store.load().unwrap().players.iter().any(|player| player.has_played));
    assert_eq!(query_number(&store, "SELECT sum(arena) FROM results"), 1);
    assert_eq!(store.summary().unwrap().damaged_matches, 0);
    store.db.execute("DELETE FROM steps WHERE match_id = 1 AND position = 0", []).unwrap();
    assert_eq!(store.summary().unwrap().damaged_matches, 1);
}

#[test]
fn pruning_keeps_the_log_short_and_shrinks_the_file_in_either_format() {
    for (dir, path) in [store_with_players(), format_1()] {
        let size = |path: &Path| fs::metadata(path).unwrap().len();
        let mut store = Store::open(dir.path(), b"").unwrap();
        for id in [101, 102] {
            let steps = (0..1000).map(|position| step(id, position));
            store
                .commit(&Vec::from_iter([begin(id)].into_iter().chain(steps).chain([end(id)])))
                .unwrap();
        }
        rebuild::truncate_log(&store.db).unwrap();
        assert!(size(&path) > 6_000_000);
        store.commit(&[Write::ForgetMatches(Cutoffs { arena: None, others: Some(1) })]).unwrap();
        while store.prune() {
            assert!(size(&log_path(&path)) < 1_000_000);
        }
        assert!(size(&path) < 300_000, "{}", size(&path));
        assert_eq!(store.summary().unwrap().damaged_matches, 0);
    }
}

#[test]
fn pruning_that_fails_does_not_fail_the_store() {
    let (dir, _) = store_with_players();
    let mut store = Store::open(dir.path(), b"").unwrap();
    let fault = "CREATE TRIGGER fault BEFORE DELETE ON matches BEGIN SELECT RAISE(ABORT, ''); END";
    store.db.execute_batch(fault).unwrap();
    let expire = Write::ForgetMatches(Cutoffs { arena: None, others: Some(1) });
    store.commit(&[begin(1), step(1, 0), end(1), expire]).unwrap();
    assert!(!store.prune());
    store.commit(&[begin(2)]).unwrap();
    assert_eq!(query_number(&store, "SELECT count(*) FROM steps"), 1);
}

#[cfg(unix)]
#[test]
fn nothing_is_committed_to_files_that_are_no_longer_in_place() {
    let other = fs::read(store_with_players().1).unwrap();
    type Mishap<'a> = &'a dyn Fn(&Path) -> std::io::Result<()>;
    let mishaps: [Mishap; 6] = [
        &|path| fs::remove_dir_all(path.parent().unwrap()),
        &|path| fs::remove_file(path),
        &|path| fs::remove_file(log_path(path)),
        &|path| fs::rename(path, path.with_extension("old")),
        &|path| fs::remove_file(path).and_then(|()| fs::write(path, &other)),
        &|path| fs::write(path, [&other[..], &[0; 4096]].concat()),
    ];
    for mishap in mishaps {
        let (dir, path) = store_with_players();
        let mut store = Store::open(dir.path(), b"").unwrap();
        store.commit(&[player(100)]).unwrap();
        mishap(&path).unwrap();
        assert!(matches!(store.commit(&[player(101)]), Err(StoreError::Displaced(_))));
        assert!(store.probe().is_err());
        let before = fs::read(&path).ok().filter(|bytes| bytes.starts_with(&other));
        drop(store);
        assert!(before.is_none_or(|before| before == fs::read(&path).unwrap()));
    }
}
