//! Colours and glyphs, chosen for what the player's terminal can show.

mod palette;

use ironwake_shared::Seat;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

pub(crate) use self::palette::{Ink, Palette};

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// None.
    Mono,
    /// The 16 named colours.
    Basic,
    /// The 256 of xterm.
    Indexed,
    /// 24 bits.
    TrueColour,
}

/// What a piece of text means.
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

/// What a terminal can show, and how the player wants it shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub(crate) depth: Depth,
    /// Whether only ASCII may be drawn.
    pub(crate) ascii: bool,
    pub(crate) palette: Palette,
    /// Whether the palette's background covers the terminal's own.
    pub(crate) paints_paper: bool,
    /// Whether things may move by themselves.
    pub(crate) animated: bool,
    /// Whether screens may offer advice that the player did not ask for.
    pub(crate) hints: bool,
}

impl Theme {
    /// Open water. Boards paint their own background, so they look the same on any terminal.
    pub(crate) const SEA: Ink = Ink::new(0x0c3559, 17, Color::Blue);
    /// Water a shade lighter, for swell and for telling tiles apart.
    pub(crate) const SWELL: Ink = Ink::new(0x103e66, 18, Color::Blue);
    /// Ripples and grid marks on the water.
    pub(crate) const RIPPLE: Ink = Ink::new(0x3a76a8, 25, Color::LightBlue);
    /// Lettering on a hull.
    pub(crate) const PITCH: Ink = Ink::new(0x0a1622, 16, Color::Black);

    /// A theme for any background, in which nothing moves.
    pub const fn new(depth: Depth, ascii: bool) -> Self {
        Self {
            depth,
            ascii,
            palette: Palette::Neutral,
            paints_paper: false,
            animated: false,
            hints: true,
        }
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

    /// The style for text that keeps whatever is behind it.
    pub(crate) fn ink(&self, ink: Ink) -> Style {
        Style::new().fg(self.colour(ink))
    }

    pub(crate) fn paint(&self, fg: Ink, bg: Ink) -> Style {
        self.ink(fg).bg(self.colour(bg))
    }

    /// Gives the theme's own colours, if it has any, to all that a finished picture left plain.
    pub(crate) fn fill_paper(&self, buf: &mut Buffer) {
        if !self.paints_paper {
            return;
        }
        let inks = self.palette.inks();
        let (text, paper) = (self.colour(inks.text), self.colour(inks.paper));
        for cell in &mut buf.content {
            if cell.fg == Color::Reset {
                cell.fg = text;
            }
            if cell.bg == Color::Reset {
                cell.bg = paper;
            }
        }
    }

    /// The style for text on the plain background.
    pub(crate) fn tone(&self, tone: Tone) -> Style {
        let inks = self.palette.inks();
        let ink = match tone {
            Tone::Plain => return Style::new(),
            Tone::Muted => inks.muted,
            Tone::Accent => inks.accent,
            Tone::Good => inks.good,
            Tone::Warning => inks.warning,
            Tone::Bad => inks.bad,
            Tone::Player(seat) => inks.names[seat.index() % inks.names.len()],
        };
        self.ink(ink)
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
        let fleets = &self.palette.inks().fleets;
        fleets[seat.index() % fleets.len()]
    }

    /// The mark on everything that `seat` owns.
    pub(crate) fn emblem(&self, seat: Seat) -> char {
        let emblems = self.glyph(['●', '◆', '▲', '■', '♥', '♠'], ['*', '#', '%', '&', '$', '@']);
        emblems[seat.index() % emblems.len()]
    }

    /// Dark lettering on `seat`'s colour.
    pub(crate) fn livery(&self, seat: Seat) -> Style {
        self.paint(Self::PITCH, self.fleet(seat)).add_modifier(Modifier::BOLD)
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
