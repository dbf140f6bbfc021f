//! The side panel: the purse, each unit's order, the build queue and the other players.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Build, Builder, Kind, Orders, Site, Unit};
use ironwake_shared::world::Id;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::games::mothership::command::{Command, Topic};
use crate::games::mothership::layout::Scale;
use crate::games::mothership::{Scene, choices, log, pieces};
use crate::ui::text::shorten;
use crate::ui::{Theme, Tone};

/// The width from which names are spelt out.
const ROOMY: u16 = 32;

#[derive(Debug, Default)]
pub(crate) struct FleetPanel {
    pub(crate) scrolled: usize,
    /// The unit that was last scrolled into sight, so that the wheel may scroll away from it.
    followed: Option<Id>,
    pub(crate) targets: Vec<(Rect, Command)>,
}

/// A line of the panel, and what a click on it does.
type Entry = (Line<'static>, Option<Command>);

impl FleetPanel {
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        draft: &Orders,
        picked: Option<Id>,
        area: Rect,
        buf: &mut Buffer,
    ) {
        let (view, theme, inner) = (scene.view, scene.theme, area.inner(Margin::new(1, 1)));
        let seat = view.seat.filter(|&seat| view.player(seat).is_some_and(|player| player.afloat));
        theme.panel(if seat.is_some() { "Your fleet" } else { "Fleets" }).render(area, buf);
        let mut rows = inner.rows();
        for (line, row) in summary(scene, seat).iter().zip(rows.by_ref()) {
            line.render(row, buf);
        }
        let rows: Vec<_> = rows.collect();

        let mut own: Vec<_> = view
            .own_units()
            .map(|unit| unit_entry(scene, draft, unit, picked, inner.width))
            .collect();
        own.extend(seat.map(|_| queue(scene, draft)).unwrap_or_default());
        let others = Seat::all(view.players.len()).filter(|&other| Some(other) != seat);
        let others = others.flat_map(|other| player(scene, other, inner.width)).collect();
        let mut entries = Vec::new();
        for section in [own, others].into_iter().filter(|section| !section.is_empty()) {
            entries.extend((section.len() + entries.len() < rows.len()).then(Entry::default));
            entries.extend(section);
        }
        let spare = rows.len().saturating_sub(entries.len());
        let legend: Vec<_> = legend(theme).take(spare.saturating_sub(1)).collect();
        entries.extend(vec![Entry::default(); spare - legend.len()]);
        entries.extend(legend.into_iter().map(|line| (line, None)));

        let at = entries
            .iter()
            .position(|entry| picked.is_some() && entry.1 == picked.map(Command::Pick));
        if let Some(at) = at.filter(|_| self.followed != picked) {
            self.scrolled = self.scrolled.min(at).max((at + 1).saturating_sub(rows.len()));
        }
        let hidden = entries.len().saturating_sub(rows.len());
        (self.scrolled, self.followed) = (self.scrolled.min(hidden), picked);
        self.targets.clear();
        for ((line, command), &row) in entries.iter().skip(self.scrolled).zip(&rows) {
            line.render(row, buf);
            self.targets.extend(command.map(|command| (row, command)));
        }
        let more = [
            (self.scrolled > 0, rows.first(), theme.glyph("▲", "^")),
            (self.scrolled < hidden, rows.last(), theme.glyph("▼", "v")),
        ];
        for (is_more, row, arrow) in more {
            if let Some(row) = row.filter(|_| is_more) {
                let border = Rect { x: row.right(), width: 1, ..*row };
                Span::styled(arrow, theme.tone(Tone::Accent)).render(border, buf);
            }
        }
    }
}

fn summary(scene: &Scene, seat: Option<Seat>) -> Vec<Line<'static>> {
    let (view, theme) = (scene.view, scene.theme);
    let label = |text: &str| Span::styled(text.to_owned(), theme.tone(Tone::Muted));
    let figure = |text: String| Span::styled(text, Modifier::BOLD);
    let mut lines = Vec::new();
    if let Some((seat, player)) = seat.and_then(|seat| Some((seat, view.player(seat)?))) {
        let income = label(&format!(" +{}/round", view.income(seat)));
        lines.push(vec![label(" Credits "), figure(player.credits.to_string()), income].into());
        let fleet = figure(format!("{}/{}", view.fleet_size(seat), view.fleet_cap(seat)));
        let islands = figure(view.islands(seat).to_string());
        lines.push(vec![label(" Fleet "), fleet, label(" Islands "), islands].into());
    }
    let (tone, storm) = log::storm(view);
    lines.push(Line::styled(format!(" {storm}"), theme.tone(tone)));
    lines
}

fn unit_entry(scene: &Scene, draft: &Orders, unit: Unit, picked: Option<Id>, width: u16) -> Entry {
    let (view, theme) = (scene.view, scene.theme);
    let name = if width >= ROOMY {
        format!(" {:<15}", log::title(unit))
    } else {
        format!(" {:<4}", unit.at)
    };
    let order = choices::summarise(view, unit, view.order(draft, unit.id));
    let tone = if choices::is_idle(view, draft, unit) { Tone::Warning } else { Tone::Plain };
    let is_picked = picked == Some(unit.id);
    let pointer = if is_picked { theme.glyph("▸", ">") } else { " " };
    let line = Line::from(vec![
        Span::styled(pointer, theme.tone(Tone::Accent)),
        pieces::badge(scene, unit),
        Span::styled(name, if is_picked { Modifier::BOLD.into() } else { theme.tone(Tone::Muted) }),
        Span::styled(order, theme.tone(tone)),
    ]);
    (line, Some(Command::Pick(unit.id)))
}

/// The build queue, with the reason why an entry would have to wait.
fn queue(scene: &Scene, draft: &Orders) -> Vec<Entry> {
    let (view, theme) = (scene.view, scene.theme);
    let Some((seat, player)) = view.seat.and_then(|seat| Some((seat, view.player(seat)?))) else {
        return Vec::new();
    };
    let plan = view.plan(draft);
    let is_blocked = |build: &Build| {
        view.builders().any(|(id, at, means)| {
            let is_taken = plan.values().any(|route| route.last() == Some(&at));
            id == build.builder && means == Builder::Slipway && is_taken
        })
    };
    let (mut credits, mut built) = (player.credits, 0);
    let entry = |build: &Build| {
        let (tone, state) = match view.price(seat, build.kind, built) {
            None => (Tone::Warning, "no room".to_owned()),
            _ if is_blocked(build) => (Tone::Warning, "blocked".to_owned()),
            Some(price) if price > credits => (Tone::Muted, format!("needs {price}")),
            Some(price) => {
                (credits, built) = (credits - price, built + 1);
                (Tone::Good, "building".to_owned())
            }
        };
        Line::from(vec![
            format!(" + {:<10}", build.kind).into(),
            Span::styled(state, theme.tone(tone)),
        ])
    };
    let mut lines: Vec<_> = draft.queue(view).iter().map(entry).collect();
    if lines.is_empty() {
        let can_build = view.price(seat, Kind::Jet, 0).is_some_and(|price| price <= credits);
        let tone = if can_build { Tone::Warning } else { Tone::Muted };
        lines.push(Line::styled(" + b builds a unit", theme.tone(tone)));
    }
    lines.into_iter().map(|line| (line, Some(Command::Open(Topic::Builds)))).collect()
}

/// Another player: a line for their name and Mothership, and one for their means if there is room.
fn player(scene: &Scene, seat: Seat, width: u16) -> Vec<Entry> {
    let (view, theme) = (scene.view, scene.theme);
    let Some(player) = view.player(seat) else { return Vec::new() };
    let mothership = view.mothership(seat);
    let hull = match mothership {
        Some(unit) => format!(" {} HP", unit.hp),
        None => (if player.afloat { " unseen" } else { " out" }).to_owned(),
    };
    let has_two_lines = width >= ROOMY || view.players.len() == 2;
    let islands = (player.afloat && !has_two_lines).then(|| format!(" {} Isl", view.islands(seat)));
    let hull = hull + &islands.unwrap_or_default();
    let name = shorten(scene.name(seat), width.saturating_sub(3 + hull.len() as u16), theme);
    let mut lines = vec![Line::from(vec![
        " ".into(),
        Span::styled(theme.emblem(seat).to_string(), theme.livery(seat)),
        Span::styled(format!(" {name}"), theme.tone(Tone::Player(seat))),
        hull.into(),
    ])];
    if player.afloat && has_two_lines {
        let means = format!("   Islands {}, {} cr", view.islands(seat), player.credits);
        lines.push(Line::styled(means, theme.tone(Tone::Muted)));
    }
    let look = Command::Look(mothership.map_or(player.start, |unit| unit.at));
    lines.into_iter().map(|line| (line, Some(look))).collect()
}

/// What the signs on the map mean, the most needed first.
fn legend(theme: &Theme) -> impl Iterator<Item = Line<'static>> {
    let sites = [Site::Island, Site::Shipyard].map(|site| {
        let sample = pieces::resource(theme, site, None, Scale::Small).into_iter().flatten();
        let sea = Style::new().bg(theme.colour(Theme::SEA));
        (sample.map(|span| span.patch_style(sea)).collect(), site.name())
    });
    let signs = [
        (pieces::reef(theme), "Reef: Jets only"),
        (pieces::deep(theme), "Deep: covers Subs"),
        (" + ", "In range"),
        ("(S)", "Ends its move"),
        ("-5?", "Planned damage"),
        (theme.glyph("-7×", "-7X"), "Enough to sink"),
        (theme.glyph(" ≈ ", "~~ "), "Storm"),
    ];
    let signs = signs.map(|(sign, meaning)| (vec![Span::raw(sign)], meaning));
    sites.into_iter().chain(signs).map(|(sample, meaning): (Vec<_>, _)| {
        let meaning = Span::styled(format!(" {meaning}"), theme.tone(Tone::Muted));
        [Span::raw(" ")].into_iter().chain(sample).chain([meaning]).collect()
    })
}
