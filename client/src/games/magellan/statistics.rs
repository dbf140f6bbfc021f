//! How each agent came by its score.

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{Event, Magellan};

use crate::games::Passage;
use crate::games::fortunes::{Fortunes, Framing, Progress};

const TICKS: Framing = Framing { heading: "Tick by tick", origin: "tick 1", ..Framing::ROUNDS };

pub(super) fn voyage(story: &[Passage<Magellan>]) -> Option<Progress> {
    let end = &story.last()?.view;
    let seats = Seat::all(end.field.as_ref()?.agents.len());
    let fleets = seats.map(|seat| fortunes(story, seat)).collect();
    Some(Progress {
        framing: TICKS,
        titles: ["Score", "From loot", "From hits"],
        fleets,
        rounds: end.tick,
    })
}

fn fortunes(story: &[Passage<Magellan>], seat: Seat) -> Fortunes {
    let (mut hits, mut loot, mut finds, mut deaths) = (0, 0, 0, 0);
    let mut series = [const { Vec::new() }; 3];
    for Passage { events, .. } in story {
        for event in events {
            match *event {
                Event::Hit { by, damage, .. } if by == seat => hits += damage as usize,
                Event::Collected { by, points, .. } if by == seat => {
                    loot += points as usize;
                    finds += 1;
                }
                Event::Died { victim } if victim == seat => deaths += 1,
                Event::Joined { seat: taken } if taken == seat => {
                    (hits, loot, finds, deaths) = (0, 0, 0, 0);
                    series.iter_mut().for_each(|line| line.fill(0));
                }
                _ => {}
            }
        }
        series.iter_mut().zip([hits + loot, loot, hits]).for_each(|(line, now)| line.push(now));
    }
    let tally = vec![
        format!("score {}", hits + loot),
        format!("finds {finds}"),
        format!("deaths {deaths}"),
    ];
    Fortunes { series, tally }
}
