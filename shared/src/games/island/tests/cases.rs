//! The worked cases of the rules.

use super::Flooding::{Breach, Seep};
use super::*;

#[test]
fn seep_floods_a_hollow_and_breach_spares_it() {
    for (flooding, hollow, dry, stock) in [(Seep, '~', 8, 17), (Breach, '0', 9, 18)] {
        let mut state = classic(ATOLL, flooding, 1);
        assert_eq!(state.sides[0].dry, 9);
        turn(&mut state, [""]);
        let grid = format!("~ ~ ~ ~ ~\n~ 2 2 2 ~\n~ 1 {hollow} 1 ~\n~ 2 2 2 ~\n~ ~ ~ ~ ~\n");
        assert_eq!(island(&state).to_string(), grid);
        assert_eq!((state.sides[0].dry, state.sides[0].score.stock), (dry, stock));
    }
}

#[test]
fn a_breach_cascades() {
    let mut state = classic(ATOLL, Breach, 1);
    turn(&mut state, [""]);
    assert_eq!(turn(&mut state, [""]), [Event::Flooded { by: A, cells: tiles("C2 C4 C3") }]);
    assert_eq!(state.sides[0].dry, 6);
    let last = turn(&mut state, [""]).pop();
    assert_eq!(last, Some(Event::Ended { by: A, fate: Fate::Sunk, turns: 2 }));
    assert_eq!((state.sides[0].dry, state.verdicts()), (0, Some(vec![Verdict::Draw])));
}

#[test]
fn a_dyke_keeps_land_below_the_sea_dry() {
    let mut state = classic(ATOLL, Breach, 1);
    turn(&mut state, ["C2 C4"]);
    assert_eq!(state.view(A.into()).forecast(&raise("")).unwrap().stock, 12);
    turn(&mut state, [""]);
    assert_eq!((state.sides[0].dry, island(&state).height(Tile::new(2, 2))), (9, Some(-1)));
}

#[test]
fn bad_orders_are_refused_with_their_cause() {
    let mut state = classic(ATOLL, Seep, 1);
    let refusal = |state: &State, orders| {
        SurvivorIsland::check(&state.view(A.into()), &orders).unwrap_err().0
    };
    assert_eq!(refusal(&state, raise("B2 A1")), "A1 is under water, and cannot be raised.");
    assert_eq!(refusal(&state, raise("B2 B2 B2 B2")), "That is 4 raises, and a turn allows 3.");
    assert_eq!(refusal(&state, raise("B6")), "B6 is off the map.");
    assert_eq!(
        refusal(&state, Orders { hold: Some(tiles("F1")), ..raise("") }),
        "F1 is off the map."
    );
    assert_eq!(state.sides[0].score.stock, 9);
    turn(&mut state, ["B2 B2 B2"]);
    assert_eq!(refusal(&state, raise("B2 B2 B2")), "That costs 9, and you have 8.");
}

#[test]
fn water_does_not_pass_diagonally() {
    let cross = [[0; 5], [0, 0, 3, 0, 0], [0, 3, 1, 3, 0], [0, 0, 3, 0, 0], [0; 5]];
    for (flooding, dry) in [(Breach, 5), (Seep, 4)] {
        let mut state = classic(cross, flooding, 1);
        turn(&mut state, [""]);
        assert_eq!(state.sides[0].dry, dry);
    }
}

#[test]
fn the_last_rock_affords_one_raise() {
    let mut state = classic([[0; 5], [0; 5], [0, 0, 3, 0, 0], [0; 5], [0; 5]], Seep, 1);
    for _ in 0..2 {
        assert_eq!(state.view(A.into()).raises_allowed(), 0);
        turn(&mut state, [""]);
    }
    assert_eq!(let_sink(&mut state.clone()), [2]);
    turn(&mut state, ["C3"]);
    assert_eq!(let_sink(&mut state), [3]);
}

#[test]
fn the_winner_of_a_race_plays_on() {
    let mut state = classic(ATOLL, Seep, 2);
    for raises in ["B2 B2 B2", "", ""] {
        assert_eq!(SurvivorIsland::role(&state, A), Role::Acts);
        turn(&mut state, ["", raises]);
    }
    assert_eq!([A, B].map(|seat| SurvivorIsland::role(&state, seat)), [Role::Out, Role::Acts]);
    assert_eq!(let_sink(&mut state), [2, 5]);
    assert_eq!(state.verdicts(), Some(vec![Verdict::Loss, Verdict::Win]));
}
