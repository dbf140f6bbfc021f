//! Where the parts of the app put what should be shown over the screen, or done.

use std::mem;
use std::time::Instant;

use super::action::Action;
use super::alerts::Alerts;
use super::env::Env;
use super::modals::{Dialog, ModalStack};
use super::status_line::StatusLine;
use crate::event::{Effect, TerminalCommand};
use crate::ui::Tone;

/// Why a request was not sent.
pub(crate) const LINK_DOWN: &str = "That has to wait until the connection is back.";

pub(crate) struct Output {
    pub(crate) modals: ModalStack,
    pub(crate) status: StatusLine,
    alerts: Alerts,
    effects: Vec<Effect>,
    has_mouse: bool,
    is_browsing: bool,
}

impl Output {
    pub(crate) fn new(now: Instant) -> Self {
        let (modals, effects) = Default::default();
        let (status, alerts) = (StatusLine::new(now), Alerts::new(now));
        Self { modals, status, alerts, effects, has_mouse: true, is_browsing: false }
    }

    /// Call before each event, saying whether that is a key or a click.
    pub(crate) fn tick(&mut self, env: &Env, is_press: bool) {
        self.alerts.tick(env, is_press);
        self.status.tick(env.now);
        self.modals.top_mut().into_iter().for_each(|modal| modal.tick(env.now));
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        let modal = self.modals.top().and_then(|modal| modal.deadline());
        modal.into_iter().chain(self.status.deadline()).min()
    }

    pub(crate) fn emit(&mut self, effect: impl Into<Effect>) {
        self.effects.push(effect.into());
    }

    /// The effects so far, and those that give the modal on show what it needs.
    pub(crate) fn take_effects(&mut self, env: &Env) -> Vec<Effect> {
        self.modals.top_mut().into_iter().for_each(|modal| modal.refresh(env));
        let top = self.modals.top();
        let has_mouse = env.preferences.mouse && !top.is_some_and(|it| it.releases_mouse());
        let is_browsing = env.preferences.nearby && top.is_some_and(|it| it.lists_nearby());
        if mem::replace(&mut self.has_mouse, has_mouse) != has_mouse {
            self.emit(TerminalCommand::Mouse(has_mouse));
        }
        if mem::replace(&mut self.is_browsing, is_browsing) != is_browsing {
            self.emit(Effect::Browse(is_browsing));
        }
        mem::take(&mut self.effects)
    }

    /// Shows why something changed nothing, beside what the player typed if there is any.
    pub(crate) fn refuse(&mut self, reason: &str) {
        if !self.modals.top_mut().is_some_and(|modal| modal.show_error(reason)) {
            self.status.show(Tone::Bad, reason);
        }
    }

    /// Shows a server's message on the status line if it fits there, and else in a dialog.
    pub(crate) fn announce(&mut self, text: &str, env: &Env) {
        if StatusLine::fits(text, env.size.width) {
            self.status.show(Tone::Warning, text);
        } else {
            self.modals.open(Dialog::new("From the server", text).choice("Go on", Action::Close));
        }
    }

    /// Rings the bell if the player may be looking elsewhere.
    pub(crate) fn ring(&mut self) {
        self.effects.extend(self.alerts.bell().map(Effect::Terminal));
    }

    /// Alerts the player when it becomes their move in the game with this title.
    pub(crate) fn set_turn(&mut self, game: Option<&'static str>) {
        self.effects.extend(self.alerts.set_turn(game).into_iter().map(Effect::Terminal));
    }
}
