//! Players who drop out of a match, or step away from it.

use ironwake_shared::game::{Departure, Ending};
use ironwake_shared::round::Snapshot;

use super::ratings::quick_match;
use super::*;

#[test]
fn a_returning_player_finds_the_same_view_clock_and_orders() {
    let (mut hub, ada, grace, code) = duel("mothership", &[]);
    hub.pass(ada, 1);
    hub.wait(10 * SECOND);
    let before = hub.look(ada);
    [ada, grace].into_iter().for_each(|client| hub.disconnect(client));
    hub.wait(DAY);

    hub.join("grace", code);
    let ada = hub.join("ada", code);
    assert_eq!(hub.welcome(ada).seated[0].code, code);
    assert_eq!(hub.look(ada), before);
}

#[test]
fn the_opponent_sees_how_long_the_seat_is_held_and_then_may_claim_the_win() {
    let (mut hub, ada, grace, code) = duel("mothership", &[]);
    hub.send(grace, ClientMessage::EnterLobby);
    hub.wait(MINUTE);
    let status = hub.look(ada).status;
    assert_eq!(status.seats[1].held_secs, Some(240));
    assert_eq!(status.clock, Clock::Paused { left_ms: 45_000 });

    assert!(hub.refusal(ada, ClientMessage::Claim).contains("nothing to claim"));

    hub.pass(ada, 1);
    hub.wait(DAY);
    let watcher = hub.watch("mary", code);
    assert!(hub.refusal(watcher, ClientMessage::Claim).contains("only watching"));
    let Snapshot { status, outcome, .. } = hub.look(ada);
    assert_eq!((status.round, outcome), (1, None));

    hub.send(ada, ClientMessage::Claim);
    let ending = Ending::Left { seats: vec![Seat(1)], why: Departure::StayedAway };
    assert_eq!(hub.look(ada).outcome.unwrap().ending, ending);
}

#[test]
fn a_rated_match_has_one_allowance_that_neither_returning_nor_a_crash_renews() {
    let mut hub = TestHub::new();
    let (_, grace, code) = quick_match(&mut hub, "ada", "grace");
    let seat = hub.room(grace).you.unwrap();
    hub.disconnect(grace);
    hub.wait(MINUTE);
    let grace = hub.join("grace", code);
    hub.send(grace, ClientMessage::EnterLobby);
    hub.wait(MINUTE);
    hub.crash(DAY);

    let ada = hub.join("ada", code);
    assert_eq!(hub.look(ada).status.seats[seat.index()].held_secs, Some(180));
    hub.wait(3 * MINUTE);
    let ending = Ending::Left { seats: vec![seat], why: Departure::StayedAway };
    assert_eq!(hub.look(ada).outcome.unwrap().ending, ending);
}

#[test]
fn an_idle_player_forfeits_and_one_whose_connection_is_silent_does_not() {
    for is_silent in [false, true] {
        let mut hub = TestHub::new();
        let choices = [("clock", "5"), ("mode", "simultaneous")];
        let (ada, grace, _) = hub.duel("battleship", &choices);
        hub.silent.extend(is_silent.then_some(grace));
        for _ in 0..25 {
            let round = hub.look(ada).status.round;
            hub.pass(ada, round);
            hub.wait(SECOND);
        }
        let forfeit = Ending::Left { seats: vec![Seat(1)], why: Departure::MissedRounds };
        let ending = hub.look(ada).outcome.map(|outcome| outcome.ending);
        assert_eq!(ending, (!is_silent).then_some(forfeit));
    }
}

#[test]
fn a_reply_counts_even_behind_a_backlog_that_meets_the_rate_limit() {
    let (mut hub, ada, grace, _) = duel("mothership", &[]);
    hub.silent.push(grace);
    hub.wait(MINUTE);
    assert!(hub.look(ada).status.seats[1].held_secs.is_some());
    for _ in 0..hub.config.limits.messages_per_second {
        hub.send(grace, ClientMessage::Ping);
    }
    hub.send(grace, ClientMessage::ProbeReply);
    assert_eq!(hub.look(ada).status.seats[1].held_secs, None);
}

#[test]
fn a_result_that_was_missed_is_told_once() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    hub.disconnect(grace);
    hub.send(ada, ClientMessage::Resign);
    hub.disconnect(ada);
    hub.wait(DAY);
    hub.crash(DAY);

    let notices = ["grace", "grace", "ada"].map(|name| {
        let client = hub.connect(name);
        hub.welcome(client).notices
    });
    let news = "While you were away, Battleship against ada ended in a win for you.";
    assert_eq!(notices, [vec![news.into()], vec![], vec![]]);
}

#[test]
fn a_match_that_everyone_left_is_abandoned_after_a_week_of_uptime() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    [ada, grace].into_iter().for_each(|client| hub.disconnect(client));
    hub.wait(4 * DAY);
    hub.restart(30 * DAY);
    hub.wait(2 * DAY);
    let ada = hub.connect("ada");
    assert_eq!(hub.welcome(ada).seated[0].phase, Phase::Playing);

    hub.wait(DAY + 10 * MINUTE);
    let ada = hub.connect("ada");
    assert!(hub.welcome(ada).notices[0].ends_with("was abandoned."));
}
