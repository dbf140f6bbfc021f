//! How units, walls and biomes look. Kind and owner can be read without colour.

use ironwake_shared::games::outfish::{Deposit, Goods, Kind, Resource, Side, Unit, Wall};
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::colours::resource_inks;
use super::{Scene, home_side};
use crate::ui::{Ink, Theme};

/// The goods that one crate on a deck stands for.
const CRATE: u32 = 5;

pub(super) fn mark(theme: &Theme, resource: Resource) -> &'static str {
    match resource {
        Resource::Fish => theme.glyph("∝", "<"),
        Resource::Metal => theme.glyph("▲", "^"),
        Resource::Algae => theme.glyph("ψ", "\""),
    }
}

fn capital(kind: Kind) -> char {
    match kind {
        Kind::Hub => 'H',
        Kind::Fisher => 'F',
        Kind::Excavator => 'E',
        Kind::Cargo => 'C',
        Kind::Constructor => 'W',
        Kind::Attack => 'A',
    }
}

/// "F Fish boat".
pub(super) fn caption(kind: Kind) -> String {
    format!("{} {kind}", capital(kind))
}

pub(super) fn initials(kinds: &[Kind]) -> String {
    Vec::from_iter(kinds.iter().map(|&kind| capital(kind).to_string())).join(" ")
}

/// A capital for the viewer's own units, or for the west's to a spectator.
pub(super) fn initial(scene: &Scene, unit: Unit) -> char {
    let capital = capital(unit.kind);
    if unit.side == home_side(scene) { capital } else { capital.to_ascii_lowercase() }
}

/// How full a hold is, in one column.
pub(super) fn gauge(scene: &Scene, unit: Unit) -> &'static str {
    let levels = scene.theme.glyph([" ", "▁", "▂", "▄", "▆"], [" ", ".", ":", "+", "="]);
    let capacity = scene.view.rules.units[unit.kind].hold.capacity.unwrap_or(8 * CRATE);
    let load = if unit.is_boat() { unit.goods.total() } else { 0 };
    levels[share(load, capacity, 4)]
}

/// `part` of `whole` in `steps`, of which any part at all takes one.
fn share(part: u32, whole: u32, steps: usize) -> usize {
    (part.min(whole) as usize * steps).div_ceil(whole.max(1) as usize)
}

/// A cell of a biome, which thins out with its stock.
pub(super) fn deposit(theme: &Theme, deposit: Deposit, cell: Size) -> Vec<String> {
    let mark = mark(theme, deposit.resource);
    let level = share(deposit.stock.saturating_sub(1), deposit.max, 3);
    let rows: [&[&str]; 4] = match (cell.height, deposit.resource) {
        (1, _) => [&[""], &["."], &["*"], &["**"]],
        (_, Resource::Fish) => [&[""], &["", " ."], &["", " *"], &["><>", " *"]],
        _ => [&[""], &["", " ."], &["", "* *"], &[" *", "* *"]],
    };
    rows[level].iter().map(|row| row.replace('*', mark)).collect()
}

/// A wall, which crumbles with its HP.
pub(super) fn wall(scene: &Scene, wall: Wall, cell: Size) -> Vec<Line<'static>> {
    let (theme, seat) = (scene.theme, wall.side.seat());
    let level = share(wall.hp.max(1) as u32, scene.view.rules.walls.hp.max(1) as u32, 3);
    let stone = theme.glyph(["", "░", "▒", "▓"], ["", "-", "=", "H"])[level];
    let row = |y| match y {
        0 => format!("{}{}", theme.emblem(seat), stone.repeat(usize::from(cell.width) - 1)),
        _ => stone.repeat(cell.width.into()),
    };
    (0..cell.height).map(|y| Span::styled(row(y), theme.ink(theme.fleet(seat))).into()).collect()
}

/// A unit's rows, to fill `size`, with its hull in `colour`.
pub(super) fn unit(scene: &Scene, unit: Unit, colour: Ink, size: Size) -> Vec<Line<'static>> {
    let (theme, width) = (scene.theme, usize::from(size.width));
    let (emblem, initial) = (theme.emblem(unit.side.seat()), initial(scene, unit));
    let paint = |unicode, ascii| Span::styled(theme.glyph(unicode, ascii), theme.ink(colour));
    let plate = |text: String, width: usize| {
        Span::styled(format!("{text:^width$}"), theme.paint(Theme::PITCH, colour).bold())
    };
    let between = |(left, right): (Span<'static>, Span<'static>), text| {
        Line::from_iter([left, plate(text, width.saturating_sub(2)), right])
    };
    let hull = |text| between((paint("▜", "\\"), paint("▛", "/")), text);
    let roof = |text| between((paint("▟", "/"), paint("▙", "\\")), text);
    let wide = |text| Line::from(plate(text, width));
    let deck = |cabin: Span<'static>| {
        let stowed = crates(theme, unit.goods).take(width.saturating_sub(cabin.width() + 1));
        Line::from_iter([cabin].into_iter().chain(stowed))
    };
    let (hp, name) = (unit.hp.max(0), |name| format!("{emblem}{name} {}", unit.number()));
    match (unit.kind, size.height) {
        (_, 1) => vec![wide(format!("{initial}{}", gauge(scene, unit)))],
        (Kind::Hub, 2) => vec![roof(format!("{emblem}{initial}")), wide(format!("{hp:>3} "))],
        (Kind::Hub, _) => vec![
            Line::from(paint("▐▀", "|>")).centered(),
            roof(emblem.to_string()),
            wide("HUB".into()),
            wide(hp.to_string()),
        ],
        (Kind::Cargo, 2) => vec![deck(paint("▟▌", "[]")), hull(format!("{emblem}{initial} {hp}"))],
        (Kind::Cargo, _) => vec![
            paint(" ▗▖", " ,,").into(),
            deck(paint("▐██", "[_]")),
            wide(name("CARGO")),
            hull(hp.to_string()),
        ],
        (Kind::Constructor, 2) => {
            vec![deck(paint("┏━┓", "T-.")), hull(format!("{emblem}{initial} {hp}"))]
        }
        (Kind::Constructor, _) => vec![
            paint(" ┏━━━━━━━┓", " .-------.").into(),
            deck(paint("▟█▙", "/|\\")),
            wide(name("WALLS")),
            hull(hp.to_string()),
        ],
        (kind, _) => {
            let rig = match (kind, unit.side) {
                (Kind::Fisher, _) => paint("◢▏", "/|"),
                (Kind::Excavator, _) => paint("▞▚", "/\\"),
                (_, Side::West) => paint("▟━", "o-"),
                (_, Side::East) => paint("━▙", "-o"),
            };
            let most = Resource::ALL.into_iter().max_by_key(|&it| unit.goods[it]);
            let (ink, _) = resource_inks(most.unwrap_or(Resource::Fish));
            let load = Span::styled(gauge(scene, unit), theme.ink(ink));
            let label = if width > 3 { format!("{emblem}{initial}") } else { initial.into() };
            vec![Line::from_iter([rig, load]), hull(label)]
        }
    }
}

fn crates(theme: &Theme, goods: Goods) -> impl Iterator<Item = Span<'static>> {
    Resource::ALL.into_iter().flat_map(move |resource| {
        let (ink, _) = resource_inks(resource);
        let one = Span::styled(theme.glyph("▆", mark(theme, resource)), theme.ink(ink));
        std::iter::repeat_n(one, goods[resource].div_ceil(CRATE) as usize)
    })
}
