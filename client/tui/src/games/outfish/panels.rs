//! The words around the map: stores and the race above, guidance below, and the fleet beside it.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{HEIGHT, Kind, Resource, Side, Unit};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::colours::resource_inks;
use super::layout::Panes;
use super::state::{Intent, Mode};
use super::task::Command;
use super::{OutFishScreen, Scene, home_side, is_playing, log, pieces};
use crate::ui::Tone;
use crate::ui::text::shorten;

/// A fleet list this wide has a frame, and words.
const ROOMY: u16 = 20;
/// The rows of a framed list of a whole fleet.
const LIST_HEIGHT: u16 = 20;

pub(super) fn draw(screen: &OutFishScreen, scene: &Scene, buf: &mut Buffer) {
    let Panes { map, inspector: line, .. } = screen.panes;
    let [west, east] = Side::BOTH.map(|side| stores(scene, side));
    let between = usize::from(map.width).saturating_sub(2 * west.width().max(east.width()) + 2);
    let frame = (scene.theme.panel(""))
        .title_top(race(scene, between.min(30)).centered())
        .title_top(west)
        .title_top(east.right_aligned())
        .title_bottom(pointed_at(screen, scene).right_aligned());
    let guide = guidance(screen, scene)
        .map(|text| Span::styled(format!(" {text} "), scene.theme.highlight()));
    frame.render(map, buf);
    for y in 0..HEIGHT {
        let row = Rect { x: map.x, width: 1, height: 1, ..screen.panes.place(Tile::new(0, y)) };
        Span::styled(char::from(b'A' + y).to_string(), scene.theme.tone(Tone::Muted))
            .render(row, buf);
    }
    let foot = Rect { y: map.bottom() - 1, height: 1, ..map }.inner(Margin::new(1, 0));
    guide.render(foot, buf);
    if let Some(unit) = screen.unit(scene) {
        inspector(screen, scene, unit).render(line, buf);
    }
    fleet(screen, scene, buf);
}

fn stores(scene: &Scene, side: Side) -> Line<'static> {
    let (theme, goods) = (scene.theme, scene.view.stores(side));
    let score = format!(" {} {} fish", theme.emblem(side.seat()), scene.view.fish(side));
    let rest = format!(" {} metal {} algae ", goods.metal, goods.algae);
    Line::from_iter([
        Span::styled(score, theme.tone(Tone::Player(side.seat())).bold()),
        Span::styled(rest, Style::reset()),
    ])
}

/// A bar that the two sides share as they do the fish.
fn race(scene: &Scene, width: usize) -> Line<'static> {
    let theme = scene.theme;
    let [west, east] = Side::BOTH.map(|side| scene.view.fish(side) as usize + 1);
    let lead = (width * west + (west + east) / 2) / (west + east);
    let bar = |side: Side, glyph: &str, length| {
        Span::styled(glyph.repeat(length), theme.tone(Tone::Player(side.seat())))
    };
    Line::from_iter([
        bar(Side::West, theme.glyph("━", "*"), lead),
        bar(Side::East, theme.glyph("═", "#"), width - lead),
    ])
}

fn pointed_at(screen: &OutFishScreen, scene: &Scene) -> Line<'static> {
    let (view, cell) = (scene.view, screen.cursor);
    let what = match (view.unit_at(cell), view.wall_at(cell), view.deposit_at(cell)) {
        (Some(unit), ..) => format!("{unit}, {} HP ", unit.hp.max(0)),
        (_, Some(wall), _) => format!("wall, {} HP ", wall.hp),
        (.., Some(deposit)) => format!("{} {}/{} ", deposit.resource, deposit.stock, deposit.max),
        _ => String::new(),
    };
    Span::styled(format!(" {cell} {what}"), Style::reset()).into()
}

/// What Enter would do.
fn guidance(screen: &OutFishScreen, scene: &Scene) -> Option<String> {
    let unit = screen.unit(scene).filter(|_| is_playing(scene))?;
    let command = match screen.intent(scene)? {
        Intent::Select(other) => format!("select {other}"),
        Intent::FollowAdvice => screen.advice.words(scene.view, unit.id),
        Intent::OpenMenu if unit.is_boat() => format!("orders for {unit}"),
        Intent::OpenMenu => "build boats or trade".into(),
        Intent::Perform(task) => match screen.command(scene, unit, task) {
            Ok(Command::Standing(order)) => log::order(scene.view, &order),
            Ok(Command::Next(_)) => "begin a wall here".into(),
            Ok(Command::Once(_)) | Err(_) => {
                let (verb, object) = task.words();
                return Some(format!("{verb}: point at {object}"));
            }
        },
    };
    Some(format!("Enter: {command}"))
}

/// What a unit is about, if the viewer may know.
fn doing(screen: &OutFishScreen, scene: &Scene, unit: Unit) -> (String, Tone) {
    let order = screen.draft.order(scene.view, unit.id);
    match screen.trouble(scene, unit) {
        _ if Some(unit.side) != scene.view.side => (String::new(), Tone::Plain),
        _ if screen.draft.has_action(unit.id) => ("acts this round".into(), Tone::Accent),
        _ if screen.draft.is_idle(scene.view, unit) => ("idle".into(), Tone::Warning),
        Some(why) => (format!("{why}: {}", log::order(scene.view, order)), Tone::Bad),
        None => (log::order(scene.view, order), Tone::Plain),
    }
}

fn inspector(screen: &OutFishScreen, scene: &Scene, unit: Unit) -> Line<'static> {
    let (theme, class) = (scene.theme, &scene.view.rules.units[unit.kind]);
    let held = Resource::ALL.into_iter().filter(|&it| unit.goods[it] > 0);
    let held = Vec::from_iter(held.map(|it| format!("{} {it}", unit.goods[it]))).join(" ");
    let load = match class.hold.capacity {
        Some(most) if class.weapon.is_some() => format!("fuel {}/{most}", unit.goods.fish),
        _ if held.is_empty() => "empty".into(),
        _ => held,
    };
    let (doing, tone) = doing(screen, scene, unit);
    let gap = theme.separator();
    let doing = if doing.is_empty() { doing } else { format!("{gap}{doing}") };
    Line::from_iter([
        Span::styled(format!(" {unit}"), theme.tone(Tone::Player(unit.side.seat())).bold()),
        Span::raw(format!("{gap}{}/{} HP{gap}{load}", unit.hp.max(0), class.hp)),
        Span::styled(doing, theme.tone(tone)),
    ])
}

/// The listed units, each with its row.
fn listed(panes: &Panes, scene: &Scene) -> impl Iterator<Item = (Unit, Rect)> {
    let side = home_side(scene);
    let list = panes.fleet.inner(Margin::new((panes.fleet.width >= ROOMY).into(), 1));
    scene.view.units().filter(move |unit| unit.side == side).zip(list.rows())
}

pub(super) fn listed_at(panes: &Panes, scene: &Scene, at: Position) -> Option<Unit> {
    listed(panes, scene).find(|(_, row)| row.contains(at)).map(|(unit, _)| unit)
}

fn fleet(screen: &OutFishScreen, scene: &Scene, buf: &mut Buffer) {
    let (view, theme, area) = (scene.view, scene.theme, screen.panes.fleet);
    let count = format!("{}/{}", view.boats(home_side(scene)).count(), view.rules.fleet_cap);
    let is_roomy = area.width >= ROOMY;
    if is_roomy {
        let list = Rect { height: LIST_HEIGHT, ..area }.intersection(area);
        theme.panel(&format!("Fleet {count}")).render(list, buf);
        legend(scene, Rect { y: list.bottom(), ..area }.intersection(area), buf);
    } else {
        Line::styled(format!(" {count}"), theme.tone(Tone::Muted)).render(area, buf);
    }
    for (unit, row) in listed(&screen.panes, scene) {
        let (doing, tone) = doing(screen, scene, unit);
        let (initial, gauge) = (pieces::initial(scene, unit), pieces::gauge(scene, unit));
        let name =
            if unit.is_boat() { format!("{initial}{}", unit.number()) } else { "Hub".into() };
        let text = match tone {
            Tone::Bad if is_roomy => format!(" {name:<3} {:>3} ! {doing}", unit.hp.max(0)),
            _ if is_roomy => format!(" {name:<3} {:>3} {gauge} {doing}", unit.hp.max(0)),
            Tone::Warning => format!(" {name:<3} ?"),
            Tone::Bad => format!(" {name:<3} !"),
            _ => format!(" {name:<3} {gauge}"),
        };
        let is_selected = unit.id == screen.selected && !matches!(screen.mode, Mode::Choosing(_));
        let style = if is_selected { theme.highlight() } else { theme.tone(tone) };
        Line::styled(shorten(&text, row.width, theme), style).render(row, buf);
    }
}

fn legend(scene: &Scene, area: Rect, buf: &mut Buffer) {
    let theme = scene.theme;
    let entry = |sample: String, style, text: String| {
        Line::from_iter([" ".into(), Span::styled(format!(" {sample} "), style), Span::raw(text)])
    };
    let boats = Kind::BOATS.map(|kind| {
        let text = format!(" {kind:<12}{:>3}", scene.view.rules.units[kind].cost);
        let text = text + pieces::mark(theme, Resource::Metal);
        entry(pieces::initials(&[kind]), theme.livery(home_side(scene).seat()), text)
    });
    let biomes = Resource::ALL.map(|resource| {
        let (ink, water) = resource_inks(resource);
        let purpose = match resource {
            Resource::Fish => "score, fuel",
            Resource::Metal => "boats",
            Resource::Algae => "walls",
        };
        let text = format!(" {resource}: {purpose}");
        entry(pieces::mark(theme, resource).into(), theme.paint(ink, water), text)
    });
    let lines = boats.into_iter().chain(biomes).flat_map(|line| [line, Line::default()]);
    Paragraph::new(Vec::from_iter(lines)).block(theme.panel("Key")).render(area, buf);
}
