//! Who players are, and what they are called.

use ironwake_shared::protocol::Intent;

use super::*;

#[test]
fn a_taken_default_name_gets_a_number_and_keeps_it() {
    let mut hub = TestHub::new();
    hub.connect("ada");
    let unchosen = Hello { name_chosen: false, ..named("second", "Ada") };
    for _ in 0..2 {
        let second = hub.log_in(unchosen.clone(), Origin::InProcess);
        assert_eq!(&*hub.welcome(second).name, "Ada2");
    }
}

#[test]
fn a_chosen_name_belongs_to_its_identity_even_when_that_is_away() {
    let mut hub = TestHub::new();
    let ada = hub.connect("ada");
    hub.disconnect(ada);
    hub.crash(DAY);
    let impostor = hub.log_in(named("impostor", "ＡＤＡ"), Origin::InProcess);
    assert_eq!(hub.goodbye(impostor).kind, GoodbyeKind::Name);
}

#[test]
fn a_new_name_frees_the_old_one() {
    let mut hub = TestHub::new();
    hub.connect("ada");
    let renamed = hub.log_in(named("ada", "countess"), Origin::InProcess);
    let heir = hub.log_in(named("heir", "ada"), Origin::InProcess);
    assert_eq!(&*hub.welcome(renamed).name, "countess");
    assert_eq!(&*hub.welcome(heir).name, "ada");
}

#[test]
fn a_bad_name_is_refused_with_its_cause() {
    let mut hub = TestHub::new();
    let client = hub.log_in(named("x", "a\x1b[2Jb"), Origin::InProcess);
    assert_eq!(&*hub.goodbye(client).reason, "A name cannot hold control or invisible characters.");
}

#[test]
fn names_are_stored_as_text_and_secrets_only_as_hashes() {
    let mut hub = TestHub::new();
    let name = "'); DROP TABLE rooms";
    hub.connect(name);
    let query = "SELECT name, secret_hash FROM players JOIN devices ON player_id = players.id";
    let row = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?));
    let (stored, hash): (String, [u8; 32]) = hub.database().query_row(query, [], row).unwrap();
    assert_eq!(stored, name);
    assert_ne!(hash, hello(name).secret.0);
}

#[test]
fn a_new_connection_takes_the_seat_and_the_old_one_cannot_evict_it() {
    let (mut hub, stalled, grace, code) = duel("battleship", &[]);
    let fresh = hub.join("ada", code);
    assert_eq!(hub.goodbye(stalled).kind, GoodbyeKind::Replaced);

    hub.send(stalled, ClientMessage::Resign);
    hub.disconnect(stalled);
    let seen_by_grace = hub.look(grace);
    assert_eq!((seen_by_grace.outcome, seen_by_grace.status.seats[0].held_secs), (None, None));
    assert_eq!(hub.room(fresh).you, Some(Seat(0)));
}

#[test]
fn returning_makes_no_identity() {
    let mut hub = TestHub::new();
    let returning = Hello { intent: Intent::Return, ..hello("ada") };
    let stranger = hub.log_in(returning.clone(), Origin::InProcess);
    assert_eq!(hub.goodbye(stranger).kind, GoodbyeKind::Unknown);
    assert_eq!(hub.count("players"), 0);

    hub.log_in(Hello { intent: Intent::Register, ..hello("ada") }, Origin::InProcess);
    hub.crash(DAY);
    let ada = hub.log_in(returning, Origin::InProcess);
    assert_eq!(&*hub.welcome(ada).name, "ada");
}

#[test]
fn registering_again_leaves_the_player_connected() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    let again = hub.log_in(Hello { intent: Intent::Register, ..hello("ada") }, Origin::InProcess);
    assert_eq!(&*hub.welcome(again).name, "ada");
    assert_eq!(hub.goodbye(again).kind, GoodbyeKind::Registered);
    hub.disconnect(again);
    hub.send(ada, ClientMessage::Resign);
    assert!(hub.look(grace).outcome.is_some());
}
