//! What is written around the boards: the state of each fleet, and the guide to placing.

use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{
    Advice, Disclosure, Impact, Mode, Phase, Placement, Rules, Ship, Shot, Waters, opponent,
};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::board::Board;
use super::draft::Draft;
use super::layout::Panel;
use super::{Scene, log};
use crate::input::Key;
use crate::ui::{Theme, Tone};

/// The width from which a roster has room to name its ships.
const NAMED_ROSTER_WIDTH: u16 = 58;
const GUIDE_WIDTH: u16 = 35;
const GUIDE_HEIGHT: u16 = 13;
const BUTTONS: [(&str, Key); 3] =
    [("[ Sail ]", Key::Enter), ("[ Turn ]", Key::Char('r')), ("[ Shuffle ]", Key::Char('s'))];

/// A part of the guide that takes clicks.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Ship(Ship),
    /// A button, and the key that it stands for.
    Button(Key),
}

/// Draws each ship of a fleet with the damage that it is known to have taken.
pub(super) fn draw_roster(waters: &Waters, theme: &Theme, area: Rect, buf: &mut Buffer) {
    let [upper, lower] = Layout::vertical([Length(1); 2]).areas(area);
    if area.width < NAMED_ROSTER_WIDTH {
        let ships = Ship::ALL.map(|ship| pips(ship, waters, theme).spans).join(&Span::raw(" "));
        Line::from(ships).render(lower, buf);
        Line::raw(format!("{} afloat", waters.afloat())).right_aligned().render(lower, buf);
        return;
    }
    let columns = Layout::horizontal([Fill(1); Ship::ALL.len()]).split(upper);
    for (ship, &column) in Ship::ALL.into_iter().zip(columns.iter()) {
        let style = match waters.is_sunk(ship) {
            true => theme.tone(Tone::Muted).crossed_out(),
            false => Style::new(),
        };
        Line::from(Span::styled(ship.to_string(), style)).centered().render(column, buf);
        pips(ship, waters, theme).centered().render(Rect { y: lower.y, ..column }, buf);
    }
}

/// A ship as one character for each cell.
fn pips(ship: Ship, waters: &Waters, theme: &Theme) -> Line<'static> {
    let length = usize::from(ship.length());
    if waters.is_sunk(ship) {
        return Span::styled("#".repeat(length), theme.tone(Tone::Muted)).into();
    }
    let damage = waters.damage(ship).min(length);
    Line::from(vec![
        Span::styled("X".repeat(damage), theme.tone(Tone::Bad).bold()),
        Span::styled(theme.glyph("■", "=").repeat(length - damage), theme.tone(Tone::Accent)),
    ])
}

/// Draws the list of ships to place, what to do next, and the rules of this match.
pub(super) fn draw_guide(
    scene: &Scene,
    draft: &Draft,
    panel: Rect,
    buf: &mut Buffer,
) -> Vec<(Rect, Control)> {
    let (theme, rules) = (scene.theme, scene.view.rules);
    // The other player is named once the viewer's own fleet is accepted.
    let awaited = scene.viewer.seat().filter(|_| scene.activity() != Activity::Planning);
    let awaited = awaited.map(|seat| scene.name(opponent(seat)));
    theme.panel("Place your ships").render(panel, buf);
    let ship_line = |(ship, placement): (Ship, Placement)| {
        let selected = awaited.is_none() && ship == draft.selected;
        let pointer = if selected { theme.glyph('▸', '>') } else { ' ' };
        let (flag, style) = match draft.fault(ship) {
            Some(_) => ('!', theme.tone(Tone::Bad)),
            None if selected => (' ', theme.tone(Tone::Warning).bold()),
            None => (' ', Style::new()),
        };
        let cells = theme.glyph("■", "=").repeat(ship.length().into());
        let (at, dir) = (placement.at, placement.dir);
        Line::styled(format!("{pointer} {ship:<11} {cells:<6} {at:<3} {dir:<6} {flag}"), style)
    };
    let next = match (awaited, draft.first_fault()) {
        (Some(name), _) => {
            Line::styled(format!("Ready. Waiting for {name}."), theme.tone(Tone::Good))
        }
        (None, Some(Illegal(fault))) => Line::styled(fault, theme.tone(Tone::Bad)),
        (None, None) => Line::raw("Press Enter to sail with this fleet, or rearrange it first."),
    };
    let area = panel.inner(Margin::new(1, 1)).centered(Length(GUIDE_WIDTH), Length(GUIDE_HEIGHT));
    let [ships, buttons, advice, terms] = Layout::vertical([6, 2, 2, 3].map(Length)).areas(area);
    Paragraph::new(draft.fleet.ships().map(ship_line).collect::<Vec<_>>()).render(ships, buf);
    let summary = Line::styled(summary(rules), theme.tone(Tone::Muted));
    for (text, area) in [(next, advice), (summary, terms)] {
        Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buf);
    }
    let widths = BUTTONS.map(|(label, _)| label.len() as u16);
    let buttons: [_; 3] =
        Layout::horizontal(widths).spacing(2).areas(Rect { height: 1, ..buttons });
    for ((label, key), area) in BUTTONS.into_iter().zip(buttons).filter(|_| awaited.is_none()) {
        let style = if key == Key::Enter { theme.highlight() } else { theme.tone(Tone::Accent) };
        Span::styled(label, style).render(area, buf);
    }
    let buttons = buttons.into_iter().zip(BUTTONS.map(|(_, key)| Control::Button(key)));
    ships.rows().zip(Ship::ALL.map(Control::Ship)).chain(buttons).collect()
}

fn summary(rules: Rules) -> String {
    let mode = match rules.mode {
        Mode::Alternating => "You take turns",
        Mode::Simultaneous => "Both fire at once",
    };
    let shots = if rules.salvo { "a shot per ship afloat" } else { "one shot each" };
    let report = match rules.report {
        Disclosure::Outline => "Sunk ships are shown.",
        Disclosure::Strict => "Sunk ships are only named.",
        Disclosure::Named => "Every hit is named.",
    };
    let may = if rules.touching { "may" } else { "may not" };
    format!("{mode}, {shots}. {report} Ships {may} touch.")
}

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
