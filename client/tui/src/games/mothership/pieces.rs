//! How units and resources look. Kind, owner and HP can all be read without colour.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Kind, Site, Unit};
use ratatui::text::{Line, Span};

use super::Scene;
use super::colours::{LAND, SAND, STEEL};
use super::layout::Scale;
use crate::ui::Theme;

/// A unit's initial: a capital for the viewer's own, or for the first seat's to a spectator.
pub(super) fn initial(scene: &Scene, unit: Unit) -> char {
    let capital = unit.kind.name().chars().next().unwrap_or('?');
    if is_home(scene, unit) { capital } else { capital.to_ascii_lowercase() }
}

fn is_home(scene: &Scene, unit: Unit) -> bool {
    unit.owner == scene.view.seat.unwrap_or(Seat(0))
}

/// A unit in three columns. Where two digits of HP would hide whose it is, the panel has them.
pub(super) fn badge(scene: &Scene, unit: Unit) -> Span<'static> {
    let (emblem, initial) = (scene.theme.emblem(unit.owner), initial(scene, unit));
    let text = match unit.hp.clamp(0, 99) {
        hp @ ..10 => format!("{emblem}{initial}{hp}"),
        hp if is_home(scene, unit) || scene.view.players.len() == 2 => format!("{initial}{hp}"),
        _ => format!("{emblem}{initial}{emblem}"),
    };
    Span::styled(text, scene.theme.livery(unit.owner))
}

/// A unit's emblem, initial and HP in full, to stand under its picture.
pub(super) fn plate(scene: &Scene, unit: Unit) -> Span<'static> {
    let (emblem, initial) = (scene.theme.emblem(unit.owner), initial(scene, unit));
    let text = format!("{emblem}{initial}{:>2}", unit.hp.clamp(0, 99));
    Span::styled(text, scene.theme.paint(scene.theme.fleet(unit.owner), Theme::PITCH).bold())
}

/// What a pictured resource flies once it is `seat`'s.
pub(super) fn flag(theme: &Theme, seat: Seat) -> Span<'static> {
    Span::styled(format!(" {0}{0} ", theme.emblem(seat)), theme.livery(seat))
}

/// A unit's rows, each to be centred in its tile.
pub(super) fn unit(scene: &Scene, unit: Unit, scale: Scale) -> Vec<Line<'static>> {
    let theme = scene.theme;
    if scale == Scale::Small {
        return vec![badge(scene, unit).into()];
    }
    let paint = |text: &str| Span::styled(text.to_owned(), theme.ink(theme.fleet(unit.owner)));
    let (top, bow, stern) = match unit.kind {
        Kind::Mothership => theme.glyph(("▂▟█▙▂", "", ""), ("_/^\\_", "", "")),
        Kind::Jet => theme.glyph(("▲", "◢", "◣"), ("/^\\", "<", ">")),
        Kind::Destroyer => theme.glyph(("▗▙╼", "◥", "◤"), ("_|=", "\\", "/")),
        Kind::Submarine => theme.glyph(("▂┏▂", "▐", "▌"), ("_r_", "(", ")")),
    };
    let hull = if unit.kind == Kind::Mothership {
        let (emblem, initial) = (theme.emblem(unit.owner), initial(scene, unit));
        let text = format!("{emblem}{initial}{:>3}", unit.hp.clamp(0, 99));
        Span::styled(text, theme.livery(unit.owner))
    } else {
        badge(scene, unit)
    };
    let mut rows = vec![paint(top).into(), vec![paint(bow), hull, paint(stern)].into()];
    if scale.is_tall() {
        let whole = usize::from(scene.view.rules.units[unit.kind].hp.max(1).unsigned_abs());
        let left = (usize::from(unit.hp.max(0).unsigned_abs()) * 5).div_ceil(whole).min(5);
        rows.insert(0, paint(&("=".repeat(left) + &".".repeat(5 - left))).into());
    }
    rows
}

/// A resource's rows, each to be centred in its tile. It flies its owner's emblem.
pub(super) fn resource(
    theme: &Theme,
    site: Site,
    owner: Option<Seat>,
    scale: Scale,
) -> Vec<Line<'static>> {
    let (top, (left, middle, right)) = match (site, scale) {
        (Site::Island, Scale::Small) => (None, theme.glyph(("▟", "█", "▙"), ("(", "I", ")"))),
        (Site::Shipyard, Scale::Small) => (None, theme.glyph(("╠", "═", "╣"), ("[", "Y", "]"))),
        (Site::Island, _) => {
            (Some(theme.glyph("♣ ♣", "_Y_")), theme.glyph(("▄█", "█", "█▄"), ("(_", "I", "_)")))
        }
        (Site::Shipyard, _) => {
            (Some(theme.glyph("╔═╤═╗", ".-+-.")), theme.glyph(("╨▄", "▄", "▄╨"), ("[_", "Y", "_]")))
        }
    };
    let (above, ground) = match site {
        Site::Island if top.is_some() => (LAND, SAND),
        Site::Island => (LAND, LAND),
        Site::Shipyard => (STEEL, STEEL),
    };
    let paint = |text| Span::styled(text, theme.ink(ground));
    let middle = match owner {
        Some(seat) => Span::styled(theme.emblem(seat).to_string(), theme.livery(seat)),
        None => paint(middle),
    };
    let base = vec![paint(left), middle, paint(right)];
    let top = top.map(|top| Span::styled(top, theme.ink(above)).into());
    top.into_iter().chain([base.into()]).collect()
}

pub(super) fn reef(theme: &Theme) -> &'static str {
    theme.glyph("∧∧∧", "^^^")
}

pub(super) fn deep(theme: &Theme) -> &'static str {
    theme.glyph("▿▿▿", ":::")
}
