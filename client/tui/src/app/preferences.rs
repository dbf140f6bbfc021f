//! Applying the preferences, and any failure to load or save them.

use std::mem;

use super::env::Env;
use super::modals::PreferencesModal;
use super::output::Output;
use crate::event::Effect;
use crate::preferences::Preferences;
use crate::ui::{Theme, Tone};

pub(crate) struct PreferenceState {
    /// The theme that suits the terminal, before any preference.
    terminal: Theme,
    /// Why the preferences are not being saved.
    error: Option<String>,
    is_error_unreported: bool,
}

impl PreferenceState {
    pub(crate) fn new(terminal: Theme) -> Self {
        Self { terminal, error: None, is_error_unreported: false }
    }

    pub(crate) fn modal(&self, env: &Env) -> PreferencesModal {
        let is_visitor = env.profile.gateway.is_some();
        PreferencesModal::new(env.preferences.clone(), is_visitor, self.error.clone())
    }

    /// Applies the saved preferences, or the defaults if they cannot be read.
    pub(crate) fn load(&mut self, loaded: Result<Preferences, String>, env: &mut Env) {
        if let Err(reason) = &loaded {
            self.error = Some(format!("{reason} The default settings are in use."));
            self.is_error_unreported = true;
        }
        self.apply(loaded.unwrap_or_default(), env);
    }

    /// Applies and saves `preferences`.
    pub(crate) fn change(&mut self, preferences: Preferences, env: &mut Env, out: &mut Output) {
        self.error = None;
        self.apply(preferences.clone(), env);
        out.emit(Effect::SavePreferences(preferences));
    }

    pub(crate) fn keep_to_ascii(&mut self, env: &mut Env) {
        self.terminal.ascii = true;
        self.apply(env.preferences.clone(), env);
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

    fn apply(&self, preferences: Preferences, env: &mut Env) {
        (env.theme, env.preferences) = (preferences.theme(self.terminal), preferences);
    }
}
