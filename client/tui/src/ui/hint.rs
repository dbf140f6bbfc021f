//! The line that says which keys work now.

use std::borrow::Cow;

use super::Theme;
use crate::event::Button;
use crate::input::Key;

/// One key and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) keys: Cow<'static, str>,
    pub(crate) action: Cow<'static, str>,
    /// The key that a click on the hint stands for.
    pub(crate) press: Option<Key>,
}

impl Hint {
    /// A hint for one key, which can also be clicked.
    pub(crate) fn new(press: Key, action: impl Into<Cow<'static, str>>) -> Self {
        let label = match press {
            Key::Char(' ') => "Space".to_owned(),
            Key::Char(letter) => letter.to_string(),
            Key::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            // The other keys are named as they are labelled.
            named => format!("{named:?}"),
        };
        Self { keys: label.into(), action: action.into(), press: Some(press) }
    }

    /// The same, under another label than the key's own.
    pub(crate) fn key(
        press: Key,
        keys: &'static str,
        action: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { keys: keys.into(), ..Self::new(press, action) }
    }

    /// A hint for several keys, such as the arrows.
    pub(crate) fn keys(keys: &'static str, action: impl Into<Cow<'static, str>>) -> Self {
        Self { keys: keys.into(), action: action.into(), press: None }
    }

    pub(crate) fn up_down(theme: &Theme, action: &'static str) -> Self {
        Self::keys(theme.glyph("↑↓", "Up/Down"), action)
    }

    pub(crate) fn left_right(theme: &Theme, action: &'static str) -> Self {
        Self::keys(theme.glyph("←→", "Left/Right"), action)
    }

    /// The buttons that stand for this hint's keys.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = Button> {
        const ARROWS: [(&str, Key); 4] =
            [("←", Key::Left), ("↑", Key::Up), ("↓", Key::Down), ("→", Key::Right)];
        let is_named = |&(sign, key): &(&str, Key)| {
            let words = self.keys.to_lowercase();
            self.press.is_none()
                && [sign, "arrows", &format!("{key:?}").to_lowercase()]
                    .iter()
                    .any(|it| words.contains(it))
        };
        let own = self.press.map(|key| (&*self.action, key));
        own.into_iter()
            .chain(ARROWS.into_iter().filter(is_named))
            .map(|(label, key)| Button { label: label.into(), key })
    }

    /// The keys that every list has.
    pub(crate) fn for_menu(theme: &Theme) -> Vec<Self> {
        vec![Self::up_down(theme, "move"), Self::new(Key::Enter, "choose")]
    }
}
