//! Other people's words, made safe to show.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// One line of text that cannot drive a terminal or forge a log line.
///
/// Every way to make one, decoding included, cleans it, so a hostile peer or file is harmless.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

impl Text {
    /// The most characters that are kept.
    const LIMIT: usize = 1000;

    /// Turns line breaks and tabs into spaces, and drops every other control character.
    pub fn new(raw: &str) -> Self {
        let spaced = raw.chars().map(|c| if c.is_whitespace() && is_control(c) { ' ' } else { c });
        Self(spaced.filter(|&c| !is_control(c)).take(Self::LIMIT).collect())
    }

    /// The start of `raw`, for quoting bad input back in a message.
    pub fn excerpt(raw: &str) -> Self {
        const SHOWN: usize = 40;
        let clean = Self::new(raw.trim());
        match clean.char_indices().nth(SHOWN) {
            Some((end, _)) => Self(format!("{}...", &clean[..end])),
            None => clean,
        }
    }
}

/// Whether `c` moves the cursor, starts an escape sequence or reorders the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `typed` without the quotes, brackets and punctuation that a sentence puts around a word.
pub(crate) fn unquote(typed: &str) -> &str {
    typed.trim_matches(|c: char| {
        c.is_whitespace() || is_control(c) || "\"'`“”‘’„«»<>().,;!?\u{200b}\u{feff}".contains(c)
    })
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        let is_clean = raw.len() <= Self::LIMIT && !raw.contains(is_control);
        if is_clean { Self(raw) } else { Self::new(&raw) }
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        Self::new(raw)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Payload;

    #[test]
    fn decoding_removes_controls() {
        let hostile = "a\x1b[2J\0b\r\nc\td\u{9b}e\u{202e}f\u{2066}";
        let text: Text = Payload::encode(hostile).decode().unwrap();
        assert_eq!(&*text, "a[2Jb  c def");
    }

    #[test]
    fn joined_emoji_and_marks_survive() {
        let name = "👩‍🚀 é 海";
        assert_eq!(&*Text::new(name), name);
    }

    #[test]
    fn an_excerpt_is_cut_between_characters() {
        assert_eq!(&*Text::excerpt(&"海".repeat(50)), format!("{}...", "海".repeat(40)));
    }
}
