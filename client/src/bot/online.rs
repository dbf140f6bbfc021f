//! `ironwake bot`: a player seated on a server.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use ironwake_shared::protocol::{ClientMessage, Parting};

use super::program::until_stopped;
use super::sitting::{Remark, Sitting};
use super::{Player, PlayerSpec};
use crate::console::Console;
use crate::launch::Trip;
use crate::link::{Answer, LinkError, LinkEvent};
use crate::plain;
use crate::profile::Profile;
use crate::visit::Visit;

/// Who is to play, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Engagement {
    pub(crate) player: PlayerSpec,
    /// Without a number: one match, or in an arena one after another until it is stopped.
    pub(crate) games: Option<NonZeroU32>,
}

/// Plays the engagement's matches to their results.
pub(crate) async fn run(trip: Trip, engagement: Engagement, profile: Profile) -> Result<()> {
    let Engagement { player, games } = engagement;
    let mut sitting =
        Sitting::new(trip.goal.clone(), Player::new(player), games, plain::dice(&trip.venue)?);
    let mut visit = Visit::open(&trip, &profile, |dial| dial.bot = true).await?.insisting();
    let played = until_stopped(play(&mut sitting, &mut visit)).await;
    let interrupted = |_| Err(anyhow!("Interrupted: run the command again to resume the match."));
    let played = played.unwrap_or_else(interrupted);
    profile.announce_closing();
    if played.is_ok() {
        // The arena has already put it in the next game.
        if sitting.session.is_in_arena() {
            visit.send(ClientMessage::Resign);
        }
        // Gives up the seat, so that nobody waits for a rematch.
        visit.send(ClientMessage::EnterLobby);
    }
    let gave_up = sitting.player.has_given_up();
    tokio::join!(visit.close(), sitting.player.close());
    played?;
    ensure!(!gave_up, "The bot kept failing to give orders, so its seat resigned.");
    Ok(())
}

async fn play(sitting: &mut Sitting, visit: &mut Visit) -> Result<()> {
    let mut console = Console::new();
    while !sitting.is_over() {
        tokio::select! {
            event = visit.next() => match event {
                LinkEvent::Closed(LinkError::Goodbye(goodbye))
                    if goodbye.parting == Parting::Password =>
                {
                    visit.redial(Answer::Password(console.password(&goodbye).await?));
                }
                event => sitting.hear(event, Instant::now())?,
            },
            answer = sitting.player.answer(), if sitting.player.is_asked() => {
                sitting.take_answer(answer, Instant::now());
            }
        }
        while let Some(message) = sitting.session.poll_send() {
            visit.send(message);
        }
        for remark in sitting.take_remarks() {
            // A match is worth finishing even if nobody reads of it.
            let _ = match remark {
                Remark::Progress(line) => console.say(&line),
                Remark::Trouble(line) => writeln!(io::stderr(), "{line}"),
            };
        }
    }
    let _ = sitting.tally().map(|tally| console.say(&tally));
    Ok(())
}
