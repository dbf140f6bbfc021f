//! Players who drop out of a match, or step away from it.

use ironwake_shared::game::{Departure, Ending};
use ironwake_shared::round::Snapshot;

use super::ratings::quick_match;
use super::*;

#[test]
fn a_returning_player_finds_the_same_view_clock_and_orders() {
    let mut harbour = Harbour::new();
    let (ada, grace, code) = harbour.duel("mothership", &[]);
    harbour.pass(ada, 1);
    harbour.wait(10 * SECOND);
    let before = harbour.look(ada);
    [ada, grace].into_iter().for_each(|client| harbour.drop_link(client));
    harbour.wait(DAY);

    harbour.join("grace", code);
    let ada = harbour.join("ada", code);
    assert_eq!(harbour.welcome(ada).seated[0].code, code);
    assert_eq!(harbour.look(ada), before);
}

#[test]
fn the_opponent_sees_how_long_the_seat_is_held_and_then_may_claim_the_win() {
    let mut harbour = Harbour::new();
    let (ada, grace, code) = harbour.duel("mothership", &[]);
    harbour.send(grace, ClientMessage::EnterLobby);
    harbour.wait(MINUTE);
    let status = harbour.look(ada).status;
    assert_eq!(status.seats[1].held_secs, Some(240));
    assert_eq!(status.clock, Clock::Paused { left_ms: 45_000 });

    assert!(harbour.refusal(ada, ClientMessage::Claim).contains("nothing to claim"));

    harbour.pass(ada, 1);
    harbour.wait(DAY);
    let watcher = harbour.connect("mary");
    harbour.send(watcher, ClientMessage::Watch(code));
    assert!(harbour.refusal(watcher, ClientMessage::Claim).contains("only watching"));
    let Snapshot { status, outcome, .. } = harbour.look(ada);
    assert_eq!((status.round, outcome), (1, None));

    harbour.send(ada, ClientMessage::Claim);
    let ending = Ending::Left { seats: vec![Seat(1)], why: Departure::StayedAway };
    assert_eq!(harbour.look(ada).outcome.unwrap().ending, ending);
}

#[test]
fn a_rated_match_has_one_allowance_that_neither_returning_nor_a_crash_renews() {
    let mut harbour = Harbour::new();
    let (_, grace, code) = quick_match(&mut harbour, "ada", "grace");
    let seat = harbour.room(grace).you.unwrap();
    harbour.drop_link(grace);
    harbour.wait(MINUTE);
    let grace = harbour.join("grace", code);
    harbour.send(grace, ClientMessage::EnterLobby);
    harbour.wait(MINUTE);
    harbour.crash(DAY);

    let ada = harbour.join("ada", code);
    assert_eq!(harbour.look(ada).status.seats[seat.index()].held_secs, Some(180));
    harbour.wait(3 * MINUTE);
    let ending = Ending::Left { seats: vec![seat], why: Departure::StayedAway };
    assert_eq!(harbour.look(ada).outcome.unwrap().ending, ending);
}

#[test]
fn an_idle_player_forfeits_and_one_whose_link_is_silent_does_not() {
    for is_silent in [false, true] {
        let mut harbour = Harbour::new();
        let choices = [("clock", "5"), ("mode", "simultaneous")];
        let (ada, grace, _) = harbour.duel("battleship", &choices);
        harbour.silent.extend(is_silent.then_some(grace));
        for _ in 0..25 {
            let round = harbour.look(ada).status.round;
            harbour.pass(ada, round);
            harbour.wait(SECOND);
        }
        let forfeit = Ending::Left { seats: vec![Seat(1)], why: Departure::MissedRounds };
        let ending = harbour.look(ada).outcome.map(|outcome| outcome.ending);
        assert_eq!(ending, (!is_silent).then_some(forfeit));
    }
}

#[test]
fn a_reply_counts_even_behind_a_backlog_that_meets_the_rate_limit() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("mothership", &[]);
    harbour.silent.push(grace);
    harbour.wait(MINUTE);
    assert!(harbour.look(ada).status.seats[1].held_secs.is_some());
    for _ in 0..harbour.config.limits.messages_per_second {
        harbour.send(grace, ClientMessage::Ping);
    }
    harbour.send(grace, ClientMessage::ProbeReply);
    assert_eq!(harbour.look(ada).status.seats[1].held_secs, None);
}

#[test]
fn a_result_that_was_missed_is_told_once() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[]);
    harbour.drop_link(grace);
    harbour.send(ada, ClientMessage::Resign);
    harbour.drop_link(ada);
    harbour.wait(DAY);
    harbour.crash(DAY);

    let notices = ["grace", "grace", "ada"].map(|name| {
        let client = harbour.connect(name);
        harbour.welcome(client).notices
    });
    let news = "While you were away, Battleship against ada ended in a win for you.";
    assert_eq!(notices, [vec![news.into()], vec![], vec![]]);
}

#[test]
fn a_match_that_everyone_left_is_abandoned_after_a_week_of_uptime() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[]);
    [ada, grace].into_iter().for_each(|client| harbour.drop_link(client));
    harbour.wait(4 * DAY);
    harbour.restart(30 * DAY);
    harbour.wait(2 * DAY);
    let ada = harbour.connect("ada");
    assert_eq!(harbour.welcome(ada).seated[0].phase, Phase::Playing);

    harbour.wait(DAY + 10 * MINUTE);
    let ada = harbour.connect("ada");
    assert!(harbour.welcome(ada).notices[0].ends_with("was abandoned."));
}
