//! The commands that talk to a running server, and how their replies are printed.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use clap::{Args, Subcommand};
use ironwake_shared::Text;
use ironwake_shared::protocol::PeerAddress;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::output::say;
use crate::config::Ban;
use crate::control::{
    self, Command, FinishedMatch, OnlinePlayer, Reply, Request, RunningMatch, Status,
};

// No argument may have the id `name`, which clap would take for a global flag of `ironwake`.
#[derive(Debug, Subcommand)]
pub enum Operation {
    /// Show the running server's state and its bans
    Status(Format),
    /// List who is online, and from where
    Players(Format),
    /// List the matches in progress and the latest results
    Matches {
        /// How many results to list
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=10_000))]
        last: u32,
        #[command(flatten)]
        format: Format,
    },
    /// Disconnect a player
    Kick {
        /// The player's name
        #[arg(value_name = "NAME")]
        player: String,
    },
    /// Keep a name or an address out, and disconnect whoever has it
    Ban(Target),
    /// Lift a ban that the ban command made
    Unban(Target),
    /// Show a line to everyone who is online, in matches too
    Announce {
        /// What to say
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Apply the config file, even where it drops the password or a ban
    Reload,
    /// Print a linking code for a player who has lost every device
    Recover {
        /// The player's name
        #[arg(value_name = "NAME")]
        player: String,
    },
    /// Remove a player and their name from everything stored
    Forget {
        /// The player's name
        #[arg(value_name = "NAME")]
        player: String,
    },
}

#[derive(Debug, Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
pub struct Target {
    /// A player's name, an IP address, or a range such as 192.0.2.0/24
    #[arg(value_name = "NAME|ADDRESS")]
    target: String,
    /// Take it as a name, although it looks like an address
    #[arg(long = "name")]
    is_name: bool,
}

impl Target {
    /// A mistyped address is refused, rather than banned as a name.
    fn ban(&self) -> Result<Ban> {
        let typed = self.target.trim();
        let is_numeric = typed.contains(['.', ':'])
            && typed.chars().all(|c| c.is_ascii_digit() || ".:/*".contains(c));
        Ok(match typed.parse() {
            Ok(range) if !self.is_name => Ban::Address(range),
            Err(error) if is_numeric && !self.is_name => anyhow::bail!("{error}."),
            _ => Ban::Name(typed.parse()?),
        })
    }
}

impl Operation {
    pub(super) fn run(&self, data: &Path) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let reply = runtime.block_on(control::ask(data, &self.request()?))?;
        let json = matches!(self, Self::Status(it) | Self::Players(it) | Self::Matches { format: it, .. } if it.json);
        say(&match reply {
            Reply::Done(what) => what,
            Reply::Counts(counts) => to_json(&counts)?,
            Reply::Status(status) if json => to_json(&status)?,
            Reply::Status(status) => describe(&status),
            Reply::Players(players) if json => to_json(&players)?,
            Reply::Players(players) => list_players(&players),
            Reply::Matches { running, finished } if json => {
                to_json(&serde_json::json!({ "running": running, "finished": finished }))?
            }
            Reply::Matches { running, finished } => list_matches(&running, &finished),
        });
        Ok(())
    }

    fn request(&self) -> Result<Request> {
        Ok(Request::Hub(match self {
            Self::Status(_) => return Ok(Request::Status),
            Self::Reload => return Ok(Request::Reload),
            Self::Players(_) => Command::Players,
            &Self::Matches { last, .. } => Command::Matches { last },
            Self::Kick { player } => Command::Kick(Text::new(player)),
            Self::Ban(target) => Command::Ban(target.ban()?),
            Self::Unban(target) => Command::Unban(target.ban()?),
            Self::Announce { text } => {
                let text = text.join(" ");
                anyhow::ensure!(
                    text.chars().count() <= ANNOUNCEMENT,
                    "An announcement has {ANNOUNCEMENT} characters at most."
                );
                Command::Announce(text.into())
            }
            Self::Recover { player } => Command::Recover(Text::new(player)),
            Self::Forget { player } => Command::Forget(Text::new(player)),
        }))
    }
}

/// The most characters in an announcement, which then fits under a match without covering it.
const ANNOUNCEMENT: usize = 200;

fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)?)
}

fn describe(status: &Status) -> String {
    let Status { version, listening, pin, data, uptime_secs, counts, .. } = status;
    let head = format!(
        "Ironwake {version}, up for {}, listening on {listening}\nData: {}\nKey pin: {pin}",
        span(*uptime_secs),
        data.display()
    );
    let Some(it) = counts else {
        return format!("{head}\nPlay is paused, since the server cannot write to its disk.");
    };
    let password = if it.has_password { "set" } else { "none" };
    let bans = if it.bans.is_empty() { "none".to_owned() } else { join(&it.bans, ", ") };
    format!(
        "{head}\nPassword: {password}\nBans: {bans}\nPlayers: {} online, {} known\nRooms: {}\nMatches in progress: {}",
        it.online, it.identities, it.rooms, it.matches
    )
}

fn list_players(players: &[OnlinePlayer]) -> String {
    let row = |it: &OnlinePlayer| {
        let address =
            it.address.map(PeerAddress::Ip).or(it.by_tunnel.then_some(PeerAddress::Tunnel));
        let address = address.map(|it| it.to_string()).unwrap_or_default();
        [
            format!("{}{}", it.name, if it.bot { " [bot]" } else { "" }),
            format!("{address}{}", if it.by_gateway { " (by gateway)" } else { "" }),
            span(it.connected_secs),
            format!("{} {}", it.doing, it.game.as_deref().unwrap_or_default()),
        ]
    };
    table(["NAME", "FROM", "FOR", "DOING"], players.iter().map(row), "Nobody is online.")
}

fn list_matches(running: &[RunningMatch], finished: &[FinishedMatch]) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let running = running.iter().map(|it| {
        let state = format!("round {}{}", it.round, if it.rated { ", rated" } else { "" });
        [it.id.to_string(), it.game.to_string(), join(&it.players, " v "), state]
    });
    let finished = finished.iter().map(|it| {
        let result = it.winner.as_ref().map_or("no winner".into(), |name| format!("{name} won"));
        let age = span(now.saturating_add_signed(it.ended_at.saturating_neg()));
        let state = format!("{result} ({}), {age} ago", it.ending);
        [it.id.to_string(), it.game.to_string(), join(&it.players, " v "), state]
    });
    table(["MATCH", "GAME", "PLAYERS", "STATE"], running.chain(finished), "There are no matches.")
}

fn table<const N: usize>(
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    if_empty: &str,
) -> String {
    let rows = Vec::from_iter([head.map(str::to_owned)].into_iter().chain(rows));
    if rows.len() == 1 {
        return if_empty.to_owned();
    }
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded =
            |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width + 2 - cell.width());
        String::from_iter(row.iter().zip(widths).map(padded)).trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

fn join(names: &[Text], between: &str) -> String {
    Vec::from_iter(names.iter().map(|name| &**name)).join(between)
}

/// A length of time in its largest unit.
fn span(seconds: u64) -> String {
    match seconds {
        0..60 => format!("{seconds} s"),
        60..3600 => format!("{} min", seconds / 60),
        3600..86_400 => format!("{} h", seconds / 3600),
        _ => format!("{} d", seconds / 86_400),
    }
}
