//! From one frame to the next, as what changed.

use ironwake_tui::event::Frame;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::message::ToPage;

/// What the page shows where the app names no colour.
const TEXT: u32 = 0xdbe6ef;
const PAPER: u32 = 0x0a1622;
/// The bits of a [`Run`]'s flags, from the lowest.
const FLAGS: [Modifier; 4] =
    [Modifier::BOLD, Modifier::DIM, Modifier::UNDERLINED, Modifier::CROSSED_OUT];

/// Cells that follow each other in one style: the index of the first, the colours of the text and
/// of its background, the flags, and the symbols with a tab between each two. An empty symbol is
/// covered by the wide one before it.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Run(usize, u32, u32, u8, String);

/// What turns the picture of `last` into that of `frame`.
pub(super) fn changes(last: &Frame, frame: &Frame) -> Vec<ToPage> {
    let area = frame.cells.area;
    let is_resized = area != last.cells.area;
    let runs = runs(if is_resized { &[] } else { &last.cells.content }, &frame.cells.content);
    let changes = [
        is_resized.then_some(ToPage::Size(area.width, area.height)),
        (!runs.is_empty()).then_some(ToPage::Cells(runs)),
        (frame.cursor != last.cursor).then(|| ToPage::Cursor(frame.cursor.map(Into::into))),
        (frame.buttons != last.buttons).then(|| ToPage::Buttons(frame.buttons.clone())),
        (!frame.news.is_empty()).then(|| ToPage::News(frame.news.clone())),
        frame.room.filter(|_| frame.room != last.room).map(ToPage::Room),
    ];
    changes.into_iter().flatten().collect()
}

fn runs(old: &[Cell], new: &[Cell]) -> Vec<Run> {
    let (mut runs, mut old, mut next) = (Vec::<Run>::new(), looks(old), 0);
    for (index, look @ (style, symbol)) in looks(new).enumerate() {
        if old.next() == Some(look) {
            continue;
        }
        match runs.last_mut().filter(|run| index == next && (run.1, run.2, run.3) == style) {
            Some(Run(.., symbols)) => symbols.extend(["\t", symbol]),
            None => runs.push(Run(index, style.0, style.1, style.2, symbol.into())),
        }
        next = index + 1;
    }
    runs
}

/// Each cell's style and symbol, as the page is to paint them.
fn looks(cells: &[Cell]) -> impl Iterator<Item = ((u32, u32, u8), &str)> {
    cells.iter().scan(None, |covered, cell| {
        if let Some(style) = covered.take() {
            return Some((style, ""));
        }
        let (mut text, mut paper) = (rgb(cell.fg).unwrap_or(TEXT), rgb(cell.bg).unwrap_or(PAPER));
        if cell.modifier.contains(Modifier::REVERSED) {
            (text, paper) = (paper, text);
        }
        let flags = FLAGS
            .iter()
            .rev()
            .fold(0, |bits, &it| bits << 1 | u8::from(cell.modifier.contains(it)));
        *covered = (cell.symbol().width() > 1).then_some((text, paper, flags));
        Some(((text, paper, flags), cell.symbol()))
    })
}

/// The theme of 16 colours names them. No theme in a browser uses the other 240.
fn rgb(colour: Color) -> Option<u32> {
    Some(match colour {
        Color::Reset | Color::Indexed(_) => return None,
        Color::Rgb(red, green, blue) => u32::from_be_bytes([0, red, green, blue]),
        Color::Black => 0x000000,
        Color::Red => 0xcd3131,
        Color::Green => 0x0dbc79,
        Color::Yellow => 0xe5e510,
        Color::Blue => 0x1450a8,
        Color::Magenta => 0xbc3fbc,
        Color::Cyan => 0x11a8cd,
        Color::Gray => 0xcccccc,
        Color::DarkGray => 0x767676,
        Color::LightRed => 0xf14c4c,
        Color::LightGreen => 0x23d18b,
        Color::LightYellow => 0xf5f543,
        Color::LightBlue => 0x3b8eea,
        Color::LightMagenta => 0xd670d6,
        Color::LightCyan => 0x29d8eb,
        Color::White => 0xffffff,
    })
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    fn frame(line: &str) -> Frame {
        Frame { cells: Buffer::with_lines([line]), ..Frame::default() }
    }

    #[test]
    fn only_what_changed_is_sent_and_a_wide_symbol_covers_its_neighbour() {
        let run = |at, symbols: &str| Run(at, TEXT, PAPER, 0, symbols.into());
        let first = [ToPage::Size(5, 1), ToPage::Cells(vec![run(0, "a\t東\t\tb\tc")])];
        assert_eq!(changes(&Frame::default(), &frame("a東bc")), first);
        assert_eq!(changes(&frame("a東bc"), &frame("a東bc")), []);
        let second = [ToPage::Cells(vec![run(1, "x\t "), run(4, "d")])];
        assert_eq!(changes(&frame("a東bc"), &frame("ax bd")), second);
    }
}
