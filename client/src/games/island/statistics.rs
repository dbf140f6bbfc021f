//! How each island fared, turn by turn.

use ironwake_shared::games::island::{Event, Score, Side, SurvivorIsland};
use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::narration::count;
use crate::games::{Passage, Statistics};
use crate::ui::chart::{self, AXIS};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

type Measure = fn(&Side) -> usize;

const MEASURES: [(&str, Measure); 2] = [
    ("Dry cells", |side| side.dry.into()),
    // The chart's scale has three digits.
    ("Stock", |side| side.score.stock.min(999) as usize),
];
const TALLY_WIDTH: u16 = 18;
const TALLEST_ROW: u16 = 16;

pub(super) struct Survival {
    islands: Vec<Fortunes>,
    turns: u16,
}

struct Fortunes {
    /// Each measure after each step.
    series: [Vec<usize>; MEASURES.len()],
    score: Score,
    raises: usize,
}

impl Survival {
    pub(super) fn of(story: &[Passage<SurvivorIsland>]) -> Option<Self> {
        let end = &story.last()?.view;
        let fortunes = |(seat, side): (Seat, &Side)| {
            let sides = story.iter().filter_map(|passage| passage.view.sides.get(seat.index()));
            let raises = story.iter().flat_map(|it| &it.events).map(|event| match event {
                Event::Raised { by, cells } if *by == seat => cells.len(),
                _ => 0,
            });
            let series = MEASURES.map(|(_, measure)| sides.clone().map(measure).collect());
            Fortunes { series, score: side.score, raises: raises.sum() }
        };
        let islands = Seat::all(end.sides.len()).zip(&end.sides).map(fortunes).collect();
        Some(Self { islands, turns: end.turn })
    }

    /// The top of a measure's scale, which both players share.
    fn peak(&self, measure: usize) -> usize {
        self.islands.iter().flat_map(|it| &it.series[measure]).fold(1, |peak, &it| peak.max(it))
    }
}

impl Statistics for Survival {
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) {
        theme.panel("Turn by turn").render(area, buf);
        let (inner, seats) = (area.inner(Margin::new(2, 1)), self.islands.len().max(1) as u16);
        let height = (inner.height.saturating_sub(2) / seats).min(TALLEST_ROW);
        let inner = inner.centered_vertically(Constraint::Length(height * seats + 2));
        let widths = [Constraint::Length(TALLY_WIDTH), Constraint::Fill(1), Constraint::Fill(1)];
        let [tallies, charts @ ..]: [Rect; 3] = Layout::horizontal(widths).spacing(1).areas(inner);

        for (seat, (island, name)) in Seat::all(names.len()).zip(self.islands.iter().zip(names)) {
            let y = inner.y + 2 + u16::from(seat.0) * height;
            let row = |column: Rect| Rect { y, height: height.saturating_sub(1), ..column };
            let style = theme.tone(Tone::Player(seat));
            let tally = vec![
                Line::styled(shorten(name, TALLY_WIDTH, theme), style.bold()),
                format!("survived {}", count(island.score.turns, "turn")).into(),
                format!("collected {}", island.score.collected).into(),
                format!("made {}", count(island.raises as u64, "raise")).into(),
                format!("{} left in stock", island.score.stock).into(),
            ];
            Paragraph::new(tally).render(row(tallies), buf);
            for (measure, column) in charts.into_iter().enumerate() {
                chart::draw(
                    &island.series[measure],
                    self.peak(measure),
                    style,
                    theme,
                    row(column),
                    buf,
                );
            }
        }
        let muted = theme.tone(Tone::Muted);
        for (column, (title, _)) in charts.into_iter().zip(MEASURES) {
            let top = Rect::new(column.x + AXIS, column.y, column.width.saturating_sub(AXIS), 1);
            let foot = Rect { y: column.bottom() - 1, ..top };
            Line::styled(title, Style::new().bold()).render(top, buf);
            Line::styled("turn 1", muted).render(foot, buf);
            Line::styled(self.turns.to_string(), muted).right_aligned().render(foot, buf);
        }
    }
}
