//! Every version of a game's rules has a reader, and a frozen match that still ends as it did.

use std::fs;
use std::path::Path;

use super::test_match::erased;
use crate::AnyGame;
use crate::game::Game;
use crate::replay::{CheckedReplay, Replay};

pub(super) fn matches_of_every_rules_version_replay<G: Game>() {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let replays = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/replay"))
        .flat_map(|folder| entries(&folder))
        .map(|file| Replay::from_bytes(&fs::read(file).unwrap()).unwrap())
        .filter(|replay| &*replay.record.game == G::INFO.id);
    check_versions::<G>(erased::<G>(), &Vec::from_iter(replays)).unwrap();
}

/// Today's version needs a replay too, since none can be made once the rules have changed again.
pub(crate) fn check_versions<G: Game>(
    game: &'static AnyGame,
    replays: &[Replay],
) -> Result<(), String> {
    let current = game.info.rules_version;
    if G::OLD_RULES.len() + 1 != current as usize {
        return Err(format!("OLD_RULES must have one entry for each version before {current}"));
    }
    let has_replay = |version| replays.iter().any(|it| it.record.rules_version == version);
    if let Some(version) = (1..=current).find(|&version| !has_replay(version)) {
        return Err(format!("rules version {version} has no replay under tests/fixtures/replay"));
    }
    replays.iter().try_for_each(|replay| {
        let settings = game.upgrade_settings(replay.record.settings.clone());
        if !settings.is_open() {
            settings.checked(&game.info).map_err(|error| error.to_string())?;
        }
        CheckedReplay::of(game, replay.clone()).map(drop).map_err(|error| error.to_string())
    })
}
