//! Presets, map numbers and starts.

use super::*;

#[test]
fn the_presets_are_the_named_rules() {
    let rules = |choices| start(choices, 0).view(Viewer::Spectator).rules;
    assert_eq!(rules(&[]), Rules::BASTION);
    assert_eq!(rules(&[("preset", "classic")]), Rules::CLASSIC);
    assert_eq!(rules(&[("flooding", "seep")]).preset(), Some("Bastion"));
    assert_eq!(rules(&[("cost", "4")]).preset(), None);
    assert_eq!([Rules::CLASSIC, Rules::BASTION].map(Rules::starting_land), [20, 116]);
}

/// Players keep and share map numbers, so this snapshot must never be updated.
#[test]
fn a_map_number_gives_the_same_island_for_ever() {
    let maps = ["classic", "bastion"]
        .map(|preset| island(&start(&[("preset", preset), ("map", "1234")], 0)).to_string());
    insta::assert_snapshot!(maps.join("\n"));
}

#[test]
fn a_random_map_has_a_number_that_brings_it_back() {
    let (random, other) = (start(&[], 1), start(&[], 2));
    let number = random.view(Viewer::Spectator).map.to_string();
    assert_eq!(start(&[("map", &number)], 2), random);
    assert_ne!(island(&random), island(&other));
}

#[test]
fn every_size_starts_soundly_with_four_fifths_dry() {
    for size in 3..=16_u16 {
        let state = start(&[("size", &size.to_string())], size.into());
        assert!(validate::is_valid_start(&state, 2) && !validate::is_valid_start(&state, 1));
        assert_eq!(state.sides[0].dry, (size * size * 4).div_ceil(5));
        assert!(island(&state).cells().all(|(_, height)| (1..=9).contains(&height)));
    }
}

#[test]
fn a_start_with_a_head_start_is_unsound() {
    let mut richer = start(&[], 0);
    richer.sides.iter_mut().for_each(|side| side.score.stock += 1);
    let mut uneven = start(&[], 0);
    uneven.sides[1] = start(&[], 1).sides.remove(1);
    assert!(!validate::is_valid_start(&richer, 2) && !validate::is_valid_start(&uneven, 2));
}
