//! The players of a match in one line, as fully as the width allows.

use std::time::Duration;

use ironwake_shared::Seat;
use ironwake_shared::protocol::BOT_MARK;
use ironwake_shared::round::{Activity, SeatStatus};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::games::Context;
use crate::ui::text::{columns, countdown, shorten};
use crate::ui::{Theme, Tone};

/// How much is said of each player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detail {
    name_columns: u16,
    /// Words such as `ready`, or else one mark each.
    in_words: bool,
    /// Whether the line can also afford the game's title.
    pub(super) titled: bool,
}

impl Detail {
    /// Every level of detail, fullest first.
    pub(super) fn descending() -> impl Iterator<Item = Self> {
        let levels = [(true, true, 12), (true, false, 8), (false, false, 3)];
        levels.into_iter().flat_map(|(in_words, titled, least)| {
            (least..=20).rev().map(move |name_columns| Self { name_columns, in_words, titled })
        })
    }
}

pub(super) struct Roster<'a> {
    pub(super) context: &'a Context<'a>,
    /// How old the context's status is.
    pub(super) age: Duration,
    /// Whether rounds advance by themselves, so that who is ready would only flicker.
    pub(super) auto_advances: bool,
    /// Whether whoever is awaited may well not be looking.
    pub(super) is_unhurried: bool,
}

impl Roster<'_> {
    pub(super) fn line(&self, detail: Detail) -> Line<'static> {
        let Context { viewer, ref names, status, theme, .. } = *self.context;
        let gap = if detail.name_columns > 4 { "  " } else { " " };
        let mut line = Line::default();
        for ((seat, name), status) in Seat::all(names.len()).zip(names).zip(&status.seats) {
            let mut style = theme.tone(Tone::Player(seat)).add_modifier(Modifier::BOLD);
            if viewer == seat.into() {
                style = style.add_modifier(Modifier::UNDERLINED);
            }
            let name = match name.strip_suffix(BOT_MARK).filter(|_| detail.in_words) {
                Some(name) => abridge(name, detail.name_columns, theme) + BOT_MARK,
                None => abridge(name, detail.name_columns, theme),
            };
            let (state, tone) = self.state(seat, status, detail.in_words);
            line.extend((seat.index() > 0).then_some(Span::raw(gap)));
            line.extend([Span::styled(name, style), Span::styled(state, theme.tone(tone))]);
        }
        line
    }

    fn state(&self, seat: Seat, status: &SeatStatus, in_words: bool) -> (String, Tone) {
        let Context { viewer, outcome, theme, .. } = *self.context;
        let held = status.held_secs.map(|secs| Duration::from_secs(secs.into()));
        let (word, mark, tone) = match (status.activity, held) {
            _ if outcome.is_some() => ("", "", Tone::Plain),
            (Activity::Out, _) => (" out", theme.glyph("✗", "#"), Tone::Bad),
            (_, Some(Duration::ZERO)) => (" away", "!", Tone::Warning),
            (_, Some(held)) => {
                let lead = if in_words { " away " } else { "!" };
                let left = countdown(held.saturating_sub(self.age));
                return (format!("{lead}{left}"), Tone::Warning);
            }
            _ if self.auto_advances => ("", "", Tone::Plain),
            // The call to act already tells the player that they are awaited.
            (Activity::Planning, None) if viewer != seat.into() => {
                (if self.is_unhurried { " to move" } else { " thinking" }, "", Tone::Muted)
            }
            (Activity::Ready, None) => (" ready", theme.glyph("✓", "+"), Tone::Good),
            (Activity::Planning | Activity::Waiting, None) => ("", "", Tone::Plain),
        };
        (if in_words { word } else { mark }.into(), tone)
    }
}

/// `name` in `width` columns. A number at its end is kept, since little else may tell names apart.
fn abridge(name: &str, width: u16, theme: &Theme) -> String {
    let (stem, number) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    match width.checked_sub(columns(number)) {
        Some(rest @ 2..) => shorten(stem, rest, theme) + number,
        _ => shorten(name, width, theme),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Depth;

    #[test]
    fn numbered_names_stay_apart_when_cut_short() {
        let cut = |name, width| abridge(name, width, &Theme::new(Depth::Mono, true));
        assert_eq!(cut("Computer 4", 10), "Computer 4");
        assert_eq!(cut("Computer 4", 6), "Comp~4");
        assert_eq!(cut("Computer", 6), "Compu~");
        assert_eq!(cut("ada123456", 6), "ada12~");
    }
}
