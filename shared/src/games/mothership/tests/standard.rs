//! What the standard rules add to the classic ones.

use Kind::{Destroyer, Jet, Submarine};

use super::*;

/// A duel whose middle is (8, 6), with a wall of reef down column 6 that is open in row 8.
fn standard() -> Scenario {
    let mut game = Scenario::between(&[(0, 0), (16, 12)]);
    let (board, starts) = (game.state.board, game.state.field().starts);
    game.state = State::open_sea(board, Rules::standard(7, false), &starts);
    game.state.terrain.reefs.extend((0..13).filter(|&y| y != 8).map(|y| tile((6, y))));
    game
}

#[test]
fn a_ship_goes_round_a_reef_and_a_jet_over_it() {
    let mut game = standard();
    let (ship, jet) =
        (game.sent(A, Submarine, (5, 6), go((7, 6))), game.sent(A, Jet, (5, 2), go((7, 2))));
    game.play();
    assert_eq!([game.at(ship), game.at(jet)], [(6, 8), (7, 2)]);
    game.play();
    assert_eq!((game.at(ship), game.order(ship)), ((7, 6), Order::Hold));
}

#[test]
fn an_order_for_a_reef_goes_as_near_as_it_can_and_ends_there() {
    for action in [Action::Capture, Action::Wait, Action::Attack { target: None }] {
        let mut game = standard();
        let ship = game.sent(A, Submarine, (3, 3), go_and((6, 3), action));
        game.play();
        assert_eq!((game.at(ship), game.order(ship)), ((5, 3), Order::Hold));
    }
}

#[test]
fn guns_fire_over_a_reef() {
    let mut game = standard();
    let (ship, target) = (game.unit(A, Destroyer, (3, 3)), game.unit(B, Submarine, (7, 3)));
    game.chase(ship, target);
    game.play();
    assert_eq!((game.at(ship), game.hp(target)), ((5, 3), 5));
}

#[test]
fn a_retreat_dodges_only_if_it_ends_two_beyond_the_range() {
    for (to, hp) in [(11, 2), (12, 2), (13, 7)] {
        let mut game = standard();
        game.unit(A, Destroyer, (9, 3));
        let jet = game.sent(B, Jet, (10, 3), go((to, 3)));
        game.play();
        assert_eq!(game.hp(jet), hp, "at {to}");
    }
}

#[test]
fn a_deep_covers_only_a_submarine_and_never_wholly() {
    for (by, target, hp) in
        [(Jet, Submarine, 4), (Destroyer, Submarine, 6), (Submarine, Destroyer, 2)]
    {
        let mut game = standard();
        game.state.terrain.deeps.insert(tile((10, 3)));
        game.unit(A, by, (9, 3));
        let unit = game.unit(B, target, (10, 3));
        game.play();
        assert_eq!(game.hp(unit), hp);
    }
}

#[test]
fn the_storm_closes_in_on_every_unit_and_island() {
    let mut game = standard();
    let (jet, island) = (game.unit(A, Jet, (8, 0)), game.island(Some(A), (8, 1)));
    // The calm water reaches 9 tiles from the middle in round 19, and so 6 in round 22.
    game.state.round = 22;
    game.play();
    assert_eq!((game.hp(jet), game.hp(mothership(A))), (7, 33));
    game.play();
    assert_eq!((game.hp(jet), game.owner(island)), (4, Some(A)));
    game.play();
    assert_eq!((game.hp(jet), game.owner(island)), (1, None));
}

#[test]
fn prices_rise_over_the_cap_up_to_the_largest_fleet() {
    let mut game = standard();
    (0..4).for_each(|x| _ = game.unit(A, Jet, (x, 9)));
    let mut prices = Vec::new();
    for y in 0..9 {
        game.set_credits(A, 100);
        game.enqueue(A, mothership(A), Jet);
        game.play();
        prices.push(106 - game.credits(A));
        let newest = game.view(A).own_units().last().unwrap().id;
        game.state.sea.get_mut(newest).unwrap().at = tile((4, y));
    }
    assert_eq!(prices, [10, 12, 14, 16, 18, 20, 22, 24, 0]);
}

#[test]
fn a_unit_repairs_beside_its_own_mothership() {
    let mut game = standard();
    let units = [(0, 1), (1, 1)].map(|at| game.sent(A, Jet, at, go_and(at, Action::Wait)));
    units.iter().for_each(|&unit| game.set_hp(unit, 1));
    game.play();
    assert_eq!(units.map(|unit| game.hp(unit)), [4, 1]);
}

#[test]
fn the_computer_gets_its_fleet_out_of_the_storms_way() {
    let mut game = standard();
    game.state.terrain.reefs.retain(|reef| reef.y > 8);
    game.state.round = 12;
    game.state.rules.base_income = 0;
    game.state.sea.get_mut(mothership(A)).unwrap().at = tile((2, 5));
    game.state.sides[0].player.start = tile((2, 5));
    let ship = game.unit(A, Submarine, (1, 11));
    let mut computer = Mothership::computer(Level::Normal, Dice::new(1));
    while game.state.round < 26 && game.state.finish.is_none() {
        game.orders[0] = computer.orders(&game.view(A));
        game.play();
    }
    assert_eq!((game.hp(ship), game.hp(mothership(A))), (7, 36));
}
