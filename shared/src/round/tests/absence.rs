//! A dropped link costs nothing, and leaving holds nobody hostage.

use super::*;

#[test]
fn the_clock_stops_for_an_absent_seat_and_the_round_waits() {
    let mut race = Match::new(&[]);
    race.wait(10);
    race.leave(BOB);
    race.commit(ADA, 3);
    race.wait(MINUTE);
    let status = race.status();
    assert_eq!((status.round, status.clock), (1, paused(20)));
    assert_eq!(status.seats[1], SeatStatus { activity: Activity::Planning, held_secs: Some(240) });
    assert_eq!(race.arrive(BOB).status.clock, running(20));
}

#[test]
fn the_pause_lasts_two_minutes_in_all() {
    let mut race = Match::new(&[]).rated();
    race.leave(BOB);
    race.wait(90);
    race.arrive(BOB);
    race.wait(30);
    race.leave(BOB);
    race.wait(29);
    assert_eq!(race.status().clock, paused(30));

    race.messages(ADA);
    race.wait(1);
    assert_eq!(race.announced(ADA).clock, running(30));
    race.commit(ADA, 3);
    race.wait(29);
    assert_eq!(race.runner.round(), 2, "the round runs its full time");
    race.wait(1);
    assert_eq!((race.distances(), race.status().clock), (vec![3, 0], running(30)));
}

#[test]
fn each_seat_has_its_own_pause() {
    let mut race = Match::new(&[]).rated();
    race.leave(BOB);
    race.wait(2 * MINUTE);
    race.arrive(BOB);
    race.leave(ADA);
    race.wait(2 * MINUTE - 1);
    assert_eq!(race.status().clock, paused(30));
}

#[test]
fn the_clock_does_not_stop_for_a_seat_that_it_is_not_waiting_for() {
    let mut race = Match::new(&[]);
    race.commit(BOB, 5);
    race.leave(BOB);
    race.wait(30);
    assert_eq!(race.distances(), [0, 5]);
    race.wait(2 * MINUTE - 1);
    assert_eq!(race.status().clock, paused(30));
}

#[test]
fn five_minutes_away_in_all_resigns_a_rated_match_across_returns_and_restarts() {
    let mut race = Match::new(&[]).rated();
    race.leave(BOB);
    race.wait(2 * MINUTE);
    race.arrive(BOB);
    let mut race = race.restarted(WEEK);
    race.arrive(ADA);
    race.wait(MINUTE);
    race.arrive(BOB);
    race.leave(BOB);
    race.wait(2 * MINUTE - 1);
    assert_eq!(race.ending(), None);
    race.wait(1);
    assert_eq!(race.ending(), left(&[BOB], Departure::StayedAway));
    assert_eq!(race.arrive(BOB).outcome.unwrap().verdict(BOB), Some(Verdict::Loss));
}

#[test]
fn a_restart_leaves_time_to_reconnect_however_little_allowance_is_left() {
    let mut race = Match::new(&[]).rated();
    race.leave(BOB);
    race.wait(5 * MINUTE - 1);
    race.arrive(BOB);
    assert_eq!(race.restarted(1).arrive(ADA).status.seats[1].held_secs, Some(30));
}

#[test]
fn seats_that_lapse_together_leave_together() {
    let mut race = Match::new(&[("players", "3")]).rated();
    race.leave(CAT);
    race.leave(BOB);
    race.wait(5 * MINUTE);
    assert_eq!(race.ending(), left(&[BOB, CAT], Departure::StayedAway));
}

#[test]
fn without_a_clock_a_seat_is_held_for_a_week() {
    let mut race = Match::new(&[("clock", "off")]);
    assert_eq!(race.runner.deadline(), None);
    race.leave(BOB);
    race.wait(WEEK - 1);
    assert_eq!((race.ending(), race.status().clock), (None, Clock::Off));
    race.wait(1);
    assert_eq!(race.ending(), left(&[BOB], Departure::StayedAway));
}

#[test]
fn with_nobody_connected_every_clock_stops() {
    for rounds in ["together", "ticks"] {
        let mut race = Match::new(&[("rounds", rounds)]);
        race.wait(10);
        race.leave(BOB);
        race.wait(5);
        let before = race.status();
        race.leave(ADA);
        race.wait(WEEK - 1);
        assert_eq!(race.arrive(ADA).status, before);
    }
}

#[test]
fn a_match_that_is_deserted_for_an_unbroken_week_is_abandoned() {
    let mut race = Match::new(&[]);
    race.leave(ADA);
    race.leave(BOB);
    race.wait(WEEK - 1);
    race.arrive(ADA);
    race.leave(ADA);
    race.wait(WEEK - 1);
    assert_eq!(race.ending(), None);
    race.wait(1);
    assert_eq!(race.ending(), Some(Ending::Abandoned));
    assert_eq!(race.runner.outcome().unwrap().verdicts, [Verdict::Draw; 2]);
}

#[test]
fn neither_a_computer_nor_a_player_who_is_out_counts_as_waiting() {
    let record = Match::new(&[("players", "3")]).record;
    let presences = [Presence::Here, Presence::Here, Presence::Computer];
    let mut race = Match::resume(&RACE, record, &presences, at(0));
    race.resign(ADA);
    race.leave(BOB);
    race.wait(WEEK - 1);
    assert_eq!((race.runner.round(), race.ending()), (1, None));
}

#[test]
fn missing_rounds_in_a_row_forfeits_where_the_game_says_so() {
    let ending = |game| {
        let mut race = Match::of(game, &[]);
        for round in 1..=6 {
            assert_eq!(race.ending(), None);
            race.commit(ADA, 1);
            if round == 3 { race.commit(BOB, 1) } else { race.wait(30) }
        }
        race.ending()
    };
    assert_eq!(ending(&STRICT_RACE), left(&[BOB], Departure::MissedRounds));
    assert_eq!(ending(&RACE), None);
}

#[test]
fn rounds_that_run_out_during_an_absence_are_not_missed() {
    let mut race = Match::of(&STRICT_RACE, &[]).rated();
    race.leave(BOB);
    race.wait(2 * MINUTE);
    for _ in 0..5 {
        race.commit(ADA, 1);
        race.wait(30);
    }
    assert_eq!((race.runner.round(), race.ending()), (6, None));
}
