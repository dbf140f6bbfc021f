//! The computer plays legally, has each of its skills, and its levels differ.

use super::*;

const SKILLED: [Level; 2] = [Level::Normal, Level::Hard];

fn hire(level: Level) -> Box<dyn Computer<Mothership>> {
    Mothership::computer(level, Dice::new(1))
}

/// The position after `level` has played A for some rounds, against an enemy that holds.
fn after(game: &Scenario, level: Level, rounds: usize) -> Scenario {
    let (mut game, mut computer) = (game.clone(), hire(level));
    for _ in 0..rounds {
        game.orders[A.index()] = computer.orders(&game.view(A));
        game.play();
    }
    game
}

/// Plays a whole match, checking every order. A seat without a level gives none.
fn play(levels: &[Option<Level>], fog: bool, seed: u64) -> State {
    let choices = [("players", &*levels.len().to_string()), ("fog", &*fog.to_string())];
    let (mut state, mut dice) = (start::<Mothership>(&choices, seed), Dice::new(seed));
    let seat =
        |level: &Option<Level>| Some(Mothership::computer((*level)?, Dice::new(dice.seed())));
    let mut players: Vec<_> = levels.iter().map(seat).collect();
    while state.finish.is_none() {
        let ask = |seat: Seat, view: &View| Some(players[seat.index()].as_mut()?.orders(view));
        play_round::<Mothership>(&mut state, levels.len(), ask);
        let tiles: std::collections::BTreeSet<_> = state.sea.units().map(|unit| unit.at).collect();
        assert_eq!(tiles.len(), state.sea.units().count(), "two units share a tile");
    }
    state
}

fn wins(level: Level, against: Option<Level>, fog: bool, matches: u64) -> usize {
    let won = |&seed: &u64| {
        Mothership::verdicts(&play(&[Some(level), against], fog, seed)).unwrap()[0] == Verdict::Win
    };
    (0..matches).filter(won).count()
}

#[test]
fn every_level_beats_a_player_who_does_nothing() {
    for (level, fog) in Level::ALL.into_iter().flat_map(|level| [(level, false), (level, true)]) {
        assert_eq!(wins(level, None, fog, 4), 4, "{level}");
    }
}

#[test]
fn normal_sinks_an_idle_mothership_before_the_storm_even_in_fog() {
    for fog in [false, true] {
        assert!(play(&[Some(Level::Normal), None], fog, 3).round < 31);
    }
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(wins(Level::Normal, Some(Level::Easy), false, 6) >= 5);
    assert!(wins(Level::Hard, Some(Level::Normal), false, 4) >= 3);
}

#[test]
fn six_players_play_to_the_end_in_fog() {
    let levels = [Level::Normal, Level::Easy].repeat(3).into_iter().map(Some).collect::<Vec<_>>();
    let verdicts = Mothership::verdicts(&play(&levels, true, 1)).unwrap();
    assert_eq!(verdicts.iter().filter(|&&it| it == Verdict::Win).count(), 1);
}

#[test]
fn it_builds_the_counter_to_what_it_sees() {
    let counters = [
        (Kind::Jet, Kind::Destroyer),
        (Kind::Destroyer, Kind::Submarine),
        (Kind::Submarine, Kind::Jet),
    ];
    for (threat, counter) in counters {
        let mut game = Scenario::duel();
        game.state.round = 10;
        game.shipyard(A, (4, 2));
        for x in 0..3 {
            game.unit(B, threat, (x, 12));
            game.unit(A, Kind::ALL[usize::from(x) + 1], (x, 0));
        }
        for level in SKILLED {
            assert_eq!(hire(level).orders(&game.view(A)).queue.unwrap()[0].kind, counter);
        }
    }
}

#[test]
fn every_level_sends_its_ships_to_different_islands() {
    let mut game = Scenario::duel();
    let islands = [(9, 1), (2, 10)].map(|at| game.island(None, at));
    game.unit(A, Kind::Submarine, (4, 2));
    game.unit(A, Kind::Submarine, (4, 4));
    for (level, rounds) in [(Level::Easy, 8), (Level::Normal, 3), (Level::Hard, 3)] {
        let game = after(&game, level, rounds);
        assert_eq!(islands.map(|island| game.owner(island)), [Some(A); 2], "{level}");
    }
}

#[test]
fn it_focuses_its_fire_and_wastes_none() {
    let mut game = Scenario::duel();
    for y in 3..7 {
        game.unit(A, Kind::Destroyer, (6, y));
    }
    let jets = [(9, 4), (9, 5), (8, 3)].map(|at| game.unit(B, Kind::Jet, at));
    for level in SKILLED {
        let game = after(&game, level, 1);
        let left: Vec<_> = jets.iter().filter_map(|&jet| Some(game.find(jet)?.1)).collect();
        assert_eq!(left, [9], "{level}");
    }
}

#[test]
fn it_repairs_the_wounded() {
    let mut game = Scenario::duel();
    game.island(Some(A), (1, 9));
    let wounded = game.unit(A, Kind::Destroyer, (2, 8));
    game.set_hp(wounded, 2);
    for level in SKILLED {
        assert_eq!(after(&game, level, 3).hp(wounded), 9, "{level}");
    }
}

#[test]
fn it_leaves_an_island_to_guard_its_mothership() {
    let mut game = Scenario::duel();
    game.island(None, (10, 1));
    let guard = game.unit(A, Kind::Destroyer, (8, 2));
    game.unit(B, Kind::Jet, (2, 3));
    for level in SKILLED {
        let at = tile(after(&game, level, 1).at(guard));
        assert_eq!(at.distance(tile((2, 3))), 5, "{level} comes at full speed");
    }
}

#[test]
fn a_lone_intruder_draws_no_more_guards_than_it_takes() {
    let mut game = Scenario::duel();
    let far = [(10, 1), (2, 11), (9, 9)];
    let islands = far.map(|at| game.island(None, at));
    for at in [(7, 1), (2, 8), (6, 6)] {
        game.unit(A, Kind::Destroyer, at);
    }
    game.unit(B, Kind::Jet, (2, 3));
    let game = after(&game, Level::Hard, 4);
    assert!(islands.iter().filter(|&&island| game.owner(island) == Some(A)).count() >= 2);
}

#[test]
fn hard_mixes_its_orders_in_a_stand_off() {
    let mut game = Scenario::duel();
    game.unit(A, Kind::Submarine, (6, 6));
    game.unit(B, Kind::Destroyer, (10, 6));
    game.unit(B, Kind::Jet, (10, 8));
    let orders = |seed| Mothership::computer(Level::Hard, Dice::new(seed)).orders(&game.view(A));
    let all =
        Vec::from_iter((0..8).map(|seed| game.view(A).order(&orders(seed), Id::of_unit(A, 1))));
    assert!(all.iter().any(|order| *order != all[0]), "{all:?}");
}

#[test]
fn it_builds_against_what_has_slipped_into_the_fog_until_the_sighting_is_stale() {
    let mut game = Scenario::duel().in_fog();
    game.state.round = 10;
    game.shipyard(A, (4, 2));
    for (x, kind) in [(0, Kind::Destroyer), (1, Kind::Submarine), (2, Kind::Jet)] {
        game.unit(A, kind, (x, 0));
    }
    let raider = game.unit(B, Kind::Submarine, (9, 2));
    let mut computer = hire(Level::Normal);
    let mut builds_a_jet =
        |game: &Scenario| computer.orders(&game.view(A)).queue.unwrap()[0].kind == Kind::Jet;
    assert!(builds_a_jet(&game));

    game.give(raider, go((12, 2)));
    game.play();
    assert_eq!(game.view(A).unit(raider), None);
    assert!(builds_a_jet(&game));

    game.state.round += 6;
    assert!(!builds_a_jet(&game));
}

#[test]
fn it_scouts_in_fog() {
    let mut game = Scenario::duel().in_fog();
    game.unit(A, Kind::Jet, (3, 2));
    for level in SKILLED {
        let game = after(&game, level, 5);
        assert!(game.view(A).mothership(B).is_some(), "{level}");
        assert!(game.find(Id::of_unit(A, 1)).is_some(), "{level} lost its scout");
    }
}

#[test]
fn it_hunts_down_a_mothership_that_has_left_its_start() {
    let mut game = Scenario::duel().in_fog();
    game.state.round = 8;
    game.state.sea.get_mut(mothership(B)).unwrap().at = tile((16, 0));
    for x in 0..5 {
        game.unit(A, Kind::Jet, (x, 12));
    }
    assert!(after(&game, Level::Normal, 9).find(mothership(B)).is_none_or(|(_, hp)| hp < 36));
}
