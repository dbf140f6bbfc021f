//! What comes back from the store.

use ironwake_shared::protocol::Hello;

use super::*;
use crate::origin::Origin;

#[test]
fn acknowledged_orders_stand_and_downtime_costs_no_clock_time() {
    let mut harbour = Harbour::new();
    let (ada, grace, code) = harbour.duel("mothership", &[]);
    [ada, grace].into_iter().for_each(|client| harbour.pass(client, 1));
    harbour.pass(ada, 2);
    let before = harbour.look(ada);
    harbour.wait(30 * SECOND);
    harbour.crash(DAY);

    let (grace, ada) = (harbour.join("grace", code), harbour.join("ada", code));
    assert_eq!(harbour.look(ada), before);
    harbour.pass(grace, 2);
    assert_eq!(harbour.look(ada).status.round, 3);
}

#[test]
fn a_bot_is_marked_even_while_it_is_away() {
    let mut harbour = Harbour::new();
    let (_, _, code) = harbour.duel("battleship", &[]);
    harbour.greet(Hello { bot: true, ..hello("grace") }, Origin::InProcess);
    harbour.crash(DAY);
    let ada = harbour.join("ada", code);
    let labels: Vec<_> = harbour.room(ada).seats.iter().filter_map(|seat| seat.label()).collect();
    assert_eq!(labels, ["ada".into(), "grace [bot]".into()]);
}

#[test]
fn an_orderly_stop_keeps_the_clock_to_the_millisecond() {
    let mut harbour = Harbour::new();
    let (_, _, code) = harbour.duel("mothership", &[]);
    harbour.wait(Duration::from_millis(12_345));
    harbour.restart(DAY);
    harbour.join("grace", code);
    let ada = harbour.join("ada", code);
    assert_eq!(harbour.look(ada).status.clock, Clock::Running { left_ms: 32_655 });
}

#[test]
fn rooms_come_back_in_every_phase() {
    let mut harbour = Harbour::new();
    let (mary, waiting) = harbour.host("mary", "mothership", &[("players", "4"), ("fog", "true")]);
    harbour.send(mary, ClientMessage::SeatComputer { seat: Seat(3), level: Some(Level::Hard) });
    let (ada, grace, finished) = harbour.duel("battleship", &[]);
    harbour.send(ada, ClientMessage::Resign);
    harbour.send(grace, ClientMessage::Rematch);
    let before = (harbour.room(mary), harbour.room(ada), harbour.look(ada));
    harbour.crash(DAY);

    let mary = harbour.join("mary", waiting);
    harbour.join("grace", finished);
    let ada = harbour.join("ada", finished);
    assert_eq!((harbour.room(mary), harbour.room(ada), harbour.look(ada)), before);
    harbour.send(ada, ClientMessage::Rematch);
    assert_eq!(harbour.room(ada).phase, Phase::Playing);
}

#[test]
fn a_computer_takes_up_its_match_again() {
    let mut harbour = Harbour::new();
    let (ada, code) = harbour.host("ada", "mothership", &[]);
    harbour.send(ada, ClientMessage::SeatComputer { seat: Seat(1), level: Some(Level::Easy) });
    harbour.crash(SECOND);
    harbour.database().execute("DELETE FROM orders", []).unwrap();
    harbour.crash(SECOND);
    let ada = harbour.join("ada", code);
    assert_eq!(harbour.look(ada).status.activity(Seat(1)), Activity::Ready);
}

#[test]
fn one_unreadable_match_does_not_stop_the_rest_and_stays_in_the_store() {
    for damage in [
        "UPDATE matches SET start = x'ff' WHERE id = 1",
        "UPDATE matches SET rules_version = 999 WHERE id = 1",
        "UPDATE rooms SET game = 'chess' WHERE match_id = 1",
        "UPDATE rooms SET seats = x'00' WHERE match_id = 1",
        "INSERT INTO steps VALUES (1, 0, x'ffff')",
        "DELETE FROM matches WHERE id = 1",
    ] {
        let mut harbour = Harbour::new();
        let (_, _, damaged) = harbour.duel("battleship", &[]);
        let (_, sound) = harbour.host("mary", "battleship", &[]);
        harbour.join("emmy", sound);
        harbour.database().execute(damage, []).unwrap();
        harbour.crash(SECOND);

        let mary = harbour.join("mary", sound);
        assert_eq!(harbour.room(mary).phase, Phase::Playing, "{damage}");
        assert!(harbour.refusal(mary, ClientMessage::JoinRoom(damaged)).contains("no room"));
        let rooms =
            harbour.database().query_row("SELECT count(*) FROM rooms", [], |row| row.get(0));
        assert_eq!(rooms, Ok(2));
    }
}
