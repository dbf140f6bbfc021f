//! The worked cases of the rules, and the ways to win.

use super::*;

#[test]
fn a_harvest_is_limited_by_room() {
    let mut game = Scenario::new();
    let boat = game.laden(West, Kind::Fisher, (6, 2), fish(9));
    game.play([(boat, Action::Harvest)]);
    assert_eq!((game.goods(boat), game.stock((6, 2))), (fish(10), 19));
}

#[test]
fn equal_duellists_sink_together_in_the_fifth_round() {
    let mut game = Scenario::new();
    let west = game.laden(West, Kind::Attack, (10, 8), fish(10));
    let east = game.laden(East, Kind::Attack, (12, 8), fish(10));
    for round in 1..=5 {
        game.play([(west, fire(east)), (east, fire(west))]);
        assert_eq!([game.is_afloat(west), game.is_afloat(east)], [round < 5; 2]);
    }
}

#[test]
fn enemies_both_stop_short_of_a_cell_but_the_older_friend_takes_it() {
    for (side, reached) in [(East, (11, 5)), (West, (12, 5))] {
        let mut game = Scenario::new();
        let older = game.boat(West, Kind::Fisher, (10, 5));
        let other = game.boat(side, Kind::Fisher, (14, 5));
        game.play([(older, sail(&[E, E])), (other, sail(&[W, W]))]);
        assert_eq!([game.at(older), game.at(other)], [reached, (13, 5)]);
        assert_eq!(game.failure(other), Some(Failure::Blocked));
    }
}

#[test]
fn a_stopped_cargo_boat_stops_its_follower() {
    let mut game = Scenario::new();
    let cargo = game.boat(West, Kind::Cargo, (10, 5));
    let enemy = game.boat(East, Kind::Fisher, (14, 7));
    let friend = game.boat(West, Kind::Fisher, (9, 5));
    game.play([(cargo, sail(&[E])), (enemy, sail(&[N])), (friend, sail(&[E]))]);
    assert_eq!([cargo, enemy, friend].map(|id| game.at(id)), [(10, 5), (14, 7), (9, 5)]);
    game.play([(cargo, sail(&[E])), (friend, sail(&[E]))]);
    assert_eq!([cargo, friend].map(|id| game.at(id)), [(11, 5), (10, 5)]);
}

#[test]
fn a_wall_falls_to_6_shots_or_24_rams() {
    let at = tile((11, 5));
    for (blow, blows) in [(Action::Fire(Target::Wall(at)), 6), (Action::Ram(at), 24)] {
        let mut game = Scenario::new();
        game.state.rules.walls.decay_every = u16::MAX;
        game.wall(East, (11, 5));
        let boat = game.laden(West, Kind::Attack, (10, 5), fish(10));
        for struck in 1..=blows {
            assert_eq!(game.attempt(boat, blow.clone()), None);
            assert_eq!(game.wall_hp((11, 5)).is_some(), struck < blows);
        }
    }
}

#[test]
fn a_wall_of_round_41_decays_away_in_round_136() {
    let mut game = Scenario::new();
    let boat = game.laden(West, Kind::Constructor, (10, 5), algae(2));
    game.state.round = 41;
    game.play([(boat, Action::Build(tile((14, 5))))]);
    game.pass(94);
    assert_eq!((game.state.round, game.wall_hp((14, 5))), (136, Some(1)));
    game.pass(1);
    assert_eq!(game.events, [Event::WallFell { side: West, at: tile((14, 5)), decayed: true }]);
}

#[test]
fn a_hub_trades_with_what_has_just_arrived() {
    let (mut game, hub) = (Scenario::new(), West.hub());
    game.state.sea.set(hub, fish(7));
    assert_eq!(game.attempt(hub, Action::Trade(4)), Some(Failure::NoFish));
    let boat = game.laden(West, Kind::Fisher, (4, 8), fish(1));
    game.play([(hub, Action::Trade(4)), (boat, Action::Give(Transfer::all(hub)))]);
    assert_eq!(game.goods(hub), Goods::of(Resource::Metal, 4));
}

#[test]
fn a_boat_that_is_sunk_delivers_nothing() {
    let mut game = Scenario::new();
    let boat = game.laden(West, Kind::Fisher, (4, 8), fish(10));
    let raider = game.laden(East, Kind::Attack, (6, 8), fish(1));
    game.set_hp(boat, 4);
    game.play([(boat, Action::Give(Transfer::all(West.hub()))), (raider, fire(boat))]);
    assert_eq!((game.is_afloat(boat), game.goods(West.hub()).fish), (false, 0));
}

#[test]
fn fish_afloat_count_after_the_last_round() {
    let mut game = Scenario::new();
    game.state.sea.set(West.hub(), fish(90));
    game.state.sea.set(East.hub(), fish(100));
    game.laden(West, Kind::Cargo, (10, 5), fish(15));
    game.state.round = 299;
    game.pass(1);
    assert_eq!(game.state.finish, None);
    game.pass(1);
    assert_eq!((game.state.round, game.state.finish), (300, Some(Finish::MoreFish(West))));
}

#[test]
fn level_fish_go_to_the_sounder_hub_or_draw() {
    for (hp, finish) in [(199, Finish::SounderHub(East)), (200, Finish::Draw)] {
        let mut game = Scenario::new();
        game.set_hp(West.hub(), hp);
        game.state.round = 300;
        game.pass(1);
        assert_eq!(game.state.finish, Some(finish));
    }
}

#[test]
fn a_fallen_hub_ends_the_match_at_once_and_two_are_judged_on_fish() {
    let cases =
        [(5, 9, Finish::LastHub(West)), (1, 9, Finish::MoreFish(East)), (1, 0, Finish::Draw)];
    for (west_hp, east_fish, finish) in cases {
        let mut game = Scenario::new();
        let west = game.laden(West, Kind::Attack, (30, 8), fish(1));
        let east = game.laden(East, Kind::Attack, (5, 8), fish(1));
        let fisher = game.boat(West, Kind::Fisher, (6, 2));
        game.set_hp(West.hub(), west_hp);
        game.set_hp(East.hub(), 4);
        game.state.sea.set(East.hub(), fish(east_fish));
        game.play([(west, fire(East.hub())), (east, fire(West.hub())), (fisher, Action::Harvest)]);
        assert_eq!((game.state.finish, game.goods(fisher)), (Some(finish), fish(0)));
    }
}
