//! How each fleet fared: a row of charts for each player, so that no colour has to tell them apart.

use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::Statistics;
use crate::ui::chart::{self, AXIS};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

const TALLY_WIDTH: u16 = 18;
const LEAST_CHART_WIDTH: u16 = 26;

/// What differs from game to game around the charts.
pub(super) struct Framing {
    pub(super) heading: &'static str,
    /// The label at the left end of the time axis.
    pub(super) origin: &'static str,
    /// The most lines that one player's row takes.
    pub(super) tallest_row: u16,
}

impl Framing {
    pub(super) const ROUNDS: Self =
        Self { heading: "Round by round", origin: "round 1", tallest_row: 14 };
}

/// A match round by round.
pub(super) struct Progress<const CHARTS: usize = 3> {
    pub(super) framing: Framing,
    /// What is charted. A narrow window leaves out the last.
    pub(super) titles: [&'static str; CHARTS],
    /// An entry for each seat.
    pub(super) fleets: Vec<Fortunes<CHARTS>>,
    pub(super) rounds: u16,
}

pub(super) struct Fortunes<const CHARTS: usize = 3> {
    /// Each chart's measure after each step.
    pub(super) series: [Vec<usize>; CHARTS],
    /// Totals in words, to stand beside the charts.
    pub(super) tally: Vec<String>,
}

impl<const CHARTS: usize> Progress<CHARTS> {
    /// The top of a measure's scale, which all players share.
    fn peak(&self, measure: usize) -> usize {
        self.fleets.iter().flat_map(|it| &it.series[measure]).fold(1, |peak, &it| peak.max(it))
    }
}

impl<const CHARTS: usize> Statistics for Progress<CHARTS> {
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) {
        let Framing { heading, origin, tallest_row } = self.framing;
        theme.panel(heading).render(area, buf);
        let (inner, seats) = (area.inner(Margin::new(2, 1)), self.fleets.len().max(1) as u16);
        let height = (inner.height.saturating_sub(2) / seats).min(tallest_row);
        let inner = inner.centered_vertically(Constraint::Length(height * seats + 2));
        let charts = usize::from(inner.width.saturating_sub(TALLY_WIDTH) / LEAST_CHART_WIDTH);
        let widths = vec![Constraint::Fill(1); charts.min(CHARTS)];
        let widths = [Constraint::Length(TALLY_WIDTH)].into_iter().chain(widths);
        let columns = Layout::horizontal(widths).spacing(1).split(inner);

        for (seat, (fleet, name)) in Seat::all(names.len()).zip(self.fleets.iter().zip(names)) {
            let gap = u16::from(height > 4);
            let y = inner.y + 1 + u16::from(seat.0) * height + gap;
            let row = |column: Rect| Rect { y, height: height - gap, ..column };
            let style = theme.tone(Tone::Player(seat));
            let name = Line::styled(shorten(name, TALLY_WIDTH, theme), style.bold());
            let lines = [name].into_iter().chain(fleet.tally.iter().map(Line::raw));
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
        for (&column, title) in columns[1..].iter().zip(self.titles) {
            let top = Rect::new(column.x + AXIS, column.y, column.width.saturating_sub(AXIS), 1);
            let foot = Rect { y: column.bottom() - 1, ..top };
            Line::styled(title, Style::new().bold()).render(top, buf);
            Line::styled(origin, muted).render(foot, buf);
            Line::styled(self.rounds.to_string(), muted).right_aligned().render(foot, buf);
        }
    }
}
