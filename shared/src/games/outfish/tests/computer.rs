//! Staged positions. Strength is the benchmark's business.

use super::*;
use crate::game::Level;

fn opening() -> Scenario {
    Scenario::of(State::new(Rules::default()))
}

fn orders(level: Level, view: &View) -> Orders {
    let orders = OutFish::computer(level, Dice::new(0)).orders(view);
    assert_eq!(OutFish::check(view, &orders), Ok(()));
    orders
}

/// Lets `level` play the first `sides` of the two.
fn play(level: Level, game: &mut Scenario, sides: usize, rounds: u16) {
    for _ in 0..rounds {
        play_round::<OutFish>(&mut game.state, sides, |_, view| Some(orders(level, view)));
    }
}

#[test]
fn every_level_gathers_and_grows() {
    for level in Level::ALL {
        let mut game = opening();
        play(level, &mut game, 1, 40);
        let view = game.view(West);
        assert!(view.boats(West).count() > 2 && view.fish(West) > 0, "{level}");
    }
}

#[test]
fn the_same_dice_play_the_same_on_either_side() {
    let mut game = opening();
    play(Level::Hard, &mut game, 2, 40);
    let view = game.view(West);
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
    let mut game = opening();
    play(Level::Normal, &mut game, 1, 3);
    assert_eq!(orders(Level::Normal, &game.view(West)), Orders::default());
}

#[test]
fn normal_trades_to_match_attack_boats_and_easy_does_not() {
    let (mut game, hub) = (opening(), West.hub());
    game.laden(East, Kind::Attack, (25, 8), fish(10));
    game.laden(East, Kind::Attack, (25, 9), fish(10));
    game.state.sea.set(hub, fish(100));
    let normal = orders(Level::Normal, &game.view(West));
    assert_eq!(normal.standing[&hub], Order::Queue(vec![Kind::Attack]));
    assert_eq!(normal.actions[&hub], Action::Trade(10));
    assert!(orders(Level::Easy, &game.view(West)).actions.is_empty());
}

#[test]
fn hard_backs_away_from_three_to_one() {
    let mut game = opening();
    let boat = game.laden(West, Kind::Attack, (15, 5), fish(10));
    for y in 4..7 {
        game.laden(East, Kind::Attack, (19, y), fish(10));
    }
    let orders = orders(Level::Hard, &game.view(West));
    assert!(matches!(orders.standing[&boat], Order::Goto(to) if to.x < 10));
}

#[test]
fn a_constructor_that_it_takes_over_walls_the_central_fish() {
    let mut game = opening();
    game.laden(West, Kind::Constructor, (16, 8), algae(40));
    play(Level::Hard, &mut game, 1, 20);
    let view = game.view(West);
    assert!((7..=10).all(|y| view.wall_at(Tile::new(20, y)).is_some()));
}
