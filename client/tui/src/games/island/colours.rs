//! The island's colours. Land grows lighter as it rises, so its shape needs no eye for green.

use ratatui::style::Color::{
    Black, Cyan, DarkGray, Green, LightCyan, LightGreen, LightYellow, Red, White, Yellow,
};

use crate::ui::Ink;

pub(super) const SURF: Ink = Ink::new(0x4b9cc9, 31, Cyan);
pub(super) const FOAM: Ink = Ink::new(0xcdeeff, 195, LightCyan);
pub(super) const LABEL: Ink = Ink::new(0x8fb8d8, 110, Cyan);
/// Land that floods when the turn ends.
pub(super) const DOOMED: Ink = Ink::new(0xa8453a, 131, Red);
/// Dry land at sea level or below it.
pub(super) const BASIN: Ink = Ink::new(0x1d5c38, 22, DarkGray);
pub(super) const CURSOR: Ink = Ink::new(0xffffff, 231, White);
pub(super) const ON_LIGHT: Ink = Ink::new(0x0d1c10, 16, Black);
pub(super) const ON_DARK: Ink = Ink::new(0xffffff, 231, White);

const SLOPES: [Ink; 9] = [
    Ink::new(0x35994d, 34, Green),
    Ink::new(0x4aa650, 70, Green),
    Ink::new(0x62b253, 71, Green),
    Ink::new(0x7dbd56, 107, LightGreen),
    Ink::new(0x99c759, 113, LightGreen),
    Ink::new(0xb5d05d, 149, LightGreen),
    Ink::new(0xcfd862, 185, Yellow),
    Ink::new(0xe7df69, 221, Yellow),
    Ink::new(0xfbe878, 227, LightYellow),
];

/// The colour of land at `height`, on an island that began no higher than `peak`.
pub(super) fn land(height: i16, peak: u8) -> Ink {
    let Ok(above_lowest) = usize::try_from(i32::from(height) - 1) else { return BASIN };
    // A low island leaves some yellow for what the player builds.
    let span = usize::from(peak.max(5)) - 1;
    SLOPES[(above_lowest * (SLOPES.len() - 1) / span).min(SLOPES.len() - 1)]
}

/// The colour of a cliff under land of the colour `ground`.
pub(super) fn shadow(ground: Ink) -> Ink {
    match SLOPES.iter().position(|&slope| slope == ground) {
        Some(step @ 3..) => SLOPES[step - 3],
        Some(_) => Ink::new(0x277a40, 28, Green),
        None => ground,
    }
}
