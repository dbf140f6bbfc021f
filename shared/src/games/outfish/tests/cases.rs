//! The worked cases of the rules, and the ways to win.

use super::*;

#[test]
fn a_harvest_is_limited_by_room() {
    let mut drill = Drill::new();
    let boat = drill.laden(West, Kind::Fisher, (6, 2), fish(9));
    drill.play([(boat, Action::Harvest)]);
    assert_eq!((drill.goods(boat), drill.stock((6, 2))), (fish(10), 19));
}

#[test]
fn equal_duellists_sink_together_in_the_fifth_round() {
    let mut drill = Drill::new();
    let west = drill.laden(West, Kind::Attack, (10, 8), fish(10));
    let east = drill.laden(East, Kind::Attack, (12, 8), fish(10));
    for round in 1..=5 {
        drill.play([(west, fire(east)), (east, fire(west))]);
        assert_eq!([drill.is_afloat(west), drill.is_afloat(east)], [round < 5; 2]);
    }
}

#[test]
fn enemies_both_stop_short_of_a_cell_but_the_older_friend_takes_it() {
    for (side, reached) in [(East, (11, 5)), (West, (12, 5))] {
        let mut drill = Drill::new();
        let older = drill.boat(West, Kind::Fisher, (10, 5));
        let other = drill.boat(side, Kind::Fisher, (14, 5));
        drill.play([(older, sail(&[E, E])), (other, sail(&[W, W]))]);
        assert_eq!([drill.at(older), drill.at(other)], [reached, (13, 5)]);
        assert_eq!(drill.failure(other), Some(Failure::Blocked));
    }
}

#[test]
fn a_stopped_cargo_boat_stops_its_follower() {
    let mut drill = Drill::new();
    let cargo = drill.boat(West, Kind::Cargo, (10, 5));
    let enemy = drill.boat(East, Kind::Fisher, (14, 7));
    let friend = drill.boat(West, Kind::Fisher, (9, 5));
    drill.play([(cargo, sail(&[E])), (enemy, sail(&[N])), (friend, sail(&[E]))]);
    assert_eq!([cargo, enemy, friend].map(|id| drill.at(id)), [(10, 5), (14, 7), (9, 5)]);
    drill.play([(cargo, sail(&[E])), (friend, sail(&[E]))]);
    assert_eq!([cargo, friend].map(|id| drill.at(id)), [(11, 5), (10, 5)]);
}

#[test]
fn a_wall_falls_to_6_shots_or_24_rams() {
    let at = tile((11, 5));
    for (blow, blows) in [(Action::Fire(Target::Wall(at)), 6), (Action::Ram(at), 24)] {
        let mut drill = Drill::new();
        drill.state.rules.walls.decay_every = u16::MAX;
        drill.wall(East, (11, 5));
        let boat = drill.laden(West, Kind::Attack, (10, 5), fish(10));
        for struck in 1..=blows {
            assert_eq!(drill.attempt(boat, blow.clone()), None);
            assert_eq!(drill.wall_hp((11, 5)).is_some(), struck < blows);
        }
    }
}

#[test]
fn a_wall_of_round_41_decays_away_in_round_136() {
    let mut drill = Drill::new();
    let boat = drill.laden(West, Kind::Constructor, (10, 5), algae(2));
    drill.state.round = 41;
    drill.play([(boat, Action::Build(tile((14, 5))))]);
    drill.pass(94);
    assert_eq!((drill.state.round, drill.wall_hp((14, 5))), (136, Some(1)));
    drill.pass(1);
    assert_eq!(drill.events, [Event::WallFell { side: West, at: tile((14, 5)), decayed: true }]);
}

#[test]
fn a_hub_trades_with_what_has_just_arrived() {
    let (mut drill, hub) = (Drill::new(), West.hub());
    drill.state.load(hub, fish(7));
    assert_eq!(drill.attempt(hub, Action::Trade(4)), Some(Failure::NoFish));
    let boat = drill.laden(West, Kind::Fisher, (4, 8), fish(1));
    drill.play([(hub, Action::Trade(4)), (boat, Action::Give(Transfer::all(hub)))]);
    assert_eq!(drill.goods(hub), Goods::of(Resource::Metal, 4));
}

#[test]
fn a_boat_that_is_sunk_delivers_nothing() {
    let mut drill = Drill::new();
    let boat = drill.laden(West, Kind::Fisher, (4, 8), fish(10));
    let raider = drill.laden(East, Kind::Attack, (6, 8), fish(1));
    drill.set_hp(boat, 4);
    drill.play([(boat, Action::Give(Transfer::all(West.hub()))), (raider, fire(boat))]);
    assert_eq!((drill.is_afloat(boat), drill.goods(West.hub()).fish), (false, 0));
}

#[test]
fn fish_afloat_count_after_the_last_round() {
    let mut drill = Drill::new();
    drill.state.load(West.hub(), fish(90));
    drill.state.load(East.hub(), fish(100));
    drill.laden(West, Kind::Cargo, (10, 5), fish(15));
    drill.state.round = 299;
    drill.pass(1);
    assert_eq!(drill.state.finish, None);
    drill.pass(1);
    assert_eq!((drill.state.round, drill.state.finish), (300, Some(Finish::MoreFish(West))));
}

#[test]
fn level_fish_go_to_the_sounder_hub_or_draw() {
    for (hp, finish) in [(199, Finish::SounderHub(East)), (200, Finish::Draw)] {
        let mut drill = Drill::new();
        drill.set_hp(West.hub(), hp);
        drill.state.round = 300;
        drill.pass(1);
        assert_eq!(drill.state.finish, Some(finish));
    }
}

#[test]
fn a_fallen_hub_ends_the_match_at_once_and_two_are_judged_on_fish() {
    let cases =
        [(5, 9, Finish::LastHub(West)), (1, 9, Finish::MoreFish(East)), (1, 0, Finish::Draw)];
    for (west_hp, east_fish, finish) in cases {
        let mut drill = Drill::new();
        let west = drill.laden(West, Kind::Attack, (30, 8), fish(1));
        let east = drill.laden(East, Kind::Attack, (5, 8), fish(1));
        let fisher = drill.boat(West, Kind::Fisher, (6, 2));
        drill.set_hp(West.hub(), west_hp);
        drill.set_hp(East.hub(), 4);
        drill.state.load(East.hub(), fish(east_fish));
        drill.play([(west, fire(East.hub())), (east, fire(West.hub())), (fisher, Action::Harvest)]);
        assert_eq!((drill.state.finish, drill.goods(fisher)), (Some(finish), fish(0)));
    }
}
