//! A round counts as missed only if the player's link worked.

use super::*;

/// Lets the open round run out on Bob.
fn miss(race: &mut Match) {
    let round = race.runner.round();
    race.commit(ADA, 1);
    while race.runner.round() == round {
        race.wake_at(race.runner.deadline().unwrap());
    }
}

/// A match in which Bob forfeits if he misses one more round.
fn on_the_brink() -> Match {
    let mut race = Match::of(&STRICT_RACE, &[]).rated();
    (1..STRICT_RACE.info.forfeit_after_missed.unwrap()).for_each(|_| miss(&mut race));
    race
}

#[test]
fn a_round_that_is_answered_promptly_costs_no_probe() {
    let mut race = Match::new(&[]);
    race.wait(14);
    race.commit(ADA, 1);
    race.commit(BOB, 1);
    race.wait(14);
    assert_eq!(race.probes, 0);
}

#[test]
fn a_link_that_falls_silent_stops_the_clock_and_the_round_gets_time_back() {
    // The second dies just before the deadline, after it has answered a probe.
    for (alive_for, left_ms) in [(0, 28_500), (29, 13_500)] {
        let mut race = Match::new(&[]);
        race.commit(ADA, 1);
        race.wait(alive_for);
        race.silent.push(BOB);
        race.wait(MINUTE);
        let status = race.status();
        assert_eq!((status.round, status.clock), (1, Clock::Paused { left_ms }));
        assert!(status.seats[1].held_secs.is_some());

        race.messages(BOB);
        race.recover(BOB);
        assert_eq!(race.announced(BOB).clock, Clock::Running { left_ms });
    }
}

#[test]
fn a_round_that_was_interrupted_is_not_missed_but_the_next_is() {
    let interruptions: [fn(Match) -> Match; 3] = [
        |mut race| {
            race.silent.push(BOB);
            race.wait(20);
            race.recover(BOB);
            race
        },
        |mut race| {
            race.wait(29);
            race.leave(BOB);
            race.arrive(BOB);
            race
        },
        |race| {
            let mut race = race.restarted(1);
            race.arrive(ADA);
            race.arrive(BOB);
            race
        },
    ];
    for interrupt in interruptions {
        let mut race = interrupt(on_the_brink());
        miss(&mut race);
        assert_eq!(race.ending(), None);
        miss(&mut race);
        assert_eq!(race.ending(), left(&[BOB], Departure::MissedRounds));
    }
}

#[test]
fn a_client_that_never_replies_uses_up_its_allowance() {
    let mut race = on_the_brink();
    race.silent.push(BOB);
    while race.ending().is_none() {
        race.commit(ADA, 1);
        race.wait(30);
    }
    assert_eq!(race.ending(), left(&[BOB], Departure::StayedAway));
}

#[test]
fn a_crash_does_not_bring_back_misses_that_a_move_had_cleared() {
    let mut race = on_the_brink();
    let stale = race.runner.clocks().clone();
    race.commit(ADA, 1);
    race.commit(BOB, 1);
    let mut race = Match::resume(&STRICT_RACE, race.record, &[Presence::Here; 2], at(0));
    race.runner.restore(Some(stale), []);
    miss(&mut race);
    assert_eq!(race.ending(), None);
}
