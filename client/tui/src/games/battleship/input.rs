//! What the keys and the mouse do.

use ironwake_shared::Tile;
use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{Mark, Orders};
use ironwake_shared::round::Activity;

use super::Scene;
use super::guide::Control;
use super::state::{BattleshipScreen, Task, enemy, has_coach};
use crate::games::screen::Reaction;
use crate::input::{Input, Key};
use crate::ui::target_at;

pub(super) const COACH: Key = Key::Char('p');
pub(super) const OTHER_BOARD: Key = Key::Char('z');

impl BattleshipScreen {
    pub(super) fn handle_input(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        match Task::of(scene) {
            Task::Place => self.place(input),
            Task::Fire | Task::Watch
                if self.is_cramped && input.shortcut() == Some(OTHER_BOARD) =>
            {
                self.wants_own = !self.wants_own;
                Reaction::Handled
            }
            // Nobody means a shot that they cannot see.
            Task::Fire
                if self.is_cramped
                    && self.wants_own
                    && matches!(input, Input::Key(key) if *key != Key::Esc) =>
            {
                self.wants_own = false;
                Reaction::Handled
            }
            Task::Fire if input.shortcut() == Some(COACH) => self.toggle_coach(scene),
            Task::Fire => self.aim(scene, input),
            Task::AwaitPlacing | Task::Watch => Reaction::Ignored,
        }
    }

    fn place(&mut self, input: &Input) -> Reaction<Orders> {
        let [_, grid] = self.grids;
        let Input::Click(at) = *input else { return self.draft.handle(input, grid) };
        match target_at(&self.guide, at) {
            Some(Control::Ship(ship)) => {
                self.draft.selected = ship;
                Reaction::Handled
            }
            Some(Control::Button(key)) => self.draft.handle(&Input::Key(key), grid),
            None => self.draft.handle(input, grid),
        }
    }

    fn toggle_coach(&mut self, scene: &Scene) -> Reaction<Orders> {
        if !has_coach(scene) {
            return Reaction::Refuse("The coach only helps against the computer.".to_owned());
        }
        self.wants_coach = !self.wants_coach;
        Reaction::Handled
    }

    /// Forgets the last target of a volley that the server did not take, so that it can be redone.
    pub(super) fn reopen(&mut self, scene: &Scene) {
        if scene.activity() == Activity::Planning {
            self.targets.truncate(scene.view.shots_due().saturating_sub(1));
        }
    }

    /// The cursor moves at any time, so that a player can aim while the other thinks.
    fn aim(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        let [grid, _] = self.grids;
        self.reopen(scene);
        match input {
            Input::Key(key) => self.press(key.folded(), scene),
            Input::Hover(position) => match grid.tile_at(*position) {
                Some(tile) if tile != self.cursor => self.point_at(tile, scene),
                _ => Reaction::Ignored,
            },
            Input::Click(position) => grid.tile_at(*position).map_or(Reaction::Ignored, |tile| {
                self.cursor = tile;
                self.choose(scene)
            }),
            Input::RightClick(_) => self.take_back(scene),
            Input::Paste(text) => match text.parse() {
                Ok(tile) => match scene.view.waters(enemy(scene)).check_target(tile) {
                    Ok(()) => self.point_at(tile, scene),
                    Err(Illegal(reason)) => Reaction::Refuse(reason),
                },
                Err(error) => Reaction::Refuse(error.to_string()),
            },
            _ => Reaction::Ignored,
        }
    }

    fn press(&mut self, key: Key, scene: &Scene) -> Reaction<Orders> {
        let (Tile { x, y }, size) = (self.cursor, scene.view.rules.size());
        let follows_one = std::mem::replace(&mut self.has_typed_one, key == Key::Char('1'));
        let tile = match (key, key.arrow()) {
            (_, Some((dx, dy))) => self.cursor.offset(dx, dy).unwrap_or(self.cursor),
            (Key::Char(row @ 'a'..='z'), _) if row as u8 - b'a' < size => {
                Tile::new(x, row as u8 - b'a')
            }
            (Key::Char(digit @ '0'..='9'), _) => match digit as u8 - b'0' {
                units if units == 0 || (follows_one && 10 + units <= size) => {
                    Tile::new(9 + units, y)
                }
                column => Tile::new(column - 1, y),
            },
            (Key::Char(letter), _) if letter.is_alphabetic() && !letter.is_ascii() => {
                return Reaction::Refuse(format!("That key types {letter}: use a Latin layout."));
            }
            (Key::Home, _) => Tile::new(0, y),
            (Key::End, _) => Tile::new(size, y),
            (Key::PageUp, _) => Tile::new(x, 0),
            (Key::PageDown, _) => Tile::new(x, size),
            (Key::Tab | Key::BackTab, _) => self.next_open(key == Key::Tab, scene),
            (Key::Enter | Key::Char(' '), _) => return self.choose(scene),
            (Key::Esc | Key::Backspace | Key::Delete, _) => return self.take_back(scene),
            _ => return Reaction::Ignored,
        };
        self.point_at(tile, scene)
    }

    fn point_at(&mut self, tile: Tile, scene: &Scene) -> Reaction<Orders> {
        let last = scene.view.rules.size() - 1;
        self.cursor = Tile::new(tile.x.min(last), tile.y.min(last));
        Reaction::Handled
    }

    /// The nearest cell in reading order, wrapping round, that can still be chosen.
    fn next_open(&self, forwards: bool, scene: &Scene) -> Tile {
        let waters = scene.view.waters(enemy(scene));
        let open = (scene.view.rules.tiles())
            .filter(|tile| waters.mark(*tile) == Mark::Untried && !self.targets.contains(tile));
        let next = if forwards {
            open.min_by_key(|&tile| (tile <= self.cursor, tile))
        } else {
            open.max_by_key(|&tile| (tile < self.cursor, tile))
        };
        next.unwrap_or(self.cursor)
    }

    /// Adds the cursor's cell to the volley or takes it out, and fires once the volley is full.
    fn choose(&mut self, scene: &Scene) -> Reaction<Orders> {
        match scene.activity() {
            Activity::Planning => {}
            Activity::Ready => return Reaction::Refuse("You have fired this round.".to_owned()),
            _ => return Reaction::Refuse("It is not your turn yet.".to_owned()),
        }
        if let Err(Illegal(reason)) = scene.view.waters(enemy(scene)).check_target(self.cursor) {
            return Reaction::Refuse(reason);
        }
        if self.targets.contains(&self.cursor) {
            self.targets.retain(|&target| target != self.cursor);
        } else {
            self.targets.push(self.cursor);
        }
        if self.targets.len() < scene.view.shots_due() {
            return Reaction::Handled;
        }
        Reaction::Submit { orders: Orders::Fire(self.targets.clone()), ready: true }
    }

    fn take_back(&mut self, scene: &Scene) -> Reaction<Orders> {
        if scene.activity() == Activity::Planning && self.targets.pop().is_some() {
            Reaction::Handled
        } else {
            Reaction::Ignored
        }
    }
}
