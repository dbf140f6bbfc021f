//! The hold order, the preview and the last turn.

use super::*;

fn hold(raises: &str, marks: &str) -> Orders {
    Orders { hold: Some(tiles(marks)), ..raise(raises) }
}

#[test]
fn spare_raises_go_to_the_lowest_mark_in_reading_order() {
    let view = classic(ATOLL, Flooding::Seep, 1).view(A.into());
    let held = |orders| view.forecast(&orders).unwrap().held;
    assert_eq!(held(hold("", "C4 C3 C2 B2")), tiles::<Vec<_>>("C3 C2 C3"));
    assert_eq!(held(hold("C2", "C4 C2 B4")), tiles::<Vec<_>>("C4 B4"));
    assert_eq!(held(hold("", "A1")), []);
}

#[test]
fn marks_last_until_changed_and_spend_only_what_there_is() {
    let mut state = classic(ATOLL, Flooding::Seep, 1);
    state.resolve(&[Some(hold("", "A1 B2"))]);
    assert_eq!(state.sides[0].land.as_ref().unwrap().hold, tiles("B2"));
    assert_eq!(state.resolve(&[None])[0], Event::Raised { by: A, cells: tiles("B2 B2") });
    let events = state.resolve(&[Some(hold("", ""))]);
    assert!(matches!(events[..], [Event::Flooded { .. }]), "{events:?}");
}

#[test]
fn the_preview_is_what_happens() {
    use crate::games::conformance::TestGame;
    let (mut state, mut dice) = (start(&[("players", "1")], 1), Dice::new(1));
    while state.verdicts().is_none() {
        let view = state.view(A.into());
        let orders = SurvivorIsland::random_orders(&view, &mut dice);
        let forecast = view.forecast(&orders).unwrap();
        state.resolve(&[Some(orders)]);
        for (tile, height) in forecast.raised.cells() {
            let expected = (!forecast.flooded.contains(&tile)).then_some(height - 1);
            assert_eq!(island(&state).height(tile), expected);
        }
        assert_eq!(forecast.survives, state.verdicts().is_none());
    }
}

#[test]
fn a_game_that_could_last_for_ever_stops() {
    let rules = Rules { cost: 1, ..Rules::CLASSIC };
    let mut state = State::on(Island::handmade(ATOLL, rules.flooding), rules, 1);
    state.resolve(&[Some(hold("", "B2"))]);
    assert_eq!(let_sink(&mut state), [200]);
    assert_eq!((state.sides[0].fate, state.view(A.into()).turn), (Fate::Lasted, 200));
}
