//! How each fleet fared: a row of charts for each player, so that no colour has to tell them apart.

use ironwake_shared::games::mothership::{Event, Kind, Mothership, View};
use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::games::{Passage, Statistics};
use crate::ui::chart::{self, AXIS};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

type Measure = fn(&View, Seat) -> usize;

/// What is charted. A narrow window leaves out the last.
const MEASURES: [(&str, Measure); 3] = [
    ("Fleet", View::fleet_size),
    ("Income", |view, seat| view.income(seat) as usize),
    ("Mothership HP", |view, seat| view.mothership(seat).map_or(0, |it| it.hp.max(0) as usize)),
];
const TALLY_WIDTH: u16 = 18;
const LEAST_CHART_WIDTH: u16 = 26;
const TALLEST_ROW: u16 = 14;

pub(super) struct Campaign {
    fleets: Vec<Fortunes>,
    rounds: u16,
}

#[derive(Default)]
struct Fortunes {
    /// Each measure after each step.
    series: [Vec<usize>; MEASURES.len()],
    built: u32,
    lost: u32,
    damage: u32,
    captures: u32,
}

impl Campaign {
    pub(super) fn of(story: &[Passage<Mothership>]) -> Option<Self> {
        let end = &story.last()?.view;
        let fleets = Seat::all(end.players.len()).map(|seat| Fortunes::of(story, seat)).collect();
        Some(Self { fleets, rounds: end.round })
    }

    /// The top of a measure's scale, which all players share.
    fn peak(&self, measure: usize) -> usize {
        self.fleets.iter().flat_map(|it| &it.series[measure]).fold(1, |peak, &it| peak.max(it))
    }
}

impl Fortunes {
    fn of(story: &[Passage<Mothership>], seat: Seat) -> Self {
        let series = MEASURES.map(|(_, measure)| {
            let is_afloat = |view: &View| view.player(seat).is_some_and(|player| player.afloat);
            let value = |view| if is_afloat(view) { measure(view, seat) } else { 0 };
            story.iter().map(|passage| value(&passage.view)).collect()
        });
        let mut fortunes = Self { series, ..Self::default() };
        for event in story.iter().flat_map(|passage| &passage.events) {
            match *event {
                Event::Built { unit } if unit.owner == seat => fortunes.built += 1,
                Event::Sunk { unit } if unit.owner == seat && unit.kind != Kind::Mothership => {
                    fortunes.lost += 1
                }
                Event::Captured { by, .. } if by == seat => fortunes.captures += 1,
                Event::Shot { by: Some(by), damage, .. } if by.owner == seat => {
                    fortunes.damage += u32::from(damage);
                }
                _ => {}
            }
        }
        fortunes
    }

    fn tally(&self) -> [String; 3] {
        [
            format!("built {}, lost {}", self.built, self.lost),
            format!("damage dealt {}", self.damage),
            format!("captures {}", self.captures),
        ]
    }
}

impl Statistics for Campaign {
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) {
        theme.panel("Round by round").render(area, buf);
        let (inner, seats) = (area.inner(Margin::new(2, 1)), self.fleets.len().max(1) as u16);
        let height = (inner.height.saturating_sub(2) / seats).min(TALLEST_ROW);
        let inner = inner.centered_vertically(Constraint::Length(height * seats + 2));
        let charts = usize::from(inner.width.saturating_sub(TALLY_WIDTH) / LEAST_CHART_WIDTH);
        let widths = vec![Constraint::Fill(1); charts.min(MEASURES.len())];
        let widths = [Constraint::Length(TALLY_WIDTH)].into_iter().chain(widths);
        let columns = Layout::horizontal(widths).spacing(1).split(inner);

        for (seat, (fleet, name)) in Seat::all(names.len()).zip(self.fleets.iter().zip(names)) {
            let gap = u16::from(height > 4);
            let y = inner.y + 1 + u16::from(seat.0) * height + gap;
            let row = |column: Rect| Rect { y, height: height - gap, ..column };
            let style = theme.tone(Tone::Player(seat));
            let name = Line::styled(shorten(name, TALLY_WIDTH, theme), style.bold());
            let lines = [name].into_iter().chain(fleet.tally().map(Line::from));
            Paragraph::new(Vec::from_iter(lines)).render(row(columns[0]), buf);
            for (measure, &column) in columns[1..].iter().enumerate() {
                chart::draw(
                    &fleet.series[measure],
                    self.peak(measure),
                    style,
                    theme,
                    row(column),
                    buf,
                );
            }
        }
        let muted = theme.tone(Tone::Muted);
        for (&column, (title, _)) in columns[1..].iter().zip(MEASURES) {
            let top = Rect::new(column.x + AXIS, column.y, column.width.saturating_sub(AXIS), 1);
            let foot = Rect { y: column.bottom() - 1, ..top };
            Line::styled(title, Style::new().bold()).render(top, buf);
            Line::styled("round 1", muted).render(foot, buf);
            Line::styled(self.rounds.to_string(), muted).right_aligned().render(foot, buf);
        }
    }
}
