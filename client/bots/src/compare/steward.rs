//! Keeps faulty programs from burying the terminal in messages or holding the arena up.

use std::io::{self, Write};
use std::mem::{Discriminant, discriminant};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use crate::{Complaint, PlayerSpec};

/// How many different complaints of one kind are shown for one entrant.
const SHOWN_OF_A_KIND: usize = 3;
/// An entrant is barred once it has hung this often, and in one match of [`HANG_RARITY`] or more.
const HANGS_TO_BAR: u64 = 2;
const HANG_RARITY: u64 = 20;
/// An entrant that has never given orders is barred once it has failed in this many matches.
const FAILURES_TO_BAR: u64 = 3;

/// The condition in which an entrant finished a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conduct {
    Sound,
    /// It crashed or was refused until it was given up on.
    Failed,
    /// It had stopped answering, as opposed to having been slow once.
    Hung,
}

pub(super) struct Steward {
    files: Vec<Mutex<File>>,
    progress: ProgressBar,
}

/// What is known against one entrant.
#[derive(Default)]
struct File {
    name: String,
    shown: Vec<(Discriminant<Complaint>, String)>,
    matches: u64,
    hangs: u64,
    failures: u64,
    has_played: bool,
    barred: bool,
}

impl Steward {
    pub(super) fn new(players: &[PlayerSpec], progress: ProgressBar) -> Self {
        let file = |(number, player)| {
            Mutex::new(File { name: format!("Player {number} ({player})"), ..File::default() })
        };
        Self { files: (1..).zip(players).map(file).collect(), progress }
    }

    /// Shows a complaint from the match with this `number`, unless enough like it have been shown.
    pub(super) fn complain(&self, entrant: usize, number: u32, complaint: &Complaint) {
        let mut file = self.file(entrant);
        let entry = (discriminant(complaint), complaint.to_string());
        let alike = file.shown.iter().filter(|(kind, _)| *kind == entry.0).count();
        if alike < SHOWN_OF_A_KIND && !file.shown.contains(&entry) {
            self.say(&format!("Match {number}: {} {complaint}.", file.name));
            file.shown.push(entry);
        }
    }

    /// Notes that the entrant has shown that it can play.
    pub(super) fn note_orders(&self, entrant: usize) {
        self.file(entrant).has_played = true;
    }

    /// Counts a finished match, and bars the entrant if more of them would be a waste of time.
    pub(super) fn note_match(&self, entrant: usize, conduct: Conduct) {
        let mut file = self.file(entrant);
        file.matches += 1;
        file.hangs += u64::from(conduct == Conduct::Hung);
        file.failures += u64::from(conduct == Conduct::Failed);
        let File { ref name, matches, hangs, failures, has_played, barred, .. } = *file;
        let ruling = if barred {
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
        file.barred = true;
        self.say(&ruling);
    }

    /// Whether the entrant resigns every match from now on.
    pub(super) fn is_barred(&self, entrant: usize) -> bool {
        self.file(entrant).barred
    }

    fn file(&self, entrant: usize) -> MutexGuard<'_, File> {
        self.files[entrant].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn say(&self, line: &str) {
        // One write, so that a program's own errors cannot land inside it. The terminal may be gone.
        let _ = self.progress.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::game::Level;

    use super::*;

    fn steward() -> Steward {
        Steward::new(&[PlayerSpec::Level(Level::Easy)], ProgressBar::hidden())
    }

    fn bars(steward: &Steward, conduct: Conduct, in_matches: &[u32]) -> bool {
        for number in 1..=100 {
            steward
                .note_match(0, if in_matches.contains(&number) { conduct } else { Conduct::Sound });
        }
        steward.is_barred(0)
    }

    #[test]
    fn only_a_habit_of_hanging_bars_an_entrant() {
        assert!(!bars(&steward(), Conduct::Hung, &[1]));
        assert!(!bars(&steward(), Conduct::Hung, &[1, 41]));
        assert!(bars(&steward(), Conduct::Hung, &[1, 40]));
    }

    #[test]
    fn failures_bar_only_an_entrant_that_has_never_played() {
        assert!(bars(&steward(), Conduct::Failed, &[1, 2, 3]));
        let steward = steward();
        steward.note_orders(0);
        assert!(!bars(&steward, Conduct::Failed, &[1, 2, 3]));
    }
}
