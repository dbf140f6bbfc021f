//! Plain mode: one match, line by line, for screen readers, pipes and dumb terminals.

mod dialogue;
mod game;
mod result;
mod suspend;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use ironwake_bots::until_stopped;
use ironwake_connection::Client;
use ironwake_connection::link::RetryPolicy;
use ironwake_connection::session::Session;
use ironwake_shared::protocol::Occupant;
use ironwake_shared::{Dice, Seat, Seed};
use ironwake_tui::connect::{ConnectRequest, ServerChoice};
use ironwake_tui::preferences::Preferences;
use tokio::time::timeout;

use self::dialogue::Dialogue;
pub(crate) use self::game::check;
use self::suspend::SuspendGuard;
use crate::console::{Console, LINE_LIMIT, Typed};
use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::reach::{changed_steps, next_value};
use crate::server_connection::{ServerConnection, ask_password};

/// How long a host that has finished waits for a connected friend to hang up.
const HANG_UP_WAIT: Duration = Duration::from_secs(3);
/// How long it waits for an absent one, whose client tries at least every five seconds.
const RECONNECT_WAIT: Duration = Duration::from_secs(8);
const TO_RESUME: &str = "run the command again, without --new, to resume";

/// Plays one match to its result.
pub(crate) async fn run(request: ConnectRequest, profile: Profile) -> Result<()> {
    let mut dialogue = Dialogue::new(dice(&request.server)?);
    dialogue.mutes = profile.mutes();
    dialogue.is_piped = !io::stdin().is_terminal();
    dialogue.is_hosting = matches!(request.server, ServerChoice::Hosted { .. });
    let mut console = Console::new();
    let preferences = PreferencesFile::usual().load_or_quiet();
    let connection = ServerConnection::open(&request, &profile, &preferences, |options| {
        options.games = game::playable();
        options.retry = RetryPolicy { at_first: 0, later: RetryPolicy::UNATTENDED };
    });
    let mut client = Client::new(connection.await?, request.target);
    // Any signal to end must let a host give the router's port back.
    let played =
        until_stopped(run_dialogue(&mut dialogue, &mut client, &mut console, &preferences));
    let played = played.await.unwrap_or_else(|_| Err(anyhow!("Interrupted: {TO_RESUME}.")));
    profile.announce_closing();
    let _ = console.end_prompt();
    if played.is_ok() && client.transport.listening().is_some() {
        wait_for_friends(&mut client).await;
    }
    client.transport.close().await;
    played.map_err(|error| match error.downcast_ref::<io::Error>() {
        Some(cause) => anyhow!("Cannot write the output ({}): {TO_RESUME}.", cause.kind()),
        None => error,
    })
}

/// The chance behind `random`, which a seed decides as it does the rest of the match.
pub(crate) fn dice(server: &ServerChoice) -> Result<Dice> {
    let mut seed = [0; 32];
    match server {
        // Inverted, so that these throws do not repeat the server's.
        ServerChoice::Offline { seed: Some(number) } => {
            seed = Seed::from(*number).0.map(|byte| !byte)
        }
        _ => getrandom::fill(&mut seed).ok().context("This system gave no random numbers.")?,
    }
    Ok(Dice::new(Seed(seed)))
}

async fn run_dialogue(
    dialogue: &mut Dialogue,
    client: &mut Client<ServerConnection>,
    console: &mut Console,
    preferences: &Preferences,
) -> Result<()> {
    let mut suspend = SuspendGuard::new(client.transport.listening().is_some())?;
    if let Some(address) = client.transport.listening() {
        console.say(&format!("listening on {address}"))?;
    }
    if let Some(address) = client.transport.ssh_listening() {
        console.say(&format!("ssh: listening on {address}"))?;
    }
    if let Some(key) = client.transport.ssh_host_key() {
        console.say(&format!("Host key: {key}"))?;
    }
    let (mut reach, mut last_status) = (client.transport.reach(), None);
    while !dialogue.is_over() {
        if let Some(prompt) = dialogue.prompt(&client.session) {
            console.ask(prompt)?;
        }
        tokio::select! {
            // A step's result comes before the invite that it leads to.
            biased;
            status = next_value(reach.as_mut()) => {
                let steps = changed_steps(last_status.as_ref(), &status);
                steps.iter().try_for_each(|line| console.say(line))?;
                if status.needs_tunnel() && !steps.is_empty() {
                    let host = &preferences.tunnel_host;
                    console.say(&format!(
                        "No way in from the internet. To send friends through {host}, a machine \
                         that is not Ironwake's, run this again with --tunnel {host}."
                    ))?;
                }
                last_status = Some(status);
            }
            event = client.next() => if !ask_password(client, console).await? {
                dialogue.handle(&mut client.session, event)?;
            },
            typed = console.answer() => match typed? {
                Typed::Line(line) => dialogue.read(&mut client.session, &line),
                Typed::TooLong => {
                    console.say(&format!("That line is longer than {LINE_LIMIT} bytes."))?;
                }
                Typed::End if dialogue.end_input(&client.session) => {}
                Typed::End => bail!("The input ended before the match did: {TO_RESUME}."),
            },
            due = suspend.warning_due() => due.and_then(|()| console.say(suspend::WARNING))?,
        }
        client.flush();
        dialogue.take_lines().iter().try_for_each(|line| console.say(line))?;
    }
    Ok(())
}

/// Keeps a host's server running until the friend has had the result.
async fn wait_for_friends(client: &mut Client<ServerConnection>) {
    // A friend is sent the result on being in the room, and hangs up only after reading it.
    for (limit, here) in [(RECONNECT_WAIT, false), (HANG_UP_WAIT, true)] {
        let _ = timeout(limit, async {
            while has_friend(&client.session, here) {
                client.next().await;
            }
        })
        .await;
    }
}

/// Whether another player has a seat in the room, and is or is not `connected`.
fn has_friend(session: &Session, connected: bool) -> bool {
    session.room().is_some_and(|room| {
        Seat::all(room.seats.len()).zip(&room.seats).any(|(seat, occupant)| {
            Some(seat) != room.you
                && matches!(occupant, Occupant::Player { here, .. } if *here == connected)
        })
    })
}
