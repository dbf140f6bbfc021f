//! How each island fared, turn by turn.

use ironwake_shared::Seat;
use ironwake_shared::games::island::{Event, Side, SurvivorIsland};

use super::narration::count;
use crate::games::player_charts::{Fortunes, Framing, Progress};
use crate::games::{Frame, Frames};

type Measure = fn(&Side) -> usize;

const MEASURES: [(&str, Measure); 2] = [
    ("Dry cells", |side| side.dry.into()),
    // The chart's scale has three digits.
    ("Stock", |side| side.score.stock.min(999) as usize),
];
const TURNS: Framing = Framing { heading: "Turn by turn", origin: "turn 1", tallest_row: 16 };

#[derive(Default)]
struct Totals {
    series: [Vec<usize>; 2],
    raises: u64,
}

pub(super) fn survival(story: Frames<SurvivorIsland>) -> Option<Progress<2>> {
    let (mut totals, mut latest) = (Vec::new(), None);
    for Frame { view, events } in story {
        totals.resize_with(view.sides.len(), Totals::default);
        for ((seat, side), totals) in Seat::all(totals.len()).zip(&view.sides).zip(&mut totals) {
            totals.add(side, &events, seat);
        }
        latest = Some(view);
    }
    let (end, titles) = (latest?, MEASURES.map(|(title, _)| title));
    let fleets =
        totals.into_iter().zip(&end.sides).map(|(it, side)| it.player_charts(side)).collect();
    Some(Progress { framing: TURNS, titles, fleets, rounds: end.turn })
}

impl Totals {
    fn add(&mut self, side: &Side, events: &[Event], seat: Seat) {
        for (line, (_, measure)) in self.series.iter_mut().zip(MEASURES) {
            line.push(measure(side));
        }
        let raises = events.iter().map(|event| match event {
            Event::Raised { by, cells } if *by == seat => cells.len() as u64,
            _ => 0,
        });
        self.raises += raises.sum::<u64>();
    }

    fn player_charts(self, end: &Side) -> Fortunes<2> {
        let tally = vec![
            format!("survived {}", count(end.score.turns, "turn")),
            format!("collected {}", end.score.collected),
            format!("made {}", count(self.raises, "raise")),
            format!("{} left in stock", end.score.stock),
        ];
        Fortunes { series: self.series, tally }
    }
}
