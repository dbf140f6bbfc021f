//! How each fleet fared.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Event, Kind, Mothership, View};

use crate::games::Passage;
use crate::games::fortunes::{Fortunes, Framing, Progress};

type Measure = fn(&View, Seat) -> usize;

const MEASURES: [(&str, Measure); 3] = [
    ("Fleet", View::fleet_size),
    ("Income", |view, seat| view.income(seat) as usize),
    ("Mothership HP", |view, seat| view.mothership(seat).map_or(0, |it| it.hp.max(0) as usize)),
];

pub(super) fn campaign(story: &[Passage<Mothership>]) -> Option<Progress> {
    let end = &story.last()?.view;
    let fleets = Seat::all(end.players.len()).map(|seat| fortunes(story, seat)).collect();
    Some(Progress {
        framing: Framing::ROUNDS,
        titles: MEASURES.map(|(title, _)| title),
        fleets,
        rounds: end.round,
    })
}

fn fortunes(story: &[Passage<Mothership>], seat: Seat) -> Fortunes {
    let series = MEASURES.map(|(_, measure)| {
        let is_afloat = |view: &View| view.player(seat).is_some_and(|player| player.afloat);
        let value = |view| if is_afloat(view) { measure(view, seat) } else { 0 };
        story.iter().map(|passage| value(&passage.view)).collect()
    });
    let (mut built, mut lost, mut dealt, mut captures) = (0, 0, 0, 0);
    for event in story.iter().flat_map(|passage| &passage.events) {
        match *event {
            Event::Built { unit } if unit.owner == seat => built += 1,
            Event::Sunk { unit } if unit.owner == seat && unit.kind != Kind::Mothership => {
                lost += 1
            }
            Event::Captured { by, .. } if by == seat => captures += 1,
            Event::Shot { by: Some(by), damage, .. } if by.owner == seat => {
                dealt += u32::from(damage);
            }
            _ => {}
        }
    }
    let tally = vec![
        format!("built {built}, lost {lost}"),
        format!("damage dealt {dealt}"),
        format!("captures {captures}"),
    ];
    Fortunes { series, tally }
}
