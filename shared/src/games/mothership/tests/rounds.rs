//! The finer points of resolving a round.

use super::Kind::{Destroyer, Jet, Submarine};
use super::*;

#[test]
fn a_path_follows_the_longer_axis_and_goes_across_on_a_tie() {
    assert_eq!(way(tile((3, 3)), tile((2, 0))), [(3, 3), (3, 2), (3, 1), (2, 1), (2, 0)].map(tile));
}

#[test]
fn tile_order_turns_with_the_start() {
    let ends = moves([(A, Destroyer, (4, 2), (8, 6)), (B, Destroyer, (12, 10), (8, 6))]);
    assert_eq!(ends, [((6, 2), 9), ((10, 10), 9)]);
}

#[test]
fn travellers_avoid_occupied_tiles_and_each_other_as_planned() {
    let mut game = Scenario::duel();
    let ships = [(4, 6), (5, 5)].map(|at| game.sent(A, Destroyer, at, go((12, 6))));
    game.unit(A, Jet, (7, 5));
    let plan = game.view(A).plan(&game.orders[0]);
    game.play();
    assert_eq!(ships.map(|ship| game.at(ship)), [(6, 6), (6, 5)]);
    assert_eq!(plan[&ships[0]], [(4, 6), (5, 6), (6, 6)].map(tile));
    assert_eq!(plan[&ships[1]], [(5, 5), (6, 5)].map(tile));
}

#[test]
fn a_chaser_stops_as_soon_as_it_is_in_range() {
    let mut game = Scenario::duel();
    let (destroyer, jet) = (game.unit(A, Destroyer, (5, 6)), game.unit(B, Jet, (8, 6)));
    game.chase(destroyer, jet);
    game.play();
    assert_eq!((game.find(destroyer), game.hp(jet)), (Some(((6, 6), 9)), 4));
}

#[test]
fn enemies_clash_even_where_a_third_unit_keeps_the_tile() {
    let mut game = Scenario::duel();
    let keeper = game.sent(A, Jet, (8, 6), go_and((8, 6), Action::Wait));
    let a = game.sent(A, Submarine, (6, 6), go((8, 6)));
    let b = game.sent(B, Submarine, (10, 6), go((8, 6)));
    game.play();
    assert_eq!(game.find(keeper), Some(((8, 6), 9)));
    assert_eq!((game.find(a), game.find(b)), (Some(((7, 6), 6)), Some(((9, 6), 6))));
}

#[test]
fn targets_are_chosen_by_name_then_damage_then_hp_then_tile() {
    let mut game = Scenario::duel();
    let gunner = game.unit(A, Destroyer, (6, 6));
    let submarine = game.unit(B, Submarine, (6, 4));
    let [far, central] = [(4, 6), (8, 6)].map(|at| game.unit(B, Jet, at));
    game.set_hp(submarine, 3);
    let victim = |mut game: Scenario| {
        game.play().events.into_iter().find_map(|event| match event {
            Event::Shot { by, target, .. } if by?.id == gunner => Some(target?.id),
            _ => None,
        })
    };
    assert_eq!(victim(game.clone()), Some(central));
    game.set_hp(far, 8);
    assert_eq!(victim(game.clone()), Some(far));
    game.give(gunner, go_and((6, 6), Action::Attack { target: Some(mothership(B)) }));
    assert_eq!(victim(game.clone()), Some(far));
    game.give(gunner, go_and((6, 6), Action::Attack { target: Some(submarine) }));
    assert_eq!(victim(game), Some(submarine));
}

#[test]
fn a_unit_fires_unless_it_is_really_waiting_or_capturing() {
    let fires = |order, island_owner| {
        let mut game = Scenario::duel();
        game.island(island_owner, (6, 6));
        let (ship, enemy) = (game.unit(A, Destroyer, (6, 6)), game.unit(B, Jet, (7, 7)));
        game.give(ship, order);
        game.play();
        game.hp(enemy) < 9
    };
    assert!(!fires(go_and((6, 6), Action::Wait), None));
    assert!(!fires(go_and((6, 6), Action::Capture), Some(B)));
    assert!(fires(go_and((6, 6), Action::Capture), Some(A)));
    assert!(fires(go_and((7, 6), Action::Capture), None));
    assert!(fires(go_and((12, 6), Action::Wait), None));
}

#[test]
fn a_go_outlives_its_named_target() {
    let mut game = Scenario::duel();
    let (ship, enemy) = (game.unit(A, Destroyer, (5, 6)), game.unit(B, Jet, (7, 7)));
    game.set_hp(enemy, 1);
    game.give(ship, go_and((12, 6), Action::Attack { target: Some(enemy) }));
    game.play();
    assert_eq!((game.find(enemy), game.order(ship)), (None, go((12, 6))));
}

#[test]
fn nothing_repairs_a_mothership_or_a_unit_on_a_foreign_resource() {
    let mut game = Scenario::duel();
    game.island(Some(A), (2, 2));
    game.island(Some(B), (8, 6));
    let units = [mothership(A), game.unit(A, Jet, (8, 6))];
    for unit in units {
        game.set_hp(unit, 4);
        game.give(unit, go_and(game.at(unit), Action::Wait));
    }
    game.play();
    assert_eq!(units.map(|unit| (game.hp(unit), game.order(unit))), [(4, Order::Hold); 2]);
}

#[test]
fn a_jet_avoids_resources_and_an_enemy_motherships_side() {
    let mut game = Scenario::between(&[(2, 2), (4, 2)]);
    game.island(None, (2, 3));
    game.set_credits(A, 6);
    game.enqueue(A, mothership(A), Jet);
    game.play();
    assert_eq!(game.at(Id::of_unit(A, 1)), (2, 1));
}

#[test]
fn an_entry_waits_for_its_credits_and_a_replaced_one_goes_last() {
    let mut game = Scenario::duel();
    let shipyard = game.shipyard(A, (4, 2));
    game.enqueue(A, shipyard, Submarine);
    game.enqueue(A, mothership(A), Jet);
    game.play();
    game.enqueue(A, shipyard, Destroyer);
    game.play();
    assert_eq!(game.queued(A), [Jet, Destroyer]);
    game.play();
    assert_eq!((game.queued(A), game.credits(A)), (vec![Destroyer], 3));
}

#[test]
fn a_seat_that_has_used_all_its_ids_builds_no_more() {
    let mut game = Scenario::duel();
    game.state.sides[A.index()].launched = 1000;
    game.enqueue(A, mothership(A), Jet);
    game.play();
    assert_eq!((game.queued(A), game.at(mothership(B))), (vec![Jet], (14, 10)));
}

#[test]
fn a_lost_shipyard_drops_its_entry() {
    let mut game = Scenario::duel();
    let (shipyard, raider) = (game.shipyard(A, (8, 6)), game.unit(B, Submarine, (9, 6)));
    game.enqueue(A, shipyard, Destroyer);
    game.give(raider, go_and((8, 6), Action::Capture));
    game.play();
    assert_eq!(game.queued(A), []);
}

#[test]
fn the_fleet_cap_stops_at_ten_and_income_does_not() {
    let mut game = Scenario::duel();
    for x in 0..9 {
        game.island(Some(A), (x, 8));
    }
    assert_eq!((game.view(A).fleet_cap(A), game.view(A).income(A)), (10, 12));
}

#[test]
fn islands_break_a_tie_in_hp() {
    let mut game = Scenario::duel();
    game.state.round = 31;
    game.island(Some(B), (8, 6));
    game.set_hp(mothership(A), 4);
    game.set_hp(mothership(B), 2);
    game.play();
    assert_eq!(game.state.finish, Some(Finish::MostIslands(B)));
}

#[test]
fn the_storm_ends_a_match_in_which_nobody_acts() {
    for (players, last) in [("2", 48), ("3", 53), ("4", 53), ("5", 58), ("6", 58)] {
        let mut state = start::<Mothership>(&[("players", players), ("rules", "classic")], 1);
        for _ in 0..last {
            assert_eq!(state.finish, None);
            Mothership::resolve(&mut state, &[]);
        }
        assert_eq!(state.round, last);
        assert_eq!(state.finish, Some(Finish::Draw(state.seats().collect())));
    }
}

#[test]
fn the_last_player_left_by_resignations_wins_and_the_last_to_leave_draw() {
    let mut state = Scenario::three_way().state;
    Mothership::withdraw(&mut state, &[A]);
    let mut together = state.clone();
    Mothership::withdraw(&mut state, &[B]);
    assert_eq!(state.finish, Some(Finish::LastAfloat(C)));
    Mothership::withdraw(&mut together, &[B, C]);
    let verdicts = Mothership::verdicts(&together).unwrap();
    assert_eq!(verdicts, [Verdict::Loss, Verdict::Draw, Verdict::Draw]);
}

#[test]
fn a_resignation_ends_chases_and_spoils_no_accepted_order() {
    for mut game in [Scenario::three_way(), Scenario::three_way().in_fog()] {
        let quarry = game.unit(C, Jet, (8, 6));
        let [old, new] = [(1, 6), (5, 6)].map(|at| game.unit(A, Destroyer, at));
        game.chase(old, quarry);
        game.play();
        game.chase(new, quarry);
        Mothership::withdraw(&mut game.state, &[C]);
        assert_eq!((game.order(old), game.view(A).unit_at(tile((8, 6)))), (Order::Hold, None));
        assert_eq!(game.view(A).order(&game.orders[0], new), Order::Hold);
        game.play();
        assert_eq!((game.at(new), game.order(new)), ((5, 6), Order::Hold));
        assert_eq!(game.state.sea.get(quarry), None);
    }
}

fn way(from: Tile, to: Tile) -> Vec<Tile> {
    let view = Scenario::duel().view(A);
    view.path(Unit { at: from, ..view.mothership(A).unwrap() }, to)
}
