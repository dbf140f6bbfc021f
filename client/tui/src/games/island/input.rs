//! What the keys and the mouse do.

use ironwake_shared::games::island::{Orders, View};

use super::Scene;
use super::draft::Tool;
use super::panels::Button;
use super::state::IslandScreen;
use crate::games::Reaction;
use crate::input::{Input, Key};
use crate::ui::{Step, target_at};

impl IslandScreen {
    pub(super) fn handle_input(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        match *input {
            _ if input.is_press() && std::mem::take(&mut self.is_playing_on) => Reaction::Handled,
            _ if !scene.can_order() => Reaction::Ignored,
            Input::Hover(_) | Input::Scroll(..) if self.is_briefing => Reaction::Ignored,
            _ if std::mem::take(&mut self.is_briefing) => Reaction::Handled,
            Input::Key(key) => self.press(key, scene.view),
            _ => self.point(input, scene.view).unwrap_or(Reaction::Ignored),
        }
    }

    fn press(&mut self, key: Key, view: &View) -> Reaction<Orders> {
        if let Some((dx, dy)) = key.arrow() {
            let moved = self.cursor.offset(dx, dy).filter(|&tile| self.start.contains(tile));
            self.cursor = moved.unwrap_or(self.cursor);
            return Reaction::Handled;
        }
        match key.folded() {
            Key::Char(' ') => Reaction::Submit { orders: self.draft.orders(), ready: true },
            Key::Enter => self.work(self.tool, view),
            Key::Char('+' | '=') => self.work(Tool::Raise, view),
            Key::Char('-') => self.work(Tool::Lower, view),
            Key::Char('h') => self.work(Tool::Hold, view),
            Key::Char('p') => match self.decision(view) {
                Some(decision) => Reaction::Refuse(decision.into()),
                None => {
                    self.is_playing_on = true;
                    Reaction::Handled
                }
            },
            Key::Char('c') => {
                self.draft.hold.clear();
                self.submit()
            }
            Key::Char('u') | Key::Backspace => {
                self.draft.undo().map_or_else(Reaction::Refuse, |()| self.submit())
            }
            Key::Tab | Key::BackTab => {
                let step = if key == Key::Tab { Step::Forward } else { Step::Back };
                self.tool = step.through(&Tool::ALL, &self.tool).copied().unwrap_or_default();
                Reaction::Handled
            }
            _ => Reaction::Ignored,
        }
    }

    /// What the player should decide before this turn ends, if anything.
    pub(super) fn decision(&self, view: &View) -> Option<&'static str> {
        let (hold, forecast) = (&self.draft.hold, view.forecast(&self.draft.orders())?);
        if hold.is_empty() {
            Some("Mark a cell to hold first, with h.")
        } else if !forecast.survives || forecast.flooded.iter().any(|it| hold.contains(it)) {
            Some("This turn loses a marked cell, or the island. Space ends it.")
        } else {
            None
        }
    }

    fn point(&mut self, input: &Input, view: &View) -> Option<Reaction<Orders>> {
        let (at, tool) = match *input {
            Input::Click(at) => match target_at(&self.buttons, at) {
                Some(Button::EndTurn) => return Some(self.press(Key::Char(' '), view)),
                Some(Button::Tool(tool)) => {
                    self.tool = tool;
                    return Some(Reaction::Handled);
                }
                None => (at, Some(self.tool)),
            },
            Input::RightClick(at) => (at, Some(Tool::Hold)),
            Input::Scroll(at, ..0) => (at, Some(Tool::Raise)),
            Input::Scroll(at, _) => (at, Some(Tool::Lower)),
            Input::Hover(at) => (at, None),
            Input::Key(_) | Input::Paste(_) => return None,
        };
        self.cursor = self.grid.tile_at(at)?;
        Some(tool.map_or(Reaction::Handled, |tool| self.work(tool, view)))
    }

    fn work(&mut self, tool: Tool, view: &View) -> Reaction<Orders> {
        self.draft.apply(tool, self.cursor, view).map_or_else(Reaction::Refuse, |()| self.submit())
    }

    fn submit(&self) -> Reaction<Orders> {
        Reaction::Submit { orders: self.draft.orders(), ready: false }
    }
}
