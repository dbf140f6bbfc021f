//! Plain mode: one match, line by line, for screen readers, pipes and dumb terminals.

mod dialogue;
mod game;
mod suspend;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use ironwake_shared::protocol::{GoodbyeKind, Occupant};
use ironwake_shared::{Dice, Seat, Seed};
use tokio::time::timeout;

use self::dialogue::Dialogue;
pub(crate) use self::game::check;
use self::suspend::SuspendGuard;
use crate::console::{Console, LINE_LIMIT, Typed};
use crate::profile::Profile;
use crate::visit::ServerConnection;
use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_connection::session::Session;
use ironwake_tui::connect::{ConnectRequest, ServerChoice};

/// How long a host that has finished waits for a connected friend to hang up.
const FAREWELL: Duration = Duration::from_secs(3);
/// How long it waits for an absent one, whose client tries at least every five seconds.
const LAST_CALL: Duration = Duration::from_secs(8);
const TO_RESUME: &str = "run the command again, without --new, to resume";

/// Plays one match to its result.
pub(crate) async fn run(trip: ConnectRequest, profile: Profile) -> Result<()> {
    let mut dialogue = Dialogue::new(trip.target.clone(), dice(&trip.server)?);
    dialogue.mutes = profile.mutes();
    dialogue.is_piped = !io::stdin().is_terminal();
    let mut console = Console::new();
    let mut visit =
        ServerConnection::open(&trip, &profile, |options| options.games = game::playable()).await?;
    let played = tokio::select! {
        played = converse(&mut dialogue, &mut visit, &mut console) => played,
        Ok(()) = tokio::signal::ctrl_c() => Err(anyhow!("Interrupted: {TO_RESUME}.")),
    };
    profile.announce_closing();
    let _ = console.end_prompt();
    if played.is_ok() && visit.listening().is_some() {
        see_off(&mut dialogue.session, &mut visit).await;
    }
    visit.close().await;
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

async fn converse(
    dialogue: &mut Dialogue,
    visit: &mut ServerConnection,
    console: &mut Console,
) -> Result<()> {
    let mut suspend = SuspendGuard::new(visit.listening().is_some())?;
    if let Some(address) = visit.listening() {
        console.say(&format!("listening on {address}"))?;
    }
    if let Some(entrance) = visit.entrance() {
        console.say(&format!("ssh: listening on {}", entrance.listening()))?;
        console.say(&format!("Host key: {}", entrance.fingerprint()))?;
    }
    while !dialogue.is_over() {
        if let Some(prompt) = dialogue.prompt() {
            console.ask(prompt)?;
        }
        tokio::select! {
            event = visit.next() => match event {
                LinkEvent::Closed(LinkError::Goodbye(goodbye))
                    if goodbye.kind == GoodbyeKind::Password =>
                {
                    visit.reconnect(Answer::Password(console.password(&goodbye).await?));
                }
                event => dialogue.hear(event, Instant::now())?,
            },
            typed = console.answer() => match typed? {
                Typed::Line(line) => dialogue.read(&line),
                Typed::TooLong => {
                    console.say(&format!("That line is longer than {LINE_LIMIT} bytes."))?;
                }
                Typed::End if dialogue.end_input() => {}
                Typed::End => bail!("The input ended before the match did: {TO_RESUME}."),
            },
            due = suspend.warning_due() => due.and_then(|()| console.say(suspend::WARNING))?,
        }
        while let Some(message) = dialogue.session.poll_send() {
            visit.send(message);
        }
        dialogue.take_lines().iter().try_for_each(|line| console.say(line))?;
    }
    Ok(())
}

/// Keeps a host's server running until the friend has had the result.
async fn see_off(session: &mut Session, visit: &mut ServerConnection) {
    // A friend is sent the result on being in the room, and hangs up only after reading it.
    for (limit, here) in [(LAST_CALL, false), (FAREWELL, true)] {
        let _ = timeout(limit, async {
            while has_friend(session, here) {
                session.handle(visit.next().await, Instant::now());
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
