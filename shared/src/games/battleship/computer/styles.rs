//! The ways in which people place fleets, and how likely each hull is in the light of the shots.

use super::deduction::Deduction;
use crate::Tile;
use crate::games::battleship::Ship;
use crate::games::battleship::cells::Cells;

#[derive(Clone, Copy)]
enum Style {
    Anywhere,
    /// Every ship lies along the rim.
    Edge,
    /// Some do.
    Outward,
    Centre,
    Corners,
    Clustered,
    Spaced,
}

/// How common each is taken to be, before any shot.
const PRIORS: [(Style, f64); 7] = [
    (Style::Anywhere, 0.7),
    (Style::Edge, 0.03),
    (Style::Outward, 0.12),
    (Style::Centre, 0.02),
    (Style::Corners, 0.02),
    (Style::Clustered, 0.04),
    (Style::Spaced, 0.07),
];
/// The weight of a hull that breaks a style, which people do now and then.
const EXCEPTION: f64 = 0.02;

/// The parts of a grid that styles speak of.
struct Zones {
    rim: Cells,
    centre: Cells,
    corners: Cells,
}

/// The cells that touch the ships already sunk, and those within two of them.
#[derive(Clone, Copy)]
struct Neighbourhood {
    touching: Cells,
    near: Cells,
}

impl Style {
    fn weight(self, hull: Cells, zones: &Zones, found: Neighbourhood) -> f64 {
        let rule = |is_kept| if is_kept { 1.0 } else { EXCEPTION };
        let lean = |is_favoured, by| if is_favoured { by } else { 1.0 };
        match self {
            Self::Anywhere => 1.0,
            Self::Edge => rule(zones.rim.covers(hull)),
            Self::Outward => lean(zones.rim.covers(hull), 3.5),
            Self::Centre => rule(zones.centre.covers(hull)),
            Self::Corners => rule(zones.corners.meets(hull)),
            Self::Clustered => lean(found.near.meets(hull), 12.0),
            Self::Spaced => rule(!found.touching.meets(hull)),
        }
    }
}

/// For each ship, a weight for each of the hulls that it may still have. They add up to 1.
///
/// Each style counts for as much as it explains the shots so far, with the ships taken one by one.
pub(super) fn weights(known: &Deduction) -> Vec<Vec<f64>> {
    let (zones, ships) = (Zones::of(known.rules.size()), known.rules.ships());
    let mut total: Vec<_> = ships.each().map(|it| vec![0.0; known.hulls(it).len()]).collect();
    let found = Vec::from_iter(ships.each().map(|ship| Neighbourhood::of(known, ship)));
    for (style, mut likelihood) in PRIORS {
        let mut each = Vec::new();
        for (ship, &found) in ships.each().zip(&found) {
            let weight = |&hull: &Cells| style.weight(hull, &zones, found);
            let left = Vec::from_iter(known.hulls(ship).iter().map(weight));
            let sum = left.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            // Reports that no fleet could give leave a ship with no hull, and say nothing of style.
            if !left.is_empty() {
                likelihood *= sum / known.all_hulls(ship).iter().map(weight).sum::<f64>();
            }
            each.push((left, sum));
        }
        for (total, (left, sum)) in total.iter_mut().zip(each) {
            total.iter_mut().zip(left).for_each(|(total, it)| *total += likelihood * it / sum);
        }
    }
    for weights in &mut total {
        let sum: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= sum);
    }
    total
}

impl Zones {
    fn of(size: u8) -> Self {
        let inset = |at: u8| at.min(size - 1 - at);
        let cells = |is_in: fn(u8, u8) -> bool| {
            Tile::grid(size, size).filter(|it| is_in(inset(it.x), inset(it.y))).collect()
        };
        Self {
            rim: cells(|x, y| x.min(y) == 0),
            centre: cells(|x, y| x.min(y) >= 2),
            corners: cells(|x, y| x.max(y) <= 1),
        }
    }
}

impl Neighbourhood {
    /// A pair of sunk ships is evidence once, so each is judged only by those before it.
    fn of(known: &Deduction, ship: Ship) -> Self {
        let counts = |other: &Ship| {
            known.is_sunk(*other) && (!known.is_sunk(ship) || other.index() < ship.index())
        };
        let wrecks = known.rules.ships().each().filter(counts).map(|it| known.certain(it));
        let touching = wrecks.fold(Cells::NONE, |all, it| all | it).with_surroundings();
        Self { touching, near: touching.with_surroundings() }
    }
}
