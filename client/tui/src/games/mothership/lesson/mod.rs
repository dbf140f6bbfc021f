//! The guided first match: one direction at a time, each naming the very next key.

mod stages;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::Order;
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget};

use self::stages::Stage;
pub(super) use self::stages::Task;
use super::command::Command;
use super::{MothershipScreen, Scene, choices, log};
use crate::ui::Tone;
use crate::ui::text::wrap;

/// Where the pupil has got to.
pub(super) struct Lesson<'a> {
    screen: &'a MothershipScreen,
    scene: &'a Scene<'a>,
    stage: Stage,
    /// The first thing that is still to be ordered this round.
    pub(super) task: Option<Task>,
}

impl<'a> Lesson<'a> {
    /// The lesson, if the viewer is being taught.
    pub(super) fn of(screen: &'a MothershipScreen, scene: &'a Scene) -> Option<Self> {
        let (view, draft) = (scene.view, &screen.draft);
        let (stage, tasks) = stages::next(view).filter(|_| scene.can_order())?;
        let task = tasks.into_iter().find(|&task| match task {
            Task::Order(unit, order, _) => view.order(draft, unit.id) != order,
            Task::Build(build, _) => !draft.queue(view).contains(&build),
        });
        Some(Self { screen, scene, stage, task })
    }

    /// The tile that the direction speaks of.
    pub(super) fn tile(&self) -> Option<Tile> {
        Some(match self.task? {
            Task::Order(unit, ..) if self.screen.picked_unit(self.scene) != Some(unit) => unit.at,
            Task::Order(.., tile) | Task::Build(_, tile) => tile,
        })
    }

    /// The next key, and what it is for.
    fn direction(&self) -> (&'static str, String) {
        let Self { screen, scene, .. } = *self;
        let (view, picked, cursor) = (scene.view, screen.picked_unit(scene), screen.cursor);
        if screen.popup.is_some() {
            let wanted = match self.task {
                Some(Task::Order(unit, order, _)) if picked == Some(unit) => {
                    Some((Command::Give(order), choices::describe(view, unit, order)))
                }
                Some(Task::Build(build, _)) => {
                    Some((Command::Enqueue(build), build.kind.to_string()))
                }
                _ => None,
            };
            let rows = screen.menu_rows(scene);
            return match wanted.filter(|(command, _)| rows.iter().any(|row| row.is(command))) {
                Some((command, name)) if screen.highlighted(scene) == Some(command) => {
                    ("Enter", format!("to choose {name}"))
                }
                Some((_, name)) => ("Down", format!("to reach {name}")),
                None => ("Esc", "to go back to the map".to_owned()),
            };
        }
        match self.task {
            None => ("Space", "to play the round".to_owned()),
            Some(Task::Build(..)) => ("b", "to see what you can build".to_owned()),
            Some(Task::Order(unit, ..)) if picked != Some(unit) => {
                ("Tab", format!("to pick {}", log::title(unit)))
            }
            Some(Task::Order(.., tile)) if tile == cursor => {
                ("Enter", "to give the order".to_owned())
            }
            Some(Task::Order(_, Order::Chase { .. }, tile)) => {
                ("e", format!("to point at the enemy on {tile}"))
            }
            Some(Task::Order(.., tile))
                if self.stage == Stage::Island && view.resource_at(tile).is_some() =>
            {
                ("c", format!("to jump to the Island on {tile}"))
            }
            Some(Task::Order(.., tile)) => {
                let arrow = match tile {
                    Tile { x, .. } if x > cursor.x => "Right",
                    Tile { x, .. } if x < cursor.x => "Left",
                    Tile { y, .. } if y > cursor.y => "Down",
                    _ => "Up",
                };
                (arrow, format!("to bring the cursor to {tile}"))
            }
        }
    }

    /// Draws the stage and the direction over the top of `area`.
    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer) {
        let (scene, theme, (title, teaching)) = (self.scene, self.scene.theme, self.stage.words());
        let title = format!("Lesson {} of {}: {title}", self.stage as usize + 1, Stage::COUNT);
        let text = area.inner(Margin::new(2, 1));
        let mut lines: Vec<_> = wrap(teaching, text.width).into_iter().map(Line::raw).collect();
        if scene.activity() == Activity::Planning && scene.playhead.is_none() {
            let (key, purpose) = self.direction();
            let direction = wrap(&format!("Press {key} {purpose}."), text.width);
            let style = theme.tone(Tone::Good).bold();
            lines.extend(direction.into_iter().map(|line| Line::styled(line, style)));
        }
        // The direction matters most, and half a sentence is no use.
        if lines.len() > text.height.into() {
            lines.drain(..wrap(teaching, text.width).len());
        }
        Clear.render(area, buf);
        theme.panel(&title).border_style(theme.tone(Tone::Good)).render(area, buf);
        Paragraph::new(lines).render(text, buf);
    }
}
