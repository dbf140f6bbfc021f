//! Crowded matches, which reach the rules that a random opening seldom does.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::games::conformance::TestGame;

/// Both fleets, with full holds and a few walls, within reach of each other.
fn melee() -> State {
    let mut game = Scenario::new();
    for side in Side::BOTH {
        game.state.sea.set(side.hub(), Goods { fish: 200, metal: 200, algae: 200 });
        let kinds = Kind::BOATS.into_iter().chain([Kind::Attack, Kind::Constructor, Kind::Attack]);
        for (kind, y) in kinds.zip((0..).step_by(2)) {
            let Class { size, hold, .. } = game.state.rules.units[kind];
            let boat = game.state.launch(side, kind, side.orient_area(size.at(tile((11, y)))).at);
            game.state.sea.set(boat, if hold.takes.fish { fish(10) } else { algae(10) });
        }
        for y in 0..HEIGHT {
            let wall = game.state.raise_wall(side, side.orient(tile((15, y))));
            game.set_hp(wall, 4 + i16::from(y));
        }
    }
    game.state
}

#[test]
fn a_turned_match_plays_turned_and_nothing_ever_overlaps() {
    let (west, east) = (West.seat(), East.seat());
    let mut seen = HashSet::new();
    for mut dice in (0..3).map(Dice::new) {
        let mut state = melee();
        let mut turned = OutFish::swap_seats(&state, west, east);
        for _ in 0..80 {
            let orders = [west, east]
                .map(|seat| OutFish::random_orders(&OutFish::view(&state, seat.into()), &mut dice));
            let swapped = [1, 0].map(|it| OutFish::swap_orders(&state, &orders[it], west, east));
            seen.extend(OutFish::resolve(&mut state, &orders.map(Some)).iter().map(discriminant));
            OutFish::resolve(&mut turned, &swapped.map(Some));
            assert_eq!(turned, OutFish::swap_seats(&state, west, east));

            let (situation, mut filled) = (state.situation(), Cells::default());
            for unit in state.sea.units() {
                let hull = Cells::from(unit.area());
                assert!(unit.area().is_on_map(), "{unit:?}");
                assert!((hull & (filled | situation.barriers(unit.side))).is_empty(), "{unit:?}");
                filled = filled | hull;
            }
        }
    }
    assert_eq!(seen.len(), 12, "some kind of event never happened");
}
