//! Comparisons in a game with one seat and a fixed tick. A lone player's result is a draw.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Settings, Step};
use ironwake_shared::games;
use ironwake_shared::games::magellan::TICK;
use ironwake_shared::replay::Replay;

use super::*;

const TICKS: u32 = 200;

async fn three_matches(player: &str, save: Option<&Path>) -> Tally {
    let (game, ticks) = (games::find("magellan").unwrap(), TICKS.to_string());
    let plan = Plan {
        game,
        settings: Settings::chosen(&game.info, [("players", "1"), ("ticks", &*ticks)]).unwrap(),
        players: vec![player.parse().unwrap()],
        games: 3,
        seed: 0,
        jobs: 2,
        timeout: Duration::from_millis(1),
        save: save.map(Into::into),
        json: false,
    };
    let (comparison, start) = (Comparison::new(plan, ProgressBar::hidden()).into(), Instant::now());
    play_all(&comparison).await.unwrap();
    assert!(start.elapsed() < TICK * TICKS, "the ticks were waited out");
    Arc::into_inner(comparison).unwrap().tally.into_inner().unwrap()
}

#[tokio::test]
async fn a_tick_lasts_only_until_it_is_answered() {
    let folder = tempfile::TempDir::new().unwrap();
    let Tally { rounds, scores } = three_matches("easy", Some(folder.path())).await;
    let files = fs::read_dir(&folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    let steps = Vec::from_iter(files.flat_map(|it| Replay::from_bytes(&it).unwrap().record.steps));
    assert!(steps.iter().all(|step| matches!(step, Step::Round(orders) if orders[0].is_some())));
    assert_eq!((scores[0].draws, rounds.mean()), (3, Some(TICKS.into())));
    assert_eq!(steps.len(), 3 * TICKS as usize);
}

#[cfg(unix)]
#[tokio::test]
async fn ticks_go_on_without_a_silent_program() {
    let Tally { rounds, scores } = three_matches("exec:sleep 100", None).await;
    assert_eq!((scores[0].draws, rounds.most), (3, Some(TICKS.into())));
    assert_eq!(scores[0].move_nanos.count, 0);
}
