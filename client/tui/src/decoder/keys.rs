//! From termina's events to the app's inputs.

use ratatui::layout::Position;
use termina::Event;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::input::{Input, Key};

/// What the player did, if `event` is something that the app has a use for.
pub(super) fn input(event: Event) -> Option<Input> {
    match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => key(event).map(Input::Key),
        Event::Mouse(event) => mouse(event),
        _ => None,
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    // AltGr arrives as Ctrl and Alt together, with the character that it made.
    let held = event.modifiers & (Modifiers::CONTROL | Modifiers::ALT);
    Some(match event.code {
        KeyCode::Char(c) if held == Modifiers::CONTROL => Key::with_ctrl(c),
        KeyCode::Char(c) if !c.is_control() => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

fn mouse(event: MouseEvent) -> Option<Input> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
        MouseEventKind::Down(MouseButton::Right) => Some(Input::RightClick(at)),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Input::Hover(at)),
        MouseEventKind::ScrollUp => Some(Input::Scroll(at, -1)),
        MouseEventKind::ScrollDown => Some(Input::Scroll(at, 1)),
        _ => None,
    }
}
