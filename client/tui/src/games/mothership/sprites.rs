//! Pictures for tiles of three rows or more, at four pixels to a character.

use ironwake_shared::games::mothership::{Kind, Site};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::colours::{LAND, SAND, STEEL};
use super::layout::Scale;
use crate::ui::{Depth, Ink, Theme};

/// Rows of pixels: `#` in the owner's colour, `s` steel, `g` green, `y` sand and `.` water.
pub(super) type Sprite = &'static [&'static str];

/// A unit heading east. The tile's last row is left for its badge.
#[rustfmt::skip]
pub(super) fn unit(kind: Kind, scale: Scale) -> Sprite {
    match (kind, scale == Scale::Huge) {
        (Kind::Mothership, false) => &[
            "......sss...",
            "ssssssssssss",
            "############",
            ".##########.",
        ],
        (Kind::Jet, false) => &[
            ".....##.....",
            "...######...",
            ".##..##..##.",
            "....####....",
        ],
        (Kind::Destroyer, false) => &[
            "....s.......",
            "...sss.sss..",
            ".###########",
            "..#######...",
        ],
        (Kind::Submarine, false) => &[
            "............",
            "......##....",
            "#.##########",
            "#..########.",
        ],
        (Kind::Mothership, true) => &[
            ".........s......",
            "........ssss....",
            "..s..s..ssss....",
            "ssssssssssssssss",
            ".##############.",
            "..###########...",
        ],
        (Kind::Jet, true) => &[
            ".......##.......",
            "......####......",
            "...##########...",
            ".####..##..####.",
            ".......##.......",
            ".....######.....",
        ],
        (Kind::Destroyer, true) => &[
            "................",
            "......s.........",
            ".....sss........",
            "..ss.ssss.ssss..",
            ".###############",
            "..###########...",
        ],
        (Kind::Submarine, true) => &[
            "................",
            ".........ss.....",
            "........###.....",
            "#...##########..",
            "################",
            "#...##########..",
        ],
    }
}

#[rustfmt::skip]
pub(super) fn site(site: Site, scale: Scale) -> Sprite {
    match (site, scale == Scale::Huge) {
        (Site::Island, false) => &[
            "..gggggg....",
            ".g...g..g...",
            ".....y......",
            "...ggggggg..",
            "yyyyyyyyyyyy",
            "..yyyyyyyy..",
        ],
        (Site::Shipyard, false) => &[
            ".ssssssssss.",
            "..s......s..",
            "..s.....yy..",
            ".sss........",
            "ssssssssssss",
            ".s..s..s..s.",
        ],
        (Site::Island, true) => &[
            "...ggg.ggg......",
            "..g..ggg..g.....",
            "......y.........",
            "......y..ggg....",
            "....gggggggggg..",
            "..yyyyggggggyyy.",
            "yyyyyyyyyyyyyyyy",
            "..yyyyyyyyyyy...",
        ],
        (Site::Shipyard, true) => &[
            "...s............",
            ".sssssssssssss..",
            "...s.......s....",
            "...s......yyy...",
            "..sss...........",
            "..sss.yy........",
            "ssssssssssssssss",
            ".s...s....s...s.",
        ],
    }
}

/// Paints `sprite` from `corner` over whatever water is there, turned about if `mirrored`.
pub(super) fn paint(
    sprite: &[&str],
    owner: Ink,
    mirrored: bool,
    theme: &Theme,
    corner: Position,
    buf: &mut Buffer,
) {
    /// By which of its pixels are set, in reading order from the lowest bit.
    const QUADRANTS: [char; 16] =
        [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
    let colour = |letter| -> Color {
        theme.colour(match letter {
            b's' => STEEL,
            b'g' => LAND,
            b'y' => SAND,
            _ => owner,
        })
    };
    for (rows, y) in sprite.chunks_exact(2).zip(corner.y..) {
        let width = rows[0].len();
        for (left, x) in (0..width).step_by(2).zip(corner.x..) {
            let pixels = [(0, left), (0, left + 1), (1, left), (1, left + 1)]
                .map(|(row, at)| rows[row].as_bytes()[if mirrored { width - 1 - at } else { at }]);
            let mut inked = pixels.into_iter().filter(|&pixel| pixel != b'.');
            let (Some(front), Some(cell)) = (inked.next(), buf.cell_mut((x, y))) else { continue };
            // A character has two colours, and water takes one of them if any shows.
            let is_two_tone = !pixels.contains(&b'.') && theme.depth != Depth::Mono;
            let back = inked.find(|&pixel| pixel != front).filter(|_| is_two_tone);
            let is_front = |pixel| pixel != back.unwrap_or(b'.');
            let set = pixels.iter().rev().fold(0, |set, &it| set << 1 | usize::from(is_front(it)));
            cell.set_char(QUADRANTS[set]).set_fg(colour(front));
            if let Some(back) = back {
                cell.set_bg(colour(back));
            }
        }
    }
}
