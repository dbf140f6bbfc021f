//! How each agent came by its score.

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{Event, Magellan};

use crate::games::player_charts::{Fortunes, Framing, Progress};
use crate::games::{Frame, Frames};

const TICKS: Framing = Framing { heading: "Tick by tick", origin: "tick 1", ..Framing::ROUNDS };

/// The figures of a seat's latest holder.
#[derive(Default)]
struct Totals {
    /// From when they joined.
    series: [Vec<usize>; 3],
    hits: usize,
    loot: usize,
    finds: u32,
    deaths: u32,
}

pub(super) fn voyage(story: Frames<Magellan>) -> Option<Progress> {
    let (mut totals, mut length, mut rounds) = (Vec::new(), 0, None);
    for Frame { view, events } in story {
        totals.resize_with(view.field.as_ref()?.agents.len(), Totals::default);
        Seat::all(totals.len()).zip(&mut totals).for_each(|(seat, it)| it.add(&events, seat));
        (length, rounds) = (length + 1, Some(view.tick));
    }
    Some(Progress {
        framing: TICKS,
        titles: ["Score", "From loot", "From hits"],
        fleets: totals.into_iter().map(|totals| totals.player_charts(length)).collect(),
        rounds: rounds?,
    })
}

impl Totals {
    fn add(&mut self, events: &[Event], seat: Seat) {
        for event in events {
            match *event {
                Event::Hit { by, damage, .. } if by == seat => self.hits += damage as usize,
                Event::Collected { by, points, .. } if by == seat => {
                    self.loot += points as usize;
                    self.finds += 1;
                }
                Event::Died { victim } if victim == seat => self.deaths += 1,
                Event::Joined { seat: taken } if taken == seat => *self = Self::default(),
                _ => {}
            }
        }
        let values = [self.hits + self.loot, self.loot, self.hits];
        self.series.iter_mut().zip(values).for_each(|(line, value)| line.push(value));
    }

    /// Each series is padded at its start to `length`.
    fn player_charts(self, length: usize) -> Fortunes {
        let Self { series, hits, loot, finds, deaths } = self;
        let tally = vec![
            format!("score {}", hits + loot),
            format!("finds {finds}"),
            format!("deaths {deaths}"),
        ];
        Fortunes { series: series.map(|line| [vec![0; length - line.len()], line].concat()), tally }
    }
}
