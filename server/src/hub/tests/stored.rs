//! The bytes in the store: damage to them, and names that must leave them.

use ironwake_shared::game::{Ending, Step};
use ironwake_shared::protocol::archive::MatchNumber;
use ironwake_shared::replay::CheckedReplay;

use super::*;
use crate::control::Command;
use crate::store::{FILE_NAME, FORGOTTEN};

fn first_replay(hub: &mut TestHub, name: &str) -> Answer {
    let client = hub.connect(name);
    hub.ask(client, Query::Replay { of: Some(MatchNumber(1)), from: 0 })
}

/// Flips the lowest bit of a blob's last byte but `back`, in its table's one row.
fn flip(hub: &TestHub, table: &str, column: &str, back: usize) {
    let db = hub.database();
    let select = format!("SELECT {column} FROM {table}");
    let mut bytes: Vec<u8> = db.query_row(&select, [], |row| row.get(0)).unwrap();
    *bytes.iter_mut().rev().nth(back).unwrap() ^= 1;
    assert_eq!(db.execute(&format!("UPDATE {table} SET {column} = ?"), [bytes]), Ok(1));
}

#[test]
fn one_flipped_bit_anywhere_in_a_match_keeps_it_from_being_played() {
    let record = [("matches", "start", 0), ("matches", "settings", 0), ("steps", "step", 0)];
    let room = ["settings", "seats", "entrants", "score"].map(|column| ("rooms", column, 4));
    let others = [("orders", "submission", 4), ("clocks", "clocks", 4)];
    for (table, column, back) in [&record[..], &room, &others].concat() {
        let (mut hub, ada, grace, _) = duel("mothership", &[]);
        [(ada, 1), (grace, 1), (ada, 2)].into_iter().for_each(|(it, round)| hub.pass(it, round));
        hub.restart(SECOND);
        assert_eq!(hub.rooms().len(), 1);
        flip(&hub, table, column, back);
        hub.crash(SECOND);
        assert_eq!(hub.rooms().len(), 0, "{table}.{column}");
    }
}

#[test]
fn a_damaged_replay_is_not_handed_out() {
    for (table, column, back) in [("steps", "step", 0), ("results", "outcome", 4)] {
        let (mut hub, ada, ..) = duel("battleship", &[]);
        hub.send(ada, ClientMessage::Resign);
        assert!(matches!(first_replay(&mut hub, "ada"), Answer::Replay { .. }));
        flip(&hub, table, column, back);
        assert!(matches!(first_replay(&mut hub, "ada"), Answer::Refused(_)), "{table}");
    }
}

#[test]
fn no_name_of_a_forgotten_player_is_left_in_the_files_and_their_games_still_play() {
    let mut hub = TestHub::with_arena("magellan");
    let arena = hub.rooms().arena_code().unwrap();
    let grace = hub.join("grace", arena);
    // Each takes over the seat of the one before, so that only the record has the first two.
    let names = ["Zebulon", "Quillon", "Xanthippe"];
    for (name, bot) in names.into_iter().zip([false, true, false]) {
        let hello = Hello { name: name.into(), bot, ..hello("one secret") };
        let client = hub.log_in(hello, Origin::InProcess);
        hub.send(client, ClientMessage::JoinRoom(arena));
        hub.wait(SECOND);
        hub.send(client, ClientMessage::Resign);
    }
    hub.join("mary", arena);
    let files = ["ironwake.db", "ironwake.db-wal"].map(|name| hub.config.data.join(name));
    let is_stored = |name: &str| {
        let bytes = files.each_ref().map(|path| std::fs::read(path).unwrap()).concat();
        bytes.windows(name.len()).any(|bytes| bytes == name.as_bytes())
    };
    assert_eq!(names.map(is_stored), [true; 3]);
    hub.command(Command::Forget("Xanthippe".into())).unwrap();
    assert_eq!(names.map(is_stored), [false; 3]);

    hub.disconnect(grace);
    hub.crash(SECOND);
    hub.wait(6 * MINUTE);
    let Answer::Replay { part, .. } = first_replay(&mut hub, "grace") else { panic!() };
    let checked = CheckedReplay::new(*part).unwrap();
    let joined = checked.replay().record.steps.iter().filter_map(|step| match step {
        Step::Join { name, .. } => Some(&**name),
        _ => None,
    });
    assert_eq!(Vec::from_iter(joined), ["grace", FORGOTTEN, FORGOTTEN, FORGOTTEN, "mary"]);
}

/// The end-to-end tests finish the other games' matches, but would have to wait for these ticks.
#[test]
fn a_match_of_ticks_from_format_1_is_played_to_its_end() {
    let fixture =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/store/v1/data/ironwake.db");
    let mut hub =
        TestHub::with(|config| _ = std::fs::copy(fixture, config.data.join(FILE_NAME)).unwrap());
    let table = hub.rooms().iter().map(|it| it.table()).find(|it| it.game().info.id == "magellan");
    let code = table.unwrap().code();
    let [ada, _] = ["ada", "grace"].map(|name| hub.join(name, code));
    assert_eq!(hub.room(ada).phase, Phase::Playing);
    while hub.room(ada).phase == Phase::Playing {
        hub.wait(MINUTE);
    }
    assert_eq!(hub.look(ada).outcome.unwrap().ending, Ending::Played);
    let Answer::Replay { part, .. } = hub.ask(ada, Query::Replay { of: None, from: 0 }) else {
        panic!()
    };
    assert_eq!(CheckedReplay::new(*part).unwrap().replay().record.rules_version, 1);
}
