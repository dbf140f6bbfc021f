//! Fog hides units from views and events alike.

use super::Kind::{Destroyer, Jet, Submarine};
use super::*;
use crate::games::conformance::TestGame;

fn told(game: &Scenario, report: &Report, seat: Seat) -> Vec<Event> {
    Mothership::events(&game.state, report, seat.into())
}

#[test]
fn units_and_resources_see_five_tiles() {
    let mut game = Scenario::duel().in_fog();
    game.island(Some(A), (2, 12));
    let jets = [(7, 2), (8, 2), (7, 12), (8, 12)].map(|at| game.unit(B, Jet, at));
    assert_eq!(jets.map(|jet| game.view(A).unit(jet).is_some()), [true, false, true, false]);
}

#[test]
fn a_spectator_sees_only_what_every_player_sees() {
    let mut game = Scenario::duel().in_fog();
    let met = [game.unit(A, Jet, (7, 6)), game.unit(B, Jet, (9, 6))];
    assert_eq!(game.state.view(None).units().map(|unit| unit.id).collect::<Vec<_>>(), met);
}

#[test]
fn a_hidden_unit_is_refused_like_one_that_does_not_exist() {
    let view = Scenario::duel().in_fog().view(A);
    let chase = |target| {
        let mut orders = Orders::default();
        orders.give(mothership(A), Order::Chase { target });
        Mothership::check(&view, &orders).unwrap_err()
    };
    assert_eq!(chase(mothership(B)), chase(Id::of_unit(B, 7)));
}

#[test]
fn a_target_that_slips_into_fog_is_forgotten() {
    let mut game = Scenario::duel().in_fog();
    let [chaser, sailor] = [(5, 6), (4, 7)].map(|at| game.unit(A, Destroyer, at));
    let jet = game.sent(B, Jet, (10, 6), go((14, 6)));
    game.chase(chaser, jet);
    game.give(sailor, go_and((0, 12), Action::Attack { target: Some(jet) }));
    game.play();
    assert_eq!((game.order(chaser), game.order(sailor)), (Order::Hold, go((0, 12))));
}

#[test]
fn a_unit_that_comes_out_of_fog_does_not_show_where_from() {
    let mut game = Scenario::duel().in_fog();
    let jet = game.sent(B, Jet, (10, 2), go((6, 2)));
    let report = game.play();
    let unit = game.view(A).unit(jet).unwrap();
    let path = vec![tile((7, 2)), tile((6, 2))];
    assert_eq!(told(&game, &report, A), [Event::Moved { unit, path }]);
}

#[test]
fn a_lone_scout_sinks_without_showing_who_sank_it() {
    let mut game = Scenario::duel().in_fog();
    let scout = game.unit(A, Submarine, (10, 6));
    game.unit(B, Destroyer, (12, 6));
    game.set_hp(scout, 1);
    let report = game.play();
    assert!(matches!(
        told(&game, &report, A)[..],
        [Event::Shot { by: None, target: Some(_), damage: 2 }, Event::Sunk { .. }]
    ));
}

#[test]
fn what_happens_wholly_in_fog_changes_nothing_that_is_seen() {
    let (mut quiet, mut busy) = (Scenario::three_way().in_fog(), Scenario::three_way().in_fog());
    let raider = busy.unit(C, Jet, (14, 10));
    busy.chase(raider, mothership(B));
    let (nothing, battle) = (quiet.play(), busy.play());
    assert_eq!(battle.events.len(), 3);
    assert_eq!(told(&busy, &battle, A), told(&quiet, &nothing, A));
    assert_eq!(busy.view(A), quiet.view(A));
}

#[test]
fn no_event_names_a_unit_that_its_viewer_cannot_see() {
    let mut dice = Dice::new(5);
    let mut state = start::<Mothership>(&[("players", "3"), ("fog", "true")], 5);
    let mut withheld = 0;
    while state.finish.is_none() {
        let random = |_, view: &View| Some(Mothership::random_orders(view, &mut dice));
        let report = play_round::<Mothership>(&mut state, 3, random);
        for viewer in state.seats().map(Viewer::Seat).chain([Viewer::Spectator]) {
            let view = Mothership::view(&state, viewer);
            let events = Mothership::events(&state, &report, viewer);
            withheld += report.events.len() - events.len();
            let told = format!("{events:?}");
            for hidden in state.sea.units().filter(|unit| view.unit(unit.id).is_none()) {
                assert!(!told.contains(&format!("{:?}", hidden.id)), "{hidden:?} is in {told}");
            }
        }
    }
    assert!(withheld > 0);
}
