//! The computer plays legally, and its levels differ.

use super::*;

/// Plays a whole match, checking every order. A seat without a level gives none.
fn play(levels: &[Option<Level>], fog: bool, seed: u64) -> State {
    let choices = [("players", &*levels.len().to_string()), ("fog", &*fog.to_string())];
    let (mut state, mut dice) = (generated(&choices, seed), Dice::new(seed));
    let hire =
        |level: &Option<Level>| Some(Mothership::computer((*level)?, Dice::new(dice.seed())));
    let mut players: Vec<_> = levels.iter().map(hire).collect();
    while state.finish.is_none() {
        let ask = |(seat, player): (Seat, &mut Option<Box<dyn Computer<Mothership>>>)| {
            let view = state.view(Some(seat));
            let orders = player.as_mut()?.orders(&view);
            assert_eq!(Mothership::check(&view, &orders), Ok(()));
            Some(orders)
        };
        let orders: Vec<_> = state.seats().zip(&mut players).map(ask).collect();
        Mothership::resolve(&mut state, &orders);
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
#[ignore = "takes half a minute; it prints the figures in docs/mothership.md"]
fn ladder() {
    const MATCHES: u64 = 40;
    for (pair, fog) in Level::ALL.windows(2).flat_map(|pair| [(pair, false), (pair, true)]) {
        let (weaker, stronger) = (pair[0], pair[1]);
        let won = wins(stronger, Some(weaker), fog, MATCHES);
        println!("{stronger} won {won} of {MATCHES} against {weaker}, fog {fog}");
        assert!(won as u64 > MATCHES * 2 / 3);
    }
}

#[test]
fn a_full_table_plays_to_the_end_in_fog() {
    let levels = [Level::Normal, Level::Easy].repeat(3).into_iter().map(Some).collect::<Vec<_>>();
    let verdicts = Mothership::verdicts(&play(&levels, true, 1)).unwrap();
    assert!(verdicts.iter().skip(1).step_by(2).all(|&easy| easy == Verdict::Loss));
}

#[test]
fn it_builds_the_counter_to_what_it_sees() {
    let counters = [
        (Kind::Jet, Kind::Destroyer),
        (Kind::Destroyer, Kind::Submarine),
        (Kind::Submarine, Kind::Jet),
    ];
    for (threat, counter) in counters {
        let mut drill = Drill::duel();
        drill.state.round = 10;
        drill.shipyard(A, (4, 2));
        for x in 0..3 {
            drill.unit(B, threat, (x, 12));
            drill.unit(A, Kind::ALL[usize::from(x) + 1], (x, 0));
        }
        let orders = Mothership::computer(Level::Normal, Dice::new(1)).orders(&drill.view(A));
        assert_eq!(orders.queue.unwrap()[0].kind, counter);
    }
}

#[test]
fn it_guards_its_mothership_and_repairs_the_wounded() {
    let mut drill = Drill::duel();
    drill.island(Some(A), (15, 1));
    let [guard, wounded] = [(8, 2), (16, 0)].map(|at| drill.unit(A, Kind::Destroyer, at));
    let raider = drill.unit(B, Kind::Jet, (2, 3));
    drill.set_hp(wounded, 2);
    let view = drill.view(A);
    let orders = Mothership::computer(Level::Normal, Dice::new(1)).orders(&view);
    assert_eq!(view.order(&orders, guard), Order::Chase { target: raider });
    assert_eq!(view.order(&orders, wounded), go_and((15, 1), Action::Wait));
}
