//! What a rated match did to its players' ratings.

use ironwake_shared::protocol::{RatingChange, Room};
use ratatui::text::Span;

use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

/// The players whose changes fit beside a result's headline.
const MAX_SHOWN: usize = 2;

/// A player's own change, or for a spectator the greatest gains. Nothing unless ratings moved.
pub(super) fn changes(room: &Room, theme: &Theme) -> Vec<Span<'static>> {
    if let Some(seat) = room.you {
        let own = room.rating_changes.get(seat.index()).and_then(|rating_change| {
            let (before, arrow) = (rating_change.before, theme.glyph("→", "to"));
            let rating = format!("   Rating {before} {arrow} {} ", rating_change.after?);
            Some([rating.into(), change(*rating_change, theme)?])
        });
        return own.into_iter().flatten().collect();
    }
    let mut seats: Vec<_> = room.seats.iter().zip(&room.rating_changes).collect();
    seats.sort_by_key(|(_, rating_change)| std::cmp::Reverse(rating_change.change()));
    let named = seats.into_iter().take(MAX_SHOWN).filter_map(|(occupant, rating_change)| {
        let rating =
            format!("   {} {} ", shorten(occupant.name()?, 10, theme), rating_change.after?);
        Some([rating.into(), change(*rating_change, theme)?])
    });
    named.flatten().collect()
}

fn change(rating_change: RatingChange, theme: &Theme) -> Option<Span<'static>> {
    let change = rating_change.change()?;
    let tone = match change {
        1.. => Tone::Good,
        0 => Tone::Muted,
        ..0 => Tone::Bad,
    };
    Some(Span::styled(format!("({change:+})"), theme.tone(tone).bold()))
}
