//! The JSON that the page and the gateway send each other. `page/messages.d.ts` mirrors it.

use ironwake_shared::protocol::Code;
use ironwake_tui::event::{Button, Event};
use ironwake_tui::input::{Input, Key};
use ratatui::layout::Position;
use serde::{Deserialize, Serialize};

use super::encoder::Run;
use crate::visit::window;

/// A paste of 4 KiB, as over ssh, and the JSON around it.
pub(super) const MESSAGE_BYTES: usize = 4 * 1024 + 64;

/// The page's first message.
#[derive(Debug, Deserialize)]
pub struct Hello {
    /// What an earlier [`ToPage::Token`] gave it.
    pub(super) token: Option<String>,
    pub(super) path: String,
    pub(super) size: (u32, u32),
    pub(super) touch: bool,
}

/// Any later one. Places are a column and a row.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "they are named as the app's inputs are")]
pub enum FromPage {
    Pong,
    Size(u32, u32),
    Key(Key),
    Paste(String),
    Click(u16, u16),
    RightClick(u16, u16),
    Hover(u16, u16),
    Tap(u16, u16),
    Scroll(u16, u16, i8),
}

impl FromPage {
    /// What the app makes of it. A key that no terminal could send is nothing.
    pub fn event(self) -> Option<Event> {
        let at = Position::new;
        Some(Event::Input(match self {
            Self::Pong => return None,
            Self::Size(columns, rows) => return Some(Event::Resize(window(columns, rows))),
            Self::Tap(x, y) => return Some(Event::Tap(at(x, y))),
            Self::Key(Key::Char(c)) if c.is_control() => return None,
            Self::Key(Key::Ctrl(c)) if !c.is_ascii_lowercase() => return None,
            Self::Key(key) => Input::Key(key),
            Self::Paste(text) => Input::Paste(text),
            Self::Click(x, y) => Input::Click(at(x, y)),
            Self::RightClick(x, y) => Input::RightClick(at(x, y)),
            Self::Hover(x, y) => Input::Hover(at(x, y)),
            Self::Scroll(x, y, notches) => Input::Scroll(at(x, y), notches.signum()),
        }))
    }
}

/// Each message to the page is an array of these.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub(super) enum ToPage {
    /// Asks for the [`Hello`], and says whether the token may outlive the tab.
    Lasting(bool),
    /// Who the visitor is, to be shown on coming back.
    Token(String),
    Ping,
    /// The grid's columns and rows. Every cell follows.
    Size(u16, u16),
    Cells(Vec<Run>),
    Cursor(Option<(u16, u16)>),
    Buttons(Vec<Button>),
    /// New lines for a screen reader.
    News(Vec<String>),
    /// For the address bar, so that a reload returns there.
    Room(Option<Code>),
    Title(String),
    Copy(String),
    Bell,
    /// Whether the pointer is for the game, rather than for selecting text.
    Mouse(bool),
    /// The visit is over for this reason, and the page should not reconnect by itself.
    End(String),
}
