//! What went through the tail comes back once, whatever happens to the server and the file.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::store::journal::tests::{begin, end, query_number, step};
use crate::store::load::saved_match;
use crate::store::{BackupFile, Cutoffs, FILE_NAME, MatchId, Store, Write, log_path};

fn store_with_a_match() -> (TempDir, Store) {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"").unwrap();
    store.commit(&[begin(1)]).unwrap();
    (dir, store)
}

fn add_steps(store: &mut Store, positions: std::ops::Range<u32>) {
    positions.for_each(|at| store.commit_through_tail([step(1, at)].iter()).unwrap());
}

/// How many steps the store at `path` has after a crash, and after `damage` to its tail.
fn steps_after_crash(path: &Path, damage: impl FnOnce(&mut Vec<u8>)) -> u32 {
    let dir = TempDir::new().unwrap();
    let (copy, mut tail) = (dir.path().join(FILE_NAME), read(path).unwrap());
    damage(&mut tail);
    fs::copy(path, &copy).and_then(|_| fs::write(tail_path(&copy), tail)).unwrap();
    let _ = fs::copy(log_path(path), log_path(&copy));
    // The second start finds the same tail, and must not apply it again.
    drop(Store::open(dir.path(), b"").unwrap());
    let store = Store::open(dir.path(), b"").unwrap();
    let steps = saved_match(&store.db, MatchId(1)).unwrap().record.steps;
    assert!((0..).zip(&steps).all(|(at, found)| Write::step(MatchId(1), at, found) == step(1, at)));
    steps.len() as u32
}

#[test]
fn every_step_survives_a_crash_while_the_file_fills_and_starts_again() {
    let (_dir, mut store) = store_with_a_match();
    for position in 0..50 {
        add_steps(&mut store, position..position + 1);
        assert_eq!(steps_after_crash(&store.guard.path, |_| {}), position + 1);
    }
    assert_eq!(query_number(&store, "SELECT count(*) FROM journal"), 2);
    assert!(fs::metadata(tail_path(&store.guard.path)).unwrap().len() <= MOST_BYTES as u64);
}

#[test]
fn a_record_that_is_torn_or_damaged_ends_the_tail() {
    let (_dir, mut store) = store_with_a_match();
    add_steps(&mut store, 0..3);
    let (path, record) = (&store.guard.path, read(&store.guard.path).unwrap().len() / 3);
    for (at, whole) in [(0, 0), (record, 1), (record + 9, 1), (3 * record - 1, 2)] {
        assert_eq!(steps_after_crash(path, |tail| tail.truncate(at)), whole);
        assert_eq!(steps_after_crash(path, |tail| tail[at] ^= 0x80), whole);
    }
}

#[test]
fn the_tail_of_another_store_is_not_applied() {
    let ((_dir, store), (_other_dir, mut other)) = (store_with_a_match(), store_with_a_match());
    add_steps(&mut other, 0..3);
    let foreign = read(&other.guard.path).unwrap();
    assert_eq!(steps_after_crash(&store.guard.path, |tail| *tail = foreign), 0);
}

#[test]
fn nothing_else_that_writes_loses_the_tail() {
    type Event<'a> = &'a dyn Fn(&mut Store);
    let expire = Write::ForgetMatches(Cutoffs { arena: None, others: Some(1) });
    let events: [Event; 5] = [
        &|store| store.probe().unwrap(),
        &|store| drop(store.load().unwrap()),
        &|store| store.commit(&[begin(1)]).or_else(|_| store.probe()).unwrap(),
        &|store| store.commit_through_tail([begin(2), end(2), expire.clone()].iter()).unwrap(),
        // Windows refuses this, which is as good.
        &|store| _ = fs::remove_file(tail_path(&store.guard.path)),
    ];
    for event in events {
        let (_dir, mut store) = store_with_a_match();
        add_steps(&mut store, 0..2);
        event(&mut store);
        add_steps(&mut store, 2..4);
        while store.prune() {}
        assert_eq!(steps_after_crash(&store.guard.path, |_| {}), 4);
    }
}

#[cfg(unix)]
#[test]
fn the_tail_of_a_store_that_is_moved_into_place_is_left_alone() {
    let ((dir, mut store), (other_dir, mut other)) = (store_with_a_match(), store_with_a_match());
    add_steps(&mut other, 0..3);
    let theirs = read(&other.guard.path).unwrap();
    fs::remove_dir_all(&dir).and_then(|()| fs::rename(&other_dir, &dir)).unwrap();
    assert!(store.commit_through_tail([step(1, 0)].iter()).is_err());
    assert!(read(&store.guard.path).unwrap() == theirs);
}

#[test]
fn a_backup_holds_the_tail() {
    let (dir, mut store) = store_with_a_match();
    store.commit(&[step(1, 0)]).unwrap();
    add_steps(&mut store, 1..3);
    let backup = dir.path().join("backup");
    BackupFile::write(dir.path(), &backup, &[]).unwrap();
    assert_eq!(steps_after_crash(&backup, |_| {}), 3);
}
