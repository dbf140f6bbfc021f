//! The profile's own copies of its finished matches, from every server. It answers as a server does.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use ironwake_bots::replay_file::make_folder;
use ironwake_server::write_atomic;
use ironwake_shared::Seat;
use ironwake_shared::protocol::archive::{Answer, MatchNumber, PastMatch, Query};
use ironwake_shared::replay::Replay;
use ironwake_tui::profile::SavedReplay;
use ring::digest::{SHA256, digest};

use super::file;
use crate::profile::Profile;

pub(crate) struct ReplayStore {
    folder: PathBuf,
}

/// A file named `NUMBER-SEAT.ironwake`, where a spectator's seat is `watched`.
struct Item {
    number: MatchNumber,
    you: Option<Seat>,
    path: PathBuf,
}

impl Item {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(Replay::EXTENSION)?;
        let (number, seat) = name.strip_suffix('.')?.split_once('-')?;
        let (number, you) = (MatchNumber(number.parse().ok()?), seat.parse().ok().map(Seat));
        Some(Self { number, you, path })
    }
}

impl ReplayStore {
    pub(crate) fn of(profile: &Profile) -> Self {
        Self { folder: profile.directory().join("replays") }
    }

    /// Keeps a match, once however often it is given.
    pub(crate) fn save(&self, SavedReplay { checked, you }: &SavedReplay) -> Result<()> {
        let bytes = checked.replay().to_bytes()?;
        // The time puts matches in order, and the hash tells apart those of one second.
        let hash = digest(&SHA256, &bytes);
        let hash = u16::from_be_bytes([hash.as_ref()[0], hash.as_ref()[1]]);
        let number = i64::from(u32::try_from(checked.replay().ended_at)?) << 16 | i64::from(hash);
        let seat = you.map_or("watched".into(), |seat| seat.0.to_string());
        let path = self.folder.join(format!("{number}-{seat}.{}", Replay::EXTENSION));

        make_folder(&self.folder)?;
        Ok(write_atomic(&path, &bytes)?)
    }

    pub(crate) fn answer(&self, query: Query) -> Answer {
        match query {
            Query::History { before } => self.history(before),
            Query::Replay { of, .. } => {
                self.replay(of).unwrap_or_else(|error| Answer::Refused(error.to_string().into()))
            }
        }
    }

    /// The latest first.
    fn items(&self) -> Vec<Item> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut items = Vec::from_iter(files.filter_map(|file| Item::at(file.path())));
        items.sort_by_key(|item| Reverse(item.number));
        items
    }

    /// Files that cannot be read are passed over, and left as they are.
    fn history(&self, before: Option<MatchNumber>) -> Answer {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let past = |Item { number, you, path }| {
            let Replay { record, names, outcome, ended_at } = file::read(&path).ok()?;
            let age_secs = now.saturating_sub(ended_at);
            Some(PastMatch { number, game: record.game, names, you, outcome, age_secs })
        };
        let is_earlier = |item: &Item| before.is_none_or(|before| item.number < before);
        let mut earlier = self.items().into_iter().filter(is_earlier).filter_map(past);
        let matches = earlier.by_ref().take(Answer::HISTORY_PAGE).collect();
        Answer::History { matches, more: earlier.next().is_some() }
    }

    fn replay(&self, of: Option<MatchNumber>) -> Result<Answer> {
        let item = self.items().into_iter().find(|item| Some(item.number) == of);
        let Item { number, you, path } = item.context("That replay is no longer kept.")?;
        Ok(Answer::Replay { of: number, you, part: Box::new(file::read(&path)?), more: false })
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::game::{Ending, Opening, Outcome, Settings, Step, Verdict};
    use ironwake_shared::replay::CheckedReplay;
    use ironwake_shared::round::Record;
    use ironwake_shared::{Dice, games};

    use super::*;

    fn abandoned(ended_at: u64) -> SavedReplay {
        let (game, opening) = (&games::ALL[0], Opening { dice: Dice::new(1), first: Seat(0) });
        let start = Record::new(game, Settings::new(&game.info), opening);
        let record = Record { steps: vec![Step::Abandon], ..start };
        let outcome =
            Outcome { verdicts: vec![Verdict::Draw; 2], scores: None, ending: Ending::Abandoned };
        let replay = Replay { record, names: vec!["ada".into(); 2], outcome, ended_at };
        SavedReplay { checked: CheckedReplay::new(replay).unwrap().into(), you: Some(Seat(1)) }
    }

    #[test]
    fn the_store_keeps_every_match_once_and_passes_over_damage() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = ReplayStore { folder: folder.path().into() };
        [1, 3, 2, 3].into_iter().for_each(|time| store.save(&abandoned(time)).unwrap());
        fs::write(folder.path().join("999999-0.ironwake"), "junk").unwrap();
        let Answer::History { matches, more: false } = store.history(None) else { panic!() };
        let ended_at = |past: &PastMatch| match store.replay(Some(past.number)).unwrap() {
            Answer::Replay { part, you: Some(Seat(1)), .. } => part.ended_at,
            other => panic!("{other:?}"),
        };
        assert_eq!(Vec::from_iter(matches.iter().map(ended_at)), [3, 2, 1]);
    }

    #[test]
    fn a_new_match_removes_no_old_one() {
        let folder = tempfile::TempDir::new().unwrap();
        for number in 0..1000 {
            fs::write(folder.path().join(format!("{number}-0.ironwake")), "").unwrap();
        }
        let store = ReplayStore { folder: folder.path().into() };
        store.save(&abandoned(1)).unwrap();
        assert_eq!(store.items().len(), 1001);
    }
}
