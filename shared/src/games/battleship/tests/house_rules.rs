//! `again`, `size` and `fleet`.

use super::*;
use crate::Dice;
use crate::game::{Game, Settings};

fn rules(choices: &[(&str, &str)]) -> Rules {
    Match::new(choices, 0).view(A).rules
}

#[test]
fn a_hit_keeps_the_turn_until_a_miss() {
    let mut game = battle(&[("again", "true")]);
    for (target, next) in [("I1", A), ("I2", A), ("J1", B)] {
        give(&mut game, A, &volley(target)).unwrap();
        assert_eq!(game.awaited(), [next], "{target}");
    }
}

#[test]
fn when_both_fire_a_lone_hit_earns_a_round_alone() {
    let mut game = battle(&[("again", "true"), ("mode", "simultaneous")]);
    exchange(&mut game, "A1");
    assert_eq!(game.awaited(), SEATS);
    give(&mut game, A, &volley("J1")).unwrap();
    for (target, next) in [("A2", &[B][..]), ("A3", &[B]), ("J1", &SEATS)] {
        give(&mut game, B, &volley(target)).unwrap();
        assert_eq!(game.awaited(), next, "{target}");
    }
}

#[test]
fn the_size_bounds_ships_and_shots() {
    let mut game = Match::new(&[("size", "6"), ("fleet", "2")], 0);
    let refusal = give(&mut game, A, &across("A6")).unwrap_err();
    assert_eq!(refusal, "The Destroyer does not fit on the grid from A6.");
    SEATS.into_iter().for_each(|seat| give(&mut game, seat, &across("F5")).unwrap());
    let refusal = give(&mut game, A, &volley("G1")).unwrap_err();
    assert_eq!(refusal, "G1 is off the grid, which runs from A1 to F6.");
    assert_eq!(give(&mut battle(&[("size", "12")]), A, &volley("L12")), Ok(()));
}

#[test]
fn every_ship_has_a_name_of_its_own() {
    let ships = rules(&[("fleet", "1, 3 6,3,3,5,2")]).ships();
    let names = Vec::from_iter(ships.each().map(|ship| ship.to_string())).join(", ");
    assert_eq!(names, "Carrier 1, Carrier 2, Cruiser 1, Submarine, Cruiser 2, Destroyer, Boat");
}

#[test]
fn a_fleet_that_cannot_fit_is_refused_whatever_the_order_of_the_choices() {
    let refusal = |choices: [(&str, &str); 3]| {
        Settings::chosen(&Battleship::INFO, choices).err().map(|error| error.to_string())
    };
    let (apart, russian) = (("touching", "false"), ("fleet", "russian"));
    assert_eq!(refusal([("size", "7"), apart, russian]), None);
    assert_eq!(refusal([apart, ("size", "6"), ("fleet", "small")]), None);
    assert!(refusal([russian, ("size", "6"), apart]).unwrap().contains("too little room"));
    // Their cells would fit, but not their shapes.
    assert!(refusal([apart, ("size", "6"), ("fleet", "6,6,6,1")]).is_some());
}

#[test]
fn a_crowded_fleet_is_legal_and_could_be_anywhere() {
    for (size, fleet) in [("10", "german"), ("7", "russian"), ("11", "6,6,6,6,6,6,4,4,4,4,4,4")] {
        let rules = rules(&[("touching", "false"), ("size", size), ("fleet", fleet)]);
        let (mut dice, mut homes) = (Dice::new(1), std::collections::BTreeSet::new());
        for _ in 0..8 {
            let fleet = Fleet::random(rules, &mut dice);
            let placements = Vec::from_iter(fleet.ships().map(|(_, placement)| placement));
            assert_eq!(Fleet::checked(&placements, rules), Ok(fleet));
            homes.insert(placements[0].at);
        }
        assert!(homes.len() > 2, "{fleet}: {homes:?}");
    }
}
