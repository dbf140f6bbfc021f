//! The picture behind the menus: warships at dusk or in the morning, and the game's name in the sky.
//!
//! It is painted in half blocks, two square pixels to a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::{Depth, Ink, Palette, Theme, Tone};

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

/// The colours of one time of day.
struct Hour {
    sky: &'static Gradient,
    water: &'static Gradient,
    sun: &'static Gradient,
    letters: &'static Gradient,
    hull: Ink,
    star: Option<Ink>,
}

const DUSK: Hour = Hour {
    sky: &[(0x070d22, 233), (0x101c44, 17), (0x2c2f63, 17), (0x7a4a72, 96), (0xf0955a, 173)],
    water: &[(0x27557f, 24), (0x0c3559, 17), (0x082540, 17), (0x05172b, 17)],
    sun: &[(0xfff3c4, 230), (0xffc267, 215), (0xb9765a, 137), (0x3d4f70, 60)],
    letters: &[(0xffffff, 231), (0xcfe0ee, 153), (0x7fb2d8, 110)],
    hull: Ink::new(0x0a0f1c, 232, Color::Black),
    star: Some(Ink::new(0x8894bd, 103, Color::White)),
};

const MORNING: Hour = Hour {
    sky: &[(0x8cc4f0, 117), (0xb5dbf7, 153), (0xdceefa, 195), (0xffe9c9, 223)],
    water: &[(0x7dbbe0, 110), (0x4596cc, 74), (0x2c7ab5, 32), (0x1f649c, 25)],
    sun: &[(0xffffff, 231), (0xfff6d6, 230), (0xd5e8ee, 195), (0x7dbbe0, 110)],
    letters: &[(0x1f5c94, 25), (0x123d69, 24), (0x0a2442, 17)],
    hull: Ink::new(0x34465a, 238, Color::Black),
    star: None,
};

const LAMP: Ink = Ink::new(0xffd35c, 221, Color::Yellow);
const FOAM: Ink = Ink::new(0xb9d6ea, 152, Color::White);

/// What stands in for the painting, where there are too few colours or characters for it.
const SKETCH: [&str; 3] = [
    r"          |__                                             ",
    r"     ==[]_|oo|_[]==__                         _|o|_[]=    ",
    r"~~~\__o__o__o__o____/~~~~  ~~~   ~~  ~~~~~\__________/~~~~",
];

/// The rows of `area` that are above the horizon.
pub(crate) fn sky(area: Rect) -> u16 {
    area.height / 2
}

/// The rows of the sky that the ships take.
pub(crate) fn masts(area: Rect) -> u16 {
    3 * zoom(area)
}

/// How many pixels stand for one of a ship's.
fn zoom(area: Rect) -> u16 {
    (area.width / 66).min(area.height / 20).max(1)
}

fn hour(theme: &Theme) -> &'static Hour {
    if theme.palette == Palette::Light { &MORNING } else { &DUSK }
}

/// Paints the sky, the sea and the ships, if the terminal has the colours for it.
pub(crate) fn draw_sea(theme: &Theme, area: Rect, buf: &mut Buffer) {
    if !is_painted(theme) {
        return;
    }
    let (hour, zoom) = (hour(theme), i32::from(zoom(area)));
    let (width, horizon) = (i32::from(area.width), 2 * i32::from(sky(area)));
    let depth = 2 * i32::from(area.height) - horizon;
    let (sun, radius) = (width * 3 / 5, 4 * zoom + 1);
    let ship = |x: i32, y: i32| {
        let (x, y, width) = (x / zoom, (y - horizon).div_euclid(zoom), width / zoom);
        sprite(&BATTLESHIP, x - width / 30, y + 6)
            .or_else(|| sprite(&DESTROYER, x - (width - width / 30 - 17), y + 4))
    };
    // Each row's colours are mixed once, as that is most of the work.
    let row = |y: i32| {
        let below = y - horizon;
        let (plain, swell, light) = match below {
            ..0 => {
                let sky = shade(hour.sky, y, horizon);
                (sky, sky, shade(hour.sun, below + radius, 3 * radius))
            }
            _ => (
                shade(hour.water, below, depth),
                shade(hour.water, below / 2, depth),
                shade(hour.sun, below + depth / 3, depth),
            ),
        };
        move |x: i32| match ship(x, y) {
            Some(b'o') => LAMP,
            Some(b'~') => FOAM,
            Some(_) => hour.hull,
            None if below < 0 => {
                if (x - sun).pow(2) + below.pow(2) < radius.pow(2) {
                    light
                } else {
                    plain
                }
            }
            None => {
                // Swell is drawn in dashes that lengthen as they come nearer.
                let dash = scatter((x + 5 * y) / (3 + below / 5), y);
                let glitter = radius * (depth - below) / depth;
                match dash % 9 {
                    0..4 if (x - sun).abs() < glitter => light,
                    0 => swell,
                    _ => plain,
                }
            }
        }
    };
    for (line, y) in area.rows().zip((0..).step_by(2)) {
        let (upper, lower) = (row(y), row(y + 1));
        let stars = hour.star.filter(|_| y < horizon * 2 / 5);
        for (at, x) in line.positions().zip(0..) {
            match stars.filter(|_| scatter(x, y).is_multiple_of(47)) {
                Some(star) => buf[at].set_char('·').set_style(theme.paint(star, lower(x))),
                None => buf[at].set_char('▀').set_style(theme.paint(upper(x), lower(x))),
            };
        }
    }
}

/// Draws ships on the horizon of `area` in plain characters, unless the sea is painted.
pub(crate) fn draw_sketch(theme: &Theme, area: Rect, buf: &mut Buffer) {
    if !is_painted(theme) {
        let height = SKETCH.len() as u16;
        let place = Rect { y: area.y + sky(area).saturating_sub(height), height, ..area };
        Text::from_iter(SKETCH).centered().style(theme.tone(Tone::Muted)).render(place, buf);
    }
}

/// Draws the game's name in the middle of `area`, over the sky.
pub(crate) fn draw_logo(theme: &Theme, area: Rect, buf: &mut Buffer) {
    let bold = theme.tone(Tone::Accent).add_modifier(Modifier::BOLD);
    if theme.ascii {
        let place = area.centered_vertically(Constraint::Length(ASCII_LOGO.len() as u16));
        return Text::from_iter(ASCII_LOGO).centered().style(bold).render(place, buf);
    }
    let zoom = (area.width / 75).min(area.height / 6).max(1);
    let (width, height) = (LOGO[0].len() as u16 * zoom, LOGO.len() as u16 * zoom);
    let place = area.centered(Constraint::Length(width), Constraint::Length(height / 2));
    let (zoom, letters) = (i32::from(zoom), hour(theme).letters);
    for at in place.positions() {
        let (x, y) = (i32::from(at.x - place.x), 2 * i32::from(at.y - place.y));
        let steel = |y| {
            sprite(&LOGO, x / zoom, y / zoom)
                .map(|_| theme.colour(shade(letters, y, height.into())))
        };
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
