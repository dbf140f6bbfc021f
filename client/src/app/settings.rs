//! Match settings as rows of a menu, made from what each game says about itself.

use ironwake_shared::game::{Info, Setting, Settings, Values};

use crate::ui::{Row, Step};

/// A row for each of the game's settings; `item` makes its item from the setting's position.
pub(super) fn rows<T>(game: &Info, settings: &Settings, item: fn(usize) -> T) -> Vec<Row<T>> {
    let row = |(index, setting): (usize, &Setting)| {
        Row::item(item(index), label(setting)).value(value(setting, settings))
    };
    game.settings.iter().enumerate().map(row).collect()
}

/// `settings` with the one at `index` moved on to its next or previous value.
pub(super) fn stepped(
    game: &'static Info,
    settings: &Settings,
    index: usize,
    step: Step,
) -> Option<Settings> {
    let setting = game.settings.get(index)?;
    let steps = setting.values.steps(settings);
    let value = step.through(&steps, &settings.word(setting.key).to_owned())?;
    let mut settings = settings.clone();
    settings.set(game, setting.key, value).ok()?;
    Some(settings)
}

/// The settings that differ from the game's usual ones, for a list of rooms.
pub(super) fn summary(game: &Info, settings: &Settings) -> Vec<String> {
    let unusual = game.settings.iter().filter(|it| settings.word(it.key) != it.default);
    unusual.map(|setting| format!("{} {}", setting.key, value(setting, settings))).collect()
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
        (Values::Seconds { .. }, Some(seconds)) => format!("{seconds} s"),
        _ => settings.word(setting.key).into(),
    }
}
