//! `ironwake arena`, which compares players offline, between computers.

#[cfg(unix)]
mod programs;

use std::fs;

use anyhow::Result;
use ironwake_shared::game::{Settings, Verdict};
use ironwake_shared::replay::{CheckedReplay, Replay};
use ironwake_shared::{Seat, games};
use serde_json::Value;

use crate::{CLIENT, Home, assert_fails};

/// Runs a comparison with `flags` and one more player for each of `players`, and returns its JSON.
async fn compare(home: &Home, flags: &str, players: &[&str]) -> Result<Value> {
    let args = ["arena", "--json"].into_iter().chain(flags.split(' ')).chain(players.to_vec());
    Ok(serde_json::from_str(&home.client(&Vec::from_iter(args))?.output().await?)?)
}

/// The replays in `folder`, by file name, without their times.
fn replays(folder: &str) -> Result<Vec<Replay>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<_>>()?;
    paths.sort();
    let read = |path| {
        Ok(Replay { ended_at: 0, ..CheckedReplay::from_bytes(&fs::read(path)?)?.replay().clone() })
    };
    paths.iter().map(read).collect()
}

#[tokio::test]
async fn the_seed_decides_every_match_whatever_the_number_of_jobs() -> Result<()> {
    let mut runs = Vec::new();
    for flags in ["--seed 1 --jobs 1", "--seed 1 --jobs 3", "--seed 2"] {
        let home = Home::new()?;
        let folder = home.file("saved");
        let flags = format!("battleship --games 6 {flags} --save {folder}");
        let report = compare(&home, &flags, &["easy", "normal"]).await?;
        let saved = replays(&folder)?;
        let first_seats: Vec<_> = saved.iter().map(|replay| &*replay.names[0]).collect();
        assert_eq!(first_seats, ["easy", "normal"].repeat(3));

        let is_won_by_normal = |replay: &&Replay| {
            let mut seats = replay.names.iter().zip(&replay.outcome.verdicts);
            seats.any(|(name, verdict)| &**name == "normal" && *verdict == Verdict::Win)
        };
        let wins = saved.iter().filter(is_won_by_normal).count();
        assert_eq!(report["games"], 6);
        assert_eq!([&report["players"][1]["wins"], &report["players"][0]["losses"]], [wins; 2]);
        assert_eq!(home.read("stderr")?, "");
        runs.push(saved);
    }
    assert!(runs[0] == runs[1] && runs[0] != runs[2]);
    Ok(())
}

#[tokio::test]
async fn every_game_can_be_played_and_saved_twice_in_one_folder() -> Result<()> {
    for game in games::ALL {
        let home = Home::new()?;
        let folder = home.file("saved");
        let seats = Settings::new(&game.info).players();
        let mut flags = format!("{} --games 1 --save {folder}", game.info.id);
        if game.info.settings.iter().any(|setting| setting.key == "ticks") {
            flags += " --set ticks=50";
        }
        for _ in 0..2 {
            compare(&home, &flags, &vec!["easy"; seats]).await?;
        }
        let saved = replays(&folder)?;
        assert!(saved.len() == 2 && saved[0] == saved[1], "{game:?}");
    }
    Ok(())
}

#[tokio::test]
async fn the_table_has_a_row_for_each_player() -> Result<()> {
    let home = Home::new()?;
    let args = ["arena", "mothership", "--games", "1", "easy", "easy", "easy"];
    let mut compare = home.client(&args)?;
    for mark in ["Mothership: 1 match, seed 0", "95% interval", "1 easy", "2 easy", "3 easy"] {
        compare.expect(&[mark]).await?;
    }
    assert!(compare.finish().await?.success());
    Ok(())
}

#[tokio::test]
async fn a_lone_player_is_measured_by_its_score() -> Result<()> {
    let home = Home::new()?;
    let folder = home.file("saved");
    let flags = format!("island --games 4 --set preset=classic --save {folder}");
    let report = compare(&home, &flags, &["normal"]).await?;
    let points = |replay: &Replay| Some(replay.outcome.score(Seat(0))?.points);
    let total: u32 = replays(&folder)?.iter().filter_map(points).sum();
    let score = &report["players"][0]["score"];
    assert!(total > 0 && score["mean"] == f64::from(total) / 4.0, "{score}");
    let [low, high]: [f64; 2] = serde_json::from_value(score["mean_95"].clone())?;
    assert!(low < high, "{score}");

    let table = home.client(&["arena", "island", "--games=2", "easy"])?.output().await?;
    assert!(table.contains("Mean score") && !table.contains("Wins"));
    Ok(())
}

#[tokio::test]
async fn a_wrong_command_line_gets_its_cause() -> Result<()> {
    for (line, cause) in [
        ("battleship easy", "seats: 2, not 1"),
        ("mothership easy", "for 2 to 6 players"),
        ("mothership easy easy --set players=3", "seats: 3, not 2"),
        ("battleship easy bot.py", "exec:COMMAND"),
        ("battleship easy easy --games 0", "--games"),
        ("battleship easy easy --jobs 0", "--jobs"),
        ("battleship easy easy --timeout nan", "0.001 to 3600"),
    ] {
        let args = Vec::from_iter(["arena"].into_iter().chain(line.split(' ')));
        assert_fails(CLIENT, &args, cause).await?;
    }
    Ok(())
}
