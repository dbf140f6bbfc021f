//! `ironwake bot`: a player seated on a server.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use ironwake_bots::{Bot, Output, Player, PlayerSpec, until_stopped};
use ironwake_connection::link::RetryPolicy;
use ironwake_connection::{Client, Transport};
use ironwake_shared::protocol::ClientMessage;
use ironwake_tui::connect::ConnectRequest;

use crate::console::Console;
use crate::plain;
use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::server_connection::{ServerConnection, ask_password};

/// Who is to play, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BotOptions {
    pub(crate) player: PlayerSpec,
    /// Without a number: one match, or in an arena one after another until it is stopped.
    pub(crate) games: Option<NonZeroU32>,
}

/// Plays the bot's matches to their results.
pub(crate) async fn run(
    request: ConnectRequest,
    BotOptions { player, games }: BotOptions,
    profile: Profile,
) -> Result<()> {
    let dice = plain::dice(&request.server)?;
    let mut bot = Bot::new(request.target.clone(), Player::new(player), games, dice);
    let preferences = PreferencesFile::usual().load_or_quiet();
    let connection = ServerConnection::open(&request, &profile, &preferences, |options| {
        (options.bot, options.retry.later) = (true, RetryPolicy::UNATTENDED)
    });
    let mut client = Client::new(connection.await?, request.target);
    let played = until_stopped(play(&mut bot, &mut client)).await;
    let interrupted = |_| Err(anyhow!("Interrupted: run the command again to resume the match."));
    let played = played.unwrap_or_else(interrupted);
    profile.announce_closing();
    if played.is_ok() {
        // The arena has already put it in the next game.
        if client.session.is_in_arena() {
            client.transport.send(ClientMessage::Resign);
        }
        // Gives up the seat, so that nobody waits for a rematch.
        client.transport.send(ClientMessage::EnterLobby);
    }
    let gave_up = bot.player.has_given_up();
    tokio::join!(client.transport.close(), bot.player.close());
    played?;
    ensure!(!gave_up, "The bot kept failing to give orders, so its seat resigned.");
    Ok(())
}

async fn play(bot: &mut Bot, client: &mut Client<ServerConnection>) -> Result<()> {
    let mut console = Console::new();
    while !bot.is_over(&client.session) {
        tokio::select! {
            event = client.next() => if !ask_password(client, &console).await? {
                bot.handle(&mut client.session, event, Instant::now())?;
            },
            answer = bot.player.answer(), if bot.player.is_asked() => {
                bot.take_answer(&mut client.session, answer, Instant::now());
            }
        }
        client.flush();
        for output in bot.take_output() {
            // A match is worth finishing even if nobody reads of it.
            let _ = match output {
                Output::Progress(line) => console.say(&line),
                Output::Error(line) => writeln!(io::stderr(), "{line}"),
            };
        }
    }
    let _ = bot.tally().map(|tally| console.say(&tally));
    Ok(())
}
