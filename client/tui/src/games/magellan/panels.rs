//! The words and figures around the maze.

use std::cmp::Reverse;

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{Agent, Course, Life, Phase, STEPS, TICK, Weapon};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::board::initial;
use super::colours::wearer;
use super::{MagellanScreen, Scene, is_playing, log};
use crate::ui::Tone;
use crate::ui::text::{columns, shorten};

const HEALTH_BAR: usize = 7;
/// The columns of a row of the scores that are not the name.
const SCORE_FIGURES: u16 = 24;

pub(super) fn draw(screen: &MagellanScreen, scene: &Scene, buf: &mut Buffer) {
    let (panes, theme) = (&screen.panes, scene.theme);
    let frame = panes.close_up.outer(Margin::new(1, 1));
    let title =
        if scene.is_viewer(screen.followed) { "Close-up" } else { scene.name(screen.followed) };
    theme.panel(&shorten(title, frame.width.saturating_sub(4), theme)).render(frame, buf);
    grid(screen, scene).render(panes.grid, buf);
    if let Some(agent) = screen.followed().or(scene.view.own.as_ref()) {
        Paragraph::new(gauges(screen, scene, agent)).render(panes.gauges, buf);
    }
    scores(screen, scene, panes.scores, buf);
    if let Some((text, is_urgent)) = guidance(screen, scene) {
        let style = if is_urgent { theme.highlight() } else { theme.tone(Tone::Muted) };
        Line::from(Span::styled(format!(" {text} "), style)).centered().render(panes.guide, buf);
    }
}

/// The counts of walls, with the block of the followed agent picked out.
fn grid(screen: &MagellanScreen, scene: &Scene) -> Paragraph<'static> {
    let cell = screen.followed().map(|agent| agent.position.cell());
    let here = cell.map(|cell| (cell.x / 2, cell.y / 2));
    let rows = (0..).zip(scene.view.grid.0).map(|(y, counts)| {
        Line::from_iter((0..).zip(counts).flat_map(|(x, count)| {
            let theme = scene.theme;
            let style =
                if here == Some((x, y)) { theme.highlight() } else { theme.tone(Tone::Plain) };
            [Span::raw(" "), Span::styled(count.to_string(), style)]
        }))
    });
    Paragraph::new(Vec::from_iter(rows)).block(scene.theme.panel("Walls"))
}

fn health(scene: &Scene, agent: &Agent) -> Span<'static> {
    let (theme, most) = (scene.theme, usize::from(scene.view.rules.health.max(1)));
    let filled = (usize::from(agent.health) * HEALTH_BAR).div_ceil(most).min(HEALTH_BAR);
    let (full, empty) = theme.glyph(("━", "╌"), ("#", "."));
    let bar = full.repeat(filled) + &empty.repeat(HEALTH_BAR - filled);
    let (text, tone) = match (agent.life, filled) {
        (Life::Gone, _) => ("left".into(), Tone::Muted),
        (Life::Dead { .. }, _) => ("dead".into(), Tone::Bad),
        (Life::Alive, ..=2) => (format!("{bar} {:>3}", agent.health), Tone::Bad),
        (Life::Alive, 3..=4) => (format!("{bar} {:>3}", agent.health), Tone::Warning),
        (Life::Alive, _) => (format!("{bar} {:>3}", agent.health), Tone::Good),
    };
    Span::styled(format!(" {text:<0$}", HEALTH_BAR + 4), theme.tone(tone))
}

fn gauges(screen: &MagellanScreen, scene: &Scene, agent: &Agent) -> Vec<Line<'static>> {
    let line = |text: &str, tone| Line::styled(format!(" {text}"), scene.theme.tone(tone));
    let weapon = if is_playing(scene) { screen.weapon(scene) } else { agent.weapon };
    let mut lines = vec![health(scene, agent).into(), line(log::weapon(weapon), Tone::Plain)];
    if is_playing(scene) {
        lines.push(match screen.pilot.course {
            Course::Stop => line("stopped", Tone::Warning),
            Course::Steer(_) => line("steering", Tone::Accent),
            Course::GoTo(_) => line("on a route", Tone::Accent),
            Course::Collect => line("collecting", Tone::Accent),
        });
        lines.push(match screen.pilot.auto_aim {
            true => line("auto-aim on", Tone::Muted),
            false => line("auto-aim off", Tone::Warning),
        });
    }
    lines
}

/// The leaders, and the followed agent wherever it stands.
fn scores(screen: &MagellanScreen, scene: &Scene, area: Rect, buf: &mut Buffer) {
    let theme = scene.theme;
    let panel = theme.panel("Scores");
    let inner = panel.inner(area);
    let mut ranked = Vec::from_iter(Seat::all(screen.agents.len()).zip(&screen.agents));
    ranked.sort_by_key(|(_, agent)| Reverse(agent.score));
    let last = usize::from(inner.height.saturating_sub(1));
    let followed = ranked.iter().position(|&(seat, _)| seat == screen.followed);
    if let Some(followed) = followed.filter(|&place| place > last) {
        ranked.swap(followed, last);
    }
    let width = inner.width.saturating_sub(SCORE_FIGURES);
    let rows = ranked.into_iter().map(|(seat, agent)| {
        let place = 1 + screen.agents.iter().filter(|other| other.score > agent.score).count();
        let name = shorten(scene.name(seat), width, theme);
        let padding = " ".repeat(width.saturating_sub(columns(&name)).into());
        Line::from_iter([
            Span::styled(format!("{place:>2} "), theme.tone(Tone::Muted)),
            Span::styled(
                initial(scene, seat).to_string(),
                theme.livery(wearer(scene.viewer, seat)),
            ),
            Span::styled(
                format!(" {name}{padding}"),
                theme.tone(Tone::Player(wearer(scene.viewer, seat))),
            ),
            Span::styled(format!("{:>6}", agent.score), theme.tone(Tone::Plain).bold()),
            health(scene, agent),
        ])
    });
    Paragraph::new(Vec::from_iter(rows)).block(panel).render(area, buf);
}

/// What most needs saying, and whether it calls for attention.
fn guidance(screen: &MagellanScreen, scene: &Scene) -> Option<(String, bool)> {
    let (view, pilot) = (scene.view, &screen.pilot);
    if view.walls.is_some() {
        return Some(("The maze as it really was".into(), false));
    }
    if let Life::Dead { steps_left } = view.own?.life {
        let seconds = (TICK * u32::from(steps_left) / u32::from(STEPS)).as_millis().div_ceil(1000);
        return Some((format!("You are dead. Back in {seconds} s"), true));
    }
    let is_unarmed = screen.weapon(scene) == Weapon::Nothing;
    let (text, is_urgent) = match (pilot.course, view.phase()) {
        _ if !is_playing(scene) => return None,
        _ if screen.cursor.is_some() => ("Point at a cell, then press Enter", true),
        (Course::Steer(_), _) if pilot.bumped() => ("A wall! Steer another way", true),
        _ if !scene.theme.hints => return None,
        (Course::Stop, Phase::Discovery) => ("You are @. Enter collects coins", true),
        (Course::Stop, Phase::Acquisition) => ("Enter races for the treasure", true),
        _ if is_unarmed && pilot.target(view).is_some() => ("Enemy in range! Tab arms you", true),
        (_, Phase::Acquisition) => ("The first to $$$ ends the game", false),
        _ if is_unarmed && screen.agents.len() > 1 => ("Tab takes up the cannon", false),
        _ => ("Dotted edges may be walls", false),
    };
    Some((text.into(), is_urgent))
}
