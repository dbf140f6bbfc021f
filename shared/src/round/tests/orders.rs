//! Orders are gathered in secret, and each round is resolved once.

use super::*;
use crate::round::MatchMessage::{Accepted, Update};

#[test]
fn the_order_and_timing_of_arrival_do_not_matter() {
    let play = |first: (Seat, u8), gap, second: (Seat, u8)| {
        let mut race = Match::new(&[]);
        race.commit(first.0, first.1);
        race.wait(gap);
        race.commit(second.0, second.1);
        assert_eq!(race.distances(), [3, 5]);
        (race.messages(ADA).pop(), race.messages(BOB).pop(), race.record.steps)
    };
    let together = play((ADA, 3), 0, (BOB, 5));
    assert_eq!(together.2.len(), 1);
    assert_eq!(play((BOB, 5), 0, (ADA, 3)), together);
    assert_eq!(play((BOB, 5), 29, (ADA, 3)), together);
}

#[test]
fn orders_sent_twice_count_once_and_never_enter_the_next_round() {
    let mut race = Match::new(&[]);
    race.submit(ADA, submission(1, 3));
    race.submit(ADA, submission(1, 3));
    assert!(matches!(
        race.messages(ADA)[..],
        [MatchMessage::Accepted(_), MatchMessage::Accepted(_)]
    ));
    assert_eq!(race.messages(BOB).len(), 1);

    race.submit(BOB, submission(1, 5));
    race.submit(BOB, submission(1, 5));
    assert!(matches!(
        race.messages(BOB)[..],
        [MatchMessage::Update(_), MatchMessage::Refused { round: 1, .. }]
    ));
    race.wait(30);
    assert_eq!((race.runner.round(), race.distances()), (3, vec![3, 5]));
}

#[test]
fn orders_count_until_the_deadline_and_are_refused_after_it() {
    let arriving_at = |millis| {
        let mut race = Match::new(&[]);
        race.commit(ADA, 3);
        race.wake_at(Moment(Duration::from_millis(millis)));
        race.submit(BOB, submission(1, 5));
        assert_eq!(race.record.steps.len(), 1);
        assert_eq!(race.runner.activity(BOB), Activity::Planning);
        race
    };
    assert_eq!(arriving_at(29_999).distances(), [3, 5]);
    let mut late = arriving_at(30_000);
    assert_eq!(late.distances(), [3, 0]);
    assert_eq!(late.refusal(BOB), "Those orders came too late: their round is over.");
}

#[test]
fn a_departure_at_the_deadline_does_not_let_late_orders_in() {
    let mut race = Match::new(&[("players", "3"), ("rounds", "ticks")]).rated();
    race.leave(CAT);
    race.wait(5 * MINUTE - 1);
    let round = race.runner.round();
    assert_eq!(race.status().clock, running(1));

    race.now = at(5 * MINUTE);
    race.submit(ADA, submission(round, 3));
    assert_eq!(race.runner.activity(CAT), Activity::Out);
    assert_eq!(race.refusal(ADA), "Those orders came too late: their round is over.");
}

#[test]
fn a_refusal_leaves_the_earlier_orders_standing() {
    let undecodable = Submission { orders: Some(Payload(vec![1, 2, 3])), ..submission(1, 0) };
    let mut race = Match::new(&[]);
    race.commit(ADA, 3);
    race.messages(BOB);
    for (orders, reason) in [
        (submission(1, 10), "That is too far."),
        (submission(2, 1), "Those orders are for a round that has not begun."),
        (submission(0, 1), "Those orders came too late: their round is over."),
        (undecodable, "Those are not Race orders."),
    ] {
        race.submit(ADA, orders);
        assert_eq!(race.refusal(ADA), reason);
    }
    assert_eq!(race.messages(BOB), []);
    race.commit(BOB, 5);
    assert_eq!(race.distances(), [3, 5]);
}

#[test]
fn the_latest_draft_counts_at_the_deadline_but_does_not_end_the_round() {
    let mut race = Match::new(&[]);
    race.draft(ADA, 1);
    race.draft(ADA, 2);
    race.commit(BOB, 5);
    race.wait(29);
    assert_eq!(race.runner.round(), 1);
    race.wait(1);
    assert_eq!(race.distances(), [2, 5]);
}

#[test]
fn a_draft_tells_the_others_nothing() {
    let mut race = Match::new(&[]);
    let before = [BOB.into(), Viewer::Spectator].map(|viewer| race.runner.snapshot(viewer));
    race.draft(ADA, 7);
    assert_eq!(race.messages(BOB), []);
    assert_eq!([BOB.into(), Viewer::Spectator].map(|viewer| race.runner.snapshot(viewer)), before);
}

#[test]
fn being_ready_does_not_tell_the_others_the_orders() {
    let seen = |stride| {
        let mut race = Match::new(&[]);
        race.commit(ADA, stride);
        (race.messages(BOB), race.arrive(BOB), race.runner.snapshot(Viewer::Spectator))
    };
    assert_eq!(seen(1), seen(9));
    assert_eq!(seen(1).1.status.activity(ADA), Activity::Ready);
}

#[test]
fn readiness_can_be_taken_back() {
    let mut race = Match::new(&[]);
    race.commit(ADA, 3);
    race.messages(BOB);
    race.draft(ADA, 4);
    assert_eq!(race.announced(BOB).activity(ADA), Activity::Planning);
    race.commit(BOB, 5);
    assert_eq!(race.runner.round(), 1);
}

#[test]
fn turns_are_rounds_that_wait_on_one_seat() {
    let mut race = Match::new(&[("rounds", "turns")]);
    race.commit(BOB, 5);
    assert_eq!(race.refusal(BOB), "It is not your turn.");
    race.commit(ADA, 3);
    race.commit(BOB, 4);
    assert_eq!((race.runner.round(), race.distances()), (3, vec![3, 4]));
}

#[test]
fn the_last_update_has_the_result_and_nothing_follows_it() {
    let mut race = Match::new(&[]);

    for _ in 0..3 {
        race.commit(ADA, 9);
        race.commit(BOB, 1);
    }
    let Some(MatchMessage::Update(last)) = race.messages(ADA).pop() else { panic!("no update") };
    assert_eq!(race.distances(), [27, 3]);
    assert_eq!(last.outcome.unwrap().verdicts, [Verdict::Win, Verdict::Loss]);

    race.commit(BOB, 9);
    assert_eq!(race.refusal(BOB), "The match is over.");
    race.resign(ADA);
    assert_eq!((race.ending(), race.runner.deadline()), (Some(Ending::Played), None));
}

#[test]
fn a_resignation_drops_the_seats_orders_and_frees_the_round() {
    let mut race = Match::new(&[("players", "3")]);
    race.commit(ADA, 3);
    race.commit(BOB, 5);
    race.draft(CAT, 7);
    race.resign(CAT);
    race.resign(CAT);
    assert_eq!((race.record.steps.len(), race.distances()), (2, vec![3, 5, 0]));
    race.commit(CAT, 1);
    assert_eq!(race.refusal(CAT), "You are out of this match.");
}

#[test]
fn rated_ticks_wait_for_nobody_and_are_hurried_by_nobody() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "10")]).rated();
    race.commit(ADA, 3);
    race.commit(BOB, 5);
    assert_eq!(race.runner.round(), 1);
    race.wait(10);
    assert_eq!(race.distances(), [3, 5]);

    race.leave(BOB);
    assert_eq!(race.status().clock, running(10));
    race.wait(30);
    assert_eq!(race.runner.round(), 5);
}

#[test]
fn orders_for_a_tick_are_stored_and_answered_with_it() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "10")]);
    race.draft(ADA, 1);
    race.commit(ADA, 3);
    assert_eq!((&*race.unread, &*race.stored_orders), (&[][..], &[][..]));
    race.wait(10);
    let answers = race.messages(ADA);
    assert!(matches!(answers[..], [Accepted(_), Accepted(_), Update(_)]), "{answers:?}");
    assert_eq!((race.restarted(1).distances(), race.stored_orders), (vec![3, 0], Vec::new()));
}

#[test]
fn orders_for_a_tick_are_stored_and_answered_before_anything_else_speaks_of_them() {
    let interruptions: [fn(&mut Match); 4] = [
        |race| race.submit(ADA, submission(9, 1)),
        |race| race.leave(BOB),
        |race| race.resign(CAT),
        |race| _ = race.arrive(ADA),
    ];
    for interrupt in interruptions {
        let mut race = Match::new(&[("players", "3"), ("rounds", "ticks"), ("clock", "10")]);
        race.commit(ADA, 3);
        interrupt(&mut race);
        assert_eq!(race.stored_orders, [(ADA, submission(1, 3))]);
        assert!(matches!(race.messages(ADA)[..], [] | [Accepted(_), ..]));
    }
}

#[test]
fn orders_are_answered_at_once_while_the_ticks_wait() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "6")]);
    race.leave(BOB);
    race.wait(MINUTE);
    race.messages(ADA);
    race.draft(ADA, 3);
    assert!(matches!(race.messages(ADA)[..], [Accepted(_)]));
}

#[test]
fn late_ticks_do_not_drift_and_a_stall_brings_no_burst() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "10")]);
    for tick in 1..=20 {
        assert_eq!(race.runner.deadline(), Some(at(tick * 10)));
        race.wake_at(at(tick * 10 + 1));
    }
    race.wake_at(at(1000));
    assert_eq!((race.runner.round(), race.runner.deadline()), (22, Some(at(1005))));
}

#[test]
fn ticks_catch_up_with_their_schedule_after_a_wake_up_that_is_over_half_a_tick_late() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "6")]);
    race.wake_at(at(6 + 8));
    let mut ticks = Vec::new();
    for _ in 0..4 {
        ticks.extend(race.runner.deadline());
        race.wake_at(ticks[ticks.len() - 1]);
    }
    assert_eq!(ticks, [17, 20, 24, 30].map(at));
}
