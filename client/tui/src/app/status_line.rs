//! The bottom line: the keys that work now, or for a while a message.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::input::Input;
use crate::ui::text::wrap;
use crate::ui::{Hint, HintBar, Theme, Tone};

/// How long a message stays, unless a key is pressed first.
const MESSAGE_TIME: Duration = Duration::from_secs(5);
/// A long message grows upwards, this far at most.
const MAX_ROWS: usize = 3;

pub(crate) struct StatusLine {
    /// The message on show, and when it expires.
    message: Option<(String, Tone, Instant)>,
    is_unread: bool,
    hint_bar: HintBar,
    now: Instant,
}

impl StatusLine {
    pub(crate) fn new(now: Instant) -> Self {
        Self { message: None, is_unread: false, hint_bar: HintBar::default(), now }
    }

    /// Whether `text` would be shown whole in a window `width` columns wide.
    pub(crate) fn fits(text: &str, width: u16) -> bool {
        wrap(text, width.saturating_sub(2)).len() <= MAX_ROWS
    }

    pub(crate) fn show(&mut self, tone: Tone, text: &str) {
        self.message = Some((text.into(), tone, self.now + MESSAGE_TIME));
        self.is_unread = true;
    }

    /// The message, if it has come since the last call.
    pub(crate) fn take_news(&mut self) -> Option<String> {
        let is_unread = std::mem::take(&mut self.is_unread);
        self.message.as_ref().filter(|_| is_unread).map(|(text, ..)| text.clone())
    }

    /// Keeps the message on show for `time` from now.
    pub(crate) fn hold(&mut self, time: Duration) {
        self.message.iter_mut().for_each(|(.., expiry)| *expiry = self.now + time);
    }

    pub(crate) fn clear(&mut self) {
        self.message = None;
    }

    pub(crate) fn tick(&mut self, now: Instant) {
        self.now = now;
        self.message.take_if(|(.., expiry)| *expiry <= now);
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.message.as_ref().map(|&(.., expiry)| expiry)
    }

    /// Dismisses the message on a key or a click, and turns a click on a hint into its key.
    pub(crate) fn handle(&mut self, input: Input) -> Input {
        self.message.take_if(|_| matches!(input, Input::Key(_) | Input::Click(_)));
        match input {
            Input::Click(at) => self.hint_bar.key_at(at).map_or(input, Input::Key),
            _ => input,
        }
    }

    /// Draws the message at the bottom of `window`, or else the hints with any `warning` above.
    pub(crate) fn draw(
        &mut self,
        hints: &[Hint],
        warning: Option<String>,
        theme: &Theme,
        window: Rect,
        buf: &mut Buffer,
    ) {
        let mut rows = window.rows().rev();
        self.hint_bar = HintBar::default();
        let (text, tone) = match &self.message {
            Some((text, tone, _)) => (&**text, *tone),
            None => {
                self.hint_bar.draw(hints, theme, rows.next().unwrap_or_default(), buf);
                (warning.as_deref().unwrap_or_default(), Tone::Warning)
            }
        };
        let lines = wrap(text, window.width.saturating_sub(2)).into_iter().take(MAX_ROWS);
        for (line, row) in lines.rev().zip(rows) {
            Clear.render(row, buf);
            Line::styled(line, theme.tone(tone).bold()).render(row.inner(Margin::new(1, 0)), buf);
        }
    }
}
