//! What a player does, in terms that no particular terminal library owns.

use ratatui::layout::Position;
use serde::{Deserialize, Serialize};

/// One action of the player's. Key releases are dropped before they get this far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down.
    Key(Key),
    /// The left button went down.
    Click(Position),
    /// The right button went down.
    RightClick(Position),
    /// The pointer moved.
    Hover(Position),
    /// The wheel turned by this many notches, downwards if positive.
    Scroll(Position, i8),
    /// Text was pasted.
    Paste(String),
}

impl Input {
    /// Whether the player did this on purpose, unlike moving the pointer or the wheel.
    pub(crate) fn is_press(&self) -> bool {
        !matches!(self, Self::Hover(_) | Self::Scroll(..))
    }

    /// The key as a shortcut, which works the same with Caps Lock on.
    pub(crate) fn shortcut(&self) -> Option<Key> {
        if let Self::Key(key) = self { Some(key.folded()) } else { None }
    }
}

/// A key that the game has a use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the keys are named as they are labelled")]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    /// A printable character, Space included.
    Char(char),
    /// Ctrl with a lower-case letter.
    Ctrl(char),
}

impl Key {
    /// Ctrl with `c`, which for some letters is how a terminal spells another key.
    pub fn with_ctrl(c: char) -> Self {
        match c.to_ascii_lowercase() {
            'h' => Self::Backspace,
            'j' | 'm' => Self::Enter,
            letter => Self::Ctrl(letter),
        }
    }

    /// This key as a shortcut, which works the same with Caps Lock on and on a Russian layout.
    pub(crate) fn folded(self) -> Self {
        /// What the keys marked A to Z type there.
        const RUSSIAN: &str = "фисвуапршолдьтщзйкыегмцчня";
        let Self::Char(typed) = self else { return self };
        let is_typed = |&(letter, _): &(char, char)| typed.to_lowercase().eq([letter]);
        let marked = RUSSIAN.chars().zip('a'..='z').find(is_typed);
        Self::Char(marked.map_or(typed.to_ascii_lowercase(), |(_, marked)| marked))
    }

    /// The step that an arrow key takes, as `(dx, dy)`.
    pub(crate) fn arrow(self) -> Option<(i8, i8)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_russian_layout_gives_the_shortcuts_marked_on_its_keys() {
        for (typed, marked) in "рРйфя4H".chars().zip("hhqaz4h".chars()) {
            assert_eq!(Key::Char(typed).folded(), Key::Char(marked));
        }
    }
}
