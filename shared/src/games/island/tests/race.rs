//! Two islands: secrets, ties and leaving.

use super::Verdict::{Draw, Loss, Win};
use super::*;

fn race() -> State {
    classic(ATOLL, Flooding::Seep, 2)
}

#[test]
fn islands_are_secret_until_the_end() {
    let mut state = race();
    let shown = |state: &State, viewer| -> Vec<_> {
        state.view(viewer).sides.iter().map(|side| side.land.is_some()).collect()
    };
    for raises in ["B2 B2 B2", "", ""] {
        let report = turn(&mut state, ["", raises]);
        assert_eq!(shown(&state, A.into()), [true, false]);
        assert_eq!(shown(&state, Viewer::Spectator), [false, false]);
        let public = SurvivorIsland::events(&state, &report, Viewer::Spectator);
        assert!(public.iter().all(|event| matches!(event, Event::Ended { .. })));
    }
    let_sink(&mut state);
    assert_eq!(shown(&state, Viewer::Spectator), [true, true]);
}

#[test]
fn equal_turns_are_ranked_by_income_and_then_by_stock() {
    // Raising C2 earns one more. So does raising C3, but behind a dyke that is a waste.
    for (flooding, raises, verdicts) in [
        (Flooding::Seep, ["", ""], [Draw, Draw]),
        (Flooding::Seep, ["C2", ""], [Win, Loss]),
        (Flooding::Seep, ["C3", ""], [Win, Loss]),
        (Flooding::Breach, ["C3", ""], [Loss, Win]),
    ] {
        let mut state = classic(ATOLL, flooding, 2);
        turn(&mut state, raises);
        assert_eq!(let_sink(&mut state), [2, 2]);
        assert_eq!(state.verdicts(), Some(verdicts.into()));
    }
}

#[test]
fn leaving_loses_a_race_unless_it_is_already_won() {
    let mut state = race();
    turn(&mut state, ["", "B2 B2 B2"]);
    let mut early = state.clone();
    early.withdraw(&[B]);
    assert_eq!(early.verdicts(), Some(vec![Win, Loss]));
    turn(&mut state, ["", ""]);
    turn(&mut state, ["", ""]);
    state.withdraw(&[B]);
    assert_eq!(state.verdicts(), Some(vec![Loss, Win]));
}

#[test]
fn only_a_race_is_timed() {
    assert_eq!(
        SurvivorIsland::pace(&start(&[], 0)),
        Pace::Clock(std::time::Duration::from_secs(30))
    );
    assert_eq!(SurvivorIsland::pace(&start(&[("players", "1")], 0)), Pace::Untimed);
}
