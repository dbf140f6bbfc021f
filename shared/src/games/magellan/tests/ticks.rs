//! The finer points of a tick.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::*;
use crate::Payload;
use crate::games::conformance::TestGame;

#[test]
fn an_agent_lands_exactly_and_an_empty_message_stops_it() {
    let mut state = open_field(&[(5.0, 5.0), (5.0, 5.0)]);
    state.play([(A, go(5.1, 5.2)), (B, go(5.0, 50.0))]);
    state.play([(B, Orders::default())]);
    assert_eq!(state.agent(A).position, Point::new(5.1, 5.2));
    assert_near(state.agent(B).position, 5.0, 5.345);
}

#[test]
fn nobody_slides_along_a_wall() {
    let mut state = open_field(&[(0.51, 5.0)]);
    state.play([(A, go(-50.0, 55.0))]);
    assert_eq!(state.agent(A).position, Point::new(0.51, 5.0));
}

#[test]
fn a_huge_number_is_a_direction_and_no_number_is_nothing() {
    let mut state = open_field(&[(5.0, 5.0), (50.0, 50.0)]);
    (state.agent(A).weapon, state.agent(B).weapon) = (Weapon::Cannon, Weapon::Blade);
    for wild in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let before = state.field.clone();
        state.play([(A, Orders { dest: go(wild, 1.0).dest, ..shoot(1.0, wild) }), (B, turn(wild))]);
        assert_eq!(state.field, before);
    }
    let far = Orders { dest: go(f64::MAX, 5.0).dest, ..shoot(5.0, f64::MAX) };
    state.play([(A, far), (B, turn(f64::MAX))]);
    assert_near(state.agent(A).position, 5.345, 5.0);
    assert_near(state.field.shots[0].position(&state.rules), 5.0, 5.9);
    assert!(state.agent(B).blade_tip(&Rules::STANDARD).is_inside());
}

#[test]
fn a_weapon_that_is_not_held_does_nothing() {
    let mut state = open_field(&[(5.0, 5.0), (6.0, 5.0)]);
    let before = state.field.clone();
    state.play([(A, Orders { rotate_blade: Some(0.1), ..shoot(6.0, 5.0) })]);
    assert_eq!(state.field, before);
}

#[test]
fn a_blade_is_a_thin_rectangle_at_any_angle() {
    let rules = Rules::STANDARD;
    for (blade_angle, x, y, touches) in [
        (0.0, 2.5, 0.625, true),
        (0.0, 2.51, 0.0, false),
        (0.0, 1.0, 0.63, false),
        (0.0, -0.51, 0.0, false),
        (PI, -2.4, 0.0, true),
        (FRAC_PI_2, 0.0, 2.4, true),
        (FRAC_PI_2, 0.0, -2.4, false),
        (FRAC_PI_4, 1.9, 1.9, true),
        (FRAC_PI_4, 1.95, 1.95, false),
        (FRAC_PI_4, 1.5, 0.2, false),
    ] {
        let agent = Agent { blade_angle, ..Agent::new(Point::default(), &rules) };
        assert_eq!(agent.blade_touches(Point::new(x, y), &rules), touches, "{x}, {y}");
    }
}

#[test]
fn two_blades_kill_each_other_and_both_respawn_with_their_points() {
    let mut state = open_field(&[(5.0, 5.0), (6.5, 5.0)]);
    (state.agent(A).weapon, state.agent(B).weapon) = (Weapon::Blade, Weapon::Blade);
    state.play([(A, go(5.0, 5.0)), (B, turn(PI))]);
    // They die on step 25, and return on step 192.
    state.wait(18);
    assert_eq!([A, B].map(|seat| state.role(seat)), [Role::Waits; 2]);
    assert_eq!(state.agent(A).life, Life::Dead { steps_left: 2 });
    state.wait(1);
    for seat in [A, B] {
        let new = Agent::new(Point::centre_of(state.agent(seat).position.cell()), &state.rules);
        assert_eq!(*state.agent(seat), Agent { score: 100, weapon: Weapon::Blade, ..new });
    }
}

#[test]
fn a_dead_agents_shot_passes_a_wall_and_hits_all_that_it_touches() {
    let mut state = armed(Weapon::Cannon, &[(9.0, 5.0), (12.0, 5.2), (12.0, 4.8)]);
    state.maze.walls.insert(Edge::of(Tile::new(0, 0), Facing::East));
    state.play([(A, shoot(20.0, 5.0))]);
    state.agent(A).health = 0;
    state.wait(2);
    assert!(!state.agent(A).is_alive() && state.field.shots.is_empty());
    assert_eq!((state.agent(A).score, state.agent(B).health, state.agent(C).health), (30, 85, 85));
}

#[test]
fn a_shot_ends_at_its_target_or_its_age() {
    for (target, ticks) in [(6.0, 2), (90.0, 17)] {
        let mut state = armed(Weapon::Cannon, &[(5.0, 5.0)]);
        state.play([(A, shoot(target, 5.0))]);
        state.wait(ticks - 2);
        assert_eq!(state.field.shots.len(), 1);
        state.wait(1);
        assert_eq!(state.field.shots, []);
    }
}

#[test]
fn a_coin_is_shared_rounding_down_and_replaced() {
    let mut state = open_field(&[(5.0, 5.0); 3]);
    let coin = Coin { id: state.new_id(), position: Point::new(5.75, 5.0), value: 40 };
    state.field.coins.push(coin);
    assert_eq!(state.play([]), [A, B, C].map(|by| Event::Collected { by, coin, points: 13 }));
    assert!(matches!(state.field.coins[..], [new] if new.id > coin.id));
}

#[test]
fn the_second_phase_clears_the_map_and_revives_all_who_stay() {
    let mut state = State::new(Rules::STANDARD, 3, Dice::new(2));
    state.agent(A).weapon = Weapon::Cannon;
    state.agent(B).health = 0;
    state.play([(A, shoot(500.0, 500.0))]);
    state.withdraw(&[C]);
    state.skip_to_the_treasure();
    assert_eq!((state.tick, state.view(B.into()).phase()), (720, Phase::Acquisition));
    assert_eq!([A, B, C].map(|seat| state.role(seat)), [Role::Acts, Role::Acts, Role::Out]);
    assert!(
        state.field.shots.is_empty() && matches!(state.field.coins[..], [c] if c.value == 1200)
    );
}

#[test]
fn a_match_comes_out_the_same_on_every_platform() {
    let rules = Rules { ticks: 300, discovery_ticks: 150, ..Rules::STANDARD };
    let (mut state, mut dice) = (State::new(rules, 12, Dice::new(3)), Dice::new(4));
    let mut checksum = crc32fast::Hasher::new();
    let mut events = Vec::new();
    while state.verdicts().is_none() {
        let view = state.view(Viewer::Spectator);
        let orders = (0..12).map(|_| Some(Magellan::random_orders(&view, &mut dice)));
        events.extend(Magellan::resolve(&mut state, &Vec::from_iter(orders)));
        let tips = Vec::from_iter(state.field.agents.iter().map(|agent| agent.blade_tip(&rules)));
        checksum.update(&Payload::encode(&(&state, tips)).0);
    }
    for used in [Weapon::Cannon, Weapon::Blade] {
        assert!(events.iter().any(|it| matches!(it, Event::Hit { weapon, .. } if *weapon == used)));
    }
    assert!(events.iter().any(|event| matches!(event, Event::Respawned { .. })));
    assert_eq!(checksum.finalize(), 600_877_795);
}

#[test]
fn a_newcomer_to_a_used_seat_has_a_new_agent_and_none_of_its_shots() {
    let mut state = open_field(&[(5.0, 5.0), (8.0, 5.0), (50.0, 50.0)]);
    *state.agent(A) = Agent { weapon: Weapon::Cannon, score: 500, ..*state.agent(A) };
    state.play([(A, shoot(20.0, 5.0))]);
    state.withdraw(&[A]);
    assert_eq!(state.join(A), [Event::Joined { seat: A }]);
    state.wait(5);
    let position = state.agent(A).position;
    assert_eq!(*state.agent(A), Agent::new(position, &Rules::STANDARD));
    assert_eq!((state.agent(B).health, &state.arrivals[..]), (100, &[B, C, A][..]));
}
