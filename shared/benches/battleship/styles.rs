//! Fleets as people place them, drawn with none of the computer's code.

use ironwake_shared::games::battleship::{Direction, Fleet, Placement, Rules};
use ironwake_shared::{Dice, Tile};

/// Whether a ship may lie on `cells`, given the cells of those placed before it and a number from
/// 0 to 2 that is drawn for each ship.
pub(crate) type Style = fn(cells: &[Tile], others: &[Tile], choice: usize) -> bool;

pub(crate) const ALL: [(&str, Style); 6] = [
    ("edge", |cells, _, _| cells.iter().all(|&it| inset(it).0 == 0)),
    ("centre", |cells, _, _| cells.iter().all(|&it| inset(it).0 >= 2)),
    ("corner", |cells, _, _| cells.iter().any(|&it| inset(it).1 <= 1)),
    ("clustered", |cells, others, _| others.is_empty() || gap(cells, others) == 1),
    ("spaced", |cells, others, _| gap(cells, others) >= 3),
    ("mixed", |cells, others, choice| choice == 2 || ALL[choice].1(cells, others, choice)),
];

pub(crate) fn fleet(style: Style, rules: Rules, dice: &mut Dice) -> Fleet {
    loop {
        let (mut placed, mut others) = (Vec::new(), Vec::new());
        for ship in rules.ships().each() {
            let ways = |at| [Direction::Across, Direction::Down].map(|dir| Placement { at, dir });
            let choice = dice.below(3);
            let suits = |way: &Placement| {
                let cells = Vec::from_iter(way.tiles(ship));
                let is_free = |it: &Tile| it.x < 10 && it.y < 10 && !others.contains(it);
                cells.iter().all(is_free) && style(&cells, &others, choice)
            };
            let ways = Vec::from_iter(rules.tiles().flat_map(ways).filter(suits));
            let Some(&way) = dice.pick(&ways) else { break };
            placed.push(way);
            others.extend(way.tiles(ship));
        }
        if let Ok(fleet) = Fleet::checked(&placed, rules) {
            return fleet;
        }
    }
}

/// The lesser and the greater of a cell's distances from the sides and from the ends.
fn inset(Tile { x, y }: Tile) -> (u8, u8) {
    let (x, y) = (x.min(9 - x), y.min(9 - y));
    (x.min(y), x.max(y))
}

fn gap(cells: &[Tile], others: &[Tile]) -> u16 {
    let distances = cells.iter().flat_map(|a| others.iter().map(|&b| a.distance(b)));
    distances.min().unwrap_or(u16::MAX)
}
