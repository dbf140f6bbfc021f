//! The score that a player has to beat.

use ratatui::style::Modifier;
use ratatui::text::Span;

use crate::ui::{LogLine, Theme, Tone};

/// The player's best in one category, as it stood when the match came on show.
#[derive(Clone, Copy)]
pub(super) struct BestScore(pub(super) Option<u32>);

impl BestScore {
    pub(super) fn log_line(self, category: &str) -> LogLine {
        let score = self.0.map_or("none yet".into(), |score| score.to_string());
        LogLine::new(Tone::Accent, format!("Your best ({category}): {score}"))
    }

    /// What the result says of the best, now that the player has made `score`.
    pub(super) fn remark(self, score: u32, theme: &Theme) -> Option<Span<'static>> {
        if score <= self.0.unwrap_or(0) {
            return Some(format!("  Your best is {}.", self.0?).into());
        }
        let star = theme.glyph('★', '*');
        let before = self.0.map(|old| format!(" It was {old}.")).unwrap_or_default();
        let style = theme.tone(Tone::Warning).add_modifier(Modifier::BOLD);
        Some(Span::styled(format!("  {star} New best! {star}{before}"), style))
    }
}
