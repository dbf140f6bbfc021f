//! How each island fared, turn by turn.

use ironwake_shared::Seat;
use ironwake_shared::games::island::{Event, Side, SurvivorIsland};

use super::narration::count;
use crate::games::Passage;
use crate::games::fortunes::{Fortunes, Framing, Progress};

type Measure = fn(&Side) -> usize;

const MEASURES: [(&str, Measure); 2] = [
    ("Dry cells", |side| side.dry.into()),
    // The chart's scale has three digits.
    ("Stock", |side| side.score.stock.min(999) as usize),
];
const TURNS: Framing = Framing { heading: "Turn by turn", origin: "turn 1", tallest_row: 16 };

pub(super) fn survival(story: &[Passage<SurvivorIsland>]) -> Option<Progress<2>> {
    let end = &story.last()?.view;
    let sides = Seat::all(end.sides.len()).zip(&end.sides);
    let fleets = sides.map(|(seat, side)| fortunes(story, seat, side)).collect();
    let titles = MEASURES.map(|(title, _)| title);
    Some(Progress { framing: TURNS, titles, fleets, rounds: end.turn })
}

fn fortunes(story: &[Passage<SurvivorIsland>], seat: Seat, end: &Side) -> Fortunes<2> {
    let sides = story.iter().filter_map(|passage| passage.view.sides.get(seat.index()));
    let raises = story.iter().flat_map(|it| &it.events).map(|event| match event {
        Event::Raised { by, cells } if *by == seat => cells.len() as u64,
        _ => 0,
    });
    Fortunes {
        series: MEASURES.map(|(_, measure)| sides.clone().map(measure).collect()),
        tally: vec![
            format!("survived {}", count(end.score.turns, "turn")),
            format!("collected {}", end.score.collected),
            format!("made {}", count(raises.sum::<u64>(), "raise")),
            format!("{} left in stock", end.score.stock),
        ],
    }
}
