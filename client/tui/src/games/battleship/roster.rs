//! The ships of a fleet, with the damage that each is known to have taken.

use ironwake_shared::games::battleship::{Rules, Ship, Waters};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::{Theme, Tone};

pub(super) fn longest_name(rules: Rules) -> usize {
    rules.ships().each().map(|ship| ship.to_string().len()).max().unwrap_or(0)
}

/// Draws the ships by name if there is room, or else by their cells, or else by their lengths.
pub(super) fn draw_roster(waters: &Waters, theme: &Theme, area: Rect, buf: &mut Buffer) {
    let [upper, lower] = Layout::vertical([Length(1); 2]).areas(area);
    let (ships, width) = (waters.rules().ships(), usize::from(area.width));
    if (longest_name(waters.rules()) + 1) * ships.len() + 3 <= width {
        let columns = Layout::horizontal(ships.each().map(|_| Fill(1))).split(upper);
        for (ship, &column) in ships.each().zip(columns.iter()) {
            let style = match waters.is_sunk(ship) {
                true => theme.tone(Tone::Muted).crossed_out(),
                false => Style::new(),
            };
            Line::from(Span::styled(ship.to_string(), style)).centered().render(column, buf);
            pips(ship, waters, theme).centered().render(Rect { y: lower.y, ..column }, buf);
        }
        return;
    }
    let afloat = Line::raw(format!("{} afloat", waters.afloat())).right_aligned();
    let row = |ships: &[Ship], draw: fn(Ship, &Waters, &Theme) -> Line<'static>| {
        let ships = Vec::from_iter(ships.iter().map(|&ship| draw(ship, waters, theme).spans));
        Line::from(ships.join(&Span::raw(" ")))
    };
    let splits = (0..=ships.len()).map(|at| [row(&ships[..at], pips), row(&ships[at..], pips)]);
    let fits = |[_, last]: &[Line; 2]| last.width() + afloat.width() < width;
    let rows = splits.into_iter().find(fits).filter(|[first, _]| first.width() <= width);
    let [first, last] = rows.unwrap_or_else(|| [row(&ships, digit), Line::default()]);
    first.render(upper, buf);
    last.render(lower, buf);
    afloat.render(lower, buf);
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

fn digit(ship: Ship, waters: &Waters, theme: &Theme) -> Line<'static> {
    match waters.damage(ship) {
        _ if waters.is_sunk(ship) => Line::from(Span::styled("#", theme.tone(Tone::Muted))),
        0 => Span::styled(ship.length().to_string(), theme.tone(Tone::Accent)).into(),
        _ => Span::styled(ship.length().to_string(), theme.tone(Tone::Bad).bold()).into(),
    }
}
