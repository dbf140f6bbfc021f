//! How the player likes the game to look and behave. Players know these as the settings; in the
//! code, that word is a match's.

use serde::{Deserialize, Serialize};
use serde_with::DeserializeFromStr;
use strum::IntoStaticStr;

use crate::connect::{HostAndPort, Internet};
use crate::ui::{Depth, Palette, Theme};

/// One player's preferences. The names of the fields are the keys of the file.
///
/// Only a gateway serialises them, for visitors who have no say in its network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Whether to announce a hosted room on this network, and to list the games there.
    #[serde(skip_serializing)]
    pub nearby: bool,
    /// Whether every hosted room is opened to the internet through the router.
    #[serde(skip_serializing)]
    pub internet: bool,
    /// Whether every hosted room is given a tunnel.
    #[serde(skip_serializing)]
    pub tunnel: bool,
    /// Whose machine a tunnel goes through.
    #[serde(skip_serializing)]
    pub tunnel_host: HostAndPort,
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
            nearby: true,
            internet: false,
            tunnel: false,
            tunnel_host: HostAndPort::public_tunnel(),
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

/// How many of the [`SWITCHES`] a gateway's visitor has. The rest are about this machine's network.
pub(crate) const VISITORS_SWITCHES: usize = 4;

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
    Switch {
        key: "nearby",
        label: "Nearby games",
        help: "Your network sees the room that you host, and you see its games.",
        field: |it| &mut it.nearby,
    },
    Switch {
        key: "internet",
        label: "Always open to the internet",
        help: "Whenever you host, your router is asked to let friends in.",
        field: |it| &mut it.internet,
    },
    Switch {
        key: "tunnel",
        label: "Always use a tunnel",
        help: "Whenever you host, friends can come through somebody else's machine.",
        field: |it| &mut it.tunnel,
    },
];

impl Switch {
    /// Its value in `preferences`.
    pub fn is_on(&self, preferences: &Preferences) -> bool {
        *(self.field)(&mut preferences.clone())
    }

    /// Turns it on or off in `preferences`.
    pub fn flip(&self, preferences: &mut Preferences) {
        *(self.field)(preferences) ^= true;
    }
}

/// The theme that a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeFromStr, IntoStaticStr)]
#[serde(into = "&str")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`help` describes each")]
pub enum ThemeChoice {
    Auto,
    Dark,
    Light,
    ColourBlind,
    #[strum(serialize = "16-colour")]
    Sixteen,
    Mono,
}

impl ThemeChoice {
    /// Every choice, in the order of the form.
    pub const ALL: [Self; 6] =
        [Self::Auto, Self::Dark, Self::Light, Self::ColourBlind, Self::Sixteen, Self::Mono];

    /// Its name in the file and in the form.
    pub fn name(self) -> &'static str {
        self.into()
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

impl std::str::FromStr for ThemeChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let spelt = name.trim().to_lowercase().replace("color", "colour");
        let choice = Self::ALL.into_iter().find(|choice| choice.name() == spelt);
        choice.ok_or_else(|| format!("the theme must be one of {}", Self::names()))
    }
}

impl Preferences {
    /// The ways in that every hosted room gets.
    pub fn internet(&self) -> Internet {
        Internet { router: self.internet, tunnel: self.tunnel.then(|| self.tunnel_host.clone()) }
    }

    /// The theme to draw with, given the one that suits the `terminal`.
    pub(crate) fn theme(&self, terminal: Theme) -> Theme {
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
