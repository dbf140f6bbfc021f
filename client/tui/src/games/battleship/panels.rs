//! One player's panel: their board, with what is written around it.

use ironwake_shared::games::battleship::{Advice, Impact, Phase, Shot, opponent};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::board::Board;
use super::layout::Panel;
use super::roster::draw_roster;
use super::{Scene, log};
use crate::ui::Tone;

/// Draws one player's panel. Its border lights up while the viewer is to fire into it.
pub(super) fn draw_waters(scene: &Scene, board: &Board, panel: Panel, buf: &mut Buffer) {
    let theme = scene.theme;
    let title = match scene.is_viewer(board.owner) {
        true => " Your fleet ".to_owned(),
        false => format!(" {}'s waters ", scene.name(board.owner)),
    };
    let title = Line::styled(title, theme.tone(Tone::Player(board.owner)).bold());
    let mut border = theme.panel("").title(title);
    let is_aiming = scene.activity() == Activity::Planning && scene.playhead.is_none();
    let is_under_fire = scene.viewer.seat().is_none()
        && scene.view.phase == Phase::Firing
        && scene.status.activity(opponent(board.owner)) == Activity::Planning;
    if let Some(shot) = board.landed {
        let (caption, tone) = caption(shot, scene);
        let lit = theme.tone(tone);
        border =
            border.border_style(lit).title_bottom(Line::styled(caption, lit.bold()).centered());
    } else if scene.viewer.seat().is_none() && scene.view.phase == Phase::Placing {
        let is_placing = scene.status.activity(board.owner) == Activity::Planning;
        let state = if is_placing { " placing ships " } else { " ready " };
        border = border.title_bottom(Line::raw(state).centered());
    } else if is_under_fire && scene.playhead.is_none() && scene.outcome.is_none() {
        let shooter = opponent(board.owner);
        let (aim, lit) = (format!(" {} is aiming ", scene.name(shooter)), Tone::Player(shooter));
        border = border.title_bottom(Line::styled(aim, theme.tone(lit)).centered());
    } else if let Some(cursor) = board.cursor.filter(|_| is_aiming) {
        let odds = board.percent(cursor).map(|odds| format!(" ({odds}%)")).unwrap_or_default();
        let aim = match scene.view.shots_due() {
            ..2 => format!(" Fire at {cursor}{odds} "),
            due => format!(" {cursor}{odds}, {} of {due} chosen ", board.targets.len()),
        };
        let lit = theme.tone(Tone::Warning);
        border = border.border_style(lit).title_bottom(Line::styled(aim, lit.bold()).centered());
    }
    if let Some(best) = board.advice.as_ref().and_then(Advice::best) {
        let tip = Line::styled(format!(" * try {best} "), theme.tone(Tone::Good).bold());
        border = border.title_top(tip.right_aligned());
    }
    border.render(panel.area, buf);
    board.draw(panel.grid, theme, buf);
    draw_roster(&board.waters, theme, panel.roster, buf);
}

/// What a panel's border says as `shot` lands.
fn caption(Shot { by, at, result }: Shot, scene: &Scene) -> (String, Tone) {
    let tone = log::tone(by, scene.view);
    match result {
        Impact::Miss => (format!(" {at}: miss "), Tone::Muted),
        Impact::Hit { .. } => (format!(" {at}: HIT "), tone),
        Impact::Sunk { ship, .. } => (format!(" {at}: {ship} SUNK "), tone),
    }
}
