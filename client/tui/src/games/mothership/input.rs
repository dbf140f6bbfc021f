//! What the keys and the mouse do.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Order, Orders, Unit};
use ironwake_shared::round::Activity;
use ratatui::layout::Position;

use super::command::{Command, Topic};
use super::state::Popup;
use super::{MothershipScreen, Scene, advice, choices};
use crate::games::screen::vi_arrow;
use crate::input::{Input, Key};
use crate::ui::target_at;

type Reaction = crate::games::Reaction<Orders>;

/// The tiles that a page key moves the cursor.
const LEAP: i8 = 6;

impl MothershipScreen {
    pub(super) fn handle_input(&mut self, scene: &Scene, input: &Input) -> Reaction {
        if self.popup.is_some() {
            let command = self.handle_popup(scene, input);
            self.popup.take_if(|_| command.is_some());
            return command.map_or(Reaction::Handled, |command| self.obey(scene, command));
        }
        match *input {
            Input::Key(key) => self.press(scene, key.folded()),
            Input::Click(at) => self.click(scene, at),
            Input::RightClick(at) if self.point(at) => self.press(scene, Key::Char('o')),
            Input::Hover(at)
                if self.viewport.grid.tile_at(at) != Some(self.cursor) && self.point(at) =>
            {
                Reaction::Handled
            }
            Input::Scroll(at, notches) if self.panes.fleet.contains(at) => {
                self.fleet.scrolled = self.fleet.scrolled.saturating_add_signed(notches.into());
                Reaction::Handled
            }
            Input::Scroll(at, _) if self.panes.log.contains(at) => {
                self.obey(scene, Command::Report)
            }
            Input::Scroll(_, notches) => self.step(scene, (0, notches.saturating_mul(2))),
            Input::RightClick(_) | Input::Hover(_) | Input::Paste(_) => Reaction::Ignored,
        }
    }

    /// Picks the first unit that has nothing to do, if there is one. A pupil picks their own.
    pub(super) fn pick_next_idle(&mut self, scene: &Scene) {
        let view = scene.view;
        let idle = view.own_units().filter(|&unit| choices::is_idle(view, &self.draft, unit));
        let after = self.picked.take();
        let next = idle.clone().find(|unit| Some(unit.id) > after).or_else(|| idle.clone().next());
        if let Some(unit) = next.filter(|_| scene.can_order() && !view.is_guided()) {
            self.pick(unit);
        }
    }

    /// The order that Enter would give now, and to whom.
    pub(super) fn intent(&self, scene: &Scene) -> Option<(Unit, Order)> {
        let unit = self.picked_unit(scene)?;
        match self.highlighted(scene) {
            Some(Command::Give(order)) => Some((unit, order)),
            _ if self.popup.is_some() => None,
            _ if self.cursor == unit.at && self.jumped != Some(unit.at) => None,
            _ => Some((unit, choices::obvious(scene.view, &self.draft, unit, self.cursor)?)),
        }
    }

    /// The draft as it would be after Enter.
    pub(super) fn preview(&self, scene: &Scene) -> Orders {
        let mut orders = self.draft.clone();
        if let Some((unit, order)) = self.intent(scene) {
            orders.give(unit.id, order);
        }
        orders
    }

    fn press(&mut self, scene: &Scene, key: Key) -> Reaction {
        let (view, picked) = (scene.view, self.picked_unit(scene));
        if let Some(step) = step_of(key) {
            return self.step(scene, step);
        }
        match key {
            Key::Tab | Key::BackTab => self.cycle_units(scene, key == Key::BackTab),
            Key::Esc if picked.is_some() => {
                self.picked = None;
                Reaction::Handled
            }
            Key::Char('r') => self.obey(scene, Command::Report),
            Key::Char('u') => self.obey(scene, Command::Units),
            Key::Char('d') => self.obey(scene, Command::ToggleDanger),
            Key::Char('p') => self.obey(scene, Command::Replay),
            Key::Char('e') => {
                let enemies = match picked.or_else(|| view.own_units().next()) {
                    Some(unit) => choices::targets(view, unit),
                    None => choices::enemies(view, Tile::default()),
                };
                let tiles: Vec<_> = enemies.iter().map(|enemy| enemy.at).collect();
                self.cycle_tiles(&tiles, "There is no enemy in sight.")
            }
            Key::Enter | Key::Char('o') if !scene.can_order() => self.obey(scene, Command::Report),
            _ if !scene.can_order() => Reaction::Ignored,
            Key::Enter => self.confirm(scene),
            Key::Char(' ') => self.obey(scene, Command::ToggleReady),
            Key::Char('b') => self.obey(scene, Command::Open(Topic::Builds)),
            Key::Char('o') => {
                if let (None, Some(unit)) = (picked, self.own_unit_at_cursor(scene)) {
                    self.pick(unit);
                }
                let topic = if self.picked.is_some() { Topic::Orders } else { Topic::Round };
                self.obey(scene, Command::Open(topic))
            }
            Key::Char(letter @ ('a' | 'c' | 'f' | 's')) => match picked {
                Some(unit) => self.shortcut(scene, unit, letter),
                None => Reaction::Refuse("Pick a unit first, with Tab.".to_owned()),
            },
            _ => Reaction::Ignored,
        }
    }

    /// The letters that save steering the cursor for the picked `unit`.
    fn shortcut(&mut self, scene: &Scene, unit: Unit, letter: char) -> Reaction {
        let view = scene.view;
        match letter {
            'c' if view.rules.units[unit.kind].captures => {
                let prizes = choices::prizes(view, &self.draft, unit);
                self.cycle_tiles(&prizes, "There is nothing left to capture.")
            }
            'c' => Reaction::Refuse(format!("A {} cannot capture.", unit.kind)),
            'f' => self.cycle_tiles(
                &choices::harbours(view, unit),
                "Repairs need a damaged ship or Jet, and a free place of yours.",
            ),
            'a' => {
                let order = advice::suggest(view, &self.draft, unit).unwrap_or_default();
                self.obey(scene, Command::Give(order))
            }
            _ => self.obey(scene, Command::Give(Order::Hold)),
        }
    }

    fn click(&mut self, scene: &Scene, at: Position) -> Reaction {
        if self.point(at) {
            // A unit is often picked already when the player clicks to pick it.
            let is_picked = self.picked_unit(scene).is_some_and(|unit| unit.at == self.cursor);
            let has_effect = scene.can_order() && (!is_picked || self.asks);
            return if has_effect { self.confirm(scene) } else { Reaction::Handled };
        }
        let beyond = self.viewport.beyond(at, scene.view.board, self.cursor);
        if let Some(tile) = beyond.filter(|_| self.panes.sea.contains(at)) {
            self.cursor = tile;
            return Reaction::Handled;
        }
        let command = self.panes.log.contains(at).then_some(Command::Report);
        match command.or_else(|| target_at(&self.fleet.targets, at)) {
            Some(command) => self.obey(scene, command),
            None => Reaction::Ignored,
        }
    }

    /// Puts the cursor under the mouse, if that is over a tile.
    fn point(&mut self, at: Position) -> bool {
        let Some(tile) = self.viewport.grid.tile_at(at) else { return false };
        (self.cursor, self.viewport.pinned) = (tile, Some(tile));
        true
    }

    fn step(&mut self, scene: &Scene, (dx, dy): (i8, i8)) -> Reaction {
        let along = |at: u8, by, size: u8| at.saturating_add_signed(by).min(size.saturating_sub(1));
        let (Tile { x, y }, board) = (self.cursor, scene.view.board);
        self.cursor = Tile::new(along(x, dx, board.width), along(y, dy, board.height));
        Reaction::Handled
    }

    /// Enter, or a click on a tile.
    fn confirm(&mut self, scene: &Scene) -> Reaction {
        let on_builder = scene.view.builders().any(|(_, tile, _)| tile == self.cursor);
        let (picked, friend) = (self.picked_unit(scene), self.own_unit_at_cursor(scene));
        let command = match (self.intent(scene), friend) {
            _ if picked.is_some() && self.asks => Command::Open(Topic::Orders),
            (Some((_, order)), _) => Command::Give(order),
            (None, Some(_)) if friend == picked => Command::Open(Topic::Orders),
            (None, Some(friend)) => Command::Pick(friend.id),
            (None, None) if on_builder => Command::Open(Topic::Builds),
            (None, None) => Command::Open(Topic::Round),
        };
        self.obey(scene, command)
    }

    fn obey(&mut self, scene: &Scene, command: Command) -> Reaction {
        match command {
            Command::Close => {}
            Command::Report => self.popup = Some(Popup::Report { scrolled: 0 }),
            Command::Units => self.popup = Some(Popup::Units),
            Command::Replay => {
                self.animation.keep_latest();
                return match self.animation.length() {
                    Some(_) => Reaction::Rewind,
                    None => Reaction::Refuse("There is nothing to watch again.".to_owned()),
                };
            }
            Command::ToggleDanger => self.shows_danger ^= true,
            Command::Look(tile) => self.cursor = tile,
            _ if !scene.can_order() => {}
            Command::Open(topic) => self.popup = Some(Popup::menu(topic)),
            Command::Pick(unit) => scene.view.unit(unit).into_iter().for_each(|u| self.pick(u)),
            Command::AskAtTile => self.asks = true,
            Command::ToggleReady => {
                let ready = scene.activity() != Activity::Ready;
                self.picked = None;
                let reaction = self.submit(ready);
                let is_hinted = ready && scene.theme.hints && !scene.view.is_guided();
                self.reminder = advice::oversights(scene.view, &self.draft).filter(|_| is_hinted);
                return reaction;
            }
            Command::Give(order) => {
                if let Some(unit) = self.picked_unit(scene) {
                    self.draft.give(unit.id, order);
                    self.pick_next_idle(scene);
                    return self.submit(false);
                }
            }
            Command::Enqueue(build) => {
                self.draft.enqueue(scene.view, build);
                return self.submit(false);
            }
            Command::Cancel(builder) => {
                self.draft.cancel(scene.view, builder);
                return self.submit(false);
            }
        }
        Reaction::Handled
    }

    fn submit(&mut self, ready: bool) -> Reaction {
        self.reminder = None;
        Reaction::Submit { orders: self.draft.clone(), ready }
    }

    fn pick(&mut self, unit: Unit) {
        (self.picked, self.asks, self.cursor, self.jumped) = (Some(unit.id), false, unit.at, None);
    }

    /// Picks the player's next unit, or for an onlooker looks at anyone's.
    fn cycle_units(&mut self, scene: &Scene, backwards: bool) -> Reaction {
        let is_playing = scene.can_order();
        let units = scene.view.units().filter(|unit| !is_playing || scene.is_viewer(unit.owner));
        let mut units: Vec<_> = units.collect();
        if backwards {
            units.reverse();
        }
        let current =
            if is_playing { self.picked_unit(scene) } else { scene.view.unit_at(self.cursor) };
        match after(&units, current) {
            Some(unit) if is_playing => self.pick(unit),
            Some(unit) => self.cursor = unit.at,
            None => {}
        }
        Reaction::Handled
    }

    fn cycle_tiles(&mut self, tiles: &[Tile], if_none: &str) -> Reaction {
        let Some(tile) = after(tiles, self.jumped.filter(|&it| it == self.cursor)) else {
            return Reaction::Refuse(if_none.to_owned());
        };
        (self.cursor, self.jumped) = (tile, Some(tile));
        Reaction::Handled
    }

    fn own_unit_at_cursor(&self, scene: &Scene) -> Option<Unit> {
        scene.view.unit_at(self.cursor).filter(|unit| scene.is_viewer(unit.owner))
    }
}

/// The item that follows `current`, or else the first.
fn after<T: Copy + PartialEq>(items: &[T], current: Option<T>) -> Option<T> {
    items.iter().skip_while(|&&item| Some(item) != current).nth(1).or(items.first()).copied()
}

fn step_of(key: Key) -> Option<(i8, i8)> {
    match key {
        Key::Home => Some((-LEAP, 0)),
        Key::End => Some((LEAP, 0)),
        Key::PageUp => Some((0, -LEAP)),
        Key::PageDown => Some((0, LEAP)),
        _ => vi_arrow(key).arrow(),
    }
}
