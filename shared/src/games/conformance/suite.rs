//! The checks, each of which holds for any game.

use super::TestGame;
use super::test_match::{Round, TestMatch, erased};
use crate::game::{Level, Outcome, Replica, Role, Verdict};
use crate::replay::{CheckedReplay, Perspective, Playback};
use crate::round::{MatchMessage, Moment, Presence, Record, Runner};
use crate::{Dice, Payload, Seat, Viewer};

/// More rounds than any match should last.
const MOST_ROUNDS: u32 = 500;
/// About how many positions of a playout the slower checks look at.
const SAMPLES: usize = 12;
/// How many damaged records a check tries.
const FORGERIES: usize = 300;
/// More rounds than a match with the oddest of valid numbers should last.
const MOST_FORGED_ROUNDS: u32 = 2000;

fn openings<G: TestGame>() -> impl Iterator<Item = (TestMatch<G>, Dice)> {
    (G::VARIANTS.iter().zip(0..))
        .map(|(choices, seed)| (TestMatch::new(choices, seed), Dice::new(!seed)))
}

/// Plays to the end with the orders that `choose` gives.
fn finish<G: TestGame>(
    test_match: &mut TestMatch<G>,
    mut choose: impl FnMut(Seat, &G::View) -> Option<G::Orders>,
) {
    while test_match.runner.outcome().is_none() {
        let settings = &test_match.record.settings;
        assert!(test_match.runner.round() <= MOST_ROUNDS, "no end: {settings:?}");
        test_match.play_round(&mut choose);
    }
}

/// A finished match of each variant, with random orders and now and then the game's fallback.
fn playouts<G: TestGame>() -> impl Iterator<Item = TestMatch<G>> {
    openings().map(|(mut test_match, mut dice)| {
        finish(&mut test_match, |_, view| {
            (dice.below(8) > 0).then(|| G::random_orders(view, &mut dice))
        });
        test_match
    })
}

/// Rounds from all stages of a match, the first and the last among them.
fn sample<G: TestGame>(test_match: &TestMatch<G>) -> Vec<Round<G>> {
    let mut rounds = test_match.rounds();
    let last = rounds.pop();
    // An odd stride meets both players of a game that takes turns.
    let stride = (rounds.len() / SAMPLES) | 1;
    rounds.into_iter().step_by(stride).chain(last).collect()
}

pub(super) fn playouts_end<G: TestGame>() {
    for test_match in playouts::<G>() {
        let Outcome { verdicts, scores, .. } = test_match.outcome();
        assert_eq!(verdicts.len(), test_match.seats().count());
        assert!(verdicts.iter().any(|&verdict| verdict != Verdict::Loss), "everyone lost");

        assert!(scores.as_ref().is_none_or(|scores| scores.len() == verdicts.len()));
        assert_eq!(test_match.awaited(), []);
    }
}

pub(super) fn replay_reproduces_a_match<G: TestGame>() {
    for test_match in playouts::<G>() {
        let replayed =
            TestMatch::<G>::replay(Payload::encode(&test_match.record).decode().unwrap());
        for viewer in test_match.viewers() {
            assert_eq!(replayed.runner.snapshot(viewer), test_match.runner.snapshot(viewer));
        }
    }
}

pub(super) fn arrival_order_does_not_matter<G: TestGame>() {
    let updates = |test_match: &TestMatch<G>, viewer| -> Vec<MatchMessage> {
        let is_update = |message: &&_| matches!(message, MatchMessage::Update(_));
        test_match.messages(viewer).filter(is_update).cloned().collect()
    };
    for (test_match, (mut reversed, _)) in playouts::<G>().zip(openings::<G>()) {
        for round in test_match.rounds() {
            reversed.play(reversed.awaited().into_iter().rev().collect(), &round.orders);
        }
        assert_eq!(reversed.record, test_match.record);
        for viewer in test_match.viewers() {
            assert_eq!(updates(&reversed, viewer), updates(&test_match, viewer));
        }
    }
}

pub(super) fn seats_do_not_matter<G: TestGame>() {
    for test_match in playouts::<G>() {
        let (a, b) = (Seat(0), test_match.seats().last().unwrap());
        for Round { before, mut orders, after } in sample(&test_match) {
            orders.swap(a.index(), b.index());
            for orders in orders.iter_mut().flatten() {
                *orders = G::swap_orders(&before, orders, a, b);
            }
            let mut swapped = test_match.fork(&G::swap_seats(&before, a, b));
            swapped.play(swapped.awaited(), &orders);

            let expected = G::swap_seats(&after, a, b);
            for viewer in test_match.viewers() {
                assert_eq!(swapped.view(viewer), G::view(&expected, viewer));
            }
            let verdicts = swapped.runner.outcome().map(|outcome| outcome.verdicts.clone());
            let expected = G::verdicts(&after).map(|mut verdicts| {
                verdicts.swap(a.index(), b.index());
                verdicts
            });
            assert_eq!(verdicts, expected);
        }
    }
}

pub(super) fn snapshot_plus_deltas_is_the_view<G: TestGame>() {
    for test_match in playouts::<G>() {
        let rounds = test_match.rounds();
        for viewer in test_match.seats().map(Viewer::Seat) {
            let Some(MatchMessage::Snapshot(first)) = test_match.messages(viewer).next() else {
                panic!("{viewer:?} was not sent a snapshot first");
            };
            let mut replica: G::View = first.encoded.view.decode().unwrap();
            assert_eq!(test_match.changes(viewer).count(), rounds.len(), "{viewer:?}");
            for (change, round) in test_match.changes(viewer).zip(&rounds) {
                replica.apply(change.delta.decode().unwrap()).unwrap();
                assert_eq!(replica, G::view(&round.after, viewer));
            }
        }
        for round in &rounds {
            let [mut replica, after] =
                [&round.before, &round.after].map(|state| G::view(state, Viewer::Spectator));
            replica.apply(replica.delta(&after)).unwrap();
            assert_eq!(replica, after);
        }
    }
}

pub(super) fn secrets_reach_nobody_else<G: TestGame>() {
    let (mut dice, mut secrets_changed) = (Dice::new(1), 0);
    for test_match in playouts::<G>() {
        for Round { before, .. } in sample(&test_match) {
            let keeper = Seat(dice.below(test_match.seats().count()) as u8);
            let mut disturbed = before.clone();
            G::disturb_secrets(&mut disturbed, keeper, &mut dice);
            secrets_changed += usize::from(disturbed != before);

            let [one, other] = [before, disturbed].map(|state| {
                let mut twin = test_match.fork(&state);
                let awaited = twin.awaited();
                if awaited.contains(&keeper) {
                    // The orders must stay pending: a resolved round may rightly reveal them.
                    let orders = G::random_orders(&twin.view(keeper), &mut dice);
                    twin.submit(keeper, Some(Payload::encode(&orders)), awaited.len() > 1).unwrap();
                }
                for seat in twin.seats() {
                    twin.run(|runner, now| runner.handle_absence(now, seat));
                    twin.arrive(seat);
                }
                twin
            });
            for viewer in test_match.viewers().filter(|&viewer| viewer != keeper.into()) {
                assert!(
                    one.messages(viewer).eq(other.messages(viewer)),
                    "{viewer:?} sees {keeper:?}'s secret"
                );
                assert_eq!(one.runner.snapshot(viewer), other.runner.snapshot(viewer));
            }
        }
    }
    assert!(secrets_changed > 0, "no secret was ever disturbed");
}

pub(super) fn the_last_to_stay_wins<G: TestGame>() {
    for (mut test_match, _) in openings::<G>().filter(|it| it.0.seats().count() > 1) {
        test_match.seats().skip(1).for_each(|seat| test_match.resign(seat));
        let (first, others) = test_match.outcome().verdicts.split_first().unwrap();
        assert_eq!(*first, Verdict::Win);
        assert!(others.iter().all(|&verdict| verdict == Verdict::Loss));
    }
}

pub(super) fn computers_give_legal_orders<G: TestGame>() {
    let game = erased::<G>();
    let mut levels = Level::ALL.into_iter().cycle();
    for (mut test_match, mut dice) in openings::<G>() {
        let mut computers: Vec<_> = (test_match.seats().zip(&mut levels))
            .map(|(_, level)| game.computer(level, Dice::new(dice.seed())))
            .collect();
        finish(&mut test_match, |seat, view| {
            let orders =
                computers[seat.index()].orders(&Payload::encode(view)).unwrap().decode().unwrap();
            assert_eq!(G::check(view, &orders), Ok(()));
            Some(orders)
        });
    }
}

pub(super) fn any_bytes_are_played_or_refused<G: TestGame>() {
    let (mut dice, mut played, mut refused) = (Dice::new(2), 0, 0);
    for test_match in playouts::<G>() {
        for Round { before, .. } in sample(&test_match) {
            let mut fork = test_match.fork(&before);
            for seat in fork.awaited() {
                let legal = Payload::encode(&G::random_orders(&fork.view(seat), &mut dice));
                for _ in 0..12 {
                    let stored = fork.runner.snapshot(seat.into());
                    if fork.submit(seat, Some(mangle(&legal, &mut dice)), true).is_ok() {
                        played += 1;
                        break;
                    }
                    refused += 1;
                    assert_eq!(fork.runner.snapshot(seat.into()), stored);
                }
            }
            // Whatever was accepted is now resolved, with the fallback for the rest.
            if fork.record.steps.is_empty() {
                fork.play(fork.awaited(), &vec![None; fork.seats().count()]);
            }
        }
    }
    assert!(played > 0 && refused > 0, "{played} played, {refused} refused");
}

pub(super) fn a_forged_start_is_refused_or_played_to_an_end<G: TestGame>() {
    let (mut played, mut refused) = (0, 0);
    for (honest, mut dice) in openings::<G>() {
        for _ in 0..FORGERIES / G::VARIANTS.len() {
            let start = mangle(&honest.record.start, &mut dice);
            let record = Record { start, ..honest.record.clone() };
            if !is_playable::<G>(&record) {
                refused += 1;
                continue;
            }
            played += 1;
            let mut state: G::State = record.start.decode().unwrap();
            let ends = (0..MOST_FORGED_ROUNDS).any(|round| {
                // Later rounds are left to the fallback, which is quicker.
                let acts = |seat| round < 8 && G::role(&state, seat) == Role::Acts;
                let mut choose = |seat: Seat| {
                    let view = G::view(&state, seat.into());
                    Some(G::random_orders(&view, &mut dice)).filter(|o| G::check(&view, o).is_ok())
                };
                let orders = honest.seats().map(|seat| acts(seat).then(|| choose(seat))?);
                let orders: Vec<_> = orders.collect();
                G::resolve(&mut state, &orders);
                G::verdicts(&state).is_some()
            });
            assert!(ends, "no end from {:?}", record.start);
        }
    }
    assert!(played > 0 && refused > 0, "{played} played, {refused} refused");
}

pub(super) fn forged_steps_are_refused_or_played<G: TestGame>() {
    let (mut dice, mut played, mut refused) = (Dice::new(3), 0, 0);
    for test_match in playouts::<G>() {
        for _ in 0..FORGERIES / G::VARIANTS.len() {
            let mut record = test_match.record.clone();
            let at = dice.below(record.steps.len().min(SAMPLES));
            let Ok(step) = mangle(&Payload::encode(&record.steps[at]), &mut dice).decode() else {
                continue;
            };
            record.steps[at] = step;
            record.steps.truncate(at + 3);
            *if is_playable::<G>(&record) { &mut played } else { &mut refused } += 1;
        }
    }
    assert!(played > 0 && refused > 0, "{played} played, {refused} refused");
}

fn is_playable<G: TestGame>(record: &Record) -> bool {
    let presences = vec![Presence::Here; record.settings.players()];
    Runner::new(erased::<G>(), record, &presences, Moment::default()).is_ok()
}

pub(super) fn a_replay_shows_what_each_viewer_saw<G: TestGame>() {
    let mut dice = Dice::new(4);
    for test_match in playouts::<G>() {
        let (replay, rounds) = (test_match.to_replay(), test_match.rounds());
        let checked = CheckedReplay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
        assert_eq!(checked.replay(), &replay);
        for viewer in [test_match.seats().last().unwrap().into(), Viewer::Spectator] {
            let frames = Vec::from_iter(Playback::new(&checked).frames(Perspective::Of(viewer)));
            assert_eq!(frames.len(), rounds.len() + 1);
            for (frame, round) in frames.iter().zip(&rounds) {
                assert_eq!(frame.encoded.view, Payload::encode(&G::view(&round.before, viewer)));
            }
            let mut playback = Playback::new(&checked);
            for position in (0..SAMPLES).map(|_| dice.below(frames.len())) {
                assert_eq!(playback.frame(position, Perspective::Of(viewer)), frames[position]);
            }
        }
    }
}

/// Noise, or a legal value with a little damage, which gets further into the rules.
fn mangle(legal: &Payload, dice: &mut Dice) -> Payload {
    let mut bytes = legal.0.clone();
    let at = dice.below(bytes.len());
    let byte = [dice.below(12) as u8, dice.below(256) as u8, u8::MAX][dice.below(3)];
    match dice.below(6) {
        0 => bytes = (0..dice.below(40)).map(|_| dice.below(256) as u8).collect(),
        1 => bytes.truncate(at),
        2 => bytes.insert(at, byte),
        _ => bytes.iter_mut().skip(at).take(1).for_each(|old| *old = byte),
    }
    Payload(bytes)
}
