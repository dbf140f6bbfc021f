//! Honouring the player's preferences, and calling them back when it is their move.

use std::mem;
use std::time::{Duration, Instant};

use ironwake_shared::round::Activity;

use super::sheets::PreferencesSheet;
use super::stay::{Spot, Stay};
use super::{App, Effect, TerminalCommand};
use crate::preferences::Preferences;
use crate::ui::{Theme, Tone};

/// A player who acted more recently than this is still looking, and needs no bell.
const ATTENTION_SPAN: Duration = Duration::from_secs(3);

pub(super) struct Comfort {
    pub(super) preferences: Preferences,
    /// The theme that suits the terminal, before any preference.
    terminal: Theme,
    /// Why the preferences are not being kept.
    fault: Option<String>,
    is_fault_untold: bool,
    /// The title of the game in which it is the player's move.
    awaited_in: Option<&'static str>,
    pub(super) last_press: Instant,
}

impl Comfort {
    pub(super) fn new(terminal: Theme, now: Instant) -> Self {
        Self {
            preferences: Preferences::default(),
            terminal,
            fault: None,
            is_fault_untold: false,
            awaited_in: None,
            last_press: now,
        }
    }

    pub(super) fn sheet(&self) -> PreferencesSheet {
        PreferencesSheet::new(self.preferences, self.fault.clone())
    }
}

impl App {
    /// Starts with the preferences that were kept, or with the defaults if they cannot be read.
    pub(super) fn recall_preferences(&mut self, kept: Result<Preferences, String>) {
        match kept {
            Ok(preferences) => self.adopt(preferences),
            Err(fault) => {
                self.adopt(Preferences::default());
                self.comfort.fault = Some(format!("{fault} The default settings are in use."));
                self.comfort.is_fault_untold = true;
            }
        }
    }

    /// Changes the preferences, for this run and later ones.
    pub(super) fn prefer(&mut self, preferences: Preferences) {
        self.comfort.fault = None;
        self.adopt(preferences);
        self.effects.push(Effect::SavePreferences(preferences));
    }

    pub(super) fn lose_preferences(&mut self, fault: &str) {
        let fault = format!("{fault} Your changes last until you quit.");
        self.refuse(&fault);
        self.comfort.fault = Some(fault);
    }

    fn adopt(&mut self, preferences: Preferences) {
        let old = mem::replace(&mut self.comfort.preferences, preferences);
        self.theme = preferences.theme(self.comfort.terminal);
        if preferences.mouse != old.mouse {
            self.command(TerminalCommand::Mouse(preferences.mouse));
        }
    }

    /// Tells the player what they should know after an event.
    pub(super) fn call_player(&mut self) {
        // Arriving somewhere clears the bottom line, so this waits until then.
        let has_arrived = self.stay.as_ref().is_none_or(|stay| stay.spot() != Spot::OnTheWay);
        if has_arrived
            && mem::take(&mut self.comfort.is_fault_untold)
            && let Some(fault) = self.comfort.fault.clone()
        {
            self.say(Tone::Warning, &fault);
        }

        let awaited_in = self.stay.as_ref().and_then(awaited_in);
        if mem::replace(&mut self.comfort.awaited_in, awaited_in) == awaited_in {
            return;
        }
        let Some(game) = awaited_in else {
            return self.command(TerminalCommand::Title(String::new()));
        };
        self.command(TerminalCommand::Title(format!("Your move - {game} - Ironwake")));
        self.ring();
    }

    /// Rings for a player who may be looking elsewhere.
    pub(super) fn ring(&mut self) {
        if self.comfort.preferences.bell && self.now >= self.comfort.last_press + ATTENTION_SPAN {
            self.command(TerminalCommand::Bell);
        }
    }
}

fn awaited_in(stay: &Stay) -> Option<&'static str> {
    let battle = stay.session.battle()?;
    // Rounds that flow call the player once, as the match begins.
    let must_act = battle.outcome.is_none()
        && match stay.tempo() {
            Some(_) => stay.is_playing() && battle.status().round == 1,
            None => battle.activity() == Activity::Planning,
        };
    stay.game().filter(|_| must_act).map(|game| game.info.title)
}
