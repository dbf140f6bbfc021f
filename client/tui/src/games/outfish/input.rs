//! What the keys and the mouse do.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{
    Action, MOST_QUEUED, Order, Orders, Resource, Side, Unit, is_on_map,
};
use ratatui::layout::Position;

use super::menu::{self, Choice, OrderMenu};
use super::state::{Attention, Intent, Mode};
use super::task::{Command, Task};
use super::{OutFishScreen, Scene, home_side, is_playing, panels};
use crate::games::Reaction;
use crate::games::screen::vi_arrow;
use crate::input::{Input, Key};
use crate::ui::Step;

impl OutFishScreen {
    pub(super) fn handle_input(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        let Some(unit) = self.unit(scene) else { return Reaction::Ignored };
        if let Mode::Choosing(menu) = &mut self.mode {
            let rows = menu::rows(scene, &self.draft, self.terms, unit);
            match input {
                Input::Key(Key::Char(' ' | '+' | '=' | '-')) => return Reaction::Ignored,
                _ if menu.is_dismissed_by(input) => {
                    self.mode = Mode::Pointing;
                    if !unit.is_boat() {
                        self.attention = Attention::Free;
                    }
                }
                _ => {
                    if let Some((choice, step)) = menu.list.handle(&rows, input) {
                        return self.choose(scene, unit, choice, step);
                    }
                }
            }
            return Reaction::Handled;
        }
        match *input {
            Input::Key(key) => return self.press(scene, unit, key.folded()),
            Input::Click(at) => return self.click(scene, at),
            Input::RightClick(_) if matches!(self.mode, Mode::Aiming(_)) => {
                self.mode = Mode::Pointing;
            }
            Input::RightClick(at) => {
                let pointed = self.panes.grid.tile_at(at).and_then(|cell| scene.view.unit_at(cell));
                let pointed = pointed.or_else(|| panels::listed_at(&self.panes, scene, at));
                self.open_menu(scene, pointed.filter(|it| it.side == unit.side).unwrap_or(unit));
            }
            Input::Hover(at) => {
                self.panes.grid.tile_at(at).into_iter().for_each(|it| self.point(it))
            }
            Input::Scroll(..) | Input::Paste(_) => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn press(&mut self, scene: &Scene, unit: Unit, key: Key) -> Reaction<Orders> {
        if let Some((dx, dy)) = vi_arrow(key).arrow() {
            let next = self.cursor.offset(dx, dy).filter(|&cell| is_on_map(cell));
            self.point(next.unwrap_or(self.cursor));
            return Reaction::Handled;
        }
        match key {
            Key::Enter => return self.confirm(scene),
            Key::Tab => self.select_next(scene, unit, Step::Forward),
            Key::BackTab => self.select_next(scene, unit, Step::Back),
            Key::Char('f') => self.point_at_biome(scene, Resource::Fish),
            Key::Char('m') => self.point_at_biome(scene, Resource::Metal),
            Key::Char('g') => self.point_at_biome(scene, Resource::Algae),
            Key::Char('e') => {
                let hub = scene.view.hub(unit.side.rival());
                self.point(hub.map_or(self.cursor, |hub| hub.at));
            }
            _ if !is_playing(scene) => return Reaction::Ignored,
            Key::Esc if matches!(self.mode, Mode::Aiming(_)) => self.mode = Mode::Pointing,
            Key::Char('o') => self.open_menu(scene, unit),
            Key::Char('b') => self.open_menu(scene, scene.view.hub(unit.side).unwrap_or(unit)),
            Key::Char('i') => {
                if !self.select_idle(scene) {
                    return Reaction::Refuse("Every boat is at work.".into());
                }
            }
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn click(&mut self, scene: &Scene, at: Position) -> Reaction<Orders> {
        match (self.panes.grid.tile_at(at), panels::listed_at(&self.panes, scene, at)) {
            (Some(cell), _) => self.point(cell),
            (_, Some(unit)) if matches!(self.mode, Mode::Aiming(_)) => self.point(unit.at),
            (_, Some(unit)) => {
                match unit.id == self.selected {
                    true => self.open_menu(scene, unit),
                    false => self.select(unit),
                }
                return Reaction::Handled;
            }
            (None, None) => return Reaction::Ignored,
        }
        self.confirm(scene)
    }

    fn point(&mut self, cell: Tile) {
        (self.cursor, self.attention) = (cell, Attention::Cell);
    }

    /// Points at the nearest biome of `resource`, or at the next if the cursor is in one.
    fn point_at_biome(&mut self, scene: &Scene, resource: Resource) {
        let side = home_side(scene);
        let biomes = scene.view.rules.biomes.iter().filter(|it| it.resource == resource);
        let near = biomes.clone().map(|biome| side.orient_area(biome.area));
        let far = biomes.rev().map(|biome| side.rival().orient_area(biome.area));
        let areas = Vec::from_iter(near.chain(far));
        let next = areas.iter().skip_while(|area| !area.overlaps(self.cursor)).nth(1);
        next.or(areas.first()).into_iter().for_each(|area| self.point(area.at));
    }

    /// Selects `unit`, and points where it is advised to go, or else at it.
    fn select(&mut self, unit: Unit) {
        (self.selected, self.mode) = (unit.id, Mode::Pointing);
        self.cursor = self.advice.cell(unit);
        self.attention =
            if self.advice.covers(unit.id) { Attention::Advice } else { Attention::Unit };
    }

    fn select_next(&mut self, scene: &Scene, from: Unit, step: Step) {
        let sides = if is_playing(scene) { &[from.side][..] } else { &Side::BOTH };
        let units = Vec::from_iter(scene.view.units().filter(|it| sides.contains(&it.side)));
        self.select(*step.through(&units, &from).unwrap_or(&from));
    }

    /// Selects the next boat that is idle or has advice, or else such a hub. Tells whether it did.
    pub(super) fn select_idle(&mut self, scene: &Scene) -> bool {
        let is_idle = |unit: Unit| {
            // With advice on, a hub that has none is right to wait.
            self.draft.is_idle(scene.view, unit) && (unit.is_boat() || !scene.theme.hints)
        };
        let idle = scene.view.own_units().filter(|&it| is_idle(it) || self.advice.covers(it.id));
        let next = idle.min_by_key(|unit| (!unit.is_boat(), unit.id <= self.selected, unit.id));
        let Some(unit) = next.filter(|_| is_playing(scene)) else { return false };
        self.select(unit);
        if !unit.is_boat() && self.attention == Attention::Unit {
            // A player who wants no more boats should still be shown one that falls idle.
            self.attention = Attention::Free;
        }
        true
    }

    fn open_menu(&mut self, scene: &Scene, unit: Unit) {
        if is_playing(scene) {
            (self.selected, self.mode) = (unit.id, Mode::Choosing(OrderMenu::default()));
        }
    }

    fn confirm(&mut self, scene: &Scene) -> Reaction<Orders> {
        let Some((unit, intent)) = self.unit(scene).zip(self.intent(scene)) else {
            return Reaction::Handled;
        };
        match intent {
            Intent::Select(other) => self.select(other),
            Intent::OpenMenu => self.open_menu(scene, unit),
            Intent::FollowAdvice => {
                self.advice.follow(unit.id, &mut self.draft);
                // With no more advice, one Enter too many then gives the boat no other order.
                self.select(scene.view.hub(unit.side).unwrap_or(unit));
                self.attention = Attention::Free;
                self.select_idle(scene);
            }
            Intent::Perform(task) => {
                let command = self.command(scene, unit, task);
                return command
                    .map_or_else(Reaction::Refuse, |command| self.commit(scene, unit, command));
            }
        }
        Reaction::Handled
    }

    fn choose(
        &mut self,
        scene: &Scene,
        unit: Unit,
        choice: Choice,
        step: Step,
    ) -> Reaction<Orders> {
        let mut queue = self.draft.queue(scene.view).to_vec();
        if matches!(choice, Choice::Queue(_) | Choice::Unqueue) {
            self.advice.overrule(unit.id);
        }
        match choice {
            Choice::Command(command) => return self.commit(scene, unit, command),
            Choice::Queue(_) if queue.len() >= MOST_QUEUED => {
                return Reaction::Refuse("The queue is full.".into());
            }
            Choice::Queue(kind) => {
                queue.push(kind);
                self.draft.give(unit.id, Order::Queue(queue));
            }
            Choice::Unqueue => {
                queue.pop();
                self.draft.give(unit.id, Order::Queue(queue));
            }
            Choice::Trade => {
                let metal = menu::tradable(scene.view, unit, self.terms);
                self.draft.act(unit.id, Action::Trade(metal));
            }
            Choice::Goods | Choice::Amount => menu::adjust(&mut self.terms, &choice, step),
        }
        Reaction::Handled
    }

    fn commit(&mut self, scene: &Scene, unit: Unit, command: Command) -> Reaction<Orders> {
        match command {
            Command::Next(task) => {
                if task == Task::Harvest && self.command(scene, unit, task).is_err() {
                    let takes = scene.view.rules.units[unit.kind].hold.takes;
                    let cells =
                        scene.view.deposits().filter(|(_, it)| takes[it.resource] && it.stock > 0);
                    let nearest = cells.map(|(at, _)| at).min_by_key(|at| at.distance(unit.at));
                    self.point(nearest.unwrap_or(self.cursor));
                }
                (self.mode, self.attention) = (Mode::Aiming(task), Attention::Cell);
            }
            Command::Once(action) => {
                if let Err(why) = scene.view.situation().check(unit, &action) {
                    return Reaction::Refuse(format!("{unit} cannot do that: {why}."));
                }
                self.draft.act(unit.id, action);
                self.mode = Mode::Pointing;
            }
            Command::Standing(order) => {
                let stops = order == Order::Idle;
                self.draft.give(unit.id, order);
                self.advice.overrule(unit.id);
                self.mode = Mode::Pointing;
                if !stops {
                    self.attention = Attention::Free;
                    self.select_idle(scene);
                }
            }
        }
        Reaction::Handled
    }
}
