//! The player's own settings, each of which takes effect as it is changed.

use ironwake_shared::Seat;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::Modal;
use crate::app::action::Action;
use crate::input::Input;
use crate::preferences::{Preferences, SWITCHES, Switch, ThemeChoice, VISITORS_SWITCHES};
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};

const WIDTH: u16 = 74;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Theme,
    Switch(usize),
    Done,
}

pub(crate) struct PreferencesModal {
    preferences: Preferences,
    switches: &'static [Switch],
    menu: Menu<Item>,
    /// Why changes will not outlast this run.
    error: Option<String>,
}

impl PreferencesModal {
    pub(crate) fn new(preferences: Preferences, is_visitor: bool, error: Option<String>) -> Self {
        let switches = if is_visitor { &SWITCHES[..VISITORS_SWITCHES] } else { SWITCHES };
        Self { preferences, switches, menu: Menu::default(), error }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let mut rows = vec![Row::item(Item::Theme, "Theme").value(self.preferences.theme.name())];
        rows.extend(self.switches.iter().enumerate().map(|(index, switch)| {
            let value = if switch.is_on(&self.preferences) { "on" } else { "off" };
            Row::item(Item::Switch(index), switch.label).value(value)
        }));
        rows.extend([Row::gap(), Row::item(Item::Done, "Done").tone(Tone::Good)]);
        rows
    }
}

/// The theme's tones, and its fleets on the sea.
fn sample(theme: &Theme) -> Line<'static> {
    let tones = [("good  ", Tone::Good), ("warning  ", Tone::Warning), ("bad   ", Tone::Bad)];
    let tones = tones.map(|(word, tone)| Span::styled(word, theme.tone(tone)));
    let ship = theme.glyph(" ▐█▶ ", " <=> ");
    let fleets =
        Seat::all(6).map(|seat| Span::styled(ship, theme.paint(theme.fleet(seat), Theme::SEA)));
    Line::from_iter(tones.into_iter().chain(fleets)).centered()
}

impl Modal for PreferencesModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        match self.menu.handle(&self.rows(), input)? {
            (Item::Done, _) => return Some(Action::Close),
            (Item::Theme, step) => {
                self.preferences.theme =
                    *step.through(&ThemeChoice::ALL, &self.preferences.theme)?;
            }
            (Item::Switch(index), _) => SWITCHES[index].flip(&mut self.preferences),
        }
        self.error = None;
        Some(Action::SetPreferences(self.preferences.clone()))
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        let rows = self.rows();
        let help = match self.menu.selected(&rows) {
            Some(Item::Theme) => self.preferences.theme.help(),
            Some(&Item::Switch(index)) => SWITCHES[index].help,
            _ => "Changes are kept as you make them.",
        };
        let mut note = vec![sample(theme), Line::default()];
        note.extend(match &self.error {
            Some(error) => Card::prose(error, theme.tone(Tone::Bad), width),
            None => Card::prose(help, theme.tone(Tone::Muted), width),
        });
        let mut card =
            Card::open("Settings", (width, rows.len() + note.len() + 3), theme, area, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take(rows.len()), buf);
        card.take(1);
        card.write(&note, buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        vec![Hint::up_down(theme, "move"), Hint::left_right(theme, "change")]
    }

    fn allows_help(&self) -> bool {
        true
    }

    fn show_error(&mut self, reason: &str) -> bool {
        self.error = Some(reason.into());
        true
    }
}
