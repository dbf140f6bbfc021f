use super::file::{add_envelope, strip_envelope};
use super::*;
use crate::game::{Departure, Ending, Level, Opening, Outcome, Settings, Step, Verdict};
use crate::games::battleship;
use crate::round::{Activity, Effect, Moment, Presence, Record, RecordError, Runner, Submission};
use crate::{AnyGame, Dice, Payload, Seat, games};

/// A few rounds between computers, after which all but the first seat resign.
fn short_match(game: &'static AnyGame) -> Replay {
    let opening = Opening { dice: Dice::new(7), first: Seat(0) };
    let mut record = Record::new(game, Settings::new(&game.info), opening);
    let (seats, now) = (record.settings.players(), Moment::default());
    let mut runner = Runner::new(game, &record, &vec![Presence::Computer; seats], now).unwrap();
    let mut computers = Vec::from_iter(
        Seat::all(seats).map(|seat| (seat, game.computer(Level::Easy, Dice::new(1)))),
    );
    for round in 1..=4 {
        for (seat, computer) in &mut computers {
            if runner.round() == round && runner.activity(*seat) == Activity::Planning {
                let orders = computer.orders(&runner.encoded((*seat).into()).view).ok();
                runner.handle_orders(now, *seat, Submission { round, orders, ready: true });
            }
        }
    }
    (0..seats).rev().for_each(|seat| runner.handle_resignation(now, Seat(seat as u8)));
    while let Some(effect) = runner.poll_effect() {
        if let Effect::StoreStep { step, .. } = effect {
            record.steps.push(step);
        }
    }
    let (names, outcome) = (vec!["ada".into(); seats], runner.outcome().unwrap().clone());
    Replay { record, names, outcome, ended_at: 1_800_000_000 }
}

fn refusal(tamper: impl FnOnce(&mut Replay)) -> ReplayError {
    let mut replay = short_match(&games::ALL[0]);
    tamper(&mut replay);
    CheckedReplay::from_bytes(&replay.to_bytes().unwrap()).unwrap_err()
}

#[test]
fn a_match_of_every_game_comes_back_as_it_was_written() {
    for replay in games::ALL.iter().map(short_match) {
        assert_eq!(
            CheckedReplay::from_bytes(&replay.to_bytes().unwrap()).unwrap().replay(),
            &replay
        );
    }
}

#[test]
fn the_layout_is_pinned() {
    let steps = vec![
        Step::Round(vec![Some(Payload(vec![9])), None]),
        Step::Leave { seats: vec![Seat(1)], why: Departure::Resigned },
    ];
    let settings = Payload(b"\x01\x01k\x01v".to_vec()).decode().unwrap();
    let start = Payload(vec![5, 6]);
    let replay = Replay {
        record: Record { game: "g".into(), rules_version: 3, settings, start, steps },
        names: vec!["a".into(), "b".into()],
        outcome: Outcome {
            verdicts: vec![Verdict::Win, Verdict::Loss],
            scores: None,
            ending: Ending::Played,
        },
        ended_at: 4,
    };
    let expected: [&[u8]; 4] = [
        b"IRONWAKE REPLAY\n\0\x01\0\0\0\x23",
        b"\x16\x01g\x03\x01\x01k\x01v",
        b"\x02\x05\x06\x02\x01a\x01b\x02\0\x01\0\0\x04",
        b"\x06\0\x02\x01\x01\x09\0\x04\x01\x01\x01\0",
    ];
    let mut expected = expected.concat();
    expected.extend(crc32fast::hash(&expected).to_be_bytes());
    assert_eq!(replay.to_bytes(), Ok(expected));
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let file = short_match(&games::ALL[0]).to_bytes().unwrap();
    for at in 1..file.len() {
        assert_eq!(Replay::from_bytes(&file[..at]), Err(ReplayError::Truncated), "{at}");
        let mut changed = file.clone();
        changed[at] ^= 0x10;
        assert!(Replay::from_bytes(&changed).is_err(), "{at}");
    }
    assert_eq!(Replay::from_bytes(&[&file[..], &[0]].concat()), Err(ReplayError::Damaged));
    assert_eq!(Replay::from_bytes(b""), Err(ReplayError::Foreign));
    assert_eq!(Replay::from_bytes(b"IRONWAKE REPLAY\n\0\x02"), Err(ReplayError::Newer(2)));
}

#[test]
fn a_forgery_with_a_good_checksum_is_refused() {
    use ReplayError as Error;

    assert_eq!(refusal(|it| it.record.start.0[0] = 9), RecordError::Start.into());
    assert_eq!(refusal(|it| it.names.clear()), Error::Damaged);
    assert_eq!(refusal(|it| it.outcome.verdicts.reverse()), Error::Outcome);
    assert_eq!(refusal(|it| it.record.steps.truncate(1)), Error::Outcome);
    assert_eq!(refusal(|it| it.record.steps.swap(0, 1)), RecordError::Step(0).into());
    assert_eq!(refusal(|it| it.record.game = "chess".into()), Error::UnknownGame("chess".into()));
    assert!(refusal(|it| it.record.rules_version = 99).to_string().contains("version 99"));
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    assert_eq!(
        refusal(|it| it.record.steps[0] = Step::Round(vec![None; 33])),
        ReplayError::Damaged
    );
    let file = short_match(&games::ALL[0]).to_bytes().unwrap();
    let endless = [strip_envelope(&file).unwrap(), &b"\x01\x02".repeat(100_000)].concat();
    let wide = Payload::encode(&vec![0u8; (1 << 20) + 1]).0;
    let huge = [file, vec![0; Replay::MAX_BYTES]].concat();
    for file in [add_envelope(endless), add_envelope(wide), huge] {
        assert_eq!(Replay::from_bytes(&file), Err(ReplayError::TooLarge));
    }
}

#[test]
fn an_abandoned_match_ends_with_its_secrets_shown() {
    let mut replay = short_match(&games::ALL[0]);
    *replay.record.steps.last_mut().unwrap() = Step::Abandon;
    replay.outcome =
        Outcome { verdicts: vec![Verdict::Draw; 2], scores: None, ending: Ending::Abandoned };
    let checked = CheckedReplay::new(replay).unwrap();
    let fleets = |perspective| -> Vec<usize> {
        let view = |still: ReplayFrame| still.encoded.view.decode::<battleship::View>().unwrap();
        Playback::new(&checked)
            .frames(perspective)
            .map(|it| view(it).fleets.iter().flatten().count())
            .collect()
    };
    assert_eq!(fleets(Perspective::Of(Seat(0).into())), [0, 1, 1, 1, 1, 2]);
    assert_eq!(fleets(Perspective::Revealed), [0, 2, 2, 2, 2, 2]);
}

/// An arena game in which one player stays while another comes and goes, for `steps` steps.
fn long_match(steps: usize) -> CheckedReplay {
    let bytes = include_bytes!("../../../tests/fixtures/replay/v1/magellan.ironwake");
    let mut replay = Replay::from_bytes(bytes).unwrap();
    let join = |seat, name: String| Step::Join { seat: Seat(seat), name: name.into() };
    let visit = |number| {
        let leave = Step::Leave { seats: vec![Seat(1)], why: Departure::Resigned };
        [join(1, format!("guest {number}")), leave]
    };
    let all = [join(0, "ada".into())].into_iter().chain((1..steps / 2).flat_map(visit));
    replay.record.steps = all.chain([Step::Abandon]).collect();
    let (game, presences) = (games::find("magellan").unwrap(), [Presence::Computer; 2]);
    let runner = Runner::new(game, &replay.record, &presences, Moment::default()).unwrap();
    replay.outcome = runner.outcome().unwrap().clone();
    CheckedReplay::new(replay).unwrap()
}

#[test]
fn a_seek_shows_what_playing_through_does_and_keeps_few_states() {
    let short = games::ALL.iter().map(|game| CheckedReplay::new(short_match(game)).unwrap());
    for checked in short.chain([long_match(1000)]) {
        let perspectives = [Perspective::Revealed, Perspective::Of(Seat(0).into())];
        let in_order = perspectives
            .map(|perspective| Vec::from_iter(Playback::new(&checked).frames(perspective)));
        let (mut playback, mut dice) = (Playback::new(&checked), Dice::new(1));
        for _ in 0..200 {
            let (position, perspective) = (dice.below(playback.end() + 1), dice.below(2));
            assert_eq!(
                playback.still(position, perspectives[perspective]),
                in_order[perspective][position]
            );
        }
        assert!(playback.checkpoints.len() <= 129);
    }
}
