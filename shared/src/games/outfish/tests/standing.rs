//! Each standing order, and the travel that they share.

use super::*;

fn harvest(resource: Resource, near: Xy, depot: Option<Id>) -> Order {
    Order::Harvest { resource, near: tile(near), depot }
}

fn take(partner: Id, resource: Resource) -> Action {
    Action::Take(Transfer { resource: Some(resource), ..Transfer::all(partner) })
}

#[test]
fn the_opening_boats_deliver_in_rounds_12_and_14() {
    let mut game = Scenario::of(State::new(Rules::default()));
    game.order(Id(1), harvest(Resource::Fish, (7, 3), None));
    game.order(Id(2), harvest(Resource::Metal, (7, 13), None));
    for (rounds, fish, metal) in [(11, 0, 10), (1, 10, 10), (1, 10, 10), (1, 10, 20)] {
        game.pass(rounds);
        assert_eq!(game.goods(West.hub()), Goods { fish, metal, algae: 0 });
    }
}

#[test]
fn goto_takes_the_sides_favourite_way_gives_way_to_an_action_and_ends() {
    let mut game = Scenario::new();
    let [west, east] = [(West, (10, 5)), (East, (25, 12))].map(|(side, at)| {
        let boat = game.boat(side, Kind::Fisher, at);
        game.order(boat, Order::Goto(side.orient(tile((11, 3)))));
        boat
    });
    assert_eq!([game.intent(west), game.intent(east)], [sail(&[E, N]), sail(&[W, S])]);
    game.play([(west, Action::Wait)]);
    assert_eq!(game.at(west), (10, 5));
    game.pass(2);
    assert_eq!((game.at(west), game.standing(west)), ((11, 3), Order::Idle));
}

#[test]
fn a_route_fits_the_whole_footprint() {
    let mut game = Scenario::new();
    let cargo = game.boat(West, Kind::Cargo, (10, 5));
    game.boat(East, Kind::Fisher, (14, 6));
    let course = game.state.situation().course(game.unit(cargo), &Order::Goto(tile((15, 5))));
    assert_eq!(course, [(10, 4), (11, 4), (12, 4), (13, 4), (14, 4), (15, 4), (15, 5)].map(tile));
}

#[test]
fn a_boat_avoids_for_one_round_the_place_where_it_was_stopped() {
    let mut game = Scenario::new();
    let boat = game.boat(West, Kind::Fisher, (10, 5));
    let enemy = game.boat(East, Kind::Fisher, (11, 6));
    game.order(boat, Order::Goto(tile((13, 5))));
    game.play([(enemy, sail(&[N]))]);
    assert_eq!(game.intent(boat), sail(&[N, E]));
    game.play([(boat, Action::Wait)]);
    assert_eq!(game.intent(boat), sail(&[E, E]));
}

#[test]
fn a_boat_goes_round_walls_if_it_can_and_otherwise_through() {
    let (mut game, wall) = (Scenario::new(), tile((12, 5)));
    let boat = game.laden(West, Kind::Attack, (10, 5), fish(1));
    game.order(boat, Order::Goto(tile((13, 5))));
    for y in 1..HEIGHT {
        game.wall(East, (12, y));
    }
    assert_eq!(game.intent(boat), sail(&[E, N, N]));
    game.wall(East, (12, 0));
    for action in [sail(&[E]), Action::Fire(Target::Wall(wall)), Action::Ram(wall)] {
        assert_eq!(game.intent(boat), action);
        game.pass(1);
    }
    game.boat(East, Kind::Fisher, (13, 5));
    assert_eq!(game.intent(boat), Action::Wait);
}

#[test]
fn a_harvester_unloads_at_its_depot_or_at_the_hub_once_that_has_sunk() {
    let mut game = Scenario::new();
    let boat = game.laden(West, Kind::Fisher, (4, 8), fish(10));
    let cargo = game.boat(West, Kind::Cargo, (5, 8));
    game.order(boat, harvest(Resource::Fish, (7, 3), Some(cargo)));
    assert_eq!(game.intent(boat), Action::Give(Transfer::all(cargo)));
    game.state.sea.retain(|element| element.id() != cargo);
    assert_eq!(game.intent(boat), Action::Give(Transfer::all(West.hub())));
}

#[test]
fn a_harvester_brings_home_a_part_load_from_an_exhausted_patch() {
    let mut game = Scenario::new();
    let boat = game.laden(West, Kind::Fisher, (4, 8), fish(3));
    game.order(boat, harvest(Resource::Fish, (7, 3), None));
    let home = game.state.sea.active_mut().filter(|element| element.at.x < 10);
    home.filter_map(|it| it.components.deposit.as_mut()).for_each(|it| it.stock = 1);
    game.pass(1);
    assert_eq!((game.goods(West.hub()).fish, game.intent(boat)), (3, Action::Wait));
}

#[test]
fn a_ferry_leaves_its_post_only_with_a_full_load() {
    let mut game = Scenario::new();
    let cargo = game.laden(West, Kind::Cargo, (5, 8), fish(19));
    game.order(cargo, Order::Ferry { post: tile((6, 8)), load: 20 });
    game.pass(3);
    assert_eq!(game.at(cargo), (6, 8));
    game.state.sea.set(cargo, Goods { fish: 19, metal: 0, algae: 1 });
    game.pass(3);
    assert_eq!(game.goods(West.hub()), Goods { fish: 19, metal: 10, algae: 1 });
    assert_eq!(game.intent(cargo), sail(&[E]));
}

#[test]
fn a_supply_boat_takes_its_load_to_the_post_where_gunners_refuel() {
    let mut game = Scenario::new();
    game.state.sea.set(West.hub(), fish(50));
    let cargo = game.boat(West, Kind::Cargo, (4, 8));
    game.order(cargo, Order::Supply { post: tile((6, 8)), resource: Resource::Fish, load: 10 });
    game.pass(5);
    assert_eq!((game.at(cargo), game.goods(cargo)), ((6, 8), fish(10)));
    let gunner = game.boat(West, Kind::Attack, (10, 8));
    game.order(gunner, Order::AttackMove(tile((30, 8))));
    assert_eq!(game.intent(gunner), take(cargo, Resource::Fish));
    game.pass(1);
    assert_eq!((game.goods(gunner), game.intent(cargo)), (fish(10), sail(&[W])));
}

#[test]
fn a_guard_keeps_close_chases_what_nears_its_ward_and_stands_down_when_that_sinks() {
    let mut game = Scenario::new();
    let guard = game.laden(West, Kind::Attack, (10, 5), fish(10));
    let ward = game.boat(West, Kind::Fisher, (10, 1));
    game.order(guard, Order::Guard(Ward::Unit(ward)));
    game.boat(East, Kind::Fisher, (13, 5));
    assert_eq!(game.intent(guard), sail(&[N, N]));
    game.boat(East, Kind::Fisher, (12, 4));
    assert_eq!(game.intent(guard), sail(&[E]));
    game.set_hp(ward, 0);
    game.pass(1);
    assert_eq!(game.standing(guard), Order::Idle);
}

#[test]
fn gunners_pick_attack_boats_then_the_weakest_then_the_oldest_and_the_hub_last() {
    let mut game = Scenario::new();
    let gunner = game.laden(West, Kind::Attack, (30, 8), fish(10));
    game.order(gunner, Order::AttackMove(tile((32, 8))));
    assert_eq!(game.intent(gunner), fire(East.hub()));
    let [older, younger] = [(30, 6), (30, 7)].map(|at| game.boat(East, Kind::Fisher, at));
    assert_eq!(game.intent(gunner), fire(older));
    game.set_hp(younger, 11);
    assert_eq!(game.intent(gunner), fire(younger));
    let armed = game.boat(East, Kind::Attack, (28, 8));
    assert_eq!(game.intent(gunner), fire(armed));
}

#[test]
fn a_gunner_with_no_fuel_to_be_had_goes_home_and_waits() {
    let mut game = Scenario::new();
    let gunner = game.boat(West, Kind::Attack, (7, 8));
    game.order(gunner, Order::Guard(Ward::Cell(tile((20, 8)))));
    game.pass(2);
    assert_eq!((game.at(gunner), &game.events[..]), ((4, 8), &[][..]));
}

#[test]
fn a_constructor_restocks_builds_its_line_in_order_and_mends_it() {
    let mut game = Scenario::new();
    game.state.sea.set(West.hub(), algae(50));
    let mason = game.boat(West, Kind::Constructor, (4, 8));
    // The line passes under the boat, and its last cell is a metal deposit.
    game.order(mason, Order::WallLine { from: tile((7, 9)), to: tile((7, 13)) });
    assert_eq!(game.intent(mason), take(West.hub(), Resource::Algae));
    game.pass(20);
    assert!(game.state.sea.walls().map(|wall| wall.at).eq((9..13).map(|y| tile((7, y)))));
    let last = game.state.sea.wall_at(tile((7, 12))).unwrap();
    game.set_hp(last.id, 13);
    assert_eq!(game.intent(mason), Action::Wait);
    game.set_hp(last.id, 12);
    game.pass(1);
    assert_eq!((game.wall_hp((7, 12)), game.goods(mason)), (Some(24), algae(31)));
}

#[test]
fn a_queue_waits_quietly_for_metal_and_ends_when_it_is_empty() {
    let (mut game, hub) = (Scenario::new(), West.hub());
    game.order(hub, Order::Queue(vec![Kind::Fisher, Kind::Excavator]));
    game.pass(2);
    assert_eq!(game.standing(hub), Order::Queue(vec![Kind::Excavator]));
    assert_eq!(game.events, []);
    let digger = game.laden(West, Kind::Excavator, (4, 9), Goods::of(Resource::Metal, 10));
    game.state.sea.set(hub, Goods::of(Resource::Metal, 5));
    game.play([(digger, Action::Give(Transfer::all(hub)))]);
    assert_eq!((game.standing(hub), game.state.sea.fleet_size(West)), (Order::Idle, 3));
}
