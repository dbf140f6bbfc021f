//! Generated maps keep their promises.

use std::collections::BTreeSet;

use super::*;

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
fn every_start_gets_the_same_share() {
    for (players, seed) in (2..=6).flat_map(|players| (0..60).map(move |seed| (players, seed))) {
        let view = start::<Mothership>(&[("players", &players.to_string())], seed).view(None);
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
fn a_duel_is_the_same_from_both_sides() {
    let twin = |tile: Tile| Tile::new(16 - tile.x, 12 - tile.y);
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        let view = start::<Mothership>(&[], seed).view(None);
        let [a, b] = starts(&view)[..] else { panic!("a duel has two starts") };
        assert!(b == twin(a) && a.distance(b) >= 14);
        assert_eq!(a.x.min(a.y).min(b.x).min(b.y), 2);
        assert_eq!(view.resource_at(tile((8, 6))).unwrap().site, Site::Island);
        assert!(view.resources().all(|r| view.resource_at(twin(r.at)).unwrap().site == r.site));
        seen.insert(a);
    }
    assert!(seen.len() >= 8, "{seen:?}");
}
