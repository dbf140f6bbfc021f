//! A command line, checked in full before anything is started.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use ironwake_bots::compare::Plan;
use ironwake_connection::session::{NewRoom, Reuse, Target};
use ironwake_gateway::websocket::BotName;
use ironwake_gateway::{SSH_PORT, WEBSOCKET_PORT};
use ironwake_server::{CredentialFile, Manual};
use ironwake_shared::game::{Level, Settings};
use ironwake_shared::games;
use ironwake_shared::protocol::{Destination, Listen, Name};
use ironwake_tui::connect::{self, ConnectRequest, Internet, ServerChoice, Startup};

use super::args::{Bot, Cli, Command, Gateway, Host, Join, OneServer, Play, RoomArgs, Watch};
use super::values::split_choice;
use crate::bot::BotOptions;
use crate::errand::Errand;
use crate::gateway::GatewayOptions;
use crate::plain;
use crate::serve::ServeArgs;
use crate::status::StatusOptions;

const SEED_IS_OFFLINE: &str =
    "--seed works only offline, with play and arena, since it would reveal a match's secrets.";

/// What a command line asks for.
#[derive(Debug)]
pub(super) enum Action {
    /// A person or a bot takes a seat.
    Play(PlayOptions),
    Compare(Plan),
    Serve(Box<ServeArgs>),
    Gateway(GatewayOptions),
    Register(Errand, BotName),
    Leaderboard {
        errand: Errand,
        json: bool,
    },
    Manual(Manual),
    Settings,
    Status(StatusOptions),
    Replay {
        name: Option<Name>,
        file: PathBuf,
    },
    PrintReplay(PathBuf),
}

/// What to run, and as whom.
#[derive(Debug)]
pub(super) struct PlayOptions {
    pub(super) name: Option<Name>,
    pub(super) startup: Startup,
    pub(super) plain: bool,
    /// Who plays in place of a person.
    pub(super) bot: Option<BotOptions>,
}

impl TryFrom<Cli> for Action {
    type Error = anyhow::Error;

    fn try_from(Cli { command, name, plain }: Cli) -> Result<Self> {
        let mut bot = None;
        let request = match command {
            None => None,
            Some(Command::Tutorial) => Some(tutorial()?),
            Some(Command::Play(args)) => Some(play(args)?),
            Some(Command::Host(args)) => Some(host(args)?),
            Some(Command::Join(args)) => Some(join(args)?),
            Some(Command::Watch(args)) => Some(watch(args)?),
            Some(Command::Bot(args)) => {
                bot = Some(BotOptions { player: args.player.parse()?, games: args.games });
                Some(bot_request(args)?)
            }
            Some(Command::Replay { file, json: true }) => return Ok(Self::PrintReplay(file)),
            Some(Command::Replay { file, json: false }) => {
                ensure!(
                    !plain,
                    "A replay needs the full screen: leave out --plain, or add --json."
                );
                return Ok(Self::Replay { name: parsed(name)?, file });
            }
            Some(Command::Status { json, wait }) => {
                return Ok(Self::Status(StatusOptions { name: parsed(name)?, json, wait }));
            }
            Some(Command::Compare(args)) => return args.try_into().map(Self::Compare),
            Some(Command::Serve(args)) => return Ok(Self::Serve(args)),
            Some(Command::Gateway(args)) => return gateway_options(args).map(Self::Gateway),
            Some(Command::Register(args)) => {
                let name = name.context("A bot needs a name: add --name NAME.")?.parse()?;
                return Ok(Self::Register(errand(args)?, name));
            }
            Some(Command::Leaderboard { server, json }) => {
                return Ok(Self::Leaderboard { errand: errand(server)?, json });
            }
            Some(Command::Manual(manual)) => return Ok(Self::Manual(manual)),
            Some(Command::Settings) => return Ok(Self::Settings),
        };
        if plain && bot.is_none() {
            let request = request.as_ref().context(
                "Plain mode has no menu: add a command, as in ironwake play battleship --plain.",
            )?;
            if let Target::Queue(game) | Target::Open(NewRoom { game, .. }) = &request.target {
                plain::check(game)?;
            }
            ensure!(
                !matches!(&request.target, Target::Open(room) if room.settings.is_hot_seat()),
                "Plain mode leaves each fleet on the screen for the other to read: leave out --plain."
            );
        }
        let startup = request.map_or(Startup::Menu, Startup::Connect);
        Ok(Self::Play(PlayOptions { name: parsed(name)?, startup, plain, bot }))
    }
}

fn tutorial() -> Result<ConnectRequest> {
    let game = games::ALL.iter().max_by_key(|game| game.info.lessons.len());
    Ok(ConnectRequest::lesson(&game.context("No game here has a lesson.")?.info, 0))
}

fn play(Play { room, vs, seed }: Play) -> Result<ConnectRequest> {
    let new_room = if vs.as_ref().is_some_and(|it| it.trim().eq_ignore_ascii_case("human")) {
        let (game, room) = (&games::find(&room.game)?.info, new_room(room, None, false)?);
        ensure!(game.has_clock(), "{} runs in real time, so it takes a keyboard each.", game.title);
        ensure!(room.settings.players() == 2, "One keyboard is for two players.");
        NewRoom { settings: room.settings.hot_seat(), ..room }
    } else {
        let level: Option<Level> = parsed(vs)?;
        new_room(room, Some(level.unwrap_or_default()), level.is_some())?
    };
    Ok(ConnectRequest { server: ServerChoice::Offline { seed }, target: Target::Open(new_room) })
}

fn host(args: Host) -> Result<ConnectRequest> {
    let Host { room, listen, ssh, advertise, internet, tunnel, server, pin, seed } = args;
    ensure!(seed.is_none(), SEED_IS_OFFLINE);
    let target = Target::Open(new_room(room, None, false)?);
    let server = match parsed(server)? {
        Some(destination) => remote(destination, pin)?.server,
        None => ServerChoice::Hosted {
            listen: parsed(listen)?,
            ssh: parsed(ssh)?,
            advertise: parsed(advertise)?,
            internet: Internet { router: internet, tunnel: parsed(tunnel)? },
        },
    };
    Ok(ConnectRequest { server, target })
}

fn join(Join { destination, quick, link: code, pin, seed }: Join) -> Result<ConnectRequest> {
    ensure!(seed.is_none(), SEED_IS_OFFLINE);
    let mut request = remote(destination.join(" ").parse()?, pin)?;
    if let ServerChoice::Remote { link, .. } = &mut request.server {
        *link = parsed(code)?;
    }
    if let Some(game) = quick {
        ensure!(
            request.target == Target::Resume,
            "An invite already names a room: leave out --quick, or give only the server."
        );
        request.target = Target::Queue(games::find(&game)?.info.id.into());
    }
    Ok(request)
}

fn watch(Watch { invite, pin }: Watch) -> Result<ConnectRequest> {
    let ConnectRequest { server, target: Target::Room(code) } =
        remote(invite.join(" ").parse()?, pin)?
    else {
        bail!(
            "That names no room: give an invite, or pick a match in the lobby with ironwake join."
        );
    };
    Ok(ConnectRequest { server, target: Target::Watch(code) })
}

fn bot_request(Bot { destination, quick, pin, seed, .. }: Bot) -> Result<ConnectRequest> {
    let request = join(Join { destination: vec![destination], quick, link: None, pin, seed })?;
    ensure!(
        request.target != Target::Resume,
        "A bot needs a match: give an invite, or add --quick GAME."
    );
    Ok(request)
}

fn gateway_options(args: Gateway) -> Result<GatewayOptions> {
    let Gateway { server, ssh, websocket, advertise, data, credential, pin } = args;
    let listen = |typed, usual| parsed(typed).map(|at| at.map(|at: Listen| at.or_port(usual)));
    let (ssh, websocket) = (listen(ssh, SSH_PORT)?, listen(websocket, WEBSOCKET_PORT)?);
    Ok(GatewayOptions {
        server: server.parse()?,
        pin: parsed(pin)?,
        ssh: ssh.or(websocket.is_none().then(|| Listen::on_port(SSH_PORT))),
        websocket,
        advertise: parsed(advertise)?,
        data,
        credential: credential.map(CredentialFile),
    })
}

fn errand(OneServer { server, pin }: OneServer) -> Result<Errand> {
    Ok(Errand { server: server.parse()?, pin: parsed(pin)? })
}

fn remote(destination: Destination, typed_pin: Option<String>) -> Result<ConnectRequest> {
    let mut request = ConnectRequest::join(destination);
    if let ServerChoice::Remote { pin, .. } = &mut request.server {
        *pin = parsed(typed_pin)?.or(*pin);
    }
    Ok(request)
}

fn new_room(args: RoomArgs, computers: Option<Level>, level_chosen: bool) -> Result<NewRoom> {
    let game = &games::find(&args.game)?.info;
    let choices: Vec<_> = args.set.iter().map(|it| split_choice(it)).collect::<Result<_>>()?;
    let chosen = |defaults: Settings| defaults.with(game, choices.iter().copied());
    let settings = match computers {
        None => chosen(Settings::new(game))?,
        Some(_) if game.has_solo() && !level_chosen && chosen(Settings::solo(game))?.is_solo() => {
            chosen(Settings::solo(game))?
        }
        Some(_) => chosen(Settings::against_computer(game))?,
    };
    let key =
        |typed: &str| typed.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().into();
    let mut keys = Vec::from_iter(choices.iter().map(|(typed, _)| key(typed)));
    // Whoever names a rival does not mean the solo game that they left.
    keys.extend((game.has_solo() && level_chosen).then(|| key("players")));
    let reuse =
        if args.new { Reuse::Replace } else { Reuse::IfAlike { keys, level: level_chosen } };
    Ok(connect::new_room(game, settings, computers, reuse))
}

fn parsed<T: std::str::FromStr>(typed: Option<String>) -> Result<Option<T>, T::Err> {
    typed.as_deref().map(str::parse).transpose()
}
