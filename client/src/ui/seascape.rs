//! The picture behind the menus: warships at dusk, and the game's name in the sky.
//!
//! It is painted in half blocks, two square pixels to a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::{Depth, Ink, Theme, Tone};

const LOGO: [&str; 8] = [
    "######  ######    #####   ##   ##  ##    ##   #####   ##   ##  ######",
    "  ##    ##   ##  ##   ##  ###  ##  ##    ##  ##   ##  ##  ##   ##    ",
    "  ##    ##   ##  ##   ##  #### ##  ##    ##  ##   ##  ## ##    ##    ",
    "  ##    ##   ##  ##   ##  #######  ## ## ##  ##   ##  ####     ##### ",
    "  ##    ######   ##   ##  ## ####  ## ## ##  #######  ####     ##    ",
    "  ##    ## ##    ##   ##  ##  ###  ########  ##   ##  ## ##    ##    ",
    "  ##    ##  ##   ##   ##  ##   ##  ###  ###  ##   ##  ##  ##   ##    ",
    "######  ##   ##   #####   ##   ##  ##    ##  ##   ##  ##   ##  ######",
];

const ASCII_LOGO: [&str; 5] = [
    r" ___ ____   ___  _   ___        ___    _  _______ ",
    r"|_ _|  _ \ / _ \| \ | \ \      / / \  | |/ / ____|",
    r" | || |_) | | | |  \| |\ \ /\ / / _ \ | ' /|  _|  ",
    r" | ||  _ <| |_| | |\  | \ V  V / ___ \| . \| |___ ",
    r"|___|_| \_\\___/|_| \_|  \_/\_/_/   \_\_|\_\_____|",
];

/// `#` is hull, `o` a lit window and `~` foam.
const BATTLESHIP: [&str; 8] = [
    "                  #                ",
    "             #   ###               ",
    "            ##   #o#               ",
    "            ## # ####  ##===       ",
    "     ===## ###########  ## ##===   ",
    "   ################################",
    "    ####o##o##o##o##o##o#########  ",
    "~~~~~##########################~~  ",
];

const DESTROYER: [&str; 5] = [
    "       #         ",
    "      #o# #      ",
    "  ==# ###### #=  ",
    "###############  ",
    " ~############~~~",
];

/// Colours from the top down, as 24 bits and as one of 256.
type Gradient = [(u32, u8)];

const SKY: &Gradient =
    &[(0x070d22, 233), (0x101c44, 17), (0x2c2f63, 17), (0x7a4a72, 96), (0xf0955a, 173)];
const WATER: &Gradient = &[(0x27557f, 24), (0x0c3559, 17), (0x082540, 17), (0x05172b, 17)];
const STEEL: &Gradient = &[(0xffffff, 231), (0xcfe0ee, 153), (0x7fb2d8, 110)];
const HULL: Ink = Ink::new(0x0a0f1c, 232, Color::Black);
const LAMP: Ink = Ink::new(0xffd35c, 221, Color::Yellow);
const FOAM: Ink = Ink::new(0xb9d6ea, 152, Color::White);
const STAR: Ink = Ink::new(0x8894bd, 103, Color::White);

/// The rows of `area` that are above the horizon.
pub(crate) fn sky(area: Rect) -> u16 {
    area.height / 2
}

/// Paints the sky, the sea and the ships, if the terminal has the colours for it.
pub(crate) fn draw_sea(theme: &Theme, area: Rect, buf: &mut Buffer) {
    if !is_painted(theme) {
        return;
    }
    let (width, horizon) = (i32::from(area.width), 2 * i32::from(sky(area)));
    let depth = 2 * i32::from(area.height) - horizon;
    let pixel = |x: i32, y: i32| {
        let ship = sprite(&BATTLESHIP, x - width / 14, y - (horizon - 6))
            .or_else(|| sprite(&DESTROYER, x - (width - width / 12 - 17), y - (horizon - 4)));
        match ship {
            Some(b'o') => LAMP,
            Some(b'~') => FOAM,
            Some(_) => HULL,
            None if y < horizon => shade(SKY, y, horizon),
            // Swell is drawn in dashes that lengthen as they come nearer.
            None if scatter((x + 5 * y) / (3 + (y - horizon) / 5), y).is_multiple_of(9) => {
                shade(WATER, (y - horizon) / 2, depth)
            }
            None => shade(WATER, y - horizon, depth),
        }
    };
    for at in area.positions() {
        let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
        let (upper, lower) = (pixel(x, y), pixel(x, y + 1));
        if y < horizon * 2 / 5 && scatter(x, y).is_multiple_of(47) {
            buf[at].set_char('·').set_style(theme.paint(STAR, lower));
        } else {
            buf[at].set_char('▀').set_style(theme.paint(upper, lower));
        }
    }
}

/// Draws the game's name in the middle of `area`, over the sky.
pub(crate) fn draw_logo(theme: &Theme, area: Rect, buf: &mut Buffer) {
    let bold = theme.tone(Tone::Accent).add_modifier(Modifier::BOLD);
    let centre = |rows: &[&str], height: usize| {
        area.centered(Constraint::Length(rows[0].len() as u16), Constraint::Length(height as u16))
    };
    if theme.ascii {
        let place = centre(&ASCII_LOGO, ASCII_LOGO.len());
        return Text::from_iter(ASCII_LOGO).style(bold).render(place, buf);
    }
    let place = centre(&LOGO, LOGO.len() / 2);
    for at in place.positions() {
        let (x, y) = (i32::from(at.x - place.x), 2 * i32::from(at.y - place.y));
        let steel = |y| sprite(&LOGO, x, y).map(|_| theme.colour(shade(STEEL, y, 8)));
        let cell = &mut buf[at];
        match (steel(y), steel(y + 1)) {
            (None, None) => continue,
            (Some(upper), Some(lower)) if is_painted(theme) => {
                cell.set_char('▀').set_fg(upper).set_bg(lower)
            }
            (Some(_), Some(_)) => cell.set_char('█'),
            (Some(upper), None) => cell.set_char('▀').set_fg(upper),
            (None, Some(lower)) => cell.set_char('▄').set_fg(lower),
        };
        if !is_painted(theme) {
            cell.set_style(bold);
        }
    }
}

fn is_painted(theme: &Theme) -> bool {
    theme.depth >= Depth::Indexed && !theme.ascii
}

/// The mark at a pixel of `rows`, unless it is clear there.
fn sprite(rows: &[&str], x: i32, y: i32) -> Option<u8> {
    let row = rows.get(usize::try_from(y).ok()?)?;
    row.as_bytes().get(usize::try_from(x).ok()?).copied().filter(|&mark| mark != b' ')
}

/// The colour of row `y` of `rows`.
fn shade(gradient: &Gradient, y: i32, rows: i32) -> Ink {
    let last = gradient.len() - 1;
    let along = (y as f32 / (rows - 1).max(1) as f32).clamp(0.0, 1.0) * last as f32;
    let (from, to) = (gradient[along as usize].0, gradient[(along as usize + 1).min(last)].0);
    let channel = |shift: u32| {
        let (from, to) = ((from >> shift & 0xff) as f32, (to >> shift & 0xff) as f32);
        ((from + (to - from) * along.fract()) as u32) << shift
    };
    let nearest = gradient[along.round() as usize].1;
    Ink::new(channel(16) | channel(8) | channel(0), nearest, Color::Blue)
}

/// A number that looks random but is the same at every draw.
pub(crate) fn scatter(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 8
}
