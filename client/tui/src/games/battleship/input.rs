//! What the keys and the mouse do.

use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{Mark, Orders, SIZE, Waters};
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, Tile};

use super::Scene;
use super::state::{Aim, BattleshipScreen, Task, has_coach};
use crate::games::screen::Reaction;
use crate::input::{Input, Key};
use crate::ui::Grid;

pub(super) const COACH: Key = Key::Char('p');

/// What the round allows.
pub(super) struct Turn {
    waters: Waters,
    shots_due: usize,
    activity: Activity,
}

pub(super) fn turn(scene: &Scene, enemy: Seat) -> Turn {
    let view = scene.view;
    Turn { waters: view.waters(enemy), shots_due: view.shots_due(), activity: scene.activity() }
}

impl BattleshipScreen {
    pub(super) fn handle_input(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        let [theirs, own] = self.grids;
        match Task::of(scene) {
            Task::Place => self.place(input, own),
            Task::Fire(_) if matches!(input, Input::Key(key) if key.folded() == COACH) => {
                self.toggle_coach(scene)
            }
            Task::Fire(enemy) => self.aim.handle(input, theirs, &turn(scene, enemy)),
            Task::AwaitPlacing | Task::Watch => Reaction::Ignored,
        }
    }

    fn place(&mut self, input: &Input, grid: Grid) -> Reaction<Orders> {
        let Input::Click(at) = *input else { return self.draft.handle(input, grid) };
        if let Some(ship) = self.guide.ship_at(at) {
            self.draft.selected = ship;
            return Reaction::Handled;
        }
        self.draft.handle(&self.guide.key_at(at).map_or(Input::Click(at), Input::Key), grid)
    }

    fn toggle_coach(&mut self, scene: &Scene) -> Reaction<Orders> {
        if !has_coach(scene) {
            return Reaction::Refuse("The coach only helps against the computer.".to_owned());
        }
        self.wants_coach = !self.wants_coach;
        Reaction::Handled
    }
}

impl Aim {
    /// Forgets the last target of a volley that the server did not take, so that it can be redone.
    pub(super) fn reopen(&mut self, turn: &Turn) {
        if turn.activity == Activity::Planning {
            self.targets.truncate(turn.shots_due.saturating_sub(1));
        }
    }

    /// The cursor moves at any time, so that a player can aim while the other thinks.
    fn handle(&mut self, input: &Input, grid: Grid, turn: &Turn) -> Reaction<Orders> {
        self.reopen(turn);
        match input {
            Input::Key(key) => self.press(key.folded(), turn),
            Input::Hover(position) => match grid.tile_at(*position) {
                Some(tile) if tile != self.cursor => self.point_at(tile),
                _ => Reaction::Ignored,
            },
            Input::Click(position) => grid.tile_at(*position).map_or(Reaction::Ignored, |tile| {
                self.cursor = tile;
                self.choose(turn)
            }),
            Input::RightClick(_) => self.take_back(turn),
            Input::Paste(text) => match text.parse() {
                Ok(tile) => match turn.waters.check_target(tile) {
                    Ok(()) => self.point_at(tile),
                    Err(Illegal(reason)) => Reaction::Refuse(reason),
                },
                Err(error) => Reaction::Refuse(error.to_string()),
            },
            _ => Reaction::Ignored,
        }
    }

    fn press(&mut self, key: Key, turn: &Turn) -> Reaction<Orders> {
        let Tile { x, y } = self.cursor;
        if let Some((dx, dy)) = key.arrow() {
            return self.point_at(self.cursor.offset(dx, dy).unwrap_or(self.cursor));
        }
        match key {
            Key::Char(row @ 'a'..='j') => self.point_at(Tile::new(x, row as u8 - b'a')),
            Key::Char(column @ '1'..='9') => self.point_at(Tile::new(column as u8 - b'1', y)),
            Key::Char('0') | Key::End => self.point_at(Tile::new(SIZE - 1, y)),
            Key::Home => self.point_at(Tile::new(0, y)),
            Key::PageUp => self.point_at(Tile::new(x, 0)),
            Key::PageDown => self.point_at(Tile::new(x, SIZE - 1)),
            Key::Tab | Key::BackTab => self.point_at(self.next_open(key == Key::Tab, turn)),
            Key::Enter | Key::Char(' ') => self.choose(turn),
            Key::Esc | Key::Backspace | Key::Delete => self.take_back(turn),
            _ => Reaction::Ignored,
        }
    }

    fn point_at(&mut self, tile: Tile) -> Reaction<Orders> {
        self.cursor = Tile::new(tile.x.min(SIZE - 1), tile.y.min(SIZE - 1));
        Reaction::Handled
    }

    /// The nearest cell in reading order, wrapping round, that can still be chosen.
    fn next_open(&self, forwards: bool, turn: &Turn) -> Tile {
        let open = Tile::grid(SIZE, SIZE).filter(|tile| {
            turn.waters.mark(*tile) == Mark::Untried && !self.targets.contains(tile)
        });
        let next = if forwards {
            open.min_by_key(|&tile| (tile <= self.cursor, tile))
        } else {
            open.max_by_key(|&tile| (tile < self.cursor, tile))
        };
        next.unwrap_or(self.cursor)
    }

    /// Adds the cursor's cell to the volley or takes it out, and fires once the volley is full.
    fn choose(&mut self, turn: &Turn) -> Reaction<Orders> {
        match turn.activity {
            Activity::Planning => {}
            Activity::Ready => return Reaction::Refuse("You have fired this round.".to_owned()),
            _ => return Reaction::Refuse("It is not your turn yet.".to_owned()),
        }
        if let Err(Illegal(reason)) = turn.waters.check_target(self.cursor) {
            return Reaction::Refuse(reason);
        }
        if self.targets.contains(&self.cursor) {
            self.targets.retain(|&target| target != self.cursor);
        } else {
            self.targets.push(self.cursor);
        }
        if self.targets.len() < turn.shots_due {
            return Reaction::Handled;
        }
        Reaction::Submit { orders: Orders::Fire(self.targets.clone()), ready: true }
    }

    fn take_back(&mut self, turn: &Turn) -> Reaction<Orders> {
        if turn.activity == Activity::Planning && self.targets.pop().is_some() {
            Reaction::Handled
        } else {
            Reaction::Ignored
        }
    }
}
