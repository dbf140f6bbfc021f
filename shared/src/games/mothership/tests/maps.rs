//! Generated maps keep their promises.

use std::collections::BTreeSet;

use super::*;
use crate::game::Settings;

/// Each start's resources: how far from it, and the least and most from the nearest other start.
const PROMISED: [(Site, u16, u16, u16); 5] = [
    (Site::Shipyard, 2, 12, 99),
    (Site::Island, 3, 11, 99),
    (Site::Island, 5, 11, 99),
    (Site::Shipyard, 6, 8, 12),
    (Site::Island, 7, 9, 11),
];

fn starts(view: &View) -> Vec<Tile> {
    view.players.iter().map(|player| player.start).collect()
}

#[test]
fn every_classic_start_gets_the_same_share() {
    for (players, seed) in (2..=6).flat_map(|players| (0..60).map(move |seed| (players, seed))) {
        let view =
            start::<Mothership>(&[("players", &players.to_string()), ("rules", "classic")], seed)
                .view(None);
        let (starts, resources): (_, Vec<_>) = (starts(&view), view.resources().collect());
        assert_eq!(resources.len(), 5 * players + usize::from(players == 2));
        assert_eq!(view.units().map(|unit| unit.at).collect::<Vec<_>>(), starts);
        assert!(view.players.iter().all(|player| player.credits == 9));

        for (index, a) in resources.iter().enumerate() {
            assert!(a.owner.is_none() && view.board.contains(a.at));
            assert!(resources[..index].iter().all(|b| a.at.distance(b.at) >= 3));
        }
        for (start, (site, near, least, most)) in
            starts.iter().flat_map(|s| PROMISED.map(|p| (s, p)))
        {
            let fits = |resource: &Resource| {
                let rivals = starts.iter().filter(|&other| other != start);
                let far = rivals.map(|other| other.distance(resource.at)).min().unwrap();
                (resource.site, start.distance(resource.at)) == (site, near)
                    && (least..=most).contains(&far)
            };
            assert!(resources.iter().any(fits), "{players} players, seed {seed}");
        }
    }
}

#[test]
fn a_classic_duel_is_the_same_from_both_sides() {
    let twin = |tile: Tile| Tile::new(16 - tile.x, 12 - tile.y);
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        let view = start::<Mothership>(&[("rules", "classic")], seed).view(None);
        let [a, b] = starts(&view)[..] else { panic!("a duel has two starts") };
        assert!(b == twin(a) && a.distance(b) >= 14);
        assert_eq!(a.x.min(a.y).min(b.x).min(b.y), 2);
        assert_eq!(view.resource_at(tile((8, 6))).unwrap().site, Site::Island);
        assert!(view.resources().all(|r| view.resource_at(twin(r.at)).unwrap().site == r.site));
        seen.insert(a);
    }
    assert!(seen.len() >= 8, "{seen:?}");
}

/// How far it is by ship from `seat`'s start to the middle and to each place near it.
fn prospects(view: &View, seat: Seat) -> impl PartialEq + std::fmt::Debug + use<> {
    let ship = view.mothership(seat).unwrap();
    let near = view
        .resources()
        .filter(|it| it.at.distance(ship.at) <= 3 && it.owner.is_none_or(|it| it == seat));
    let mut steps = Vec::from_iter(
        near.map(|it| (it.site.name(), it.owner.is_some(), view.path(ship, it.at).len())),
    );
    steps.sort_unstable();
    (steps, view.path(ship, view.board.centre()).len(), view.fleet_size(seat))
}

#[test]
fn starts_are_drawn_for_any_number_of_players_and_have_the_same_prospects() {
    for players in 2..=6 {
        let mut seen = BTreeSet::new();
        for seed in 0..12 {
            let state = start::<Mothership>(&[("players", &players.to_string())], seed);
            assert!(Mothership::is_valid_start(&state, players));
            let view = state.view(None);
            for seat in Seat::all(players) {
                assert_eq!(
                    prospects(&view, seat),
                    prospects(&view, A),
                    "{players} players, seed {seed}"
                );
            }
            assert!(
                view.terrain.reefs.len() * 12 < view.board.tiles().count(),
                "the sea is mostly open"
            );
            seen.insert(BTreeSet::from_iter(starts(&view)));
        }
        assert!(seen.len() >= 3, "{players} players: {seen:?}");
    }
}

#[test]
fn each_named_map_is_its_own_and_the_same_from_both_sides() {
    let setting = Mothership::INFO.settings.iter().find(|it| it.key == "map").unwrap();
    let names = setting.values.steps(&Settings::new(&Mothership::INFO));
    let mut seen = BTreeSet::new();
    for name in &names[1..] {
        let [one, other] = [0, 1].map(|seed| start::<Mothership>(&[("map", name)], seed));
        assert!(Mothership::is_valid_start(&one, 2) && one.terrain == other.terrain, "{name}");
        let view = one.view(None);
        assert_eq!(
            (view.board, prospects(&view, A)),
            (Board { width: 15, height: 11 }, prospects(&view, B))
        );
        assert!(view.resources().all(|it| view.path(view.mothership(A).unwrap(), it.at).len() > 1));
        seen.insert((view.terrain.reefs, view.terrain.deeps));
        for conflict in [("players", "3"), ("rules", "classic")] {
            let error =
                Settings::chosen(&Mothership::INFO, [("map", &**name), conflict]).unwrap_err();
            assert!(error.to_string().contains(name));
        }
    }
    assert_eq!(seen.len(), 6);
}
