//! Statistics as a row of charts for each player, so that no colour has to tell them apart.

use std::iter::zip;

use ironwake_shared::game::Game;
use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::{Frame, Frames, Statistics};
use crate::ui::chart::{self, AXIS};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

const SUMMARY_WIDTH: u16 = 18;
const LEAST_CHART_WIDTH: u16 = 26;

/// What a game counts for one player.
pub(super) trait Totals: Default + Send + 'static {
    type Game: Game;

    /// What is charted. A narrow window leaves out the last.
    const TITLES: &[&str];
    /// The game's word for a round.
    const ROUND: &str = "Round";
    /// The most lines that one player's row takes.
    const TALLEST_ROW: u16 = 14;

    /// How many seats `view` has, and the round that it has reached.
    fn extent(view: &<Self::Game as Game>::View) -> Option<(usize, u16)>;

    /// Whether `frame` gives `seat` to a new player, whose figures start from nothing.
    fn restarts(_frame: &Frame<Self::Game>, _seat: Seat) -> bool {
        false
    }

    /// Counts what `seat` did in `frame`, and returns a value for each chart.
    fn add(&mut self, frame: &Frame<Self::Game>, seat: Seat) -> Vec<usize>;

    /// The totals in words, to stand beside the charts.
    fn summary(&self) -> Vec<String>;
}

struct PlayerCharts<T> {
    /// For each seat, its totals and each chart's values.
    players: Vec<(T, Vec<Vec<usize>>)>,
    rounds: u16,
}

pub(super) fn collect<T: Totals>(frames: Frames<T::Game>) -> Option<Box<dyn Statistics>> {
    let (mut players, mut rounds) = (Vec::new(), None);
    for (earlier, frame) in frames.enumerate() {
        let new = || (T::default(), vec![vec![0; earlier]; T::TITLES.len()]);
        let (seats, round) = T::extent(&frame.view)?;
        players.resize_with(seats, new);
        for (seat, player) in Seat::all(seats).zip(&mut players) {
            if T::restarts(&frame, seat) {
                *player = new();
            }
            let values = player.0.add(&frame, seat);
            player.1.iter_mut().zip(values).for_each(|(series, value)| series.push(value));
        }
        rounds = Some(round);
    }
    Some(Box::new(PlayerCharts { players, rounds: rounds? }))
}

impl<T: Totals> Statistics for PlayerCharts<T> {
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) {
        let round = T::ROUND.to_lowercase();
        theme.panel(&format!("{} by {round}", T::ROUND)).render(area, buf);
        let (inner, seats) = (area.inner(Margin::new(2, 1)), self.players.len().max(1) as u16);
        let height = (inner.height.saturating_sub(2) / seats).min(T::TALLEST_ROW);
        let inner = inner.centered_vertically(Constraint::Length(height * seats + 2));
        let charts = usize::from(inner.width.saturating_sub(SUMMARY_WIDTH) / LEAST_CHART_WIDTH);
        let widths = vec![Constraint::Fill(1); charts.min(T::TITLES.len())];
        let widths = [Constraint::Length(SUMMARY_WIDTH)].into_iter().chain(widths);
        let columns = Layout::horizontal(widths).spacing(1).split(inner);

        for (seat, ((totals, series), name)) in
            Seat::all(names.len()).zip(zip(&self.players, names))
        {
            let gap = u16::from(height > 4);
            let y = inner.y + 1 + u16::from(seat.0) * height + gap;
            let row = |column: Rect| Rect { y, height: height - gap, ..column };
            let style = theme.tone(Tone::Player(seat));
            let name = Line::styled(shorten(name, SUMMARY_WIDTH, theme), style.bold());
            let lines = [name].into_iter().chain(totals.summary().into_iter().map(Line::raw));
            Paragraph::new(Vec::from_iter(lines)).render(row(columns[0]), buf);
            for (measure, &column) in columns[1..].iter().enumerate() {
                // All players share a scale.
                let peak =
                    self.players.iter().flat_map(|it| &it.1[measure]).fold(1, |a, &b| a.max(b));
                chart::draw(&series[measure], peak, style, theme, row(column), buf);
            }
        }
        let muted = theme.tone(Tone::Muted);
        for (&column, title) in columns[1..].iter().zip(T::TITLES) {
            let top = Rect::new(column.x + AXIS, column.y, column.width.saturating_sub(AXIS), 1);
            let foot = Rect { y: column.bottom() - 1, ..top };
            Line::styled(*title, Style::new().bold()).render(top, buf);
            Line::styled(format!("{round} 1"), muted).render(foot, buf);
            Line::styled(self.rounds.to_string(), muted).right_aligned().render(foot, buf);
        }
    }
}
