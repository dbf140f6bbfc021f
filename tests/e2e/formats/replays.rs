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
