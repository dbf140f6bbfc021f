//! A match survives its server, and a damaged record is refused.

use super::*;

#[test]
fn what_is_stored_comes_before_the_messages_about_it() {
    let mut runner = Match::new(&[]).runner;
    runner.handle_orders(at(0), ADA, submission(1, 3));
    assert_eq!(runner.poll_effect(), Some(Effect::StoreOrders(ADA, submission(1, 3))));
    while runner.poll_effect().is_some() {}
    runner.handle_orders(at(0), BOB, submission(1, 5));
    assert!(matches!(runner.poll_effect(), Some(Effect::StoreStep { index: 0, .. })));
}

#[test]
fn a_restart_keeps_the_view_the_orders_and_the_clock() {
    let mut race = Match::new(&[("players", "3")]);
    race.commit(CAT, 7);
    race.wait(40);
    race.commit(ADA, 3);
    race.draft(BOB, 5);
    let before = race.runner.snapshot(BOB.into());
    assert_eq!(before.status.clock, running(20));

    let mut race = race.restarted(WEEK);
    race.arrive(ADA);
    race.arrive(CAT);
    assert_eq!(race.arrive(BOB), before);
    race.wait(20);
    assert_eq!(race.distances(), [3, 5, 7], "orders stored for an earlier round count once");
}

#[test]
fn a_restart_renews_neither_the_pause_nor_the_hold_on_a_seat() {
    let mut race = Match::new(&[]).rated();
    race.leave(BOB);
    race.wait(4 * MINUTE);
    let mut race = race.restarted(WEEK);
    let status = race.arrive(ADA).status;
    assert_eq!((status.clock, status.seats[1].held_secs), (running(30), Some(60)));
}

#[test]
fn clocks_that_the_first_release_stored_keep_their_readings() {
    // Round 1 with 10 s used. Ada is here, and Bob has 20 s of pause left after 100 s away.
    let stored = Payload(vec![1, 10, 0, 0, 0, 0, 0, 2, 1, 120, 0, 0, 0, 0, 2, 20, 0, 100, 0, 0]);
    let record = Match::new(&[]).record;
    let mut race = Match::resume(&RACE, record, &[Presence::Away; 2], at(0)).rated();
    race.runner.restore(Some(stored.decode().unwrap()), []);
    let status = race.arrive(ADA).status;
    assert_eq!((status.clock, status.seats[1].held_secs), (paused(20), Some(200)));
    race.wait(20);
    assert_eq!(race.status().clock, running(20));
}

#[test]
fn a_round_that_opened_after_the_clocks_were_stored_has_its_full_time() {
    let mut race = Match::new(&[]);
    race.wake_at(at(25));
    let stale = race.runner.clocks().clone();
    race.wait(5);
    let mut race = Match::resume(&RACE, race.record, &[Presence::Here; 2], at(99));
    race.runner.restore(Some(stale), []);
    assert_eq!(race.status().clock, running(30));
}

#[test]
fn a_round_that_was_complete_when_the_server_died_is_resolved() {
    let mut race = Match::new(&[("players", "3"), ("clock", "off")]);
    race.commit(ADA, 3);
    race.commit(BOB, 5);
    race.resign(CAT);
    assert!(matches!(race.record.steps.pop(), Some(Step::Round(_))));
    assert_eq!(race.restarted(1).distances(), [3, 5, 0]);
}

#[test]
fn damaged_stored_orders_are_dropped() {
    let mut race = Match::new(&[]);
    race.stored_orders = vec![(ADA, submission(1, 10)), (Seat(9), submission(1, 1))];
    assert_eq!(race.restarted(1).arrive(ADA).submitted, None);
}

#[test]
fn a_finished_match_replays_to_the_same_end() {
    let mut race = Match::new(&[]);
    race.commit(ADA, 3);
    race.wait(30);
    race.resign(ADA);
    assert_eq!(race.ending(), left(&[ADA], Departure::Resigned));
    assert_eq!(race.restarted(1).runner.snapshot(BOB.into()), race.runner.snapshot(BOB.into()));
}

#[test]
fn a_damaged_record_is_refused() {
    let valid = Match::new(&[("rounds", "turns")]).record;
    let error = |record| Runner::new(&RACE, &record, &[Presence::Away; 2], at(0)).err();
    let stride = |stride: u8| Some(Payload::encode(&stride));
    let leave = |seats: &[Seat]| Step::Leave { seats: seats.to_vec(), why: Departure::Resigned };

    let newer = RecordError::NewerRules { recorded: 3, known: 2 };
    assert_eq!(error(Record { rules_version: 3, ..valid.clone() }), Some(newer));
    assert_eq!(error(Record { rules_version: 0, ..valid.clone() }), Some(RecordError::Start));
    let cut = Payload(valid.start.0[..3].to_vec());
    assert_eq!(error(Record { start: cut, ..valid.clone() }), Some(RecordError::Start));
    assert_eq!(error(Match::new(&[("players", "3")]).record), Some(RecordError::Start));
    for steps in [
        vec![Step::Round(vec![stride(1)])],
        vec![Step::Round(vec![stride(10), None])],
        vec![Step::Round(vec![None, stride(1)])],
        vec![Step::Round(vec![Some(Payload::default()), None])],
        vec![leave(&[])],
        vec![leave(&[CAT])],
        vec![leave(&[ADA, ADA])],
        vec![leave(&[ADA]), Step::Round(vec![None, None])],
        vec![Step::Abandon, Step::Abandon],
    ] {
        let expected = Some(RecordError::Step(steps.len() - 1));
        assert_eq!(error(Record { steps, ..valid.clone() }), expected);
    }
}
