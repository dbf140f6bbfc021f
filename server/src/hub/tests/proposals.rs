//! Draws, pauses, and other games for the same players.

use ClientMessage::{Propose, Reject, Rematch, Resign};
use ironwake_shared::game::{Ending, Verdict};
use ironwake_shared::protocol::Proposal::{Draw, Pause};

use super::*;

fn play_next(game: &str, choices: &[(&str, &str)]) -> ClientMessage {
    ClientMessage::PlayNext { game: game.into(), settings: settings(game, choices) }
}

#[test]
fn a_draw_takes_everyone_who_is_still_in_the_match() {
    let (mut hub, ada, grace, code) = duel("mothership", &[("players", "3")]);
    let mary = hub.join("mary", code);
    [ada, ada, grace].into_iter().for_each(|player| hub.send(player, Propose(Draw)));
    assert_eq!(hub.room(mary).proposals.agreed(Draw), [Seat(0), Seat(1)]);
    hub.send(mary, Resign);
    let outcome = hub.look(ada).outcome.unwrap();
    assert_eq!(outcome.ending, Ending::Agreed);
    assert_eq!(outcome.verdicts, [Verdict::Draw, Verdict::Draw, Verdict::Loss]);
    hub.crash(SECOND);
    let ada = hub.join("ada", code);
    assert_eq!(hub.look(ada).outcome, Some(outcome));
}

#[test]
fn a_declined_offer_cannot_be_taken_up_later_or_be_made_without_end() {
    let (mut hub, ada, grace, code) = duel("battleship", &[]);
    for _ in 0..9 {
        hub.send(ada, Propose(Draw));
        hub.send(grace, Reject(Draw));
    }
    hub.send(grace, Propose(Draw));
    assert_eq!(hub.room(ada).phase, Phase::Playing);
    hub.send(grace, Reject(Draw));
    hub.refusal(ada, Propose(Draw));
    let spectator = hub.watch("mary", code);
    hub.refusal(spectator, Propose(Pause));
}

#[test]
fn a_pause_stops_the_clock_and_any_absence_across_a_crash_until_anyone_ends_it() {
    let (mut hub, ada, grace, code) = duel("mothership", &[("clock", "60")]);
    hub.send(ada, Propose(Pause));
    hub.wait(10 * SECOND);
    hub.send(grace, Propose(Pause));
    hub.restart(SECOND);
    let ada = hub.join("ada", code);
    hub.wait(HOUR);
    assert_eq!(hub.look(ada).status.clock, Clock::Paused { left_ms: 50_000 });
    hub.refusal(ada, ClientMessage::Claim);
    let grace = hub.join("grace", code);
    hub.send(grace, Reject(Pause));
    hub.wait(MINUTE);
    assert_eq!(hub.look(ada).status.round, 2);
}

#[test]
fn a_computer_allows_a_pause_but_no_draw() {
    let (mut hub, ada, _) = hosted("mothership", &[("clock", "60")]);
    hub.send(ada, ClientMessage::SeatComputer { seat: Seat(1), level: Some(Level::Easy) });
    assert!(hub.refusal(ada, Propose(Draw)).contains("computer"));
    hub.send(ada, Propose(Pause));
    assert!(hub.room(ada).proposals.is_paused);
}

#[test]
fn another_game_keeps_the_seats_the_spectators_the_code_and_the_score() {
    let (mut hub, ada, grace, code) = duel("battleship", &[]);
    let mary = hub.watch("mary", code);
    hub.refusal(ada, play_next("mothership", &[]));
    hub.send(grace, Resign);
    // A wish for the same again is no agreement to something else.
    hub.send(grace, Rematch);
    hub.send(ada, play_next("mothership", &[("clock", "30")]));
    assert_eq!(hub.room(grace).phase, Phase::Finished);
    hub.send(grace, Rematch);
    let room = hub.room(mary);
    assert_eq!((room.code, &*room.game, room.phase), (code, "mothership", Phase::Playing));
    assert_eq!((room.settings.clock(), room.score.wins), (Some(30 * SECOND), vec![1, 0]));
    hub.crash(SECOND);
    let ada = hub.join("ada", code);
    assert_eq!(hub.room(ada).game, room.game);
}

#[test]
fn another_game_must_have_a_seat_for_everyone() {
    let (mut hub, ada, grace, code) = duel("mothership", &[("players", "3")]);
    hub.join("mary", code);
    [ada, grace].into_iter().for_each(|player| hub.send(player, Resign));
    assert!(hub.refusal(ada, play_next("battleship", &[])).contains('3'));
}
