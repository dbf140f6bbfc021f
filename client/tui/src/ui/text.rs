//! Fitting text of any script into a number of columns.

use std::time::Duration;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Theme;

/// How many columns `text` takes.
pub(crate) fn columns(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// The longest start of `text` that fits in `width` columns.
fn head(text: &str, width: u16) -> &str {
    let mut used = 0_u16;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used = used.saturating_add(columns(grapheme));
        used > width
    });
    overflow.map_or(text, |(start, _)| &text[..start])
}

/// `text` in at most `width` columns, with a mark where it was cut.
pub(crate) fn shorten(text: &str, width: u16, theme: &Theme) -> String {
    match width.checked_sub(1) {
        _ if columns(text) <= width => text.to_owned(),
        Some(kept) => format!("{}{}", head(text, kept), theme.glyph('…', '~')),
        None => String::new(),
    }
}

/// `text` in exactly `width` columns.
pub(crate) fn pad(text: &str, width: u16, theme: &Theme) -> String {
    let text = shorten(text, width, theme);
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(&text)).into()))
}

/// `text` as lines of at most `width` columns. A word is split only if no line could hold it.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    text.lines().flat_map(|paragraph| wrap_paragraph(paragraph, width)).collect()
}

/// Likewise for a line with a list in it, which is split after a comma so that it can be read back.
pub(crate) fn wrap_list(text: &str, width: u16) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for item in text.split_inclusive(',') {
        match lines.last_mut().filter(|line| columns(line).saturating_add(columns(item)) <= width) {
            Some(line) => line.push_str(item),
            None => lines.extend(wrap(item, width)),
        }
    }
    lines
}

fn wrap_paragraph(text: &str, width: u16) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.graphemes(true).next() {
        let fitting = head(rest, width);
        let end = match fitting.rfind(' ') {
            _ if fitting.is_empty() => first.len(),
            Some(space) if rest[fitting.len()..].starts_with(|next| next != ' ') => space,
            _ => fitting.len(),
        };
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

/// A countdown as `4:05`, or in hours or days if it is that long. It reads zero only at the end.
pub(crate) fn countdown(left: Duration) -> String {
    const HOUR: u128 = 3600;
    match left.as_millis().div_ceil(1000) {
        seconds @ ..HOUR => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds if seconds < 10 * HOUR => format!("{} h {:02}", seconds / HOUR, seconds / 60 % 60),
        seconds if seconds < 48 * HOUR => format!("{} h", seconds / HOUR),
        seconds => format!("{} days", (seconds + HOUR) / (24 * HOUR)),
    }
}

/// A time in the past, in its largest unit.
pub(crate) fn ago(seconds: u64) -> String {
    const UNITS: [(u64, &str); 4] =
        [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    match UNITS.into_iter().map(|(span, unit)| (seconds / span, unit)).find(|it| it.0 > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Depth;

    #[test]
    fn wide_characters_are_never_split() {
        let theme = Theme::new(Depth::Mono, false);
        assert_eq!(shorten("東郷平八郎", 6, &theme), "東郷…");
        assert_eq!(shorten("ada", 3, &theme), "ada");
        assert_eq!(wrap("東郷平", 1), ["東", "郷", "平"]);
    }

    #[test]
    fn wrapping_loses_nothing() {
        assert_eq!(wrap("all hands on deck", 9), ["all hands", "on deck"]);
        assert_eq!(wrap("to 0123456789", 6), ["to", "012345", "6789"]);
        assert_eq!(wrap_list("go a.b,c.d,e.f/G", 12), ["go a.b,c.d,", "e.f/G"]);
        assert_eq!(wrap("all\nhands", 9), ["all", "hands"]);
    }

    #[test]
    fn a_countdown_rounds_up() {
        let shown = [1, 59_001, 7_200_000, 604_799_000].map(Duration::from_millis).map(countdown);
        assert_eq!(shown, ["0:01", "1:00", "2 h 00", "7 days"]);
    }
}
