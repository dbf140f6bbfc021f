//! The spelling of the command line.
//!
//! Values stay text here, so that each is refused in the game's own words.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use ironwake_server::Manual;

use super::compare::CompareArgs;
use super::values::games;
use crate::serve::ServeArgs;

/// Naval strategy games for the terminal. Without a command, it opens the menu.
#[derive(Debug, Parser)]
#[command(name = "ironwake", bin_name = "ironwake", version)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// The name to play under, which also selects the profile [default: your login name]
    #[arg(long, global = true, display_order = 100)]
    pub(super) name: Option<String>,
    /// Play line by line, for screen readers, pipes and dumb terminals
    #[arg(long, global = true, display_order = 101)]
    pub(super) plain: bool,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Learn to play, in a short guided match
    Tutorial,
    /// Play offline, against the computer or at one keyboard
    Play(Play),
    /// Open a room for friends, and show its invite
    Host(Host),
    /// Join a room by its invite, or a server's lobby
    Join(Join),
    /// Watch a room by its invite, without taking a seat
    Watch(Watch),
    /// List your matches on every server, with "your move" on those that wait for you
    Status {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print nothing until a move is due
        #[arg(long)]
        wait: bool,
    },
    /// Print a server's ratings and arena points
    Leaderboard {
        #[command(flatten)]
        server: OneServer,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Watch a replay file
    Replay {
        /// A file that the replay viewer or the arena saved
        file: PathBuf,
        /// Print it as lines of the bot protocol, with everything revealed
        #[arg(long)]
        json: bool,
    },
    /// Seat a program or a computer level on a server
    Bot(Bot),
    /// Run a server that stays up, for the game, browsers, ssh and Magellan bots on one port
    Serve(Box<ServeArgs>),
    /// Let people play on a server over plain ssh, and Magellan bots over WebSocket
    Gateway(Gateway),
    /// Take a --name on a server for a WebSocket bot, and print its token
    Register(OneServer),
    /// Play many offline matches between computers and bots, and compare them
    #[command(name = "arena")]
    Compare(CompareArgs),
    #[command(flatten)]
    Manual(Manual),
    /// Check the settings file, and print its place and the settings in force
    Settings,
}

#[derive(Debug, Args)]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) room: RoomArgs,
    /// The computer at easy, normal or hard, or a human at this keyboard [default: normal, or solo if the game allows]
    #[arg(long, value_name = "LEVEL")]
    pub(super) vs: Option<String>,
    /// A number that decides all chance in the match
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(super) struct Host {
    #[command(flatten)]
    pub(super) room: RoomArgs,
    /// Where to listen [default: every interface, on the last port used or 7733]
    #[arg(long, value_name = "ADDR")]
    pub(super) listen: Option<String>,
    /// Also let friends in over plain ssh, at PORT, IP or IP:PORT (usually 7722)
    #[arg(long, value_name = "ADDR")]
    pub(super) ssh: Option<String>,
    /// The address to put in the invite
    #[arg(long, value_name = "HOST[:PORT]")]
    pub(super) advertise: Option<String>,
    /// Ask the router to let friends in from the internet, and give out a public IPv6 address
    #[arg(long)]
    pub(super) internet: bool,
    /// Let friends in through this machine's `bore server`, with any secret in IRONWAKE_TUNNEL_SECRET
    #[arg(long, value_name = "HOST[:PORT]")]
    pub(super) tunnel: Option<String>,
    /// Open the room on this server, instead of running one
    #[arg(long, conflicts_with_all = ["listen", "ssh", "advertise", "internet", "tunnel"])]
    pub(super) server: Option<String>,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long, requires = "server")]
    pub(super) pin: Option<String>,
    #[arg(long, hide = true)]
    pub(super) seed: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct Join {
    /// An invite, HOST[:PORT]/CODE[/PIN], its link, or a server, HOST[:PORT]
    #[arg(required = true, value_name = "INVITE|SERVER")]
    pub(super) destination: Vec<String>,
    /// Queue for the next opponent in this game
    #[arg(long, value_name = "GAME")]
    pub(super) quick: Option<String>,
    /// Play here as you do on another device, with the code that Your devices shows there
    #[arg(long, value_name = "CODE")]
    pub(super) link: Option<String>,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long)]
    pub(super) pin: Option<String>,
    #[arg(long, hide = true)]
    pub(super) seed: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct Watch {
    /// An invite, HOST[:PORT]/CODE[/PIN]
    #[arg(required = true, value_name = "INVITE")]
    pub(super) invite: Vec<String>,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long)]
    pub(super) pin: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct Bot {
    /// An invite, HOST[:PORT]/CODE[/PIN], or a server, HOST[:PORT], with --quick
    #[arg(value_name = "INVITE|SERVER")]
    pub(super) destination: String,
    /// easy, normal, hard, or a program, as in "exec:python3 bot.py"
    pub(super) player: String,
    /// Queue for the next opponent in this game
    #[arg(long, value_name = "GAME")]
    pub(super) quick: Option<String>,
    /// How many matches to play, by queuing again or by rematch [default: 1; in an arena, no end]
    #[arg(long, value_name = "N")]
    pub(super) games: Option<NonZeroU32>,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long)]
    pub(super) pin: Option<String>,
    #[arg(long, hide = true)]
    pub(super) seed: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct Gateway {
    /// The server, HOST[:PORT]
    pub(super) server: String,
    /// Where to listen for ssh: PORT, IP or IP:PORT [default: 7722, unless --websocket is given]
    #[arg(long, value_name = "ADDR")]
    pub(super) ssh: Option<String>,
    /// Where to listen for Magellan bots: PORT (local network only), IP or IP:PORT (usually 7744)
    #[arg(long, value_name = "ADDR")]
    pub(super) websocket: Option<String>,
    /// The address to put in ssh lines and the bots' URL
    #[arg(long, value_name = "HOST[:PORT]")]
    pub(super) advertise: Option<String>,
    /// Where to keep config.toml, the host key and the visitors [default: gateway, beside the profiles]
    #[arg(long, value_name = "DIR")]
    pub(super) data: Option<PathBuf>,
    /// The server's gateway.credential [default: that of this user's server, on loopback]
    #[arg(long, value_name = "FILE", env = "IRONWAKE_CREDENTIAL")]
    pub(super) credential: Option<PathBuf>,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long)]
    pub(super) pin: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct OneServer {
    /// The server itself, HOST[:PORT], and not its gateway
    pub(super) server: String,
    /// Accept only the server key that has this pin, even if the key has changed
    #[arg(long)]
    pub(super) pin: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct RoomArgs {
    #[arg(help = games())]
    pub(super) game: String,
    /// Change a match setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
    /// Start afresh instead of resuming an unfinished match
    #[arg(long)]
    pub(super) new: bool,
}
