//! The rounds that matter are those whose shots had the worst odds beside `hard`'s.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::{Advice, Battleship, Orders, View};

use crate::games::review::{Reviewer, Round};

pub(super) const REVIEWER: Reviewer<Battleship> =
    Reviewer { weigh, advise: |view| Orders::Fire(volley(view)) };

fn weigh(round: &Round<Battleship>) -> Option<(f64, String)> {
    let Orders::Fire(fired) = &round.orders else { return None };
    let (odds, advised) = (Advice::new(&round.view, &[])?, volley(&round.view));
    let hits = |tiles: &[Tile]| tiles.iter().map(|&tile| odds.chance(tile)).sum::<f64>();
    let list = |tiles: &[Tile]| {
        let shot = |&tile: &Tile| format!("{tile} ({:.0}%)", 100.0 * odds.chance(tile));
        Vec::from_iter(tiles.iter().map(shot)).join(", ")
    };
    let reason = format!("Fired at {}, where hard picks {}.", list(fired), list(&advised));
    Some((hits(&advised) - hits(fired), reason))
}

fn volley(view: &View) -> Vec<Tile> {
    let mut chosen = Vec::new();
    for _ in 0..view.shots_due() {
        chosen.extend(Advice::new(view, &chosen).and_then(|advice| advice.best()));
    }
    chosen
}
