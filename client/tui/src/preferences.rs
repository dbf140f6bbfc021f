//! How the player likes the game to look and behave. Players know these as the settings; in the
//! code, that word is a match's.

use serde::{Deserialize, Serialize};

use crate::ui::{Depth, Palette, Theme};

/// One player's preferences. The names of the fields are the keys of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// The colours and glyphs.
    pub theme: ThemeChoice,
    /// Whether shots and moves play out.
    pub animations: bool,
    /// Whether the terminal rings for the player's move.
    pub bell: bool,
    /// Whether clicks go to the game.
    pub mouse: bool,
    /// Whether the game offers advice.
    pub hints: bool,
    /// The format of the file that they came from.
    pub version: Version,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::Auto,
            animations: true,
            bell: true,
            mouse: true,
            hints: true,
            version: Version,
        }
    }
}

/// A preference that is on or off. The form and the file are both made from [`SWITCHES`].
pub struct Switch {
    /// Its name in the file, which is that of its field.
    pub key: &'static str,
    pub(crate) label: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    field: fn(&mut Preferences) -> &mut bool,
}

/// Every switch, in the order of the form.
pub const SWITCHES: &[Switch] = &[
    Switch {
        key: "animations",
        label: "Animations",
        help: "Shots and moves play out. Any key skips them.",
        field: |it| &mut it.animations,
    },
    Switch {
        key: "bell",
        label: "Bell",
        help: "The terminal rings when your move comes after a wait.",
        field: |it| &mut it.bell,
    },
    Switch {
        key: "mouse",
        label: "Mouse",
        help: "Clicks go to the game. When off, they select text as usual.",
        field: |it| &mut it.mouse,
    },
    Switch {
        key: "hints",
        label: "Hints",
        help: "The game points out what you may have overlooked.",
        field: |it| &mut it.hints,
    },
];

impl Switch {
    /// Its value in `preferences`.
    pub fn is_on(&self, mut preferences: Preferences) -> bool {
        *(self.field)(&mut preferences)
    }

    /// Turns it on or off in `preferences`.
    pub fn flip(&self, preferences: &mut Preferences) {
        *(self.field)(preferences) ^= true;
    }
}

/// The theme that a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
#[expect(missing_docs, reason = "`help` describes each")]
pub enum ThemeChoice {
    Auto,
    Dark,
    Light,
    ColourBlind,
    Sixteen,
    Mono,
}

impl ThemeChoice {
    /// Every choice, in the order of the form.
    pub const ALL: [Self; 6] =
        [Self::Auto, Self::Dark, Self::Light, Self::ColourBlind, Self::Sixteen, Self::Mono];

    /// Its name in the file and in the form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dark => "dark",
            Self::Light => "light",
            Self::ColourBlind => "colour-blind",
            Self::Sixteen => "16-colour",
            Self::Mono => "mono",
        }
    }

    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Auto => "The best that this terminal shows, on its own background.",
            Self::Dark => "Bright colours on a night-blue background.",
            Self::Light => "Deep colours on a white background.",
            Self::ColourBlind => "Nothing rests on telling red from green.",
            Self::Sixteen => "Only the 16 colours of the terminal's own scheme.",
            Self::Mono => "No colour, and nothing but ASCII.",
        }
    }

    /// The names of them all, for a message.
    pub fn names() -> String {
        Self::ALL.map(Self::name).join(", ")
    }
}

impl From<ThemeChoice> for &str {
    fn from(look: ThemeChoice) -> Self {
        look.name()
    }
}

impl TryFrom<String> for ThemeChoice {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let spelt = name.trim().to_lowercase().replace("color", "colour");
        let look = Self::ALL.into_iter().find(|look| look.name() == spelt);
        look.ok_or_else(|| format!("the theme must be one of {}", Self::names()))
    }
}

impl Preferences {
    /// The theme to draw with, given the one that suits the `terminal`.
    pub(crate) fn theme(self, terminal: Theme) -> Theme {
        let theme = Theme { animated: self.animations, hints: self.hints, ..terminal };
        // Asking for colours by name outweighs NO_COLOR.
        let depth = terminal.depth.max(Depth::Basic);
        let painted = |palette| Theme { depth, palette, paints_paper: true, ..theme };
        match self.theme {
            ThemeChoice::Auto => theme,
            ThemeChoice::Dark => painted(Palette::Dark),
            ThemeChoice::Light => painted(Palette::Light),
            ThemeChoice::ColourBlind => painted(Palette::ColourBlind),
            ThemeChoice::Sixteen => Theme { depth: Depth::Basic, ..theme },
            ThemeChoice::Mono => Theme { depth: Depth::Mono, ascii: true, ..theme },
        }
    }
}

/// The version of the settings file that this program writes.
pub const VERSION: u32 = 1;

/// Proof that a file is in a format that this program knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = &'static str;

    fn try_from(version: u32) -> Result<Self, Self::Error> {
        (version <= VERSION).then_some(Self).ok_or("these settings need a newer Ironwake")
    }
}
