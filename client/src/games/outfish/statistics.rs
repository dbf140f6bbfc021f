//! How each fleet fared.

use ironwake_shared::games::outfish::{Event, OutFish, Resource, Side, View};

use crate::games::Passage;
use crate::games::fortunes::{Fortunes, Framing, Progress};

type Measure = fn(&View, Side) -> usize;

const MEASURES: [(&str, Measure); 3] = [
    ("Fish", |view, side| view.fish(side) as usize),
    ("Fleet", |view, side| view.boats(side).count()),
    ("Hub HP", |view, side| view.hub(side).map_or(0, |hub| hub.hp.max(0) as usize)),
];

pub(super) fn season(story: &[Passage<OutFish>]) -> Option<Progress> {
    let fleets = Side::BOTH.map(|side| fortunes(story, side)).into();
    let titles = MEASURES.map(|(title, _)| title);
    Some(Progress { framing: Framing::ROUNDS, titles, fleets, rounds: story.last()?.view.round })
}

fn fortunes(story: &[Passage<OutFish>], side: Side) -> Fortunes {
    let (mut built, mut lost, mut caught, mut shots) = (0, 0, 0, 0);
    for (before, Passage { events, .. }) in story.iter().zip(story.iter().skip(1)) {
        let is_own = |id| before.view.unit(id).is_some_and(|unit| unit.side == side);
        for event in events {
            match *event {
                Event::Launched(unit) if unit.side == side => built += 1,
                Event::Sank(unit) if unit.side == side && unit.is_boat() => lost += 1,
                Event::Fired { unit, .. } if is_own(unit) => shots += 1,
                Event::Harvested { unit, resource: Resource::Fish, amount } if is_own(unit) => {
                    caught += amount;
                }
                _ => {}
            }
        }
    }
    Fortunes {
        series: MEASURES
            .map(|(_, measure)| story.iter().map(|it| measure(&it.view, side)).collect()),
        tally: vec![
            format!("built {built}, lost {lost}"),
            format!("fish caught {caught}"),
            format!("shots fired {shots}"),
        ],
    }
}
