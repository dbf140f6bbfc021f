//! The guide to placing a fleet.

use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{Disclosure, Mode, Placement, Rules, Ship, opponent};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::Scene;
use super::draft::Draft;
use super::roster::longest_name;
use crate::input::Key;
use crate::ui::Tone;

const GUIDE_WIDTH: u16 = 35;
const BUTTONS: [(&str, Key); 3] =
    [("[ Sail ]", Key::Enter), ("[ Turn ]", Key::Char('r')), ("[ Shuffle ]", Key::Char('s'))];

/// A part of the guide that takes clicks.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Ship(Ship),
    /// A button, and the key that it stands for.
    Button(Key),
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
    Clear.render(panel, buf);
    theme.panel("Place your ships").render(panel, buf);
    let names = longest_name(rules).max(11);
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
        Line::styled(format!("{pointer} {ship:<names$} {cells:<6} {at:<3} {dir:<6} {flag}"), style)
    };
    let next = match (awaited, draft.first_fault()) {
        (Some(name), _) => {
            Line::styled(format!("Ready. Waiting for {name}."), theme.tone(Tone::Good))
        }
        (None, Some(Illegal(fault))) => Line::styled(fault, theme.tone(Tone::Bad)),
        (None, None) => Line::raw("Press Enter to sail with this fleet, or rearrange it first."),
    };
    let inner = panel.inner(Margin::new(1, 1));
    let terms = if rules.again { 4 } else { 3 };
    // Under a narrow board there is room for little more than the buttons.
    let terms = if inner.height < 4 + terms { 0 } else { terms };
    let list = (rules.ships().len() as u16 + 1).min(inner.height.saturating_sub(4 + terms));
    let area = inner.centered(Length(GUIDE_WIDTH), Length(list + 4 + terms));
    let [list, buttons, advice, terms] =
        Layout::vertical([list, 2, 2, terms].map(Length)).areas(area);
    // A long fleet is listed a page at a time, and the last row says so.
    let (count, rows) = (rules.ships().len(), usize::from(list.height));
    let page = if count <= rows { count } else { rows.max(2) - 1 };
    let first = draft.selected.index() / page * page;
    let listed = || draft.fleet.ships().skip(first).take(page);
    let more = format!("  ships {} to {} of {count}", first + 1, count.min(first + page));
    let more = (page < count).then(|| Line::styled(more, theme.tone(Tone::Muted)));
    Paragraph::new(Vec::from_iter(listed().map(ship_line).chain(more))).render(list, buf);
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
    list.rows().zip(listed().map(|(ship, _)| Control::Ship(ship))).chain(buttons).collect()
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
    let again = if rules.again { ", and again after a hit" } else { "" };
    format!("{mode}, {shots}{again}. {report} Ships {may} touch.")
}
