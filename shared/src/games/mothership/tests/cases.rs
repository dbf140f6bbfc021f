//! Sixteen positions that between them show every step of a round.

use super::Kind::{Destroyer, Jet, Submarine};
use super::*;

#[test]
fn a_submarine_counters_a_destroyer() {
    let mut drill = Drill::duel();
    let (submarine, destroyer) =
        (drill.unit(A, Submarine, (5, 6)), drill.unit(B, Destroyer, (9, 6)));
    drill.chase(submarine, destroyer);
    drill.play();
    assert_eq!((drill.find(submarine), drill.hp(destroyer)), (Some(((8, 6), 7)), 4));
    drill.play();
    assert_eq!(drill.find(destroyer), None);
    assert_eq!((drill.hp(submarine), drill.order(submarine)), (5, Order::Hold));
}

#[test]
fn a_fleeing_target_is_still_hit() {
    let mut drill = Drill::duel();
    let (jet, submarine) = (drill.unit(A, Jet, (4, 6)), drill.unit(B, Submarine, (9, 6)));
    drill.chase(jet, submarine);
    drill.give(submarine, go((12, 6)));
    drill.play();
    assert_eq!(drill.find(jet), Some(((8, 6), 9)));
    assert_eq!(drill.find(submarine), Some(((12, 6), 4)));
}

#[test]
fn two_units_can_kill_each_other() {
    let mut drill = Drill::duel();
    let jets = [drill.unit(A, Jet, (6, 6)), drill.unit(B, Jet, (7, 6))];
    jets.into_iter().for_each(|jet| drill.set_hp(jet, 3));
    drill.play();
    assert_eq!(jets.map(|jet| drill.find(jet)), [None, None]);
}

const TAKE_CENTRE: Order = Order::Go { to: Tile::new(8, 6), action: Action::Capture };

/// Two Submarines ordered to take a neutral Island on the centre.
fn race(a: Xy, b: Xy) -> (Drill, Id, [Id; 2]) {
    let mut drill = Drill::duel();
    let island = drill.island(None, (8, 6));
    let racers = [drill.unit(A, Submarine, a), drill.unit(B, Submarine, b)];
    racers.into_iter().for_each(|racer| drill.give(racer, TAKE_CENTRE));
    (drill, island, racers)
}

#[test]
fn a_tied_capture_is_a_clash() {
    let (mut drill, island, racers) = race((6, 6), (10, 6));
    let report = drill.play();
    assert_eq!(racers.map(|racer| drill.find(racer)), [Some(((7, 6), 6)), Some(((9, 6), 6))]);
    assert_eq!(drill.owner(island), None);
    assert_eq!(racers.map(|racer| drill.order(racer)), [TAKE_CENTRE; 2]);
    assert!(matches!(report.events[2], Event::Clashed { at, .. } if at == tile((8, 6))));
}

#[test]
fn the_nearer_unit_wins_a_tile() {
    let (mut drill, island, [a, b]) = race((7, 6), (11, 6));
    let mut wounded = drill.clone();
    drill.play();
    assert_eq!((drill.find(a), drill.find(b)), (Some(((8, 6), 6)), Some(((9, 6), 9))));
    assert_eq!((drill.owner(island), drill.credits(A)), (Some(A), 4));

    wounded.set_hp(a, 3);
    wounded.play();
    assert_eq!((wounded.find(a), wounded.owner(island)), (None, None));
}

#[test]
fn enemies_can_swap_tiles() {
    let mut drill = Drill::duel();
    let (a, b) = (drill.unit(A, Destroyer, (7, 6)), drill.unit(B, Destroyer, (8, 6)));
    drill.give(a, go((8, 6)));
    drill.give(b, go((7, 6)));
    drill.play();
    assert_eq!((drill.find(a), drill.find(b)), (Some(((8, 6), 6)), Some(((7, 6), 6))));
}

#[test]
fn a_cycle_of_moves_succeeds() {
    let mut drill = Drill::duel();
    let ships = [(5, 5), (6, 5), (6, 6)].map(|at| drill.unit(A, Destroyer, at));
    let goals = [(6, 5), (6, 6), (5, 5)];
    ships.into_iter().zip(goals).for_each(|(ship, goal)| drill.give(ship, go(goal)));
    drill.play();
    assert_eq!(ships.map(|ship| drill.at(ship)), goals);
}

#[test]
fn a_blocked_chain_does_not_move() {
    let mut drill = Drill::duel();
    let starts = [(5, 6), (6, 6), (7, 6)];
    let ships = starts.map(|at| drill.unit(A, Destroyer, at));
    drill.give(ships[0], go((6, 6)));
    drill.give(ships[1], go((7, 6)));
    drill.play();
    assert_eq!(ships.map(|ship| drill.at(ship)), starts);
    assert_eq!(ships.map(|ship| drill.order(ship)), [go((6, 6)), go((7, 6)), Order::Hold]);
}

#[test]
fn the_older_friend_wins_a_tie() {
    let mut drill = Drill::duel();
    let jets = [(4, 4), (8, 8)].map(|at| drill.unit(A, Jet, at));
    jets.into_iter().for_each(|jet| drill.give(jet, go((6, 6))));
    drill.play();
    assert_eq!(jets.map(|jet| drill.at(jet)), [(6, 6), (6, 7)]);
}

#[test]
fn recapture_takes_two_rounds() {
    let mut drill = Drill::duel();
    let (island, destroyer) = (drill.island(Some(B), (8, 6)), drill.unit(A, Destroyer, (7, 6)));
    drill.give(destroyer, TAKE_CENTRE);
    drill.play();
    assert_eq!(drill.owner(island), None);
    drill.play();
    assert_eq!((drill.owner(island), drill.credits(A), drill.credits(B)), (Some(A), 7, 6));
    assert_eq!(drill.order(destroyer), Order::Hold);
}

#[test]
fn a_blocked_build_does_not_hold_up_the_next() {
    let mut drill = Drill::duel();
    drill.set_credits(A, 12);
    let shipyard = drill.shipyard(A, (4, 2));
    drill.unit(A, Destroyer, (4, 2));
    drill.enqueue(A, shipyard, Submarine);
    drill.enqueue(A, mothership(A), Jet);
    drill.play();
    assert_eq!((drill.queued(A), drill.credits(A)), (vec![Submarine], 9));
    assert_eq!(drill.view(A).unit_at(tile((3, 2))).map(|unit| unit.kind), Some(Jet));
}

#[test]
fn a_shrinking_cap_keeps_the_fleet_and_stops_builds() {
    let mut drill = Drill::duel();
    drill.set_credits(A, 6);
    let island = drill.island(Some(A), (8, 6));
    for x in 0..4 {
        drill.unit(A, Jet, (x, 0));
    }
    let raider = drill.unit(B, Submarine, (9, 6));
    drill.enqueue(A, mothership(A), Jet);
    drill.give(raider, TAKE_CENTRE);
    drill.play();
    let view = drill.view(A);
    assert_eq!((drill.owner(island), view.fleet_cap(A), view.fleet_size(A)), (None, 3, 4));
    assert_eq!((drill.queued(A), drill.credits(A)), (vec![Jet], 9));
}

#[test]
fn when_both_motherships_sink_the_higher_hp_wins() {
    let verdicts = |hp_of_b| {
        let mut drill = Drill::duel();
        drill.set_hp(mothership(A), 3);
        drill.set_hp(mothership(B), hp_of_b);
        drill.unit(A, Jet, (13, 10));
        drill.unit(B, Jet, (3, 2));
        drill.play();
        Mothership::verdicts(&drill.state).unwrap()
    };
    assert_eq!(verdicts(2), [Verdict::Win, Verdict::Loss]);
    assert_eq!(verdicts(3), [Verdict::Draw, Verdict::Draw]);
}

#[test]
fn the_storm_is_harder_on_whoever_has_fewer_islands() {
    let mut drill = Drill::duel();
    drill.state.round = 31;
    drill.island(Some(A), (8, 6));
    drill.play();
    assert_eq!([A, B].map(|seat| drill.hp(mothership(seat))), [34, 32]);
}

#[test]
fn elimination_frees_resources_in_the_same_round() {
    let mut drill = Drill::three_way();
    drill.set_hp(mothership(C), 3);
    let island = drill.island(Some(C), (8, 8));
    let jet = drill.unit(A, Jet, (5, 14));
    let submarine = drill.unit(B, Submarine, (9, 8));
    let destroyer = drill.unit(C, Destroyer, (0, 16));
    drill.give(submarine, go_and((8, 8), Action::Capture));
    drill.play();
    assert_eq!((Mothership::role(&drill.state, C), drill.find(destroyer)), (Role::Out, None));
    assert_eq!((drill.hp(jet), drill.owner(island)), (6, Some(B)));
    assert_eq!(Mothership::verdicts(&drill.state), None);
}

#[test]
fn repair_goes_on_until_the_unit_is_whole() {
    let mut drill = Drill::duel();
    drill.island(Some(A), (8, 6));
    let destroyer = drill.unit(A, Destroyer, (7, 6));
    drill.set_hp(destroyer, 4);
    drill.give(destroyer, go_and((8, 6), Action::Wait));
    drill.play();
    assert_eq!(drill.hp(destroyer), 7);
    drill.play();
    assert_eq!((drill.hp(destroyer), drill.order(destroyer)), (9, Order::Hold));
}
