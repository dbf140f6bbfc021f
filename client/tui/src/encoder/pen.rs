//! Colours and emphasis, as SGR codes.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// Each colour's code is its layer's base plus a number of its own.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// How the terminal will draw the next character. The default is its own look.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pen {
    fg: Color,
    bg: Color,
    emphasis: Modifier,
}

impl Pen {
    pub(super) fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, emphasis: cell.modifier }
    }

    /// Becomes `next`, and writes the one sequence that has the terminal follow.
    pub(super) fn change(&mut self, next: Self, codes: &mut String) {
        if *self == next {
            return;
        }
        codes.push_str("\x1b[");
        // Only a reset ends an emphasis on every terminal.
        if !next.emphasis.contains(self.emphasis) || next == Self::default() {
            codes.push_str("0;");
            *self = Self::default();
        }
        let added = next.emphasis - self.emphasis;
        // Ratatui lists the emphases in the order of their codes.
        for (code, _) in (1..).zip(Modifier::all().iter()).filter(|&(_, it)| added.contains(it)) {
            parameters(&[code], codes);
        }
        for (old, new, layer) in [(self.fg, next.fg, FOREGROUND), (self.bg, next.bg, BACKGROUND)] {
            if old != new {
                colour(new, layer, codes);
            }
        }
        codes.pop();
        codes.push('m');
        *self = next;
    }
}

/// The named colours get the original codes, which are all that a 16-colour terminal knows.
fn colour(colour: Color, layer: u8, codes: &mut String) {
    let number = match colour {
        Color::Rgb(r, g, b) => return parameters(&[layer + 8, 2, r, g, b], codes),
        Color::Indexed(index) => return parameters(&[layer + 8, 5, index], codes),
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::Reset => 9,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
    };
    parameters(&[layer + number], codes);
}

/// A picture changes colour at nearly every cell, where `write!` would take most of a frame's time.
fn parameters(numbers: &[u8], codes: &mut String) {
    for &number in numbers {
        codes.push_str(itoa::Buffer::new().format(number));
        codes.push(';');
    }
}
