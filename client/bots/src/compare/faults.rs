//! Keeps faulty programs from burying the terminal in messages or holding a comparison up.

use std::io::{self, Write};
use std::mem::{Discriminant, discriminant};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use crate::player::PlayerSpec;
use crate::request::MoveError;

/// How many different errors of one kind are shown for one entrant.
const SHOWN_OF_A_KIND: usize = 3;
/// An entrant is barred once it has hung this often, and in one match of [`HANG_RARITY`] or more.
const HANGS_TO_BAR: u64 = 2;
const HANG_RARITY: u64 = 20;
/// An entrant that has never given orders is barred once it has failed in this many matches.
const FAILURES_TO_BAR: u64 = 3;

/// The condition in which an entrant finished a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conduct {
    Good,
    /// It crashed or was refused until it was given up on.
    Failed,
    /// It had stopped answering, as opposed to having been slow once.
    Hung,
}

pub(super) struct FaultTracker {
    histories: Vec<Mutex<History>>,
    progress: ProgressBar,
}

/// One entrant's faults so far.
#[derive(Default)]
struct History {
    name: String,
    shown: Vec<(Discriminant<MoveError>, String)>,
    matches: u64,
    hangs: u64,
    failures: u64,
    has_played: bool,
    barred: bool,
}

impl FaultTracker {
    pub(super) fn new(players: &[PlayerSpec], progress: ProgressBar) -> Self {
        let history = |(number, player)| {
            Mutex::new(History {
                name: format!("Player {number} ({player})"),
                ..History::default()
            })
        };
        Self { histories: (1..).zip(players).map(history).collect(), progress }
    }

    /// Shows an error from the match with this `number`, unless enough like it have been shown.
    pub(super) fn report(&self, entrant: usize, number: u32, error: &MoveError) {
        let mut history = self.history(entrant);
        let entry = (discriminant(error), error.to_string());
        let alike = history.shown.iter().filter(|(kind, _)| *kind == entry.0).count();
        if alike < SHOWN_OF_A_KIND && !history.shown.contains(&entry) {
            self.print(&format!("Match {number}: {} {error}.", history.name));
            history.shown.push(entry);
        }
    }

    /// Notes that the entrant has shown that it can play.
    pub(super) fn record_orders(&self, entrant: usize) {
        self.history(entrant).has_played = true;
    }

    /// Counts a finished match, and bars the entrant if more of them would be a waste of time.
    pub(super) fn record_match(&self, entrant: usize, conduct: Conduct) {
        let mut history = self.history(entrant);
        history.matches += 1;
        history.hangs += u64::from(conduct == Conduct::Hung);
        history.failures += u64::from(conduct == Conduct::Failed);
        let History { ref name, matches, hangs, failures, has_played, barred, .. } = *history;
        let reason = if barred {
            return;
        } else if hangs >= HANGS_TO_BAR && hangs * HANG_RARITY >= matches {
            format!(
                "{name} hung in {hangs} of {matches} matches, so it resigns the rest. \
                 Does it flush its output? If it is only slow, raise --timeout."
            )
        } else if failures >= FAILURES_TO_BAR && !has_played {
            format!("{name} gave no legal orders in {matches} matches, so it resigns the rest.")
        } else {
            return;
        };
        history.barred = true;
        self.print(&reason);
    }

    /// Whether the entrant resigns every match from now on.
    pub(super) fn is_barred(&self, entrant: usize) -> bool {
        self.history(entrant).barred
    }

    fn history(&self, entrant: usize) -> MutexGuard<'_, History> {
        self.histories[entrant].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn print(&self, line: &str) {
        // One write, so that a program's own errors cannot land inside it. The terminal may be gone.
        let _ = self.progress.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::game::Level;

    use super::*;

    fn faults() -> FaultTracker {
        FaultTracker::new(&[PlayerSpec::Level(Level::Easy)], ProgressBar::hidden())
    }

    fn bars(faults: &FaultTracker, conduct: Conduct, in_matches: &[u32]) -> bool {
        for number in 1..=100 {
            let conduct = if in_matches.contains(&number) { conduct } else { Conduct::Good };
            faults.record_match(0, conduct);
        }
        faults.is_barred(0)
    }

    #[test]
    fn only_a_habit_of_hanging_bars_an_entrant() {
        assert!(!bars(&faults(), Conduct::Hung, &[1]));
        assert!(!bars(&faults(), Conduct::Hung, &[1, 41]));
        assert!(bars(&faults(), Conduct::Hung, &[1, 40]));
    }

    #[test]
    fn failures_bar_only_an_entrant_that_has_never_played() {
        assert!(bars(&faults(), Conduct::Failed, &[1, 2, 3]));
        let faults = faults();
        faults.record_orders(0);
        assert!(!bars(&faults, Conduct::Failed, &[1, 2, 3]));
    }
}
