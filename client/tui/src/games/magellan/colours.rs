//! The maze's colours.

use ironwake_shared::{Seat, Viewer};
use ratatui::style::Color;

use crate::ui::Ink;

/// How many colours a theme has for players.
const FLEETS: u8 = 6;

pub(super) const WALL: Ink = Ink::new(0xe4ecf4, 255, Color::White);
pub(super) const GOLD: Ink = Ink::new(0xffc933, 220, Color::LightYellow);
pub(super) const ROUTE: Ink = Ink::new(0x7fd0ff, 117, Color::LightCyan);
pub(super) const WOUND: Ink = Ink::new(0xd92b2b, 160, Color::Red);

/// The seat whose colour `seat` wears. Colours repeat in a crowd, but never the viewer's own.
pub(super) fn wearer(viewer: Viewer, seat: Seat) -> Seat {
    match viewer.seat() {
        Some(own) if own != seat && own.0 % FLEETS == seat.0 % FLEETS => {
            Seat(seat.0 + 1 + seat.0 / FLEETS)
        }
        _ => seat,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_else_has_the_viewers_colour() {
        for own in Seat::all(16) {
            let colour = |seat| wearer(own.into(), seat).0 % FLEETS;
            assert!(Seat::all(16).filter(|&seat| colour(seat) == colour(own)).eq([own]));
        }
    }
}
