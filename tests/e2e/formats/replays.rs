//! A replay file of each game.

use std::fs;

use anyhow::Result;
use ironwake_shared::Seat;
use ironwake_shared::game::Step;
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};

use super::fixture;

fn open(game: &str) -> Result<CheckedReplay> {
    Ok(CheckedReplay::from_bytes(&fs::read(fixture(&format!("replay/v1/{game}.ironwake")))?)?)
}

/// A checked replay has been played through to the outcome that it states.
#[test]
fn each_plays_to_its_outcome() -> Result<()> {
    let expected = [
        ("battleship", 84, "grace"),
        ("mothership", 36, "normal"),
        ("island", 17, "normal"),
        ("outfish", 100, "normal"),
        ("magellan", 52, "ada"),
    ];
    for (game, steps, winner) in expected {
        let checked = open(game)?;
        let replay = checked.replay();
        let won = replay.outcome.winner().map(|seat| &*replay.names[seat.index()]);
        let record = &replay.record;
        assert_eq!((&*record.game, record.steps.len(), won), (game, steps, Some(winner)));
    }
    Ok(())
}

#[test]
fn a_late_joiner_appears_when_they_joined() -> Result<()> {
    let checked = open("magellan")?;
    let join = Step::Join { seat: Seat(1), name: "grace".into() };
    let at = checked.replay().record.steps.iter().position(|step| *step == join);
    let playback = Playback::new(&checked);
    let shown = playback.frames(Perspective::Revealed).position(|still| still.names.len() == 2);
    assert_eq!((at, shown), (Some(6), Some(6)));
    Ok(())
}

#[tokio::test]
async fn every_games_replay_prints_as_the_lines_of_a_bot() -> Result<()> {
    for game in ["battleship", "mothership", "island", "outfish", "magellan"] {
        let (home, file) =
            (crate::Home::new()?, super::fixture(&format!("replay/v1/{game}.ironwake")));
        let printed = home.client(&["replay", &file.to_string_lossy(), "--json"])?.output().await?;
        let lines: Vec<serde_json::Value> =
            printed.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        let [start, rounds @ .., end] = &lines[..] else { panic!("{printed}") };
        assert_eq!([&start["type"], &start["game"], &end["type"]], ["start", game, "end"]);
        assert!(
            rounds.len() > 2
                && rounds.iter().all(|it| it["type"] == "round" && it["view"].is_object())
        );
        if game == "battleship" {
            let enemy = &rounds[1]["view"]["enemy"];
            assert!(enemy["ships"][0]["hull"].is_object(), "{enemy}");
        }
    }
    Ok(())
}
