//! The console's input on Windows, which comes as events and not as bytes.

use std::{io, thread};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ironwake_tui::event::Event as AppEvent;
use ironwake_tui::input::{Input, Key};
use ratatui::layout::{Position, Size};
use tokio::sync::mpsc;

pub(super) struct Keyboard(mpsc::Receiver<AppEvent>);

impl Keyboard {
    pub(super) async fn next(&mut self) -> Option<AppEvent> {
        self.0.recv().await
    }
}

/// Reads on a thread that nothing waits for, since a read cannot be interrupted.
pub(super) fn open() -> io::Result<Keyboard> {
    let (sender, receiver) = mpsc::channel(1);
    let events = std::iter::from_fn(|| crossterm::event::read().ok()).filter_map(|it| match it {
        Event::Resize(width, height) => Some(AppEvent::Resize(Size::new(width, height))),
        other => input(other).map(AppEvent::Input),
    });
    thread::Builder::new().name("input".into()).spawn(move || {
        _ = { events }.try_for_each(|event| sender.blocking_send(event).ok());
    })?;
    Ok(Keyboard(receiver))
}

/// What the player did, if `event` is something that the app has a use for.
fn input(event: Event) -> Option<Input> {
    match event {
        Event::Key(event) => key(event).map(Input::Key),
        Event::Mouse(event) => mouse(event),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    // AltGr arrives as Ctrl and Alt together, with the character that it made.
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match event.code {
        KeyCode::Char(c) if held == KeyModifiers::CONTROL => Key::with_ctrl(c),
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
        KeyCode::Esc => Key::Esc,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_and_its_release_are_one_action() {
        let enter = |kind| key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind));
        assert_eq!(enter(KeyEventKind::Press), Some(Key::Enter));
        assert_eq!(enter(KeyEventKind::Release), None);
    }

    #[test]
    fn alt_gr_types_a_character_and_ctrl_does_not() {
        let typed = |c, modifiers| key(KeyEvent::new(KeyCode::Char(c), modifiers));
        assert_eq!(typed('@', KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Key::Char('@')));
        assert_eq!(typed('C', KeyModifiers::CONTROL | KeyModifiers::SHIFT), Some(Key::Ctrl('c')));
    }
}
