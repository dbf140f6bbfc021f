use super::file::{add_envelope, strip_envelope};
use super::*;
use crate::game::{Departure, Ending, Outcome, Step, Verdict};
use crate::games::battleship::{self, Battleship};
use crate::games::conformance::{TestGame, TestMatch};
use crate::round::{Moment, Presence, Record, RecordError, Runner};
use crate::{Dice, Payload, Seat, games};

/// Four rounds of Battleship, after which the second seat resigns.
fn short_match() -> Replay {
    let (mut game, mut dice) = (TestMatch::<Battleship>::new(&[], 0), Dice::new(1));
    (0..4)
        .for_each(|_| game.play_round(|_, view| Some(Battleship::random_orders(view, &mut dice))));
    game.resign(Seat(1));
    game.to_replay()
}

fn refusal(tamper: impl FnOnce(&mut Replay)) -> ReplayError {
    let mut replay = short_match();
    tamper(&mut replay);
    CheckedReplay::from_bytes(&replay.to_bytes().unwrap()).unwrap_err()
}

#[test]
fn the_layout_is_pinned() {
    let steps = vec![
        Step::Round(vec![Some(Payload(vec![9])), None]),
        Step::Leave { seats: vec![Seat(1)], why: Departure::Resigned },
    ];
    let settings = Payload(b"\x01\x01k\x01v".to_vec()).decode().unwrap();
    let (start, verdicts) = (Payload(vec![5, 6]), vec![Verdict::Win, Verdict::Loss]);
    let replay = Replay {
        record: Record { game: "g".into(), rules_version: 3, settings, start, steps },
        names: vec!["a".into(), "b".into()],
        outcome: Outcome { verdicts, scores: None, ending: Ending::Played },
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
    let file = short_match().to_bytes().unwrap();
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
    let file = short_match().to_bytes().unwrap();
    let endless = [strip_envelope(&file).unwrap(), &b"\x01\x02".repeat(100_000)].concat();
    let wide = Payload::encode(&vec![0u8; (1 << 20) + 1]).0;
    let huge = [file, vec![0; Replay::MAX_BYTES]].concat();
    for file in [add_envelope(endless), add_envelope(wide), huge] {
        assert_eq!(Replay::from_bytes(&file), Err(ReplayError::TooLarge));
    }
}

#[test]
fn an_abandoned_match_ends_with_its_secrets_shown() {
    let mut replay = short_match();
    *replay.record.steps.last_mut().unwrap() = Step::Abandon;
    replay.outcome =
        Outcome { verdicts: vec![Verdict::Draw; 2], scores: None, ending: Ending::Abandoned };
    let checked = CheckedReplay::new(replay).unwrap();
    let fleets = |perspective| -> Vec<usize> {
        let view = |frame: ReplayFrame| frame.encoded.view.decode::<battleship::View>().unwrap();
        let views = Playback::new(&checked).frames(perspective).map(view);
        views.map(|view| view.fleets.iter().flatten().count()).collect()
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
    let (checked, mut dice) = (long_match(1000), Dice::new(1));
    let perspectives = [Perspective::Revealed, Perspective::Of(Seat(0).into())];
    let in_order = perspectives.map(|it| Vec::from_iter(Playback::new(&checked).frames(it)));
    let mut playback = Playback::new(&checked);
    for _ in 0..200 {
        let (position, which) = (dice.below(playback.end() + 1), dice.below(2));
        assert_eq!(playback.frame(position, perspectives[which]), in_order[which][position]);
    }
    assert!(playback.checkpoints.len() <= 129);
}
