//! How each player shot: the order of their shots on the enemy's grid, and their accuracy.

use ironwake_shared::games::battleship::{Battleship, Impact, SEATS, Shot, Waters, opponent};
use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::games::{Frames, Statistics};
use crate::ui::{Grid, Ink, Theme, Tone};

/// What the figures need, however small the grid is.
const MIN_WIDTH: u16 = 32;
/// The columns for the row letters.
const LETTERS: u16 = 2;
const FIGURE_ROWS: u16 = 6;
const LABEL_WIDTH: usize = 12;
const SPRAY: Ink = Ink::new(0xa9cbe6, 152, ratatui::style::Color::White);

struct Shooter {
    seat: Seat,
    shots: Vec<Shot>,
    /// The grid at which they fired.
    target: Waters,
}

pub(super) fn collect(frames: Frames<Battleship>) -> Option<Box<dyn Statistics>> {
    let view = frames.last()?.view;
    Some(Box::new(SEATS.map(|seat| Shooter {
        seat,
        shots: view.shots.iter().copied().filter(|shot| shot.by == seat).collect(),
        target: view.waters(opponent(seat)),
    })))
}

impl Statistics for [Shooter; 2] {
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer) {
        let halves: [_; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        for ((shooter, name), half) in self.iter().zip(names).zip(halves) {
            let panel = theme.panel(&format!("{name}'s shots, in order"));
            panel.title_bottom(shooter.legend(theme)).render(half, buf);
            shooter.draw(theme, half.inner(Margin::new(1, 1)), buf);
        }
    }
}

fn is_hit(shot: &Shot) -> bool {
    shot.result != Impact::Miss
}

impl Shooter {
    /// Reversed, so that a hit stands out without colour.
    fn hit_style(&self, theme: &Theme) -> Style {
        theme.paint(theme.fleet(self.seat), Theme::SEA).reversed().bold()
    }

    fn legend(&self, theme: &Theme) -> Line<'static> {
        let hit = Span::styled(" hit ", self.hit_style(theme));
        let rest = format!("  {} ship not found ", theme.glyph("■", "#"));
        Line::from_iter([" ".into(), hit, Span::raw(rest)]).centered()
    }

    fn draw(&self, theme: &Theme, area: Rect, buf: &mut Buffer) {
        let cells = u16::from(self.target.rules().size());
        let size = |(width, height): (u16, u16)| {
            ((cells * width + LETTERS).max(MIN_WIDTH), cells * height + 2 + FIGURE_ROWS)
        };
        let fits = |&cell: &_| size(cell).0 <= area.width && size(cell).1 <= area.height;
        let cell = [(6, 3), (4, 2)].into_iter().find(fits).unwrap_or((3, 1));
        let (width, height) = size(cell);
        let area = area.centered(Constraint::Length(width), Constraint::Length(height));
        let [grid, figures] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(FIGURE_ROWS)]).areas(area);
        self.draw_grid(cell, theme, grid, buf);
        Paragraph::new(self.figures(width.into(), theme)).render(figures, buf);
    }

    fn draw_grid(&self, (width, height): (u16, u16), theme: &Theme, area: Rect, buf: &mut Buffer) {
        let muted = theme.tone(Tone::Muted);
        let centred = |text: &str| format!("{:^1$}", format!("{text:>2}"), width.into());
        let origin = (area.x + LETTERS, area.y + 1).into();
        let size = self.target.rules().size();
        let grid = Grid::new(origin, (width, height).into(), (size, size));
        for tile in grid.tiles() {
            let cell = grid.rect(tile);
            let (x, middle) = (cell.x, cell.y + (height - 1) / 2);
            let sea = if (tile.x + tile.y) % 2 == 0 { Theme::SEA } else { Theme::SWELL };
            let (text, style) = match self.shots.iter().zip(1..).find(|(it, _)| it.at == tile) {
                Some((shot, nth)) if is_hit(shot) => (format!("{nth}"), self.hit_style(theme)),
                Some((_, nth)) => (format!("{nth}"), theme.paint(SPRAY, sea)),
                None if self.target.ship_at(tile).is_some() => {
                    let ink = theme.fleet(opponent(self.seat));
                    (theme.glyph("■", "#").into(), theme.paint(ink, sea))
                }
                None => (theme.glyph("·", ".").into(), theme.paint(Theme::RIPPLE, sea)),
            };
            buf.set_style(cell, style);
            buf.set_string(x, middle, centred(&text), style);
            buf.set_string(x, area.y, centred(&(tile.x + 1).to_string()), muted);
            buf.set_string(area.x, middle, char::from(b'A' + tile.y).to_string(), muted);
        }
    }

    fn longest_run(&self, of_hits: bool) -> usize {
        let runs = self.shots.chunk_by(|a, b| is_hit(a) == is_hit(b));
        runs.filter(|run| is_hit(&run[0]) == of_hits).map(<[_]>::len).max().unwrap_or(0)
    }

    /// The numbers of the shots that pass `test`.
    fn numbers(&self, test: fn(&Shot) -> bool) -> Vec<String> {
        let passed = self.shots.iter().zip(1..).filter(|(shot, _)| test(shot));
        passed.map(|(_, nth): (_, u8)| nth.to_string()).collect()
    }

    fn figures(&self, width: usize, theme: &Theme) -> Vec<Line<'static>> {
        let label = |it| Span::styled(format!("{it:<LABEL_WIDTH$}"), theme.tone(Tone::Muted));
        let row = |name, value: String| Line::from_iter([label(name), value.into()]);
        let (hits, fired) = (self.numbers(is_hit), self.shots.len());
        let share = |whole: usize| (whole * hits.len() + fired / 2).checked_div(fired).unwrap_or(0);
        let bar = width.saturating_sub(LABEL_WIDTH + 5);
        let (full, empty) = theme.glyph(("█", "░"), ("#", "."));
        let sinkings = self.numbers(|shot| matches!(shot.result, Impact::Sunk { .. }));
        vec![
            Line::from_iter([
                label("Accuracy"),
                Span::styled(format!("{:<5}", format!("{}%", share(100))), Style::new().bold()),
                Span::styled(full.repeat(share(bar)), theme.tone(Tone::Player(self.seat))),
                Span::styled(empty.repeat(bar - share(bar)), theme.tone(Tone::Muted)),
            ]),
            row("Hits", format!("{} of {fired}", hits.len())),
            row("First hit", hits.first().map_or("none".into(), |nth| format!("shot {nth}"))),
            row("Sinkings", if sinkings.is_empty() { "none".into() } else { sinkings.join(", ") }),
            row("Best run", format!("{} in a row", self.longest_run(true))),
            row("Dry spell", format!("{} in a row", self.longest_run(false))),
        ]
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::Tile;
    use ironwake_shared::game::Game;

    use super::*;
    use crate::games::testing::start;
    use crate::ui::Depth;

    #[test]
    fn the_figures_count_runs_and_round_the_accuracy() {
        let shot = |(mark, x)| {
            let result = if mark == 'x' { Impact::Hit { ship: None } } else { Impact::Miss };
            Shot { by: Seat(0), at: Tile::new(x, 0), result }
        };
        let shots = "..xx...x".chars().zip(0..).map(shot).collect();
        let rules = Battleship::view(&start::<Battleship>(&[], 0), Seat(0).into()).rules;
        let shooter = Shooter { seat: Seat(0), shots, target: Waters::new(rules) };
        let figures = shooter.figures(25, &Theme::new(Depth::Mono, true));
        let expected = [
            "Accuracy    38%  ###.....",
            "Hits        3 of 8",
            "First hit   shot 3",
            "Sinkings    none",
            "Best run    2 in a row",
            "Dry spell   3 in a row",
        ];
        assert_eq!(Vec::from_iter(figures.iter().map(Line::to_string)), expected);
    }
}
