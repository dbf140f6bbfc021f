//! The checks of open matches, for a game that can be joined under way.

use super::TestGame;
use super::test_match::{TestMatch, erased};
use crate::game::{Joining, Opening, Replica};
use crate::replay::{CheckedReplay, Perspective, Playback, Replay};
use crate::round::{Moment, Record, Runner};
use crate::{Dice, Payload, Seat, Text, Viewer};

pub(super) fn players_come_and_go_or_the_game_is_closed<G: TestGame>() {
    let closed = TestMatch::<G>::new(G::VARIANTS[0], 0).record;
    let settings = closed.settings.clone().opened();
    let (game, mut dice) = (erased::<G>(), Dice::new(4));
    let Some(joining) = G::JOINING else {
        let forged = Record { settings, ..closed };
        return assert!(Runner::new(game, &forged, &[], Moment::default()).is_err());
    };
    let opening = Opening { dice: Dice::new(5), first: Seat(0) };
    let record = Record::new(game, settings, opening);
    let (test_match, names) = churn::<G>(record, &mut dice);
    a_spectator_keeps_up(&test_match);
    the_replay_has_every_name(&test_match, names);
    nothing_is_inherited(&test_match, &joining, &mut dice);
}

/// Plays to the end with a newcomer in every round, and gives the names as each round opened.
fn churn<G: TestGame>(record: Record, dice: &mut Dice) -> (TestMatch<G>, Vec<Vec<Text>>) {
    let (mut test_match, mut names, mut history) =
        (TestMatch::<G>::replay(record), Vec::new(), Vec::new());
    test_match.runner.set_watched(true);
    while test_match.runner.outcome().is_none() {
        if test_match.runner.vacancy().is_none() {
            test_match.resign(Seat(dice.below(names.len()) as u8));
        }
        let (seat, name) =
            (test_match.runner.vacancy().unwrap(), Text::from(history.len().to_string()));
        names.resize(names.len().max(seat.index() + 1), Text::default());
        names[seat.index()] = name.clone();
        test_match.run(|runner, now| runner.handle_join(now, seat, name));
        test_match.arrive(seat);
        assert!(test_match.runner.scores().is_none_or(|scores| scores[seat.index()].points == 0));
        history.push(names.clone());

        test_match.play_round(|_, view| Some(G::random_orders(view, dice)));
    }
    assert!(history.len() > names.len(), "no seat changed hands");
    (test_match, history)
}

fn a_spectator_keeps_up<G: TestGame>(test_match: &TestMatch<G>) {
    let mut replica = G::view(&test_match.record.start.decode().unwrap(), Viewer::Spectator);
    for change in test_match.changes(Viewer::Spectator) {
        replica.apply(change.delta.decode().unwrap()).unwrap();
    }
    assert_eq!(replica, test_match.view(Viewer::Spectator));
}

fn the_replay_has_every_name<G: TestGame>(test_match: &TestMatch<G>, history: Vec<Vec<Text>>) {
    let replay = Replay { names: history.last().unwrap().clone(), ..test_match.to_replay() };
    let checked = CheckedReplay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
    let frames = Vec::from_iter(Playback::new(&checked).frames(Perspective::Revealed));
    let mut shown: Vec<_> = frames.iter().map(|frame| frame.names.to_vec()).collect();
    shown.dedup();
    assert_eq!(shown, history);
    let end = Payload::encode(&test_match.view(Viewer::Spectator));
    assert_eq!(frames.last().unwrap().encoded.view, end);
}

fn nothing_is_inherited<G: TestGame>(
    test_match: &TestMatch<G>,
    joining: &Joining<G>,
    dice: &mut Dice,
) {
    let (seat, mut state) = (Seat(0), test_match.record.start.decode::<G::State>().unwrap());
    Seat::all(2).for_each(|seat| drop((joining.join)(&mut state, seat)));
    let mut disturbed = state.clone();
    G::disturb_secrets(&mut disturbed, seat, dice);
    assert_ne!(state, disturbed);
    let [one, other] = [state, disturbed].map(|mut state| {
        G::withdraw(&mut state, &[seat]);
        (joining.join)(&mut state, seat);
        G::view(&state, seat.into())
    });
    assert_eq!(one, other);
}
