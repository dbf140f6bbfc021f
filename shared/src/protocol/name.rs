//! Players' names.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::{Text, is_control};

/// Room for the longest joined emoji, but not for a tower of combining marks.
const MAX_CHARS_PER_GRAPHEME: usize = 10;

/// A name that a player may take: 1 to 20 columns of visible text in any script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Text);

/// Text that cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// Nothing in it can be seen.
    #[error("A name needs at least one visible character.")]
    Blank,
    /// It does not fit the screens.
    #[error("That name is {0} columns wide, and the limit is {max}.", max = Name::MAX_COLUMNS)]
    TooWide(usize),
    /// It could disturb a terminal or pass for another name.
    #[error("A name cannot hold control or invisible characters.")]
    Invisible,
}

impl Name {
    /// The widest that a name may be.
    pub const MAX_COLUMNS: usize = 20;

    /// As much of `raw` as makes a name, for a default such as the login name.
    pub fn nearest(raw: &str) -> Self {
        fit(&Text::new(raw), Self::MAX_COLUMNS).parse().unwrap_or_else(|_| Self("captain".into()))
    }

    /// This name ending in `number`, for when it is taken.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = number.to_string();
        // Some characters join what follows them, so the whole is checked like any other name.
        let stems = (1..=Self::MAX_COLUMNS - suffix.len()).rev().map(|columns| fit(self, columns));
        let mut names = stems.filter_map(|stem| format!("{stem}{suffix}").parse().ok());
        names.next().unwrap_or_else(|| Self(suffix.as_str().into()))
    }

    /// What two names share if they differ only in case, Unicode form or invisible joiners.
    pub fn key(&self) -> String {
        self.chars().filter(|&c| !is_ignorable(c)).nfkd().default_case_fold().nfkc().collect()
    }

    /// Two names that look alike share one of these. Some letters are alike only as they are
    /// written, such as `I` and `l`, and others only in lower case.
    pub fn skeletons(&self) -> [String; 2] {
        [&**self, &*self.key()].map(|form| {
            let plain: String = form.chars().filter(|&c| !is_ignorable(c)).nfkc().collect();
            skeleton(&plain).default_case_fold().collect()
        })
    }
}

/// The longest start of `text` that is at most `columns` wide.
fn fit(text: &str, columns: usize) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    &text[..ends.take_while(|&end| text[..end].width() <= columns).last().unwrap_or(0)]
}

/// Joiners, variation selectors and tags, which shape their neighbours and show nothing.
fn is_ignorable(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        if typed.trim().chars().any(is_control) {
            return Err(NameError::Invisible);
        }
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let is_hidden = |grapheme: &str| {
            grapheme.width() == 0
                || grapheme.chars().count() > MAX_CHARS_PER_GRAPHEME
                || grapheme.contains(['\u{115f}', '\u{2800}', '\u{3164}'])
        };
        match name.width() {
            0 => Err(NameError::Blank),
            columns if columns > Self::MAX_COLUMNS => Err(NameError::TooWide(columns)),
            _ if name.graphemes(true).any(is_hidden) => Err(NameError::Invisible),
            _ => Ok(Self(name.into())),
        }
    }
}

impl From<Name> for Text {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(typed: &str) -> Name {
        typed.parse().unwrap()
    }

    #[test]
    fn any_script_is_welcome_up_to_twenty_columns() {
        for typed in ["ada", "Grace Hopper", "海賊王", "Ünal", "👩‍🚀", "نور", &"海".repeat(10)]
        {
            assert_eq!(&*name(typed), typed);
        }
        assert_eq!("海".repeat(11).parse::<Name>(), Err(NameError::TooWide(22)));
        assert_eq!(&*name("  ada   l \n"), "ada l");
    }

    #[test]
    fn what_cannot_be_seen_is_refused() {
        assert_eq!(" ".parse::<Name>(), Err(NameError::Blank));
        let tower = format!("a{}", "\u{301}".repeat(30));
        for typed in ["a\x1b[0m", "a\0", "a\tb", "a\u{202e}b", "a\u{200b}b", "\u{2800}", &tower] {
            assert_eq!(typed.parse::<Name>(), Err(NameError::Invisible), "{typed:?}");
        }
    }

    #[test]
    fn case_and_form_do_not_make_a_new_name() {
        for (a, b) in [("Ada", "ADA"), ("é", "e\u{301}"), ("ａｄａ", "ada"), ("Straße", "STRASSE")]
        {
            assert_eq!(name(a).key(), name(b).key());
        }
        assert_eq!(name("a\u{200d}da").key(), name("ada").key());
        assert_ne!(name("ada").key(), name("adá").key());
    }

    #[test]
    fn a_numbered_name_is_still_a_name() {
        let joins_the_number = format!("a{}", "\u{600}".repeat(MAX_CHARS_PER_GRAPHEME));
        assert_eq!(name(&joins_the_number).numbered(2), name("a2"));
    }

    #[test]
    fn defaults_and_suffixes_always_fit() {
        assert_eq!(&*name(&"海".repeat(10)).numbered(2), format!("{}2", "海".repeat(9)));
        assert_eq!(&*Name::nearest(&"x".repeat(30)), "x".repeat(20));
        assert_eq!(&*Name::nearest("\x1b"), "captain");
    }
}
