//! The figures and the buttons beside the island.

use ironwake_shared::Seat;
use ironwake_shared::games::island::{Fate, Forecast};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::draft::Tool;
use super::{Scene, log};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

const LABEL_WIDTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Tool(Tool),
    EndTurn,
}

/// The buttons, as last drawn.
pub(super) type Buttons = Vec<(Rect, Button)>;

/// A turn that the viewer is planning.
pub(super) struct Turn {
    pub(super) raises: usize,
    pub(super) forecast: Forecast,
    pub(super) tool: Tool,
}

/// Draws the figures of `seat`, with buttons if there is a `turn` to plan.
pub(super) fn draw(
    scene: &Scene,
    seat: Seat,
    turn: Option<&Turn>,
    area: Rect,
    buf: &mut Buffer,
) -> Buttons {
    let (theme, map) = (scene.theme, scene.view.map);
    theme.panel(&log::title(scene.view.rules)).render(area, buf);
    let inner = area.inner(Margin::new(2, 1));
    let share = Line::styled(format!("Share: --set map={map}"), theme.tone(Tone::Muted));
    let sections = [
        figures(scene, seat, turn),
        rival(scene, inner.width),
        vec![figure("Map", map, Style::new()), share],
        turn.filter(|_| inner.height > 24).map_or_else(Vec::new, |_| legend(theme)),
    ];
    let sections = Vec::from_iter(sections.into_iter().filter(|lines| !lines.is_empty()));
    let [text, tools, end] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inner);
    Paragraph::new(sections.join(&Line::default())).render(text, buf);
    turn.map_or_else(Buttons::default, |turn| draw_buttons(scene, turn.tool, [tools, end], buf))
}

fn figure(label: &str, value: impl ToString, style: Style) -> Line<'static> {
    let label = format!("{label:<LABEL_WIDTH$}");
    Line::from_iter([label.into(), Span::styled(value.to_string(), style.bold())])
}

fn figures(scene: &Scene, seat: Seat, turn: Option<&Turn>) -> Vec<Line<'static>> {
    let Scene { view, theme, .. } = *scene;
    let Some(side) = view.sides.get(seat.index()) else { return Vec::new() };
    let plain = Style::new();
    let change = |now: u32, then: Option<u32>| match then.filter(|&then| then != now) {
        Some(then) => format!("{now} {} {then}", theme.glyph("→", "->")),
        None => now.to_string(),
    };
    let forecast = turn.map(|turn| &turn.forecast);
    let mut lines = vec![
        figure("Turn", view.turn, plain),
        figure("Stock", change(side.score.stock, forecast.map(|it| it.stock)), plain),
    ];
    lines.extend(turn.map(|turn| {
        let left = view.raises_allowed().saturating_sub(turn.raises);
        let tone = if left > 0 { Tone::Good } else { Tone::Muted };
        let mut line = figure("Raises left", left, theme.tone(tone));
        line.push_span(match turn.forecast.held.len() {
            0 => format!(" at {} each", view.rules.cost),
            held => format!(", {held} to hold"),
        });
        line
    }));
    let is_lost = forecast.is_some_and(|it| !it.survives);
    let dry = change(side.dry.into(), forecast.map(|it| it.dry.into()));
    lines.push(figure("Dry cells", dry, if is_lost { theme.tone(Tone::Bad) } else { plain }));
    lines.push(figure("Needed", view.rules.needed, plain));
    lines.extend(forecast.map(|forecast| match forecast.flooded.len() {
        _ if is_lost => Line::styled("! The island will fall", theme.tone(Tone::Bad).bold()),
        0 => Line::styled("Nothing will flood", theme.tone(Tone::Good)),
        cells => {
            let text = format!("! {} will flood", log::count(cells as u64, "cell"));
            Line::styled(text, theme.tone(Tone::Warning))
        }
    }));
    lines
}

fn rival(scene: &Scene, width: u16) -> Vec<Line<'static>> {
    let mut sides = Seat::all(scene.view.sides.len()).zip(&scene.view.sides);
    let Some((seat, side)) =
        sides.find(|&(seat, _)| scene.view.seat.is_some_and(|own| own != seat))
    else {
        return Vec::new();
    };
    let state = match side.fate {
        Fate::Standing => format!("{} dry, stock {}", side.dry, side.score.stock),
        _ => format!("out after {}", log::count(side.score.turns, "turn")),
    };
    let name = shorten(scene.name(seat), width, scene.theme);
    vec![Line::styled(name, scene.theme.tone(Tone::Player(seat)).bold()), state.into()]
}

fn legend(theme: &Theme) -> Vec<Line<'static>> {
    let hold = theme.glyph("◆ marked to hold", "* marked to hold");
    let marks = ["! floods this turn", "+ raised by you", hold, "^ raised by the hold"];
    marks.map(|mark| Line::styled(mark, theme.tone(Tone::Muted))).into()
}

fn draw_buttons(scene: &Scene, chosen: Tool, [tools, end]: [Rect; 2], buf: &mut Buffer) -> Buttons {
    let theme = scene.theme;
    let mut buttons = vec![(end, Button::EndTurn)];
    let areas: [Rect; 3] = Layout::horizontal([Fill(1); 3]).areas(tools);
    for (tool, area) in Tool::ALL.into_iter().zip(areas) {
        let style = if tool == chosen { theme.highlight() } else { theme.tone(Tone::Muted) };
        Line::styled(tool.name(), style).centered().render(area, buf);
        buttons.push((area, Button::Tool(tool)));
    }
    let (label, tone) = match scene.activity() {
        Activity::Ready => ("Waiting for your rival", Tone::Muted),
        _ => ("[ End the turn ]", Tone::Accent),
    };
    Line::styled(label, theme.tone(tone).bold()).centered().render(end, buf);
    buttons
}
