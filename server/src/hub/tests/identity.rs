//! Who players are, and what they are called.

use ironwake_shared::protocol::{Hello, Intent};

use super::*;
use crate::origin::Origin;

fn greet_as(harbour: &mut Harbour, secret: &str, name: &str, name_chosen: bool) -> Client {
    harbour.greet(Hello { name: name.to_owned(), name_chosen, ..hello(secret) }, Origin::InProcess)
}

#[test]
fn a_taken_default_name_gets_a_number_and_keeps_it() {
    let mut harbour = Harbour::new();
    harbour.connect("ada");
    for _ in 0..2 {
        let second = greet_as(&mut harbour, "second", "Ada", false);
        assert_eq!(&*harbour.welcome(second).name, "Ada2");
    }
}

#[test]
fn a_chosen_name_belongs_to_its_identity_even_when_that_is_away() {
    let mut harbour = Harbour::new();
    let ada = harbour.connect("ada");
    harbour.drop_link(ada);
    harbour.crash(DAY);
    let impostor = greet_as(&mut harbour, "impostor", "ＡＤＡ", true);
    assert_eq!(harbour.goodbye(impostor).kind, GoodbyeKind::Name);
}

#[test]
fn a_new_name_frees_the_old_one() {
    let mut harbour = Harbour::new();
    harbour.connect("ada");
    let renamed = greet_as(&mut harbour, "ada", "countess", true);
    let heir = greet_as(&mut harbour, "heir", "ada", true);
    assert_eq!(&*harbour.welcome(renamed).name, "countess");
    assert_eq!(&*harbour.welcome(heir).name, "ada");
}

#[test]
fn a_bad_name_is_refused_with_its_cause() {
    let mut harbour = Harbour::new();
    let client = greet_as(&mut harbour, "x", "a\x1b[2Jb", true);
    assert_eq!(
        &*harbour.goodbye(client).reason,
        "A name cannot hold control or invisible characters."
    );
}

#[test]
fn names_are_stored_as_text_and_secrets_only_as_hashes() {
    let mut harbour = Harbour::new();
    let name = "'); DROP TABLE rooms";
    harbour.connect(name);
    let query = "SELECT name, secret_hash FROM players";
    let row = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?));
    let (stored, hash): (String, [u8; 32]) = harbour.database().query_row(query, [], row).unwrap();
    assert_eq!(stored, name);
    assert_ne!(hash, hello(name).secret.0);
}

#[test]
fn a_new_connection_takes_the_seat_and_the_old_one_cannot_evict_it() {
    let mut harbour = Harbour::new();
    let (stalled, grace, code) = harbour.duel("battleship", &[]);
    let fresh = harbour.join("ada", code);
    assert_eq!(harbour.goodbye(stalled).kind, GoodbyeKind::Replaced);

    harbour.send(stalled, ClientMessage::Resign);
    harbour.drop_link(stalled);
    let seen_by_grace = harbour.look(grace);
    assert_eq!((seen_by_grace.outcome, seen_by_grace.status.seats[0].held_secs), (None, None));
    assert_eq!(harbour.room(fresh).you, Some(Seat(0)));
}

#[test]
fn returning_makes_no_identity() {
    let mut harbour = Harbour::new();
    let returning = Hello { intent: Intent::Return, ..hello("ada") };
    let stranger = harbour.greet(returning.clone(), Origin::InProcess);
    assert_eq!(harbour.goodbye(stranger).kind, GoodbyeKind::Unknown);
    let count = harbour.database().query_row("SELECT count(*) FROM players", [], |row| row.get(0));
    assert_eq!(count, Ok(0));

    harbour.greet(Hello { intent: Intent::Register, ..hello("ada") }, Origin::InProcess);
    harbour.crash(DAY);
    let ada = harbour.greet(returning, Origin::InProcess);
    assert_eq!(&*harbour.welcome(ada).name, "ada");
}

#[test]
fn registering_again_leaves_the_player_connected() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[]);
    let again =
        harbour.greet(Hello { intent: Intent::Register, ..hello("ada") }, Origin::InProcess);
    assert_eq!(&*harbour.welcome(again).name, "ada");
    assert_eq!(harbour.goodbye(again).kind, GoodbyeKind::Registered);
    harbour.drop_link(again);
    harbour.send(ada, ClientMessage::Resign);
    assert!(harbour.look(grace).outcome.is_some());
}
