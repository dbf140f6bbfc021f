//! Each standing order, and the travel that they share.

use super::*;

fn harvest(resource: Resource, near: Spot, depot: Option<Id>) -> Order {
    Order::Harvest { resource, near: tile(near), depot }
}

fn take(partner: Id, resource: Resource) -> Action {
    Action::Take(Transfer { resource: Some(resource), ..Transfer::all(partner) })
}

#[test]
fn the_opening_boats_deliver_in_rounds_12_and_14() {
    let mut drill = Drill { state: State::new(Rules::default()), events: Vec::new() };
    drill.order(Id(1), harvest(Resource::Fish, (7, 3), None));
    drill.order(Id(2), harvest(Resource::Metal, (7, 13), None));
    for (rounds, fish, metal) in [(11, 0, 10), (1, 10, 10), (1, 10, 10), (1, 10, 20)] {
        drill.pass(rounds);
        assert_eq!(drill.goods(West.hub()), Goods { fish, metal, algae: 0 });
    }
}

#[test]
fn goto_takes_the_sides_favourite_way_gives_way_to_an_action_and_ends() {
    let mut drill = Drill::new();
    let [west, east] = [(West, (10, 5)), (East, (25, 12))].map(|(side, at)| {
        let boat = drill.boat(side, Kind::Fisher, at);
        drill.order(boat, Order::Goto(side.orient(tile((11, 3)))));
        boat
    });
    assert_eq!([drill.intent(west), drill.intent(east)], [sail(&[E, N]), sail(&[W, S])]);
    drill.play([(west, Action::Wait)]);
    assert_eq!(drill.at(west), (10, 5));
    drill.pass(2);
    assert_eq!((drill.at(west), drill.standing(west)), ((11, 3), Order::Idle));
}

#[test]
fn a_route_fits_the_whole_footprint() {
    let mut drill = Drill::new();
    let cargo = drill.boat(West, Kind::Cargo, (10, 5));
    drill.boat(East, Kind::Fisher, (14, 6));
    let course = drill.state.chart().course(drill.unit(cargo), &Order::Goto(tile((15, 5))));
    assert_eq!(course, [(10, 4), (11, 4), (12, 4), (13, 4), (14, 4), (15, 4), (15, 5)].map(tile));
}

#[test]
fn a_boat_avoids_for_one_round_the_place_where_it_was_stopped() {
    let mut drill = Drill::new();
    let boat = drill.boat(West, Kind::Fisher, (10, 5));
    let enemy = drill.boat(East, Kind::Fisher, (11, 6));
    drill.order(boat, Order::Goto(tile((13, 5))));
    drill.play([(enemy, sail(&[N]))]);
    assert_eq!(drill.intent(boat), sail(&[N, E]));
    drill.play([(boat, Action::Wait)]);
    assert_eq!(drill.intent(boat), sail(&[E, E]));
}

#[test]
fn a_boat_goes_round_walls_if_it_can_and_otherwise_through() {
    let (mut drill, wall) = (Drill::new(), tile((12, 5)));
    let boat = drill.laden(West, Kind::Attack, (10, 5), fish(1));
    drill.order(boat, Order::Goto(tile((13, 5))));
    for y in 1..HEIGHT {
        drill.wall(East, (12, y));
    }
    assert_eq!(drill.intent(boat), sail(&[E, N, N]));
    drill.wall(East, (12, 0));
    for action in [sail(&[E]), Action::Fire(Target::Wall(wall)), Action::Ram(wall)] {
        assert_eq!(drill.intent(boat), action);
        drill.pass(1);
    }
    drill.boat(East, Kind::Fisher, (13, 5));
    assert_eq!(drill.intent(boat), Action::Wait);
}

#[test]
fn a_harvester_unloads_at_its_depot_or_at_the_hub_once_that_has_sunk() {
    let mut drill = Drill::new();
    let boat = drill.laden(West, Kind::Fisher, (4, 8), fish(10));
    let cargo = drill.boat(West, Kind::Cargo, (5, 8));
    drill.order(boat, harvest(Resource::Fish, (7, 3), Some(cargo)));
    assert_eq!(drill.intent(boat), Action::Give(Transfer::all(cargo)));
    drill.state.sea.retain(|element| element.id() != cargo);
    assert_eq!(drill.intent(boat), Action::Give(Transfer::all(West.hub())));
}

#[test]
fn a_harvester_brings_home_a_part_load_from_an_exhausted_patch() {
    let mut drill = Drill::new();
    let boat = drill.laden(West, Kind::Fisher, (4, 8), fish(3));
    drill.order(boat, harvest(Resource::Fish, (7, 3), None));
    let home = drill.state.sea.active_mut().filter(|element| element.at.x < 10);
    home.filter_map(|it| it.components.deposit.as_mut()).for_each(|it| it.stock = 1);
    drill.pass(1);
    assert_eq!((drill.goods(West.hub()).fish, drill.intent(boat)), (3, Action::Wait));
}

#[test]
fn a_ferry_leaves_its_post_only_with_a_full_load() {
    let mut drill = Drill::new();
    let cargo = drill.laden(West, Kind::Cargo, (5, 8), fish(19));
    drill.order(cargo, Order::Ferry { post: tile((6, 8)), load: 20 });
    drill.pass(3);
    assert_eq!(drill.at(cargo), (6, 8));
    drill.state.load(cargo, Goods { fish: 19, metal: 0, algae: 1 });
    drill.pass(3);
    assert_eq!(drill.goods(West.hub()), Goods { fish: 19, metal: 10, algae: 1 });
    assert_eq!(drill.intent(cargo), sail(&[E]));
}

#[test]
fn a_supply_boat_takes_its_load_to_the_post_where_gunners_refuel() {
    let mut drill = Drill::new();
    drill.state.load(West.hub(), fish(50));
    let cargo = drill.boat(West, Kind::Cargo, (4, 8));
    drill.order(cargo, Order::Supply { post: tile((6, 8)), resource: Resource::Fish, load: 10 });
    drill.pass(5);
    assert_eq!((drill.at(cargo), drill.goods(cargo)), ((6, 8), fish(10)));
    let gunner = drill.boat(West, Kind::Attack, (10, 8));
    drill.order(gunner, Order::AttackMove(tile((30, 8))));
    assert_eq!(drill.intent(gunner), take(cargo, Resource::Fish));
    drill.pass(1);
    assert_eq!((drill.goods(gunner), drill.intent(cargo)), (fish(10), sail(&[W])));
}

#[test]
fn a_guard_keeps_close_chases_what_nears_its_ward_and_stands_down_when_that_sinks() {
    let mut drill = Drill::new();
    let guard = drill.laden(West, Kind::Attack, (10, 5), fish(10));
    let ward = drill.boat(West, Kind::Fisher, (10, 1));
    drill.order(guard, Order::Guard(Ward::Unit(ward)));
    drill.boat(East, Kind::Fisher, (13, 5));
    assert_eq!(drill.intent(guard), sail(&[N, N]));
    drill.boat(East, Kind::Fisher, (12, 4));
    assert_eq!(drill.intent(guard), sail(&[E]));
    drill.set_hp(ward, 0);
    drill.pass(1);
    assert_eq!(drill.standing(guard), Order::Idle);
}

#[test]
fn gunners_pick_attack_boats_then_the_weakest_then_the_oldest_and_the_hub_last() {
    let mut drill = Drill::new();
    let gunner = drill.laden(West, Kind::Attack, (30, 8), fish(10));
    drill.order(gunner, Order::AttackMove(tile((32, 8))));
    assert_eq!(drill.intent(gunner), fire(East.hub()));
    let [older, younger] = [(30, 6), (30, 7)].map(|at| drill.boat(East, Kind::Fisher, at));
    assert_eq!(drill.intent(gunner), fire(older));
    drill.set_hp(younger, 11);
    assert_eq!(drill.intent(gunner), fire(younger));
    let armed = drill.boat(East, Kind::Attack, (28, 8));
    assert_eq!(drill.intent(gunner), fire(armed));
}

#[test]
fn a_gunner_with_no_fuel_to_be_had_goes_home_and_waits() {
    let mut drill = Drill::new();
    let gunner = drill.boat(West, Kind::Attack, (7, 8));
    drill.order(gunner, Order::Guard(Ward::Cell(tile((20, 8)))));
    drill.pass(2);
    assert_eq!((drill.at(gunner), &drill.events[..]), ((4, 8), &[][..]));
}

#[test]
fn a_constructor_restocks_builds_its_line_in_order_and_mends_it() {
    let mut drill = Drill::new();
    drill.state.load(West.hub(), algae(50));
    let mason = drill.boat(West, Kind::Constructor, (4, 8));
    // The line passes under the boat, and its last cell is a metal deposit.
    drill.order(mason, Order::WallLine { from: tile((7, 9)), to: tile((7, 13)) });
    assert_eq!(drill.intent(mason), take(West.hub(), Resource::Algae));
    drill.pass(20);
    assert!(drill.state.sea.walls().map(|wall| wall.at).eq((9..13).map(|y| tile((7, y)))));
    let last = drill.state.sea.wall_at(tile((7, 12))).unwrap();
    drill.set_hp(last.id, 13);
    assert_eq!(drill.intent(mason), Action::Wait);
    drill.set_hp(last.id, 12);
    drill.pass(1);
    assert_eq!((drill.wall_hp((7, 12)), drill.goods(mason)), (Some(24), algae(31)));
}

#[test]
fn a_queue_waits_quietly_for_metal_and_ends_when_it_is_empty() {
    let (mut drill, hub) = (Drill::new(), West.hub());
    drill.order(hub, Order::Queue(vec![Kind::Fisher, Kind::Excavator]));
    drill.pass(2);
    assert_eq!(drill.standing(hub), Order::Queue(vec![Kind::Excavator]));
    assert_eq!(drill.events, []);
    let digger = drill.laden(West, Kind::Excavator, (4, 9), Goods::of(Resource::Metal, 10));
    drill.state.load(hub, Goods::of(Resource::Metal, 5));
    drill.play([(digger, Action::Give(Transfer::all(hub)))]);
    assert_eq!((drill.standing(hub), drill.state.sea.fleet_size(West)), (Order::Idle, 3));
}
