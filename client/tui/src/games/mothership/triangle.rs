//! The card that says which unit beats which, from the numbers of the match in hand.

use std::iter;

use ironwake_shared::games::mothership::{Builder, Kind, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Scene, choices};
use crate::ui::{Card, Tone};

const WIDTH: u16 = 76;

/// `Jet beats Submarine beats Destroyer beats Jet`.
pub(super) fn triangle(view: &View) -> String {
    let ring = iter::successors(Some(Kind::Jet), |&kind| choices::prey(view, kind));
    ring.take(4).map(Kind::name).collect::<Vec<_>>().join(" beats ")
}

pub(super) fn draw(scene: &Scene, area: Rect, buf: &mut Buffer) {
    let (view, theme, rules) = (scene.view, scene.theme, &scene.view.rules);
    let muted = |text: String| Line::styled(text, theme.tone(Tone::Muted));
    let mut lines = vec![
        Line::styled(triangle(view), theme.tone(Tone::Accent).bold()).centered(),
        Line::default(),
        muted(format!("{:44}Damage to a", "")),
        muted(format!("{:11}HP Move Range Cost  Built at     Mship   Jet  Dest   Sub", "")),
    ];
    lines.extend(Kind::ALL.map(|kind| {
        let class = rules.units[kind];
        let (cost, source) = match class.built_by {
            Some(Builder::Deck) => (class.cost.to_string(), "Mothership"),
            Some(Builder::Slipway) => (class.cost.to_string(), "Shipyard"),
            None => Default::default(),
        };
        let (hp, speed, range) = (class.hp, class.speed, class.range);
        let figures = format!("{kind:10}{hp:3}{speed:5}{range:6}{cost:>5}  {source:12}");
        let hits = Kind::ALL.map(|target| match rules.damage(kind, target) {
            hit if choices::prey(view, kind) == Some(target) => {
                Span::styled(format!("{:>6}", format!("*{hit}")), theme.tone(Tone::Good).bold())
            }
            hit => format!("{hit:6}").into(),
        });
        iter::once(figures.into()).chain(hits).collect()
    }));
    let unable = Kind::ALL.into_iter().filter(|&kind| !rules.units[kind].captures);
    lines.push(Line::default());
    lines.extend(unable.map(|kind| muted(format!("A {kind} cannot capture."))));
    let dock = if rules.mothership_repairs { ", or by your Mothership," } else { "" };
    lines.push(muted(format!(
        "Waiting on a place of yours{dock} repairs {} HP a round.",
        rules.repair
    )));
    lines.push(muted(match rules.dodge {
        Some(by) => format!("A unit dodges a shot by ending {by} tiles beyond its range."),
        None => "A unit can be hit where it began or where it ended.".to_owned(),
    }));
    let cover = format!("A Submarine in a deep takes {} less from each hit.", rules.deep_cover);
    lines.extend((rules.deep_cover > 0).then(|| muted(cover)));
    Card::open("Units", (WIDTH, lines.len()), theme, area, buf).write(&lines, buf);
}
