//! Whatever is committed comes back, wherever in the journal's life the server stops.

use ironwake_shared::game::{Ending, Opening, Outcome, Settings, Step};
use ironwake_shared::round::{Record, Submission};
use ironwake_shared::{Dice, Seat, games};
use tempfile::TempDir;

use super::*;
use crate::store::load::saved_match;
use crate::store::{Cutoffs, Store, StoreError, Write};

const STEP_BYTES: usize = 3000;

pub(in crate::store) fn begin(id: i64) -> Write {
    let game = &games::ALL[0];
    let opening = Opening { dice: Dice::new(1), first: Seat(0) };
    let record = Record::new(game, Settings::new(&game.info), opening);
    Write::Match { id: MatchId(id), record, at: 0 }
}

pub(in crate::store) fn step(id: i64, position: u32) -> Write {
    let step = Step::Round(vec![Some(Payload(vec![position as u8; STEP_BYTES]))]);
    Write::step(MatchId(id), position, &step)
}

pub(in crate::store) fn orders(id: i64, round: u32) -> Write {
    let submission = Submission { round, orders: None, ready: true };
    Write::orders(MatchId(id), Seat(0), &submission)
}

pub(in crate::store) fn end(id: i64) -> Write {
    let outcome = Outcome { verdicts: Vec::new(), scores: None, ending: Ending::Played };
    Write::Result { id: MatchId(id), outcome, at: 0 }
}

pub(in crate::store) fn query_number(store: &Store, sql: &str) -> i64 {
    store.db.query_row(sql, [], |row| row.get(0)).unwrap()
}

fn journal_bytes(store: &Store) -> i64 {
    query_number(store, "SELECT coalesce(sum(length(entries)), 0) FROM journal")
}

#[test]
fn every_step_and_the_latest_orders_survive_and_the_journal_stays_short() {
    // Before anything is flushed, and after one and several turns of the journal.
    let turn = SPAN_BYTES as u32 / (8 * STEP_BYTES as u32);
    for rounds in [2, turn * 8 / 7, turn * 5 / 2] {
        let dir = TempDir::new().unwrap();
        let mut store = Store::open(dir.path(), b"").unwrap();
        store.commit(&Vec::from_iter((0..=8).map(begin))).unwrap();
        // Match 0 moves once, and must not hold up the trimming.
        store.commit(&[step(0, 0)]).unwrap();
        for round in 0..rounds {
            let writes = (1..=8).flat_map(|id| [step(id, round), orders(id, round)]);
            store.commit(&Vec::from_iter(writes)).unwrap();
            assert!(journal_bytes(&store) < SPAN_BYTES + 2 * TRIM_BYTES);
        }
        drop(store);
        let store = Store::open(dir.path(), b"").unwrap();
        assert_eq!(query_number(&store, "SELECT count(*) FROM steps"), 1 + 8 * i64::from(rounds));
        for id in 1..=8 {
            let saved = saved_match(&store.db, MatchId(id)).unwrap();
            let steps = (0..).zip(saved.record.steps);
            for (position, found) in steps {
                assert!(Write::step(MatchId(id), position, &found) == step(id, position));
            }
            assert_eq!(saved.orders[0].1.round, rounds - 1);
        }
    }
}

#[test]
fn a_finished_match_is_flushed_at_once_and_leaves_nothing_for_the_next_with_its_id() {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"").unwrap();
    store.commit(&[begin(1), step(1, 0), begin(2), step(2, 0), orders(2, 1)]).unwrap();
    store.commit(&[step(2, 1), end(2)]).unwrap();
    assert_eq!(query_number(&store, "SELECT count(*) FROM steps WHERE match_id = 2"), 2);
    store.commit(&[Write::ForgetMatches(Cutoffs { arena: None, others: Some(1) })]).unwrap();
    while store.prune() {}
    store.commit(&[begin(2)]).unwrap();
    store.load().unwrap();
    let saved = saved_match(&store.db, MatchId(2)).unwrap();
    assert_eq!((saved.record.steps.len(), saved.orders.len()), (0, 0));

    store.commit(&[step(2, 0)]).unwrap();
    store.commit(&[end(2)]).unwrap();
    assert_eq!(journal_bytes(&store), 0);
}

#[test]
fn small_steps_share_a_row_but_not_with_a_join_and_are_read_from_any_position() {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"").unwrap();
    let step = |position| match position {
        3 => Step::Join { seat: Seat(0), name: "ada".into() },
        _ => Step::Round(vec![Some(Payload(vec![position as u8; 200]))]),
    };
    let writes = (0..10).map(|position| Write::step(MatchId(1), position, &step(position)));
    store.commit(&Vec::from_iter([begin(1)].into_iter().chain(writes).chain([end(1)]))).unwrap();
    let positions = select(&store.db, "SELECT position FROM steps", [], |row| row.get::<_, u32>(0));
    assert_eq!(positions.unwrap(), [0, 3, 4, 8]);
    assert_eq!(store.summary().unwrap().damaged_matches, 0);
    for from in 0..12 {
        let found = steps::read(&store.db, MatchId(1), from, usize::MAX).unwrap();
        assert_eq!(found, (Vec::from_iter((from..10).map(step)), false));
    }
}

#[test]
fn a_failed_commit_leaves_no_step_behind() {
    let dir = TempDir::new().unwrap();
    let mut store = Store::open(dir.path(), b"").unwrap();
    store.commit(&[begin(1), step(1, 0)]).unwrap();
    assert!(store.commit(&[step(1, 1), end(1), begin(1)]).is_err());
    store.load().unwrap();
    assert_eq!(saved_match(&store.db, MatchId(1)).unwrap().record.steps.len(), 1);
}

#[test]
fn a_journal_that_does_not_decode_is_damage() {
    let dir = TempDir::new().unwrap();
    let store = Store::open(dir.path(), b"").unwrap();
    store.db.execute("INSERT INTO journal VALUES (0, with_crc32(x'0209'))", []).unwrap();
    drop(store);
    assert!(matches!(Store::open(dir.path(), b""), Err(StoreError::Damaged(..))));
}
