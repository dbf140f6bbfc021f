//! Text that has been offered to the clipboard, shown bare so that it can be selected too.
//!
//! A terminal never says whether it took the offer, and many do not.

use ironwake_connection::session::SessionEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, Widget};

use super::Modal;
use crate::app::action::Action;
use crate::input::{Input, Key};
use crate::ui::text::{wrap, wrap_list};
use crate::ui::{Hint, Theme, Tone};

const HOW: &str = "Paste this to your friend. If nothing pastes, your terminal keeps programs from \
                   its clipboard: select the text with the mouse, and copy it as usual.";
const HOW_IN_BROWSER: &str = "Paste this to your friend. If nothing pastes, select it and copy it.";
const CHANGED: &str = "The invite has changed since. Go back and copy it again.";

pub(crate) struct CopyModal {
    text: String,
    how: &'static str,
    is_outdated: bool,
}

impl CopyModal {
    pub(crate) fn new(text: &str, is_browser: bool) -> Self {
        Self {
            text: text.into(),
            how: if is_browser { HOW_IN_BROWSER } else { HOW },
            is_outdated: false,
        }
    }
}

impl Modal for CopyModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        (*input == Input::Key(Key::Enter)).then_some(Action::Close)
    }

    fn handle_session_event(&mut self, event: &SessionEvent) {
        self.is_outdated |= *event == SessionEvent::Invitation;
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (note, tone) =
            if self.is_outdated { (CHANGED, Tone::Warning) } else { (self.how, Tone::Accent) };
        let mut lines = vec![Line::default()];
        lines.extend(
            wrap(note, area.width).into_iter().map(|it| Line::styled(it, theme.tone(tone))),
        );
        // The text stays where it is when the note changes, in case it is being selected.
        lines.resize(2 + wrap(self.how, area.width).len().max(2), Line::default());
        lines
            .extend(self.text.lines().flat_map(|line| wrap_list(line, area.width)).map(Line::from));
        Clear.render(area, buf);
        Text::from(lines).render(area, buf);
        None
    }

    fn hints(&self, _theme: &Theme) -> Vec<Hint> {
        vec![Hint::new(Key::Enter, "done")]
    }

    fn fills_window(&self) -> bool {
        true
    }

    fn releases_mouse(&self) -> bool {
        true
    }
}
