//! The score that a player has to beat.

use ratatui::style::Modifier;
use ratatui::text::Span;

use crate::ui::{LogLine, Theme, Tone};

/// The player's best in one category, as it stood when the match came on show.
pub(in crate::app) struct Best {
    pub(in crate::app) category: String,
    pub(in crate::app) score: Option<u32>,
}

impl Best {
    /// The line with which the log begins.
    pub(in crate::app) fn greeting(&self) -> LogLine {
        let score = self.score.map_or("none yet".into(), |score| score.to_string());
        LogLine::new(Tone::Accent, format!("Your best ({}): {score}", self.category))
    }

    /// What the result says of the best, now that the player has made `score`.
    pub(super) fn remark(&self, score: u32, theme: &Theme) -> Option<Span<'static>> {
        if score <= self.score.unwrap_or(0) {
            return Some(format!("  Your best is {}.", self.score?).into());
        }
        let star = theme.glyph('★', '*');
        let before = self.score.map(|old| format!(" It was {old}.")).unwrap_or_default();
        let style = theme.tone(Tone::Warning).add_modifier(Modifier::BOLD);
        Some(Span::styled(format!("  {star} New best! {star}{before}"), style))
    }
}
