//! What comes back from the store.

use super::*;

#[test]
fn acknowledged_orders_stand_and_downtime_costs_no_clock_time() {
    let (mut hub, ada, grace, code) = duel("mothership", &[]);
    [ada, grace].into_iter().for_each(|client| hub.pass(client, 1));
    hub.pass(ada, 2);
    let before = hub.look(ada);
    hub.wait(30 * SECOND);
    hub.crash(DAY);

    let (grace, ada) = (hub.join("grace", code), hub.join("ada", code));
    assert_eq!(hub.look(ada), before);
    hub.pass(grace, 2);
    assert_eq!(hub.look(ada).status.round, 3);
}

#[test]
fn a_bot_is_marked_even_while_it_is_away() {
    let (mut hub, _, _, code) = duel("battleship", &[]);
    hub.log_in(Hello { bot: true, ..hello("grace") }, Origin::InProcess);
    hub.crash(DAY);
    let ada = hub.join("ada", code);
    let labels: Vec<_> = hub.room(ada).seats.iter().filter_map(|seat| seat.label()).collect();
    assert_eq!(labels, ["ada".into(), "grace [bot]".into()]);
}

#[test]
fn an_orderly_stop_keeps_the_clock_to_the_millisecond() {
    let (mut hub, _, _, code) = duel("mothership", &[]);
    hub.wait(Duration::from_millis(12_345));
    hub.restart(DAY);
    hub.join("grace", code);
    let ada = hub.join("ada", code);
    assert_eq!(hub.look(ada).status.clock, Clock::Running { left_ms: 32_655 });
}

#[test]
fn rooms_come_back_in_every_phase() {
    let mut hub = TestHub::new();
    let (mary, waiting) = hub.host("mary", "mothership", &[("players", "4"), ("fog", "true")]);
    hub.send(mary, ClientMessage::SeatComputer { seat: Seat(3), level: Some(Level::Hard) });
    let (ada, grace, finished) = hub.duel("battleship", &[]);
    hub.send(ada, ClientMessage::Resign);
    hub.send(grace, ClientMessage::Rematch);
    let before = (hub.room(mary), hub.room(ada), hub.look(ada));
    hub.crash(DAY);

    let mary = hub.join("mary", waiting);
    hub.join("grace", finished);
    let ada = hub.join("ada", finished);
    assert_eq!((hub.room(mary), hub.room(ada), hub.look(ada)), before);
    hub.send(ada, ClientMessage::Rematch);
    assert_eq!(hub.room(ada).phase, Phase::Playing);
}

#[test]
fn a_computer_takes_up_its_match_again() {
    let (mut hub, ada, code) = hosted("mothership", &[]);
    hub.send(ada, ClientMessage::SeatComputer { seat: Seat(1), level: Some(Level::Easy) });
    hub.crash(SECOND);
    hub.database().execute("DELETE FROM orders", []).unwrap();
    hub.crash(SECOND);
    let ada = hub.join("ada", code);
    assert_eq!(hub.look(ada).status.activity(Seat(1)), Activity::Ready);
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
        let (mut hub, _, _, damaged) = duel("battleship", &[]);
        let (_, sound) = hub.host("mary", "battleship", &[]);
        hub.join("emmy", sound);
        hub.database().execute(damage, []).unwrap();
        hub.crash(SECOND);

        let mary = hub.join("mary", sound);
        assert_eq!(hub.room(mary).phase, Phase::Playing, "{damage}");
        assert!(hub.refusal(mary, ClientMessage::JoinRoom(damaged)).contains("no room"));
        assert_eq!(hub.count("rooms"), 2);
    }
}
