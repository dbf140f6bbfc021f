//! Sixteen positions that between them show every step of a round.

use super::Kind::{Destroyer, Jet, Submarine};
use super::*;

#[test]
fn a_submarine_counters_a_destroyer() {
    let mut game = Scenario::duel();
    let (submarine, destroyer) = (game.unit(A, Submarine, (5, 6)), game.unit(B, Destroyer, (9, 6)));
    game.chase(submarine, destroyer);
    game.play();
    assert_eq!((game.find(submarine), game.hp(destroyer)), (Some(((8, 6), 7)), 4));
    game.play();
    assert_eq!(game.find(destroyer), None);
    assert_eq!((game.hp(submarine), game.order(submarine)), (5, Order::Hold));
}

#[test]
fn a_fleeing_target_is_still_hit() {
    let mut game = Scenario::duel();
    let (jet, submarine) = (game.unit(A, Jet, (4, 6)), game.unit(B, Submarine, (9, 6)));
    game.chase(jet, submarine);
    game.give(submarine, go((12, 6)));
    game.play();
    assert_eq!(game.find(jet), Some(((8, 6), 9)));
    assert_eq!(game.find(submarine), Some(((12, 6), 4)));
}

#[test]
fn two_units_can_kill_each_other() {
    let mut game = Scenario::duel();
    let jets = [game.unit(A, Jet, (6, 6)), game.unit(B, Jet, (7, 6))];
    jets.into_iter().for_each(|jet| game.set_hp(jet, 3));
    game.play();
    assert_eq!(jets.map(|jet| game.find(jet)), [None, None]);
}

const TAKE_CENTRE: Order = Order::Go { to: Tile::new(8, 6), action: Action::Capture };

/// Two Submarines ordered to take a neutral Island on the centre.
fn race(a: Xy, b: Xy) -> (Scenario, Id, [Id; 2]) {
    let mut game = Scenario::duel();
    let island = game.island(None, (8, 6));
    let racers = [(A, a), (B, b)].map(|(owner, at)| game.sent(owner, Submarine, at, TAKE_CENTRE));
    (game, island, racers)
}

#[test]
fn a_tied_capture_is_a_clash() {
    let (mut game, island, racers) = race((6, 6), (10, 6));
    let report = game.play();
    assert_eq!(racers.map(|racer| game.find(racer)), [Some(((7, 6), 6)), Some(((9, 6), 6))]);
    assert_eq!(game.owner(island), None);
    assert_eq!(racers.map(|racer| game.order(racer)), [TAKE_CENTRE; 2]);
    assert!(matches!(report.events[2], Event::Clashed { at, .. } if at == tile((8, 6))));
}

#[test]
fn the_nearer_unit_wins_a_tile() {
    let (mut game, island, [a, b]) = race((7, 6), (11, 6));
    let mut wounded = game.clone();
    game.play();
    assert_eq!((game.find(a), game.find(b)), (Some(((8, 6), 6)), Some(((9, 6), 9))));
    assert_eq!((game.owner(island), game.credits(A)), (Some(A), 4));

    wounded.set_hp(a, 3);
    wounded.play();
    assert_eq!((wounded.find(a), wounded.owner(island)), (None, None));
}

#[test]
fn enemies_can_swap_tiles() {
    let ends = moves([(A, Destroyer, (7, 6), (8, 6)), (B, Destroyer, (8, 6), (7, 6))]);
    assert_eq!(ends, [((8, 6), 6), ((7, 6), 6)]);
}

#[test]
fn a_cycle_of_moves_succeeds() {
    let legs = [((5, 5), (6, 5)), ((6, 5), (6, 6)), ((6, 6), (5, 5))];
    assert_eq!(moves(legs.map(|(from, to)| (A, Destroyer, from, to))), legs.map(|leg| (leg.1, 9)));
}

#[test]
fn a_blocked_chain_does_not_move() {
    let mut game = Scenario::duel();
    let starts = [(5, 6), (6, 6), (7, 6)];
    let ships = starts.map(|at| game.unit(A, Destroyer, at));
    game.give(ships[0], go((6, 6)));
    game.give(ships[1], go((7, 6)));
    game.play();
    assert_eq!(ships.map(|ship| game.at(ship)), starts);
    assert_eq!(ships.map(|ship| game.order(ship)), [go((6, 6)), go((7, 6)), Order::Hold]);
}

#[test]
fn the_older_friend_wins_a_tie() {
    let ends = moves([(A, Jet, (4, 4), (6, 6)), (A, Jet, (8, 8), (6, 6))]);
    assert_eq!(ends, [((6, 6), 9), ((6, 7), 9)]);
}

#[test]
fn recapture_takes_two_rounds() {
    let mut game = Scenario::duel();
    let (island, destroyer) = (game.island(Some(B), (8, 6)), game.unit(A, Destroyer, (7, 6)));
    game.give(destroyer, TAKE_CENTRE);
    game.play();
    assert_eq!(game.owner(island), None);
    game.play();
    assert_eq!((game.owner(island), game.credits(A), game.credits(B)), (Some(A), 7, 6));
    assert_eq!(game.order(destroyer), Order::Hold);
}

#[test]
fn a_blocked_build_does_not_hold_up_the_next() {
    let mut game = Scenario::duel();
    game.set_credits(A, 12);
    let shipyard = game.shipyard(A, (4, 2));
    game.unit(A, Destroyer, (4, 2));
    game.enqueue(A, shipyard, Submarine);
    game.enqueue(A, mothership(A), Jet);
    game.play();
    assert_eq!((game.queued(A), game.credits(A)), (vec![Submarine], 9));
    assert_eq!(game.view(A).unit_at(tile((3, 2))).map(|unit| unit.kind), Some(Jet));
}

#[test]
fn a_shrinking_cap_keeps_the_fleet_and_stops_builds() {
    let mut game = Scenario::duel();
    game.set_credits(A, 6);
    let island = game.island(Some(A), (8, 6));
    for x in 0..4 {
        game.unit(A, Jet, (x, 0));
    }
    game.sent(B, Submarine, (9, 6), TAKE_CENTRE);
    game.enqueue(A, mothership(A), Jet);
    game.play();
    let view = game.view(A);
    assert_eq!((game.owner(island), view.fleet_cap(A), view.fleet_size(A)), (None, 3, 4));
    assert_eq!((game.queued(A), game.credits(A)), (vec![Jet], 9));
}

#[test]
fn when_both_motherships_sink_the_higher_hp_wins() {
    let verdicts = |hp_of_b| {
        let mut game = Scenario::duel();
        game.set_hp(mothership(A), 3);
        game.set_hp(mothership(B), hp_of_b);
        game.unit(A, Jet, (13, 10));
        game.unit(B, Jet, (3, 2));
        game.play();
        Mothership::verdicts(&game.state).unwrap()
    };
    assert_eq!(verdicts(2), [Verdict::Win, Verdict::Loss]);
    assert_eq!(verdicts(3), [Verdict::Draw, Verdict::Draw]);
}

#[test]
fn the_storm_is_harder_on_whoever_has_fewer_islands() {
    let mut game = Scenario::duel();
    game.state.round = 31;
    game.island(Some(A), (8, 6));
    game.play();
    assert_eq!([A, B].map(|seat| game.hp(mothership(seat))), [34, 32]);
}

#[test]
fn elimination_frees_resources_in_the_same_round() {
    let mut game = Scenario::three_way();
    game.set_hp(mothership(C), 3);
    let island = game.island(Some(C), (8, 8));
    let jet = game.unit(A, Jet, (5, 14));
    game.sent(B, Submarine, (9, 8), go_and((8, 8), Action::Capture));
    let destroyer = game.unit(C, Destroyer, (0, 16));
    game.play();
    assert_eq!((Mothership::role(&game.state, C), game.find(destroyer)), (Role::Out, None));
    assert_eq!((game.hp(jet), game.owner(island)), (6, Some(B)));
    assert_eq!(Mothership::verdicts(&game.state), None);
}

#[test]
fn repair_goes_on_until_the_unit_is_whole() {
    let mut game = Scenario::duel();
    game.island(Some(A), (8, 6));
    let destroyer = game.sent(A, Destroyer, (7, 6), go_and((8, 6), Action::Wait));
    game.set_hp(destroyer, 4);
    game.play();
    assert_eq!(game.hp(destroyer), 7);
    game.play();
    assert_eq!((game.hp(destroyer), game.order(destroyer)), (9, Order::Hold));
}
