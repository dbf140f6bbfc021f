//! Staged positions. Strength is the benchmark's business.

use super::{ComputerPlayer, Params};
use crate::game::{Computer, Game, Level};
use crate::games::outfish::{
    Action, Goods, Kind, Order, Orders, OutFish, Resource, Rules, Side, State, View,
};
use crate::world::Id;
use crate::{Dice, Tile};

fn opening() -> State {
    State::new(Rules::default())
}

fn view(state: &State, side: Side) -> View {
    OutFish::view(state, side.seat().into())
}

fn orders(level: Level, state: &State, side: Side) -> Orders {
    let view = view(state, side);
    let orders = ComputerPlayer::new(Params::of(level), Dice::new(0)).orders(&view);
    assert_eq!(OutFish::check(&view, &orders), Ok(()));
    orders
}

/// The west plays alone.
fn play(level: Level, state: &mut State, rounds: u16) {
    for _ in 0..rounds {
        let orders = orders(level, state, Side::West);
        OutFish::resolve(state, &[Some(orders), None]);
    }
}

fn laden(state: &mut State, side: Side, kind: Kind, (x, y): (u8, u8), goods: Goods) -> Id {
    let boat = state.launch(side, kind, Tile::new(x, y));
    state.load(boat, goods);
    boat
}

fn warship(state: &mut State, side: Side, at: (u8, u8)) -> Id {
    laden(state, side, Kind::Attack, at, Goods::of(Resource::Fish, 10))
}

#[test]
fn every_level_gathers_and_grows() {
    for level in Level::ALL {
        let mut state = opening();
        play(level, &mut state, 40);
        let view = view(&state, Side::West);
        assert!(view.boats(Side::West).count() > 2 && view.fish(Side::West) > 0, "{level}");
    }
}

#[test]
fn the_same_dice_play_the_same_on_either_side() {
    let mut state = opening();
    for _ in 0..40 {
        let orders = Side::BOTH.map(|side| Some(orders(Level::Hard, &state, side)));
        OutFish::resolve(&mut state, &orders);
    }
    let view = view(&state, Side::West);
    let [west, east] = Side::BOTH.map(|side| {
        view.boats(side).map(|boat| (side.orient_area(boat.area()), boat.goods)).collect::<Vec<_>>()
    });
    assert_eq!(west, east);
}

#[test]
fn other_dice_open_differently() {
    let [one, other] = [1, 2].map(|seed| Params::of(Level::Hard).varied(&mut Dice::new(seed)));
    assert_ne!(one.fleet, other.fleet);
}

#[test]
fn orders_that_already_stand_are_not_sent_again() {
    let mut state = opening();
    play(Level::Normal, &mut state, 3);
    assert_eq!(orders(Level::Normal, &state, Side::West), Orders::default());
}

#[test]
fn normal_trades_to_match_attack_boats_and_easy_does_not() {
    let (mut state, hub) = (opening(), Side::West.hub());
    warship(&mut state, Side::East, (25, 8));
    warship(&mut state, Side::East, (25, 9));
    state.load(hub, Goods::of(Resource::Fish, 100));
    let normal = orders(Level::Normal, &state, Side::West);
    assert_eq!(normal.standing[&hub], Order::Queue(vec![Kind::Attack]));
    assert_eq!(normal.actions[&hub], Action::Trade(10));
    assert!(orders(Level::Easy, &state, Side::West).actions.is_empty());
}

#[test]
fn hard_backs_away_from_three_to_one() {
    let mut state = opening();
    let boat = warship(&mut state, Side::West, (15, 5));
    for y in 4..7 {
        warship(&mut state, Side::East, (19, y));
    }
    let orders = orders(Level::Hard, &state, Side::West);
    assert!(matches!(orders.standing[&boat], Order::Goto(to) if to.x < 10));
}

#[test]
fn a_constructor_that_it_takes_over_walls_the_central_fish() {
    let mut state = opening();
    laden(&mut state, Side::West, Kind::Constructor, (16, 8), Goods::of(Resource::Algae, 40));
    play(Level::Hard, &mut state, 20);
    let view = view(&state, Side::West);
    assert!((7..=10).all(|y| view.wall_at(Tile::new(20, y)).is_some()));
}
