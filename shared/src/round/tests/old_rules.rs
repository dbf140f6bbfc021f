//! A race that was stored under version 1 of its rules, in a program that has version 2.

use super::race::Rules;
use super::*;
use crate::game::Outcome;
use crate::games::conformance::old_rules::check_versions;
use crate::replay::{CheckedReplay, Perspective, Playback, Replay};

/// Two rounds, which left Ada at 4 and Bob at 2: he missed the second, and slipped back.
fn stored() -> Record {
    let bytes: [&[u8]; 4] = [
        b"\x04race\x01",
        b"\x04\x05clock\x0230\x07players\x012\x06rounds\x08together\x04wind\x04calm",
        b"\x09\x02\0\0\0\0\x01\x1e\0\0",
        b"\x02\0\x02\x01\x01\x03\x01\x01\x03\0\x02\x01\x01\x01\0",
    ];
    Payload(bytes.concat()).decode().unwrap()
}

/// That race, resumed with a stride of 6 that Ada had submitted for round 3.
fn resumed() -> Match {
    let mut race = Match::resume(&RACE, stored(), &[Presence::Here; 2], at(0));
    race.runner.restore(None, [(ADA, Payload(b"\x03\x01\x01\x06\x01".into()).decode().unwrap())]);
    race
}

fn finished() -> Replay {
    let mut race = resumed();
    race.wait(30);
    let (names, verdicts) = (vec!["ada".into(), "bob".into()], vec![Verdict::Win, Verdict::Loss]);
    let outcome = Outcome { verdicts, scores: None, ending: Ending::Played };
    Replay { record: race.record, names, outcome, ended_at: 0 }
}

#[test]
fn it_resumes_and_plays_on_under_its_own_rules() {
    let mut race = resumed();
    assert_eq!((race.distances(), race.runner.activity(ADA)), (vec![4, 2], Activity::Ready));
    race.wait(30);
    assert_eq!((race.distances(), race.ending()), (vec![10, 1], Some(Ending::Played)));
    assert_eq!(race.restarted(1).runner.snapshot(BOB.into()), race.runner.snapshot(BOB.into()));
}

#[test]
fn the_same_steps_go_differently_under_new_rules() {
    let record = Record { steps: finished().record.steps, ..Match::new(&[]).record };
    let race = Match::resume(&RACE, record, &[Presence::Here; 2], at(0));
    assert_eq!((race.distances(), race.ending()), (vec![10, 3], None));
}

#[test]
fn its_replay_shows_the_old_steps_and_the_new() {
    let replay = Replay::from_bytes(&finished().to_bytes().unwrap()).unwrap();
    let mut playback = Playback::new(CheckedReplay::of(&RACE, replay).unwrap());
    let shown = [0, 1, 2, 3].map(|position| {
        let view = playback.frame(position, Perspective::Revealed).encoded.view;
        view.decode::<Race>().unwrap().distances
    });
    assert_eq!(shown, [[0, 0], [3, 3], [4, 2], [10, 1]]);
}

#[test]
fn its_settings_lose_dropped_keys_and_gain_values_that_describe_it() {
    let short = Settings::chosen(&RACE.info, [("course", "short")]).unwrap();
    assert_eq!(RACE.upgrade_settings(stored().settings), short);
    let current = Settings::new(&RACE.info).opened();
    assert_eq!(RACE.upgrade_settings(current.clone()), current);
}

#[test]
fn conformance_wants_a_reader_and_a_true_fixture_for_each_version() {
    let mut race = Match::new(&[]);
    race.resign(BOB);
    let outcome = race.runner.outcome().unwrap().clone();
    let (old, new) = (finished(), Replay { record: race.record, outcome, ..finished() });
    let mut altered = old.clone();
    altered.outcome.verdicts.reverse();
    let version_3 = Box::leak(Box::new(AnyGame::of::<Rules<false>>()));
    version_3.info.rules_version = 3;

    let check = check_versions::<Rules<false>>;
    assert_eq!(check(&RACE, &[old.clone(), new.clone()]), Ok(()));
    for (game, replays, fault) in [
        (&RACE, vec![new.clone()], "version 1 has no replay"),
        (&RACE, vec![old.clone()], "version 2 has no replay"),
        (&RACE, vec![altered, new.clone()], "does not end as it says"),
        (version_3, vec![old, new], "OLD_RULES"),
    ] {
        let error = check(game, &replays).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}
