//! The difference between two frames, as cursor moves and characters.

use std::fmt::{self, Write};

use ironwake_shared::Text;
use ratatui::buffer::Cell;
use ratatui::layout::Position;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::pen::Pen;
use crate::event::Frame;

const CLEAR: &str = "\x1b[m\x1b[2J";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The codes that turn `before`, or a screen with anything on it, into `frame`.
pub(super) fn paint(before: Option<&Frame>, frame: &Frame) -> Result<String, fmt::Error> {
    let area = frame.cells.area;
    let before = before.filter(|it| it.cells.area == area && it.is_ascii == frame.is_ascii);
    let mut painter = Painter { is_ascii: frame.is_ascii, ..Painter::default() };
    if before.is_none() {
        painter.codes.push_str(CLEAR);
    }
    let width = usize::from(area.width);
    let blank = vec![Cell::EMPTY; width];
    for y in 0..area.height {
        let row = usize::from(y) * width..usize::from(y + 1) * width;
        let old = before.map_or(&blank[..], |before| &before.cells.content[row.clone()]);
        painter.row(y, old, &frame.cells.content[row])?;
    }
    if painter.codes.is_empty() && before.is_some_and(|before| before.cursor == frame.cursor) {
        return Ok(painter.codes);
    }
    painter.pen.change(Pen::default(), &mut painter.codes);
    if before.is_none_or(|before| before.cursor.is_some()) {
        painter.codes.insert_str(0, HIDE_CURSOR);
    }
    if let Some(cursor) = frame.cursor {
        painter.go(cursor)?;
        painter.codes.push_str(SHOW_CURSOR);
    }
    Ok(painter.codes)
}

#[derive(Default)]
struct Painter {
    codes: String,
    pen: Pen,
    /// Where the terminal's cursor is, if that is certain.
    at: Option<Position>,
    is_ascii: bool,
}

impl Painter {
    fn row(&mut self, y: u16, old: &[Cell], new: &[Cell]) -> fmt::Result {
        if old == new {
            return Ok(());
        }
        // Terminals disagree on how wide an emoji is, and on what is left of a wide character
        // that is half overwritten. So a row with either is written whole.
        let is_whole = !old.iter().chain(new).all(|cell| is_simple(cell.symbol()));
        let mut x = 0;
        while let Some(cell) = new.get(x) {
            let is_due = is_whole || *cell != old[x];
            x +=
                if is_due { self.put(Position::new(x as u16, y), cell, &new[x + 1..])? } else { 1 };
        }
        Ok(())
    }

    /// Draws `cell`, which has `rest` to its right, and tells how many columns that took.
    fn put(&mut self, at: Position, cell: &Cell, rest: &[Cell]) -> Result<usize, fmt::Error> {
        self.go(at)?;
        self.pen.change(Pen::of(cell), &mut self.codes);
        let symbol = cell.symbol();
        if is_simple(symbol) {
            self.codes.push_str(if self.is_ascii && !symbol.is_ascii() { "?" } else { symbol });
            self.at = (!rest.is_empty()).then(|| Position::new(at.x + 1, at.y));
            return Ok(1);
        }
        self.at = None;
        let symbol = Text::new(symbol);
        let width = symbol.width();
        let covered = width.checked_sub(1).and_then(|more| rest.get(..more));
        // What is cut by the window's edge, or by a border drawn over it, gives way.
        if !covered.is_some_and(|cells| cells.iter().all(|cell| cell.symbol() == " ")) {
            self.codes.push(' ');
            return Ok(1);
        }
        if self.is_ascii {
            write!(self.codes, "{:?<width$}", "")?;
        } else {
            // Blanks go first, for a terminal that draws it narrower.
            write!(self.codes, "{:width$}\x1b[{}G{symbol}", "", at.x + 1)?;
        }
        Ok(width)
    }

    fn go(&mut self, to: Position) -> fmt::Result {
        match self.at.replace(to) {
            Some(at) if at == to => Ok(()),
            Some(at) if at.y == to.y && at.x < to.x => write!(self.codes, "\x1b[{}C", to.x - at.x),
            _ => write!(self.codes, "\x1b[{};{}H", u32::from(to.y) + 1, u32::from(to.x) + 1),
        }
    }
}

/// Whether `symbol` is one printable character that takes one column on every terminal.
fn is_simple(symbol: &str) -> bool {
    let mut chars = symbol.chars();
    match (chars.next(), chars.next()) {
        (Some(' '..='~'), None) => true,
        (Some(c), None) => c.width() == Some(1) && !c.is_whitespace(),
        _ => false,
    }
}
