//! Match settings as rows of a menu, made from what each game says about itself.

use std::iter::successors;

use ironwake_shared::game::{Info, Setting, SettingError, Settings, Values};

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

/// What came of an edit: the new settings, and why the value that was asked for is not in them.
#[derive(Default)]
pub(super) struct Edit {
    pub(super) settings: Option<Settings>,
    pub(super) refusal: Option<String>,
}

impl Edit {
    /// Takes the first of `values` that goes with the other settings.
    fn of(game: &'static Info, settings: &Settings, key: &str, values: &[String]) -> Self {
        let tries = values.iter().map(|value| settings.clone().with(game, [(key, &**value)]));
        let refusal = tries.clone().next().and_then(Result::err);
        Self {
            settings: tries.flatten().next(),
            refusal: refusal.as_ref().map(SettingError::to_string),
        }
    }
}

/// Moves the setting at `index` on to its next or previous value.
pub(super) fn stepped(
    game: &'static Info,
    settings: &Settings,
    solo: Solo,
    index: usize,
    step: Step,
) -> Edit {
    let Some(setting) = game.settings.get(index) else { return Edit::default() };
    let (steps, current) = (solo.steps(setting, settings), settings.word(setting.key).to_owned());
    let values = match (setting.values, settings.number(setting.key), step) {
        (Values::Seed { .. }, Some(number @ 2..), Step::Back) => vec![(number - 1).to_string()],
        (Values::Seed { max }, Some(number), Step::Forward) if number < max => {
            vec![(number + 1).to_string()]
        }
        // A preset that does not fit must not stand in the way of the next.
        (Values::List { .. }, ..) => {
            let onwards = successors(step.through(&steps, &current), |it| step.through(&steps, it));
            onwards.take(steps.len()).cloned().collect()
        }
        _ => step.through(&steps, &current).into_iter().cloned().collect(),
    };
    Edit::of(game, settings, setting.key, &values)
}

/// The edit that `input` makes, if it types or pastes into the setting at `index`.
pub(super) fn typed(
    game: &'static Info,
    settings: &Settings,
    index: usize,
    input: &Input,
) -> Option<Edit> {
    let Setting { key, values, .. } = *game.settings.get(index)?;
    let (word, number) = (settings.word(key), settings.number(key));
    let value = match (values, input) {
        (Values::Seed { .. } | Values::List { .. }, Input::Paste(pasted)) => pasted.clone(),
        (Values::Seed { .. }, Input::Key(Key::Char(digit @ '0'..='9'))) => {
            format!("{}{digit}", number.unwrap_or(0))
        }
        (Values::Seed { .. }, Input::Key(Key::Backspace)) => {
            let shorter = number.map(|number| number / 10).filter(|&number| number > 0);
            return Some(Edit {
                settings: Some(settings.clone().on_map(game, shorter)),
                refusal: None,
            });
        }
        (Values::List { .. }, Input::Key(Key::Char(digit @ '0'..='9'))) => {
            format!("{word},{digit}")
        }
        (Values::List { .. }, Input::Key(Key::Backspace)) => word.rsplit_once(',')?.0.to_owned(),
        _ => return None,
    };
    Some(Edit::of(game, settings, key, &[value]))
}

/// The settings that differ from the game's usual ones, for a list of rooms.
pub(super) fn summary(game: &Info, settings: &Settings) -> Vec<String> {
    let unusual = game.settings.iter().filter(|it| settings.word(it.key) != it.default);
    let chosen = unusual.filter(|it| !settings.governs(game, it.key));
    chosen.map(|setting| format!("{} {}", setting.key, value(setting, settings))).collect()
}

/// A game and its unusual settings, as part of a sentence.
pub(super) fn terms(game: &Info, settings: &Settings) -> String {
    match summary(game, settings).join(", ") {
        unusual if unusual.is_empty() => game.title.into(),
        unusual => format!("{} ({unusual})", game.title),
    }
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
    setting.values.show(settings.word(setting.key))
}
