//! How each fleet fared.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Event, Kind, Mothership, View};

use crate::games::player_charts::{Fortunes, Framing, Progress};
use crate::games::{Frame, Frames};

type Measure = fn(&View, Seat) -> usize;

const MEASURES: [(&str, Measure); 3] = [
    ("Fleet", View::fleet_size),
    ("Income", |view, seat| view.income(seat) as usize),
    ("Mothership HP", |view, seat| view.mothership(seat).map_or(0, |it| it.hp.max(0) as usize)),
];

#[derive(Default)]
struct Totals {
    series: [Vec<usize>; 3],
    built: u32,
    lost: u32,
    dealt: u64,
    captures: u32,
}

pub(super) fn campaign(story: Frames<Mothership>) -> Option<Progress> {
    let (mut totals, mut rounds) = (Vec::new(), None);
    for frame in story {
        totals.resize_with(frame.view.players.len(), Totals::default);
        Seat::all(totals.len()).zip(&mut totals).for_each(|(seat, it)| it.add(&frame, seat));
        rounds = Some(frame.view.round);
    }
    Some(Progress {
        framing: Framing::ROUNDS,
        titles: MEASURES.map(|(title, _)| title),
        fleets: totals.into_iter().map(Totals::player_charts).collect(),
        rounds: rounds?,
    })
}

impl Totals {
    fn add(&mut self, Frame { view, events }: &Frame<Mothership>, seat: Seat) {
        let is_afloat = view.player(seat).is_some_and(|player| player.afloat);
        for (line, (_, measure)) in self.series.iter_mut().zip(MEASURES) {
            line.push(if is_afloat { measure(view, seat) } else { 0 });
        }
        for event in events {
            match *event {
                Event::Built { unit } if unit.owner == seat => self.built += 1,
                Event::Sunk { unit } if unit.owner == seat && unit.kind != Kind::Mothership => {
                    self.lost += 1
                }
                Event::Captured { by, .. } if by == seat => self.captures += 1,
                Event::Shot { by: Some(by), damage, .. } if by.owner == seat => {
                    self.dealt += u64::from(damage);
                }
                _ => {}
            }
        }
    }

    fn player_charts(self) -> Fortunes {
        let Self { series, built, lost, dealt, captures } = self;
        let tally = vec![
            format!("built {built}, lost {lost}"),
            format!("damage dealt {dealt}"),
            format!("captures {captures}"),
        ];
        Fortunes { series, tally }
    }
}
