//! Boats that meet, and orders that cannot be met.

use super::*;

#[test]
fn friends_that_meet_head_on_pass_each_other() {
    for (gives_way, arrive) in [(true, true), (false, false)] {
        let mut sea = Scenario::new();
        sea.state.rules.gives_way = gives_way;
        let goals = [(14, 10), (4, 10)];
        let boats = [(8, 10), (9, 10)].map(|at| sea.boat(West, Kind::Fisher, at));
        boats.iter().zip(goals).for_each(|(&boat, to)| sea.order(boat, Order::Goto(tile(to))));
        sea.pass(10);
        assert_eq!(boats.map(|boat| sea.at(boat)) == goals, arrive);
    }
}

/// The places leave room for any boat to pass, and the goals are those places in another order.
#[test]
fn boats_with_reachable_goals_arrive() {
    for seed in 0..200 {
        let (mut dice, mut sea) = (Dice::new(seed), Scenario::new());
        let side = Side::BOTH[dice.below(2)];
        let mut places = Vec::from_iter(Tile::grid(3, 4).map(|it| (8 + 8 * it.x, 2 + 4 * it.y)));
        dice.shuffle(&mut places);
        let launch = |&at: &Xy| sea.boat(side, Kind::BOATS[dice.below(5)], at);
        let boats = Vec::from_iter(places[..2 + seed as usize % 11].iter().map(launch));
        dice.shuffle(&mut places);
        for (&boat, &to) in boats.iter().zip(&places) {
            sea.order(boat, Order::Goto(tile(to)));
        }
        sea.pass(120);
        let reached = Vec::from_iter(boats.iter().map(|&boat| sea.at(boat)));
        assert_eq!(reached, places[..boats.len()], "seed {seed}");
    }
}

#[test]
fn an_order_that_cannot_be_met_has_a_reason() {
    let wall = |x| Order::WallLine { from: Tile::new(x, 8), to: Tile::new(x, 9) };
    let dig =
        |x, y| Order::Harvest { resource: Resource::Metal, near: Tile::new(x, y), depot: None };
    for (kind, order, reason) in [
        (Kind::Constructor, wall(12), Some(Failure::NoAlgae)),
        (Kind::Constructor, wall(4), Some(Failure::BadSite)),
        (Kind::Attack, Order::AttackMove(Tile::new(30, 8)), Some(Failure::NoFish)),
        (Kind::Excavator, dig(0, 0), Some(Failure::NoStock)),
        (Kind::Excavator, dig(7, 13), None),
        (Kind::Fisher, Order::Goto(Tile::new(2, 8)), Some(Failure::Blocked)),
    ] {
        let mut sea = Scenario::new();
        let boat = sea.boat(West, kind, (10, 4));
        assert_eq!(sea.state.situation().obstacle(sea.unit(boat), &order), reason, "{order:?}");
    }
}

#[test]
fn the_advice_queues_nothing_without_a_way_to_pay() {
    let mut sea = Scenario::new();
    sea.state.sea.set(West.hub(), Goods::default());
    assert_eq!(advice(&sea.view(West)), Orders::default());
    sea.state.sea.set(West.hub(), fish(20));
    let advised = advice(&sea.view(West));
    assert_eq!(advised.standing[&West.hub()], Order::Queue(vec![Kind::Fisher]));
    assert_eq!(advised.actions[&West.hub()], Action::Trade(10));
}

#[test]
fn the_advice_answers_a_raid() {
    let mut sea = Scenario::new();
    sea.state.sea.set(West.hub(), Goods::of(Resource::Metal, 25));
    let guard = sea.laden(West, Kind::Attack, (17, 7), fish(10));
    for y in [12, 13] {
        sea.laden(East, Kind::Attack, (5, y), fish(10));
    }
    let advised = advice(&sea.view(West)).standing;
    assert_eq!(advised[&West.hub()], Order::Queue(vec![Kind::Attack]));
    assert_eq!(advised[&guard], Order::Guard(Ward::Cell(Tile::new(5, 12))));
}
