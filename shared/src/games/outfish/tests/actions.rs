//! Each action, and each way in which it fails.

use super::Failure::*;
use super::*;

#[test]
fn an_action_that_fails_says_why_and_costs_nothing() {
    let (mut game, hub) = (Scenario::new(), West.hub());
    let fisher = game.laden(West, Kind::Fisher, (6, 2), fish(10));
    let digger = game.boat(West, Kind::Excavator, (7, 2));
    let mason = game.laden(West, Kind::Constructor, (4, 5), algae(1));
    let gunner = game.boat(West, Kind::Attack, (20, 5));
    let enemy = game.boat(East, Kind::Fisher, (21, 5));
    game.wall(West, (8, 5));
    let cases = [
        (hub, sail(&[E]), Unable),
        (hub, Action::Trade(0), BadAmount),
        (hub, Action::Trade(11), BadAmount),
        (hub, Action::Spawn { kind: Kind::Hub, at: None }, Unable),
        (hub, Action::Spawn { kind: Kind::Attack, at: None }, NoMetal),
        (hub, Action::Spawn { kind: Kind::Fisher, at: Some(tile((5, 8))) }, TooFar),
        (hub, Action::Spawn { kind: Kind::Fisher, at: Some(tile((3, 8))) }, Occupied),
        (fisher, Action::Trade(1), Unable),
        (fisher, sail(&[N, N, E]), TooFar),
        (fisher, sail(&[E]), Blocked),
        (fisher, Action::Harvest, NoRoom),
        (fisher, Action::Give(Transfer::all(digger)), NoRoom),
        (fisher, Action::Take(Transfer::all(digger)), NoStock),
        (fisher, Action::Give(Transfer::all(hub)), TooFar),
        (fisher, fire(enemy), Unable),
        (fisher, Action::Build(tile((5, 2))), Unable),
        (digger, Action::Harvest, Unable),
        (mason, Action::Build(tile((8, 6))), NoAlgae),
        (mason, Action::Build(tile((8, 5))), Occupied),
        (mason, Action::Build(tile((7, 6))), Occupied),
        (mason, Action::Build(tile((7, 4))), BadSite),
        (mason, Action::Build(tile((4, 7))), BadSite),
        (mason, Action::Build(tile((10, 5))), TooFar),
        (mason, Action::Repair(tile((8, 5))), Undamaged),
        (mason, Action::Repair(tile((8, 6))), NoTarget),
        (mason, Action::Ram(tile((8, 5))), NoTarget),
        (gunner, fire(enemy), NoFish),
        (gunner, fire(fisher), NoTarget),
        (gunner, fire(East.hub()), TooFar),
        (gunner, Action::Take(Transfer::all(enemy)), NoTarget),
    ];
    for (unit, action, why) in cases {
        let mut trial = Scenario::of(game.state.clone());
        assert_eq!(trial.attempt(unit, action.clone()), Some(why), "{action:?}");
        assert_eq!(trial.view(East).sea, game.view(East).sea, "{action:?}");
        let [own, others] =
            Side::BOTH.map(|it| OutFish::events(&trial.state, &trial.events, it.seat().into()));
        assert_eq!((own.len(), others.len()), (1, 0));
    }
}

#[test]
fn a_wall_screens_a_shot_only_if_it_covers_every_short_way() {
    let shot = |target, side, walls: &[Xy]| {
        let mut game = Scenario::new();
        let gunner = game.laden(West, Kind::Attack, (10, 5), fish(1));
        let enemy = game.boat(East, Kind::Fisher, target);
        for &at in walls {
            game.wall(side, at);
        }
        game.attempt(gunner, fire(enemy))
    };
    assert_eq!(shot((12, 5), East, &[(11, 5)]), Some(Screened));
    assert_eq!(shot((12, 5), West, &[(11, 5)]), None);
    assert_eq!(shot((12, 5), East, &[(12, 5)]), None);
    assert_eq!(shot((11, 6), East, &[(11, 5)]), None);
    assert_eq!(shot((11, 6), East, &[(11, 5), (10, 6)]), Some(Screened));
}

#[test]
fn walls_stop_only_enemies_and_the_edge_stops_everyone() {
    for (side, reached) in [(West, (12, 0)), (East, (11, 0))] {
        let mut game = Scenario::new();
        game.wall(West, (12, 0));
        let boat = game.boat(side, Kind::Attack, (10, 0));
        assert_eq!(game.attempt(boat, sail(&[E, E, N])), Some(Blocked));
        assert_eq!(game.at(boat), reached);
    }
}

#[test]
fn two_boats_cannot_swap_but_four_can_circle() {
    let mut game = Scenario::new();
    let ring = [(10, 5), (11, 5), (11, 6), (10, 6)];
    let [a, b, c, d] = ring.map(|at| game.boat(West, Kind::Fisher, at));
    game.play([(a, sail(&[E])), (b, sail(&[W]))]);
    assert_eq!([a, b, c, d].map(|id| game.at(id)), ring);
    game.play([(a, sail(&[E])), (b, sail(&[S])), (c, sail(&[W])), (d, sail(&[N]))]);
    assert_eq!([d, a, b, c].map(|id| game.at(id)), ring);
}

#[test]
fn transfers_go_oldest_first_and_fish_first() {
    let mut game = Scenario::new();
    let cargo = game.laden(West, Kind::Cargo, (4, 8), Goods { fish: 2, metal: 9, algae: 9 });
    let fisher = game.laden(West, Kind::Fisher, (8, 8), fish(5));
    let gunner = game.laden(West, Kind::Attack, (8, 9), fish(7));
    game.play([
        (cargo, Action::Give(Transfer { amount: Some(6), ..Transfer::all(West.hub()) })),
        (fisher, Action::Give(Transfer::all(cargo))),
        (gunner, Action::Take(Transfer::all(cargo))),
    ]);
    assert_eq!(game.goods(West.hub()), Goods { fish: 2, metal: 14, algae: 0 });
    assert_eq!(game.goods(cargo), Goods { fish: 2, metal: 5, algae: 9 });
    assert_eq!(game.goods(gunner), fish(10));
}

#[test]
fn a_cell_is_contested_only_if_both_sides_could_build() {
    for (stock, built, why) in [(2, None, Contested), (1, Some(24), Occupied)] {
        let (mut game, build) = (Scenario::new(), Action::Build(tile((14, 5))));
        let west = game.laden(West, Kind::Constructor, (10, 5), algae(2));
        let east = game.laden(East, Kind::Constructor, (15, 5), algae(stock));
        game.play([(west, build.clone()), (east, build)]);
        assert_eq!((game.wall_hp((14, 5)), game.failure(east)), (built, Some(why)));
    }
}

#[test]
fn boats_are_launched_towards_the_enemy_until_the_fleet_is_full() {
    let mut game = Scenario::new();
    game.state.rules.fleet_cap = 2;
    let spawn = |kind| Action::Spawn { kind, at: None };
    for side in Side::BOTH {
        game.state.sea.set(side.hub(), Goods::of(Resource::Metal, 99));
        game.play([(side.hub(), spawn(Kind::Cargo))]);
        game.play([(side.hub(), spawn(Kind::Fisher))]);
        assert_eq!(game.attempt(side.hub(), spawn(Kind::Fisher)), Some(FleetFull));
        assert_eq!(game.goods(side.hub()).metal, 59);
    }
    let boats = game.state.sea.units().filter(|unit| unit.is_boat());
    assert!(boats.map(|unit| game.at(unit.id)).eq([(4, 7), (4, 9), (28, 9), (31, 8)]));
}

#[test]
fn fish_grow_back_to_their_limit_and_metal_does_not() {
    let mut game = Scenario::new();
    let fisher = game.boat(West, Kind::Fisher, (6, 2));
    let digger = game.boat(West, Kind::Excavator, (7, 13));
    game.play([(fisher, Action::Harvest), (digger, Action::Harvest)]);
    for (rounds, stock) in [(3, 18), (1, 19), (15, 20)] {
        game.pass(rounds);
        assert_eq!([game.stock((6, 2)), game.stock((7, 13))], [stock, 38]);
    }
}
