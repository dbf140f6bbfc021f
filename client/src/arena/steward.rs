//! Keeps faulty programs from burying the terminal in messages or holding the arena up.

use std::io::{self, Write};
use std::mem::{Discriminant, discriminant};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use crate::bot::{Complaint, PlayerSpec};

/// How many different complaints of one kind are shown for one entrant.
const SHOWN_OF_A_KIND: usize = 3;
/// An entrant is barred once it has hung this often, and in one match of [`HANG_RARITY`] or more.
const HANGS_TO_BAR: u64 = 2;
const HANG_RARITY: u64 = 20;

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

    /// Counts a finished match, at whose end the entrant may have `hung`.
    pub(super) fn note_match(&self, entrant: usize, hung: bool) {
        let mut file = self.file(entrant);
        file.matches += 1;
        file.hangs += u64::from(hung);
        let File { hangs, matches, .. } = *file;
        if !file.barred && hangs >= HANGS_TO_BAR && hangs * HANG_RARITY >= matches {
            file.barred = true;
            let name = &file.name;
            self.say(&format!(
                "{name} hung in {hangs} of {matches} matches, so it resigns the rest. \
                 Does it flush its output? If it is only slow, raise --timeout."
            ));
        }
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

    fn is_barred_after(hangs_at: &[u32]) -> bool {
        let steward = Steward::new(&[PlayerSpec::Level(Level::Easy)], ProgressBar::hidden());
        (1..=100).for_each(|number| steward.note_match(0, hangs_at.contains(&number)));
        steward.is_barred(0)
    }

    #[test]
    fn only_a_habit_of_hanging_bars_an_entrant() {
        assert!(!is_barred_after(&[1]));
        assert!(!is_barred_after(&[1, 41]));
        assert!(is_barred_after(&[1, 40]));
    }
}
