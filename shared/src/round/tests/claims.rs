//! In an unrated match, only a player who waits can end another's absence.

use super::*;

#[test]
fn waiting_never_ends_the_match_or_plays_a_round_for_the_absent() {
    for rounds in ["together", "turns"] {
        let mut race = Match::new(&[("rounds", rounds)]);
        race.leave(BOB);
        race.commit(ADA, 1);
        let round = race.runner.round();
        race.wait(2 * WEEK);
        assert_eq!((race.runner.round(), race.ending()), (round, None), "{rounds}");
        assert_eq!(race.runner.deadline(), None);
        assert_eq!(race.arrive(BOB).status.clock, running(30));
        assert!(!race.claim(ADA), "Bob is back");
    }
}

#[test]
fn ticks_go_on_through_a_brief_drop_and_then_wait_too() {
    let mut race = Match::new(&[("rounds", "ticks"), ("clock", "6")]);
    race.leave(BOB);
    race.wait(2 * WEEK);
    assert_eq!((race.runner.round(), race.ending()), (2, None));
    race.arrive(BOB);
    race.wait(1);
    assert_eq!(race.runner.round(), 3);
}

#[test]
fn the_win_can_be_claimed_after_five_unbroken_minutes() {
    let mut race = Match::new(&[]);
    race.leave(BOB);
    race.wait(5 * MINUTE - 1);
    race.arrive(BOB);
    race.leave(BOB);
    race.wake_at(race.now + Duration::from_millis(299_999));
    assert!(!race.claim(ADA));

    race.messages(ADA);
    race.wait(1);
    assert_eq!(race.announced(ADA).claimable_by(ADA), [BOB]);
    assert!(race.claim(ADA));
    assert_eq!(race.ending(), left(&[BOB], Departure::StayedAway));
}

#[test]
fn among_several_a_claim_takes_out_only_the_overdue_and_play_goes_on() {
    let mut race = Match::new(&[("players", "3")]);
    race.leave(CAT);
    race.commit(ADA, 3);
    race.commit(BOB, 5);
    race.wait(4 * MINUTE);
    race.leave(BOB);
    race.wait(MINUTE);
    assert!(race.claim(ADA));
    assert_eq!((race.distances(), race.ending()), (vec![3, 5, 0], None));
    assert_eq!([BOB, CAT].map(|it| race.runner.activity(it)), [Activity::Planning, Activity::Out]);
}

#[test]
fn a_player_who_is_out_cannot_claim() {
    let mut race = Match::new(&[("players", "3")]);
    race.resign(CAT);
    race.leave(BOB);
    race.wait(5 * MINUTE);
    assert_eq!([CAT, ADA].map(|seat| race.claim(seat)), [false, true]);
}
