//! What is under the cursor, and what Enter would do about it.

use ironwake_shared::games::mothership::{Kind, Order, Resource, Site, Unit};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::games::mothership::{MothershipScreen, Scene, advice, choices, log};
use crate::ui::Tone;
use crate::ui::text::shorten;

pub(crate) fn draw(screen: &MothershipScreen, scene: &Scene, buf: &mut Buffer) {
    let (view, theme, tile) = (scene.view, scene.theme, screen.cursor);
    let (unit, resource) = (view.unit_at(tile), view.resource_at(tile));
    let mut lines = match (unit, resource) {
        (Some(unit), _) => about_unit(scene, unit, resource),
        (None, Some(resource)) => about_resource(scene, resource),
        _ if view.terrain.reefs.contains(&tile) => {
            vec![(Tone::Plain, "Reef: only Jets pass".to_owned())]
        }
        _ if view.terrain.deeps.contains(&tile) => {
            vec![
                (Tone::Plain, "Deep: a Submarine".to_owned()),
                (Tone::Plain, format!("takes {} less a hit", view.rules.deep_cover)),
            ]
        }
        (None, None) if view.sight().covers(tile) => vec![(Tone::Muted, "Open water".to_owned())],
        (None, None) => vec![(Tone::Muted, "Hidden by fog".to_owned())],
    };
    let wreck = screen.traces.wrecks.iter().find(|wreck| wreck.at == tile);
    lines.extend(wreck.map(|&wreck| (Tone::Warning, format!("Wreck of a {}", wreck.kind))));
    lines.extend((view.exposure(tile, 0) > 0).then(|| (Tone::Bad, "In the storm".to_owned())));

    let area = screen.panes.inspector;
    let fit = |text: &str| format!(" {}", shorten(text, area.width.saturating_sub(3), theme));
    let lines = lines.iter().map(|(tone, text)| Line::styled(fit(text), theme.tone(*tone)));
    let title = unit.map_or(tile.to_string(), log::title);
    Paragraph::new(lines.collect::<Vec<_>>()).block(theme.panel(&title)).render(area, buf);

    // The caption stands in the map's lower border, short of the count of rows out of sight.
    let sea = screen.panes.sea;
    let corner = if screen.viewport.grid.rows().end < view.board.height { 7 } else { 2 };
    let place =
        Rect::new(sea.x + 1, sea.bottom().saturating_sub(1), sea.width.saturating_sub(corner), 1);
    if scene.playhead.is_some() {
        return;
    }
    caption(screen, scene).render(place, buf);
    if let Some(unused) = screen
        .reminder
        .as_ref()
        .filter(|_| scene.activity() == Activity::Planning && !screen.viewport.fills(sea))
    {
        // It stands in the upper border, after the title.
        let place = Rect { x: sea.x + 8, y: sea.y, width: sea.width.saturating_sub(9), height: 1 };
        Span::styled(format!(" You left {unused} "), theme.tone(Tone::Warning)).render(place, buf);
    }
}

fn about_unit(scene: &Scene, unit: Unit, beneath: Option<Resource>) -> Vec<(Tone, String)> {
    let (view, class) = (scene.view, scene.view.rules.units[unit.kind]);
    let owner = if scene.is_viewer(unit.owner) { "yours" } else { scene.name(unit.owner) };
    let strength = match choices::prey(view, unit.kind) {
        Some(prey) => format!("Hits {prey}s for {}", view.rules.damage(unit.kind, prey)),
        None => format!("Hits ships for {}", view.rules.damage(unit.kind, Kind::Destroyer)),
    };
    let mut lines = vec![
        (Tone::Player(unit.owner), format!("{}/{} HP, {owner}", unit.hp, class.hp)),
        (Tone::Plain, format!("Move {}, range {}", class.speed, class.range)),
        (Tone::Plain, strength),
    ];
    lines.extend(beneath.map(|resource| ownership(scene, resource)));
    lines
}

fn about_resource(scene: &Scene, resource: Resource) -> Vec<(Tone, String)> {
    let worth = match resource.site {
        Site::Island => ["+1 credit a round", "+1 to the fleet cap"],
        Site::Shipyard => ["Builds Destroyers", "and Submarines"],
    };
    let worth = worth.map(|text| (Tone::Plain, text.to_owned()));
    [ownership(scene, resource)].into_iter().chain(worth).collect()
}

fn ownership(scene: &Scene, resource: Resource) -> (Tone, String) {
    let site = resource.site.name();
    match resource.owner {
        Some(seat) => (Tone::Player(seat), format!("{} {site}", scene.possessive(seat))),
        None => (Tone::Muted, format!("Neutral {site}")),
    }
}

/// The next step for the player, or the order that Enter would give and what would come of it.
fn caption(screen: &MothershipScreen, scene: &Scene) -> Line<'static> {
    let (view, theme) = (scene.view, scene.theme);
    let say = |tone, text: String| Span::styled(format!(" {text} "), theme.tone(tone));
    if !scene.can_order() {
        return Line::default();
    }
    let Some(unit) = screen.picked_unit(scene) else {
        let unused =
            advice::oversights(view, &screen.draft).filter(|_| theme.hints && !view.is_guided());
        return match (scene.activity(), unused) {
            (Activity::Ready, Some(unused)) => say(Tone::Warning, format!("Ready, with {unused}")),
            (Activity::Ready, None) => say(Tone::Accent, "Ready. Space takes it back.".to_owned()),
            (_, Some(unused)) => say(Tone::Warning, format!("Space: end with {unused}")),
            (_, None) => say(Tone::Accent, "Space ends the round. Tab picks a unit.".to_owned()),
        }
        .into();
    };
    let asks = screen.popup.is_none() && screen.asks;
    let order = screen.intent(scene).map(|(_, order)| order);
    let Some(order) = order.filter(|_| !asks) else {
        let advice = match view.unit_at(screen.cursor) {
            Some(friend) if friend != unit && !asks => {
                format!("Enter: pick {}", log::title(friend))
            }
            _ if !asks && choices::blocks_shipyard(view, unit) => {
                format!("{}: move off the Shipyard so it can build", unit.kind)
            }
            _ => match advice::suggest(view, &screen.draft, unit)
                .filter(|_| !asks && !view.is_guided())
            {
                Some(order) => {
                    format!("Point and Enter, or a: {}", choices::describe(view, unit, order))
                }
                None => format!("{}: point at a tile, then Enter", log::title(unit)),
            },
        };
        return say(Tone::Accent, advice).into();
    };

    let forecast = view.forecast(&screen.preview(scene), unit);
    let mut outlook = Vec::new();
    outlook.extend(forecast.hits.map(|(_, damage)| (Tone::Good, format!("deals {damage}"))));
    outlook.extend((forecast.risk > 0).then(|| (Tone::Bad, format!("risks {}", forecast.risk))));
    if outlook.is_empty() {
        let speed = usize::from(view.rules.units[unit.kind].speed.max(1));
        outlook.extend(match order {
            Order::Go { to, .. } => {
                let rounds = (view.path(unit, to).len() - 1).div_ceil(speed);
                (rounds > 1).then(|| (Tone::Muted, format!("{rounds} rounds")))
            }
            Order::Chase { .. } => Some((Tone::Muted, "out of range".to_owned())),
            _ => None,
        });
    }
    let mut line = Line::from(vec![
        Span::styled(" Enter: ", theme.tone(Tone::Accent).add_modifier(Modifier::BOLD)),
        Span::styled(choices::describe(view, unit, order) + " ", Style::reset()),
    ]);
    line.extend((!outlook.is_empty()).then(|| Span::raw(theme.separator().trim_start())));
    line.extend(outlook.into_iter().map(|(tone, text)| Span::styled(text + " ", theme.tone(tone))));
    line
}
