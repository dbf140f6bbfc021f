//! The audit must fail when a transcript or the record is altered.

use ironwake_shared::game::{Ending, Level, Opening, Settings, Step};
use ironwake_shared::round::{Effect, MatchMessage, Moment, Presence, Record, Runner, Submission};
use ironwake_shared::{Dice, Payload, Seat, games};

use super::audit::{Checked, audit};
use super::recording_client::{Entry, Transcript};
use super::store_reader::Stored;

/// An honest match, whose first seat reconnects in each round after its orders are accepted.
fn honest_match() -> (Stored, Vec<Transcript>) {
    let (game, now) = (games::find("battleship").unwrap(), Moment::default());
    let settings = Settings::chosen(&game.info, [("mode", "simultaneous")]).unwrap();
    let mut record = Record::new(game, settings, Opening { dice: Dice::new(1), first: Seat(0) });
    let mut runner = Runner::new(game, &record, &[Presence::Here; 2], now).unwrap();
    let mut computer = game.computer(Level::Easy, Dice::new(2));
    let mut transcripts = vec![Vec::new(); 2];
    Seat::all(2).for_each(|seat| runner.handle_arrival(now, seat));
    for seat in Seat::all(2).cycle() {
        while let Some(effect) = runner.poll_effect() {
            match effect {
                Effect::StoreStep { step, .. } => record.steps.push(step),
                Effect::StoreOrders(..) => runner.handle_arrival(now, Seat(0)),
                Effect::Tell(viewer, message) => transcripts[viewer.seat().unwrap().index()]
                    .extend([Entry::Received(message), Entry::Saw(runner.encoded(viewer).view)]),
            }
        }
        if runner.outcome().is_some() {
            break;
        }
        let orders = computer.orders(&runner.encoded(seat.into()).view).ok();
        let submission = Submission { round: runner.round(), orders, ready: true };
        transcripts[seat.index()].push(Entry::Sent(submission.clone()));
        runner.handle_orders(now, seat, submission);
    }
    (Stored { record, outcome: runner.outcome().unwrap().clone() }, transcripts)
}

#[track_caller]
fn assert_caught(charge: &str, alter: impl FnOnce(&mut Stored, &mut Transcript)) {
    let (mut stored, mut transcripts) = honest_match();
    alter(&mut stored, &mut transcripts[0]);
    let finding = audit(&stored, &transcripts, &mut Checked::default()).unwrap_err();
    assert!(format!("{finding:#}").contains(charge), "{finding:#}");
}

#[test]
fn honest_evidence_passes_and_is_all_counted() {
    let ((stored, transcripts), mut checked) = (honest_match(), Checked::default());
    audit(&stored, &transcripts, &mut checked).unwrap();
    let rounds = stored.record.steps.len();
    assert_eq!((checked.clients, checked.orders, checked.resumptions), (2, 2 * rounds, rounds));
}

#[test]
fn orders_that_the_record_lacks_are_caught() {
    // Two shots change places, which leaves a legal record with the same result.
    assert_caught("missing from the record", |stored, _| stored.record.steps.swap(1, 2));
}

#[test]
fn acknowledged_orders_must_be_in_the_record_even_if_their_round_could_run_out() {
    assert_caught("missing from the record", |stored, transcript| {
        stored.record.steps.swap(1, 2);
        let probe = |entry: &Entry| {
            matches!(entry, Entry::Sent(_)).then_some(Entry::Received(MatchMessage::Probe))
        };
        *transcript =
            transcript.iter().flat_map(|it| probe(it).into_iter().chain([it.clone()])).collect();
    });
}

#[test]
fn orders_that_a_restart_forgot_are_caught() {
    assert_caught("missing from a snapshot", |_, transcript| {
        for entry in transcript {
            if let Entry::Received(MatchMessage::Snapshot(snapshot)) = entry {
                snapshot.submitted = None;
            }
        }
    });
}

#[test]
fn a_round_that_is_stored_twice_is_caught() {
    assert_caught("round 3 cannot be played", |stored, _| {
        stored.record.steps.insert(1, stored.record.steps[1].clone());
    });
}

#[test]
fn a_round_that_is_told_twice_is_caught() {
    assert_caught("an update opens round 2", |_, transcript| {
        let first =
            transcript.iter().position(|e| matches!(e, Entry::Received(MatchMessage::Update(_))));
        transcript.insert(first.unwrap(), transcript[first.unwrap()].clone());
    });
}

#[test]
fn a_match_that_goes_backwards_is_caught() {
    assert_caught("went back to round 1", |_, transcript| transcript.push(transcript[0].clone()));
}

#[test]
fn a_match_that_is_not_played_to_its_end_is_caught() {
    assert_caught("do not lead to its result", |stored, _| stored.record.steps.truncate(5));
    assert_caught("did not end by play", |stored, _| stored.outcome.ending = Ending::Abandoned);
    assert_caught("did not end by play", |stored, _| stored.record.steps[5] = Step::Abandon);
}

#[test]
fn a_wrong_or_missing_final_view_is_caught() {
    assert_caught("view differs", |_, transcript| transcript.push(Entry::Saw(Payload::default())));
    assert_caught("never saw the final view", |_, transcript| transcript.truncate(20));
}
