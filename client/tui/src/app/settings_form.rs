//! Match settings as rows of a menu, made from what each game says about itself.

use ironwake_shared::game::{Info, Setting, Settings, Values};

use crate::input::{Input, Key};
use crate::ui::{Row, Step};

/// Whether a form decides if a game that can be played solo is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Solo {
    Offered,
    Settled,
}

impl Solo {
    /// The values that a form steps through for `setting`.
    fn steps(self, setting: &Setting, settings: &Settings) -> Vec<String> {
        let mut steps = setting.values.steps(settings);
        if self == Self::Settled && setting.offers_solo() {
            steps.retain(|players| (players == "1") == settings.is_solo());
        }
        steps
    }
}

/// A row for each setting that applies; `item` makes its item from the setting's position.
pub(super) fn rows<T>(
    game: &Info,
    settings: &Settings,
    solo: Solo,
    item: fn(usize) -> T,
) -> Vec<Row<T>> {
    let applies = |(_, setting): &(usize, &Setting)| {
        let is_settled = setting.offers_solo() && solo.steps(setting, settings).len() < 2;
        !is_settled && !settings.governs(game, setting.key)
    };
    let row = |(index, setting): (usize, &Setting)| {
        Row::item(item(index), label(setting)).value(value(setting, settings))
    };
    game.settings.iter().enumerate().filter(applies).map(row).collect()
}

/// `settings` with the one at `index` moved on to its next or previous value.
pub(super) fn stepped(
    game: &'static Info,
    settings: &Settings,
    solo: Solo,
    index: usize,
    step: Step,
) -> Option<Settings> {
    let setting = game.settings.get(index)?;
    let steps = solo.steps(setting, settings);
    let value = match (setting.values, settings.number(setting.key), step) {
        (Values::Seed { .. }, Some(number @ 2..), Step::Back) => (number - 1).to_string(),
        (Values::Seed { max }, Some(number), Step::Forward) if number < max => {
            (number + 1).to_string()
        }
        _ => step.through(&steps, &settings.word(setting.key).to_owned())?.clone(),
    };
    settings.clone().with(game, [(setting.key, &*value)]).ok()
}

/// `settings` after `input`, if that types or pastes a map number into the one at `index`.
pub(super) fn typed(
    game: &'static Info,
    settings: &Settings,
    index: usize,
    input: &Input,
) -> Option<Settings> {
    let setting = game.settings.get(index).filter(|it| matches!(it.values, Values::Seed { .. }))?;
    let number = settings.number(setting.key);
    let value = match input {
        Input::Key(Key::Char(digit @ '0'..='9')) => format!("{}{digit}", number.unwrap_or(0)),
        Input::Paste(pasted) => pasted.clone(),
        Input::Key(Key::Backspace) => {
            let shorter = number.map(|number| number / 10).filter(|&number| number > 0);
            return Some(settings.clone().on_map(game, shorter));
        }
        _ => return None,
    };
    settings.clone().with(game, [(setting.key, &*value)]).ok()
}

/// The settings that differ from the game's usual ones, for a list of rooms.
pub(super) fn summary(game: &Info, settings: &Settings) -> Vec<String> {
    let unusual = game.settings.iter().filter(|it| settings.word(it.key) != it.default);
    let chosen = unusual.filter(|it| !settings.governs(game, it.key));
    chosen.map(|setting| format!("{} {}", setting.key, value(setting, settings))).collect()
}

pub(super) fn visibility(public: bool) -> &'static str {
    if public { "public" } else { "private" }
}

pub(super) const VISIBILITY_HELP: &str =
    "A public room is listed in the lobby. A private one takes its invite.";

fn label(setting: &Setting) -> String {
    let mut label = setting.key.replace(['_', '-'], " ");
    if let Some(initial) = label.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    label
}

fn value(setting: &Setting, settings: &Settings) -> String {
    match (setting.values, settings.number(setting.key)) {
        (Values::Flag, _) => if settings.flag(setting.key) { "on" } else { "off" }.into(),
        (Values::Seconds, Some(seconds)) => format!("{seconds} s"),
        _ => settings.word(setting.key).into(),
    }
}
