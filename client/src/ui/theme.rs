//! Colours and glyphs, chosen for what the player's terminal can show.

use ironwake_shared::Seat;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

/// One colour, as each kind of terminal should show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    rgb: u32,
    indexed: u8,
    basic: Color,
}

impl Ink {
    /// `rgb` is `0xRRGGBB`, `indexed` one of 256 and `basic` one of the 16 named colours.
    pub(crate) const fn new(rgb: u32, indexed: u8, basic: Color) -> Self {
        Self { rgb, indexed, basic }
    }
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Mono,
    Basic,
    Indexed,
    TrueColour,
}

/// What a piece of text means. Every tone is readable on a dark and on a light background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Muted,
    Accent,
    Good,
    Warning,
    Bad,
    /// Something of this player's.
    Player(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(crate) depth: Depth,
    /// Whether only ASCII may be drawn.
    pub(crate) ascii: bool,
    /// Whether things may move by themselves.
    pub(crate) animated: bool,
    /// Whether screens may offer advice that the player did not ask for.
    pub(crate) hints: bool,
}

const MUTED: Ink = Ink::new(0x7d8794, 244, Color::DarkGray);
const ACCENT: Ink = Ink::new(0x1f93c9, 32, Color::Cyan);
const GOOD: Ink = Ink::new(0x2c9c56, 35, Color::Green);
const WARNING: Ink = Ink::new(0xc47f0a, 172, Color::Magenta);
const BAD: Ink = Ink::new(0xe04b43, 167, Color::Red);

/// Each seat's colour as text, and brighter for pieces on the sea.
const PLAYERS: [(Ink, Ink); 6] = [
    (Ink::new(0xb8860b, 136, Color::Yellow), Ink::new(0xffd35c, 221, Color::LightYellow)),
    (Ink::new(0xe0566b, 168, Color::Red), Ink::new(0xff8a8a, 210, Color::LightRed)),
    (Ink::new(0x2c9c56, 35, Color::Green), Ink::new(0x7fe3a0, 120, Color::LightGreen)),
    (Ink::new(0xa565d8, 134, Color::Magenta), Ink::new(0xd9a6ff, 183, Color::LightMagenta)),
    (Ink::new(0x1a9aa6, 37, Color::Cyan), Ink::new(0x7ce8f0, 123, Color::LightCyan)),
    (Ink::new(0x7d8794, 244, Color::DarkGray), Ink::new(0xf2f2f2, 255, Color::White)),
];

impl Theme {
    /// Open water. Boards paint their own background, so they look the same on any terminal.
    pub(crate) const SEA: Ink = Ink::new(0x0c3559, 17, Color::Blue);
    /// Water a shade lighter, for swell and for telling tiles apart.
    pub(crate) const SWELL: Ink = Ink::new(0x103e66, 18, Color::Blue);
    /// Ripples and grid marks on the water.
    pub(crate) const RIPPLE: Ink = Ink::new(0x3a76a8, 25, Color::LightBlue);

    /// A theme in which nothing moves.
    pub(crate) const fn new(depth: Depth, ascii: bool) -> Self {
        Self { depth, ascii, animated: false, hints: true }
    }

    /// `ink` as this terminal shows it; without colour, the terminal's default.
    pub(crate) fn colour(&self, ink: Ink) -> Color {
        match self.depth {
            Depth::Mono => Color::Reset,
            Depth::Basic => ink.basic,
            Depth::Indexed => Color::Indexed(ink.indexed),
            Depth::TrueColour => Color::from_u32(ink.rgb),
        }
    }

    pub(crate) fn paint(&self, fg: Ink, bg: Ink) -> Style {
        Style::new().fg(self.colour(fg)).bg(self.colour(bg))
    }

    /// The style for text on the terminal's own background.
    pub(crate) fn tone(&self, tone: Tone) -> Style {
        let ink = match tone {
            Tone::Plain => return Style::new(),
            Tone::Muted => MUTED,
            Tone::Accent => ACCENT,
            Tone::Good => GOOD,
            Tone::Warning => WARNING,
            Tone::Bad => BAD,
            Tone::Player(seat) => PLAYERS[seat.index() % PLAYERS.len()].0,
        };
        Style::new().fg(self.colour(ink))
    }

    /// The style for whatever is selected, which stands out with or without colour.
    pub(crate) fn highlight(&self) -> Style {
        const TEXT: Ink = Ink::new(0xffffff, 231, Color::White);
        const BAR: Ink = Ink::new(0x17679c, 25, Color::Blue);
        let emphasis = if self.depth == Depth::Mono { Modifier::REVERSED } else { Modifier::BOLD };
        self.paint(TEXT, BAR).add_modifier(emphasis)
    }

    /// What stands between the parts of a line.
    pub(crate) fn separator(&self) -> &'static str {
        self.glyph(" · ", " - ")
    }

    /// The colour of a seat's pieces on the sea.
    pub(crate) fn fleet(&self, seat: Seat) -> Ink {
        PLAYERS[seat.index() % PLAYERS.len()].1
    }

    /// `unicode`, or `ascii` where nothing else may be drawn.
    pub(crate) fn glyph<T>(&self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// A bordered box, with a title unless it is empty.
    pub(crate) fn panel(&self, title: &str) -> Block<'static> {
        const ASCII: border::Set = border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        };
        let panel = Block::bordered()
            .border_set(self.glyph(BorderType::Rounded.to_border_set(), ASCII))
            .border_style(self.tone(Tone::Muted));
        let heading = Style::new().fg(Color::Reset).add_modifier(Modifier::BOLD);
        if title.is_empty() {
            panel
        } else {
            panel.title(Span::styled(format!(" {title} "), heading))
        }
    }
}
