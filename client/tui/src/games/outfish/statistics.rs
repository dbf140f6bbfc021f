//! How each fleet fared.

use ironwake_shared::games::outfish::{Event, OutFish, Resource, Side, View};

use crate::games::player_charts::{Fortunes, Framing, Progress};
use crate::games::{Frame, Frames};

type Measure = fn(&View, Side) -> usize;

const MEASURES: [(&str, Measure); 3] = [
    ("Fish", |view, side| view.fish(side) as usize),
    ("Fleet", |view, side| view.boats(side).count()),
    ("Hub HP", |view, side| view.hub(side).map_or(0, |hub| hub.hp.max(0) as usize)),
];

#[derive(Default)]
struct Totals {
    series: [Vec<usize>; 3],
    built: u32,
    lost: u32,
    caught: u64,
    shots: u32,
}

pub(super) fn season(story: Frames<OutFish>) -> Option<Progress> {
    let (mut totals, mut latest) = (<[Totals; 2]>::default(), None);
    for frame in story {
        for (side, totals) in Side::BOTH.into_iter().zip(&mut totals) {
            totals.add(latest.as_ref().unwrap_or(&frame.view), &frame, side);
        }
        latest = Some(frame.view);
    }
    let (titles, fleets) =
        (MEASURES.map(|(title, _)| title), totals.map(Totals::player_charts).into());
    Some(Progress { framing: Framing::ROUNDS, titles, fleets, rounds: latest?.round })
}

impl Totals {
    fn add(&mut self, before: &View, Frame { view, events }: &Frame<OutFish>, side: Side) {
        for (line, (_, measure)) in self.series.iter_mut().zip(MEASURES) {
            line.push(measure(view, side));
        }
        let is_own = |id| before.unit(id).is_some_and(|unit| unit.side == side);
        for event in events {
            match *event {
                Event::Launched(unit) if unit.side == side => self.built += 1,
                Event::Sank(unit) if unit.side == side && unit.is_boat() => self.lost += 1,
                Event::Fired { unit, .. } if is_own(unit) => self.shots += 1,
                Event::Harvested { unit, resource: Resource::Fish, amount } if is_own(unit) => {
                    self.caught += u64::from(amount);
                }
                _ => {}
            }
        }
    }

    fn player_charts(self) -> Fortunes {
        let Self { series, built, lost, caught, shots } = self;
        let tally = vec![
            format!("built {built}, lost {lost}"),
            format!("fish caught {caught}"),
            format!("shots fired {shots}"),
        ];
        Fortunes { series, tally }
    }
}
