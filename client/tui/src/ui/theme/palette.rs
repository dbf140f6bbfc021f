//! The colours of text and of the seats, for each kind of background and of eye.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, DarkGray, Gray, Green, LightBlue, LightCyan, LightGreen, LightMagenta,
    LightRed, LightYellow, Magenta, Red, White, Yellow,
};

/// One colour, as each kind of terminal should show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    pub(super) rgb: u32,
    pub(super) indexed: u8,
    pub(super) basic: Color,
}

impl Ink {
    /// `rgb` is `0xRRGGBB`, `indexed` one of 256 and `basic` one of the 16 named colours.
    pub(crate) const fn new(rgb: u32, indexed: u8, basic: Color) -> Self {
        Self { rgb, indexed, basic }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    /// Middle tones, for a background that could be black or white.
    Neutral,
    Dark,
    Light,
    /// For a dark background. Its colours differ in lightness and from blue to yellow.
    ColourBlind,
}

pub(super) struct Inks {
    pub(super) paper: Ink,
    pub(super) text: Ink,
    pub(super) muted: Ink,
    pub(super) accent: Ink,
    pub(super) good: Ink,
    pub(super) warning: Ink,
    pub(super) bad: Ink,
    /// Each seat's colour as text.
    pub(super) names: [Ink; 6],
    /// Each seat's colour on the sea, which is dark in every palette.
    pub(super) fleets: [Ink; 6],
}

impl Palette {
    pub(super) fn inks(self) -> &'static Inks {
        match self {
            Self::Neutral => &NEUTRAL,
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::ColourBlind => &COLOUR_BLIND,
        }
    }
}

const BRIGHT_SEATS: [Ink; 6] = [
    Ink::new(0xffd35c, 221, LightYellow),
    Ink::new(0xff8a8a, 210, LightRed),
    Ink::new(0x7fe3a0, 120, LightGreen),
    Ink::new(0xd9a6ff, 183, LightMagenta),
    Ink::new(0x7ce8f0, 123, LightCyan),
    Ink::new(0xf2f2f2, 255, White),
];

const COLOUR_BLIND_SEATS: [Ink; 6] = [
    Ink::new(0xffe14d, 227, LightYellow),
    Ink::new(0x6cc4ff, 117, LightCyan),
    Ink::new(0xe8701a, 166, LightRed),
    Ink::new(0xffffff, 231, White),
    Ink::new(0x8070ff, 69, LightMagenta),
    Ink::new(0x9c9c9c, 247, Gray),
];

const DARK: Inks = Inks {
    paper: Ink::new(0x0a1220, 233, Black),
    text: Ink::new(0xdde6f0, 254, Gray),
    muted: Ink::new(0x7f90a6, 245, DarkGray),
    accent: Ink::new(0x5cc0f5, 75, LightCyan),
    good: Ink::new(0x62d68c, 78, LightGreen),
    warning: Ink::new(0xf5b83d, 214, LightYellow),
    bad: Ink::new(0xff7066, 203, LightRed),
    names: BRIGHT_SEATS,
    fleets: BRIGHT_SEATS,
};

const LIGHT: Inks = Inks {
    paper: Ink::new(0xfafbfc, 231, White),
    text: Ink::new(0x16212e, 234, Black),
    muted: Ink::new(0x5f6b7a, 242, DarkGray),
    accent: Ink::new(0x0f649e, 25, Blue),
    good: Ink::new(0x17753b, 28, Green),
    warning: Ink::new(0x9a5700, 94, Magenta),
    bad: Ink::new(0xc0271f, 160, Red),
    names: [
        Ink::new(0x876200, 94, Black),
        Ink::new(0xbd2c47, 161, Red),
        Ink::new(0x17753b, 28, Green),
        Ink::new(0x8140b8, 91, Magenta),
        Ink::new(0x0b707a, 24, Blue),
        Ink::new(0x535d69, 240, DarkGray),
    ],
    fleets: BRIGHT_SEATS,
};

const NEUTRAL: Inks = Inks {
    muted: Ink::new(0x7d8794, 244, DarkGray),
    accent: Ink::new(0x1f93c9, 32, Cyan),
    good: Ink::new(0x2c9c56, 29, Green),
    warning: Ink::new(0xc47f0a, 166, Magenta),
    bad: Ink::new(0xe04b43, 167, Red),
    names: [
        Ink::new(0xb8860b, 136, Yellow),
        Ink::new(0xe0566b, 168, Red),
        Ink::new(0x2c9c56, 29, Green),
        Ink::new(0xa565d8, 134, Magenta),
        Ink::new(0x1a9aa6, 30, Cyan),
        Ink::new(0x7d8794, 244, DarkGray),
    ],
    ..DARK
};

const COLOUR_BLIND: Inks = Inks {
    accent: Ink::new(0xb4dcff, 153, LightCyan),
    good: Ink::new(0x4da6ff, 75, LightBlue),
    warning: Ink::new(0xffe96b, 227, LightYellow),
    bad: Ink::new(0xf0701a, 166, LightRed),
    names: COLOUR_BLIND_SEATS,
    fleets: COLOUR_BLIND_SEATS,
    ..DARK
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Theme;

    type Light = [f64; 3];

    /// An ink's linear red, green and blue: in 24 bits, and as xterm shows its one of 256.
    fn lights(ink: Ink) -> [Light; 2] {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let indexed = match ink.indexed {
            grey @ 232.. => [8 + 10 * (grey - 232); 3],
            cube => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        };
        let [_, exact @ ..] = ink.rgb.to_be_bytes();
        [exact, indexed].map(|rgb| {
            rgb.map(|channel| match f64::from(channel) / 255.0 {
                dim @ ..=0.04045 => dim / 12.92,
                bright => ((bright + 0.055) / 1.055).powf(2.4),
            })
        })
    }

    /// WCAG's contrast ratio, at the depth where it is worse.
    fn contrast(a: Ink, b: Ink) -> f64 {
        let luminance = |[r, g, b]: Light| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        let ratios = [0, 1].map(|at| luminance(lights(a)[at]) / luminance(lights(b)[at]));
        ratios.map(|ratio| ratio.max(1.0 / ratio)).into_iter().fold(f64::MAX, f64::min)
    }

    /// How far apart two inks are, from 0 to about 1.4, to an eye that merges red and green in
    /// either of the two usual proportions.
    fn distance_without_red_or_green(a: Ink, b: Ink) -> f64 {
        let apart = |(red, at): (f64, usize)| {
            let seen = |[r, g, b]: Light| [red * r + (1.0 - red) * g, b].map(|it| it.powf(0.45));
            let (a, b) = (seen(lights(a)[at]), seen(lights(b)[at]));
            (a[0] - b[0]).hypot(a[1] - b[1])
        };
        [(0.11, 0), (0.11, 1), (0.29, 0), (0.29, 1)].map(apart).into_iter().fold(f64::MAX, f64::min)
    }

    #[test]
    fn every_tone_stands_out_from_its_background() {
        let (black, white) = (Ink::new(0, 16, Black), Ink::new(0xffffff, 231, White));
        for (inks, paper, least) in [
            (DARK, DARK.paper, 4.5),
            (LIGHT, LIGHT.paper, 4.5),
            (COLOUR_BLIND, COLOUR_BLIND.paper, 4.5),
            (NEUTRAL, black, 3.0),
            (NEUTRAL, white, 3.0),
        ] {
            let tones = [inks.muted, inks.accent, inks.good, inks.warning, inks.bad];
            for ink in tones.into_iter().chain(inks.names) {
                assert!(contrast(ink, paper) >= least, "{ink:x?} on {paper:x?}");
            }
            for ink in inks.fleets {
                assert!(contrast(ink, Theme::SEA) >= 3.0, "{ink:x?} at sea");
            }
        }
    }

    #[test]
    fn the_colour_blind_palette_needs_no_red_or_green() {
        let are_distinct = |inks: &[Ink]| {
            let mut pairs = (0..inks.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            pairs.all(|(a, b)| distance_without_red_or_green(inks[a], inks[b]) >= 0.18)
        };
        let Inks { good, warning, bad, muted, fleets, .. } = COLOUR_BLIND;
        assert!(are_distinct(&[good, warning, bad, muted]));
        assert!(are_distinct(&fleets));
        assert!(!are_distinct(&DARK.fleets), "the measure tells the palettes apart");
    }
}
