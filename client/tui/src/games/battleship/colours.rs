//! The colours of things on the sea.

use ratatui::style::Color;

use crate::ui::Ink;

pub(super) const GRID_LINE: Ink = Ink::new(0x0d365a, 17, Color::Black);
/// The water in the cursor's row and column.
pub(super) const SIGHT_LINE: Ink = Ink::new(0x175080, 19, Color::Blue);
pub(super) const SPLASH: Ink = Ink::new(0x6fa8d4, 74, Color::Gray);
pub(super) const FOAM: Ink = Ink::new(0xf4faff, 231, Color::White);
pub(super) const CURSOR: Ink = Ink::new(0xffd35c, 221, Color::LightYellow);
pub(super) const BLAZE: Ink = Ink::new(0xd6332b, 160, Color::Red);
pub(super) const FLAME: Ink = Ink::new(0xff8c2b, 208, Color::LightRed);
pub(super) const SPARK: Ink = Ink::new(0xfff0a0, 229, Color::LightYellow);
pub(super) const SMOKE: Ink = Ink::new(0x5d5a63, 240, Color::DarkGray);
pub(super) const EMBER: Ink = Ink::new(0xff6a55, 203, Color::LightRed);
/// The coach's figures and the water under them, from the least likely cells to the most.
pub(super) const HEAT: [(Ink, Ink); 5] = [
    (SPLASH, Ink::new(0x0c3559, 17, Color::Blue)),
    (SPLASH, Ink::new(0x0f4660, 17, Color::Blue)),
    (FOAM, Ink::new(0x125a69, 23, Color::Blue)),
    (FOAM, Ink::new(0x16726f, 30, Color::Blue)),
    (Ink::new(0xf4faff, 231, Color::Black), Ink::new(0x1d8a70, 29, Color::Cyan)),
];
/// The same for the cell that the coach would choose.
pub(super) const BEST: (Ink, Ink) =
    (Ink::new(0x06281c, 16, Color::Black), Ink::new(0x8ff0b0, 121, Color::LightGreen));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Afloat,
    Selected,
    Illegal,
    Wreck,
}

/// The paint of one ship.
#[derive(Clone, Copy)]
pub(super) struct Livery {
    pub(super) hull: Ink,
    pub(super) deck: Ink,
    pub(super) guns: Ink,
    pub(super) bridge: Ink,
}

impl Look {
    pub(super) const fn livery(self) -> Livery {
        match self {
            Self::Afloat => Livery {
                hull: Ink::new(0xb4c0cc, 250, Color::Gray),
                deck: Ink::new(0x8695a4, 246, Color::Gray),
                guns: Ink::new(0x414d5a, 239, Color::Black),
                bridge: Ink::new(0xeef3f7, 255, Color::White),
            },
            Self::Selected => Livery {
                hull: Ink::new(0xffd35c, 221, Color::Yellow),
                deck: Ink::new(0xd1a335, 178, Color::Yellow),
                guns: Ink::new(0x6b4e12, 94, Color::Black),
                bridge: Ink::new(0xfff6d8, 230, Color::White),
            },
            Self::Illegal => Livery {
                hull: Ink::new(0xf0554a, 203, Color::Red),
                deck: Ink::new(0xbb342c, 160, Color::Red),
                guns: Ink::new(0x5c1410, 52, Color::White),
                bridge: Ink::new(0xffc4bd, 217, Color::White),
            },
            Self::Wreck => Livery {
                hull: Ink::new(0x6f5c62, 240, Color::DarkGray),
                deck: Ink::new(0x3d3036, 237, Color::Black),
                guns: Ink::new(0x241c21, 234, Color::DarkGray),
                bridge: Ink::new(0x54444a, 239, Color::DarkGray),
            },
        }
    }
}
