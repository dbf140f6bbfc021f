//! The preferences in force, and any failure to load or save them.

use std::mem;

use super::modals::PreferencesModal;
use super::output::Output;
use crate::event::{Effect, TerminalCommand};
use crate::preferences::Preferences;
use crate::ui::{Theme, Tone};

pub(crate) struct PreferenceState {
    current: Preferences,
    /// The theme that suits the terminal, before any preference.
    terminal: Theme,
    /// Why the preferences are not being saved.
    error: Option<String>,
    is_error_unreported: bool,
}

impl PreferenceState {
    pub(crate) fn new(terminal: Theme) -> Self {
        Self { current: Preferences::default(), terminal, error: None, is_error_unreported: false }
    }

    pub(crate) fn modal(&self) -> PreferencesModal {
        PreferencesModal::new(self.current, self.error.clone())
    }

    /// Applies the saved preferences, or the defaults if they cannot be read. Returns their theme.
    pub(crate) fn load(&mut self, loaded: Result<Preferences, String>, out: &mut Output) -> Theme {
        if let Err(reason) = &loaded {
            self.error = Some(format!("{reason} The default settings are in use."));
            self.is_error_unreported = true;
        }
        self.apply(loaded.unwrap_or_default(), out)
    }

    /// Applies and saves `preferences`. Returns their theme.
    pub(crate) fn change(&mut self, preferences: Preferences, out: &mut Output) -> Theme {
        self.error = None;
        let theme = self.apply(preferences, out);
        out.emit(Effect::SavePreferences(preferences));
        theme
    }

    pub(crate) fn handle_save_error(&mut self, reason: &str, out: &mut Output) {
        out.refuse(self.error.insert(format!("{reason} Your changes last until you quit.")));
    }

    /// Shows, once, why the preferences could not be loaded.
    pub(crate) fn report_load_error(&mut self, out: &mut Output) {
        if let (true, Some(error)) = (mem::take(&mut self.is_error_unreported), &self.error) {
            out.status.show(Tone::Warning, error);
        }
    }

    fn apply(&mut self, preferences: Preferences, out: &mut Output) -> Theme {
        if mem::replace(&mut self.current, preferences).mouse != preferences.mouse {
            out.emit(TerminalCommand::Mouse(preferences.mouse));
        }
        out.alerts.enable_bell(preferences.bell);
        preferences.theme(self.terminal)
    }
}
