//! `ironwake bot`: a player seated on a server.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use ironwake_shared::protocol::{ClientMessage, GoodbyeKind};

use crate::console::Console;
use crate::plain;
use crate::profile::Profile;
use crate::visit::ServerConnection;
use ironwake_bots::{BotSession, Player, PlayerSpec, Remark, until_stopped};
use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_tui::connect::ConnectRequest;

/// Who is to play, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BotOptions {
    pub(crate) player: PlayerSpec,
    /// Without a number: one match, or in an arena one after another until it is stopped.
    pub(crate) games: Option<NonZeroU32>,
}

/// Plays the engagement's matches to their results.
pub(crate) async fn run(
    trip: ConnectRequest,
    engagement: BotOptions,
    profile: Profile,
) -> Result<()> {
    let BotOptions { player, games } = engagement;
    let mut sitting = BotSession::new(
        trip.target.clone(),
        Player::new(player),
        games,
        plain::dice(&trip.server)?,
    );
    let mut visit =
        ServerConnection::open(&trip, &profile, |options| options.bot = true).await?.insisting();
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

async fn play(sitting: &mut BotSession, visit: &mut ServerConnection) -> Result<()> {
    let mut console = Console::new();
    while !sitting.is_over() {
        tokio::select! {
            event = visit.next() => match event {
                LinkEvent::Closed(LinkError::Goodbye(goodbye))
                    if goodbye.kind == GoodbyeKind::Password =>
                {
                    visit.reconnect(Answer::Password(console.password(&goodbye).await?));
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
