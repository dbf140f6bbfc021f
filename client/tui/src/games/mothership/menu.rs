//! The menus and the report that open over the map.

use ironwake_shared::games::mothership::{Action, Build, Builder, Kind, Order, Orders, Unit, View};
use ironwake_shared::{Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::command::{Command, Topic};
use super::state::Popup;
use super::{MothershipScreen, Scene, advice, choices, log, triangle};
use crate::input::{Input, Key};
use crate::ui::{Card, Hint, LogLine, Menu, Row, Theme, Tone};

const ORDERS_WIDTH: u16 = 42;

impl Popup {
    pub(super) fn menu(topic: Topic) -> Self {
        Self::Menu { topic, menu: Menu::default(), list: Rect::ZERO }
    }

    pub(super) fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let back = Hint::new(Key::Esc, "back");
        match self {
            Self::Menu { .. } => {
                vec![Hint::up_down(theme, "choose"), Hint::new(Key::Enter, "confirm"), back]
            }
            Self::Report { .. } => vec![Hint::up_down(theme, "scroll"), back],
            Self::Units => vec![back],
        }
    }
}

impl MothershipScreen {
    /// The open menu's highlighted row.
    pub(super) fn highlighted(&self, scene: &Scene) -> Option<Command> {
        let Some(Popup::Menu { menu, .. }) = &self.popup else { return None };
        menu.selected(&self.menu_rows(scene)).copied()
    }

    /// The rows of the open menu, if there is one.
    pub(super) fn menu_rows(&self, scene: &Scene) -> Vec<Row<Command>> {
        let Some(Popup::Menu { topic, .. }) = self.popup else { return Vec::new() };
        match topic {
            Topic::Orders => (self.picked_unit(scene))
                .map_or_else(Vec::new, |unit| order_rows(scene, &self.draft, unit, self.cursor)),
            Topic::Builds => build_rows(scene.view, &self.draft),
            Topic::Round => vec![
                Row::item(Command::Open(Topic::Builds), "Build").note("b"),
                Row::item(Command::Report, "Read the last round").note("r"),
                Row::item(Command::Replay, "Watch it again").note("p"),
                Row::item(Command::ToggleDanger, "What the enemy can hit").note("d"),
                Row::item(Command::Units, "Which unit beats which").note("u"),
                Row::item(Command::ToggleReady, "Ready, or not").note("Space"),
            ],
        }
    }

    /// The command with which `input` closes the popup, if it does.
    pub(super) fn handle_popup(&mut self, scene: &Scene, input: &Input) -> Option<Command> {
        let rows = self.menu_rows(scene);
        match (self.popup.as_mut()?, input) {
            (_, Input::Key(Key::Esc) | Input::RightClick(_)) => Some(Command::Close),
            (Popup::Menu { list, .. }, Input::Click(at)) if !list.contains(*at) => {
                Some(Command::Close)
            }
            (Popup::Menu { menu, .. }, _) => menu.handle(&rows, input).map(|(command, _)| command),
            (Popup::Units, _) => {
                matches!(input, Input::Key(_) | Input::Click(_)).then_some(Command::Close)
            }
            (Popup::Report { scrolled }, _) => {
                let lines = match *input {
                    Input::Scroll(_, notches) => notches.into(),
                    Input::Key(key) => match key.folded() {
                        Key::Up | Key::Char('k') => -1,
                        Key::Down | Key::Char('j') => 1,
                        Key::PageUp => -10,
                        Key::PageDown => 10,
                        Key::Enter | Key::Char('r' | ' ') => return Some(Command::Close),
                        _ => 0,
                    },
                    Input::Click(_) => return Some(Command::Close),
                    _ => 0,
                };
                *scrolled = scrolled.saturating_add_signed(lines);
                None
            }
        }
    }

    pub(super) fn draw_popup(&mut self, scene: &Scene, area: Rect, buf: &mut Buffer) {
        let (theme, rows) = (scene.theme, self.menu_rows(scene));
        let (picked, beside) = (self.picked_unit(scene), beside_cursor(self, ORDERS_WIDTH, area));
        let Some(popup) = &mut self.popup else { return };
        match popup {
            Popup::Menu { topic, menu, list } => {
                let (title, width, footer, place) = match topic {
                    Topic::Orders => (
                        picked.map(log::title).unwrap_or_default(),
                        ORDERS_WIDTH,
                        Vec::new(),
                        beside,
                    ),
                    Topic::Builds => ("Build".to_owned(), 60, build_notes(scene), area),
                    Topic::Round => ("This round".to_owned(), 50, Vec::new(), area),
                };
                let size = (width, rows.len() + footer.len());
                let mut card = Card::open(&title, size, theme, place, buf);
                *list = card.take_all_but(footer.len());
                menu.draw(&rows, theme, *list, buf);
                card.write(&footer, buf);
            }
            Popup::Units => triangle::draw(scene, area, buf),
            Popup::Report { scrolled } => {
                const WIDTH: u16 = 74;
                let prose = |line: &LogLine| Card::prose(&line.text, theme.tone(line.tone), WIDTH);
                let mut lines: Vec<_> = self.report.iter().flat_map(prose).collect();
                lines.extend((!lines.is_empty()).then(Line::default));
                let seats = Seat::all(scene.view.players.len());
                lines.extend(seats.flat_map(|seat| {
                    prose(&log::standing(scene.view, scene.participants(), seat))
                }));

                let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
                *scrolled = hidden.min(*scrolled);
                let title = match hidden - *scrolled {
                    0 => "Report".to_owned(),
                    more => format!("Report: {more} more below"),
                };
                Card::open(&title, (WIDTH, lines.len()), theme, area, buf)
                    .write(&lines[*scrolled..], buf);
            }
        }
    }
}

/// A place for a menu that leaves the tile it is about in sight.
fn beside_cursor(screen: &MothershipScreen, width: u16, area: Rect) -> Rect {
    let tile = screen.viewport.grid.place(screen.cursor).unwrap_or(area);
    let x = if tile.x < area.x + area.width / 2 {
        (tile.right() + 8).min(area.right().saturating_sub(width))
    } else {
        tile.x.saturating_sub(width + 8).max(area.x)
    };
    let height = screen.panes.sea.height.saturating_sub(2);
    Rect::new(x, area.y + 1, width, height).intersection(area)
}

fn order_rows(scene: &Scene, draft: &Orders, unit: Unit, tile: Tile) -> Vec<Row<Command>> {
    let view = scene.view;
    let give = |order| Row::item(Command::Give(order), choices::describe(view, unit, order));
    let mut rows: Vec<_> = choices::all(view, draft, unit, tile).into_iter().map(give).collect();
    if tile == unit.at {
        rows.push(Row::item(Command::AskAtTile, "Orders for another tile..."));
        rows.push(Row::item(Command::Open(Topic::Builds), "Build..."));
        let advised = advice::suggest(view, draft, unit);
        rows.extend(
            advised
                .filter(|order| !choices::all(view, draft, unit, tile).contains(order))
                .map(give),
        );
    }
    let enemies = choices::enemies(view, tile);
    if !enemies.is_empty() {
        rows.extend([Row::gap(), Row::heading(format!("From {tile}, prefer to attack"))]);
    }
    rows.extend(enemies.into_iter().map(|enemy| {
        let order = Order::Go { to: tile, action: Action::Attack { target: Some(enemy.id) } };
        Row::item(Command::Give(order), log::title(enemy))
            .tone(Tone::Player(enemy.owner))
            .note(scene.name(enemy.owner))
    }));
    rows
}

fn build_rows(view: &View, draft: &Orders) -> Vec<Row<Command>> {
    let mut rows = Vec::new();
    for (builder, at, means) in view.builders() {
        let queued = draft.queue(view).iter().find(|build| build.builder == builder);
        let earlier = draft.queue(view).iter().filter(|build| build.builder != builder).count();
        let place = if means == Builder::Deck { "Mothership" } else { "Shipyard" };
        rows.push(Row::heading(format!("{place} at {at}")));
        for kind in view.rules.built_by(means) {
            let class = view.rules.units[kind];
            let price =
                view.seat.and_then(|seat| view.price(seat, kind, earlier)).unwrap_or(class.cost);
            let note = format!("{price} credits  move {}  range {}", class.speed, class.range);
            rows.push(if queued.is_some_and(|build| build.kind == kind) {
                Row::item(Command::Cancel(builder), format!("Cancel {kind}"))
                    .tone(Tone::Warning)
                    .note("queued")
            } else {
                Row::item(Command::Enqueue(Build { builder, kind }), kind.name()).note(note)
            });
        }
    }
    if view.builders().all(|(.., means)| means == Builder::Deck) {
        rows.push(Row::text("Capture a Shipyard to build ships.").tone(Tone::Muted));
    }
    rows
}

/// Which unit beats which, and what the player can afford.
fn build_notes(scene: &Scene) -> Vec<Line<'static>> {
    let (view, theme) = (scene.view, scene.theme);
    let Some((seat, player)) = view.seat.and_then(|seat| Some((seat, view.player(seat)?))) else {
        return Vec::new();
    };
    let (size, cap) = (view.fleet_size(seat), view.fleet_cap(seat));
    let (tone, means) = if size < cap {
        (Tone::Muted, format!("You have {} credits. What you cannot afford waits.", player.credits))
    } else if view.price(seat, Kind::Jet, 0).is_some() {
        (
            Tone::Warning,
            format!("You have {} credits. Over your cap of {cap}, prices rise.", player.credits),
        )
    } else {
        (Tone::Warning, format!("Your fleet is full at {size}, so builds wait for room."))
    };
    vec![
        Line::default(),
        Line::raw(triangle::triangle(view)),
        Line::styled(means, theme.tone(tone)),
    ]
}
