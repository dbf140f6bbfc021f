//! What stands in place of a screen that the window cannot hold.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::env::{Env, MIN_SIZE};
use crate::ui::text::wrap;

pub(super) fn draw(width: u16, env: &Env, area: Rect, buf: &mut Buffer) {
    let (size, needed) = (env.size, Size { width, ..MIN_SIZE });
    let note = match env.has_touch() {
        true => "Turn your phone on its side.\nPinch to zoom in.".to_owned(),
        false => format!("Make the window larger.\nIt is {size}, and this needs {needed}."),
    };
    let lines = wrap(&note, area.width);
    let middle = area.centered_vertically(Constraint::Length(lines.len() as u16));
    for (line, row) in lines.into_iter().zip(middle.rows()) {
        Line::from(line).centered().render(row, buf);
    }
}
