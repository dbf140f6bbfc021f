//! Contest bots, through a real gateway to a real server.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use ironwake_connection::session::Target;
use ironwake_shared::game::Game;
use ironwake_shared::games::magellan::Magellan;
use ironwake_shared::protocol::ClientMessage;
use ironwake_tests::{Player, Process, WsClient, WsMessage};
use tokio::net::{TcpSocket, TcpStream};

use crate::{CLIENT, Home, assert_fails};

const ARENA: &[&str] = &["--arena", "magellan"];
const SHORT_ARENA: &[&str] = &["--arena", "magellan,ticks=10"];

/// A server with a gateway beside it, and the home of a team on another machine.
pub(crate) struct Contest {
    server: Process,
    address: String,
    pin: String,
    _gateway: Process,
    pub(crate) gateway_address: SocketAddr,
    home: Home,
    pub(crate) team: Home,
}

impl Contest {
    pub(crate) async fn open(flags: &[&str], config: &str) -> Result<Self> {
        let (home, team) = (Home::new()?, Home::new()?);
        home.configure(config)?;
        let (mut server, address) = home.serve(flags).await?;
        let pin = server.rest_of_line("Key pin: ").await?;
        let args = ["gateway", &address, "--websocket", "127.0.0.1:0"];
        let mut gateway = home.client(&args)?;
        let gateway_address = gateway.rest_of_line("listening on ").await?.parse()?;
        Ok(Self { server, address, pin, _gateway: gateway, gateway_address, home, team })
    }

    pub(crate) async fn register(&self, name: &str) -> Result<String> {
        self.register_after("true", name).await
    }

    async fn register_after(&self, setup: &str, name: &str) -> Result<String> {
        let args = ["register", &self.address, "--pin", &self.pin, "--name", name];
        let mut register = Process::start_after(setup, CLIENT, self.team.path(), &args)?;
        Ok(register.output().await?.lines().last().context("it printed nothing")?.to_owned())
    }

    async fn connect(&self, token: &str) -> Result<WsClient> {
        WsClient::connect(self.gateway_address, Some(token)).await
    }

    /// A new bot, which has had the map and then a state.
    async fn enter(&self, name: &str) -> Result<WsClient> {
        let mut bot = self.connect(&self.register(name).await?).await?;
        assert!(matches!(bot.receive().await?, WsMessage::Map(_)));
        bot.until_player(name, |_| true).await?;
        Ok(bot)
    }

    fn identities(&self) -> Result<u32> {
        let store = rusqlite::Connection::open(self.home.path().join("server/ironwake.db"))?;
        Ok(store.query_row("SELECT count(*) FROM players", [], |row| row.get(0))?)
    }
}

async fn assert_refused(mut caller: WsClient, cause: &str) -> Result<()> {
    let heard = caller.receive().await?;
    assert!(matches!(&heard, WsMessage::Closed(1008, why) if why.contains(cause)), "{heard:?}");
    Ok(())
}

async fn head_for(bot: &mut WsClient, name: &str, x: f64) -> Result<()> {
    bot.act(&format!(r#"{{"dest": {{"x": {x}, "y": 0}}}}"#)).await?;
    bot.until_player(name, |it| it.dest == Some([x, 0.0])).await.map(drop)
}

#[tokio::test]
async fn one_game_follows_another_for_a_bot_and_a_spectator() -> Result<()> {
    let contest = Contest::open(SHORT_ARENA, "").await?;
    let mut bot = contest.connect(&contest.register("Zoë 7").await?).await?;
    assert!(matches!(bot.receive().await?, WsMessage::Map(_)));
    let mut spectator = WsClient::connect(contest.gateway_address, None).await?;
    spectator.act(r#"{"switch": 1}"#).await?;
    for number in 1..=10 {
        let WsMessage::State(tick) = bot.receive().await? else {
            panic!("no state for tick {number}")
        };
        let (phase, coins) = if number < 8 { (0, vec![40; 30]) } else { (1, vec![1200]) };
        assert_eq!((tick.number, tick.phase, tick.coins), (number, phase, coins));
        assert_eq!(Vec::from_iter(tick.players.iter().map(|it| &*it.name)), ["Zoë 7"]);
    }
    assert_eq!(bot.receive().await?, WsMessage::End);
    assert!(matches!(bot.receive().await?, WsMessage::Map(_)));

    assert!(matches!(spectator.receive().await?, WsMessage::Map(_)));
    assert_eq!(spectator.until_player("Zoë 7", |_| true).await?.weapon, 0);
    spectator.until(|heard| (*heard == WsMessage::End).then_some(())).await?;
    assert!(matches!(spectator.receive().await?, WsMessage::Map(_)));
    Ok(())
}

#[tokio::test]
async fn a_weapon_that_was_taken_up_once_is_held_in_the_next_game() -> Result<()> {
    let contest = Contest::open(SHORT_ARENA, "").await?;
    let mut bot = contest.enter("abc").await?;
    bot.act(r#"{"switch": 2}"#).await?;
    bot.until(|heard| (*heard == WsMessage::End).then_some(())).await?;
    bot.until_player("abc", |it| it.weapon == 2).await.map(drop)
}

#[tokio::test]
async fn actions_come_as_text_or_binary_and_noise_is_ignored() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let mut bot = contest.enter("abc").await?;
    bot.send(&b"\x03{\"switch\": 1, \"dest\": {\"x\": 1, \"y\": 2.5}}"[..]).await?;
    for noise in ["", "ping", "\x03", "\x03{", "\x02{}"] {
        bot.send(noise).await?;
    }
    assert_eq!(bot.until_player("abc", |it| it.weapon == 1).await?.dest, Some([1.0, 2.5]));
    bot.act(r#"{"shoot": {"x": 500, "y": 0}, "dest": {"x": NaN, "y": 1}, "cheat": 1}"#).await?;
    assert_eq!(bot.until_player("abc", |it| it.shots == [[500.0, 0.0]]).await?.dest, None);
    bot.act(r#"{"switch": 2}"#).await?;
    bot.until_player("abc", |it| it.weapon == 2).await?;
    bot.act(r#"{"rotate_blade": 1.5, "switch": null}"#).await?;
    bot.until_player("abc", |it| it.angle == 1.5).await.map(drop)
}

#[tokio::test]
async fn saved_bytes_come_back_to_a_bot_that_reconnects_at_once() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let mut bot = contest.enter("abc").await?;
    let token = contest.register("abc").await?;
    bot.act(r#"{"save":"SGk="}"#).await?;
    drop(bot);
    let WsMessage::Map(map) = contest.connect(&token).await?.receive().await? else {
        panic!("no map")
    };
    assert_eq!((map.len(), &map[..2]), (131, &[4, 5][..]));
    assert_eq!(map[31..], [&b"Hi"[..], &[0; 98]].concat());
    Ok(())
}

#[tokio::test]
async fn a_token_is_connected_once_and_registering_again_disturbs_nobody() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let (token, again) = tokio::try_join!(contest.register("abc"), contest.register("abc"))?;
    assert!(token == again && token.chars().all(|c| c.is_ascii_alphanumeric()), "{token} {again}");
    let mut bot = contest.enter("abc").await?;
    let refusal = contest.connect(&token).await.err().context("it got in twice")?;
    assert!(refusal.to_string().contains("401"), "{refusal}");
    assert_eq!(contest.register("abc").await?, token);
    assert_ne!(contest.register("abd").await?, token);
    head_for(&mut bot, "abc", 1.0).await?;

    assert_fails(
        CLIENT,
        &["register", &contest.address, "--name", "ABC"],
        "belongs to someone else",
    )
    .await
}

#[tokio::test]
async fn an_unknown_token_is_closed_on_and_makes_no_identity() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let token = contest.register("abc").await?;
    for wrong in [&"0".repeat(token.len()), &format!("Bearer {token}"), "nonsense", ""] {
        assert_refused(contest.connect(wrong).await?, "token").await?;
    }
    assert_eq!(contest.identities()?, 1);
    Ok(())
}

#[tokio::test]
async fn too_much_from_one_bot_costs_the_others_nothing() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let (mut quiet, mut loud) = tokio::try_join!(contest.enter("quiet"), contest.enter("loud"))?;
    for x in 0..1000 {
        loud.act(&format!(r#"{{"dest": {{"x": {x}, "y": 0}}}}"#)).await?;
    }
    loud.until_player("loud", |it| it.dest == Some([999.0, 0.0])).await?;
    loud.act(&format!("{:1023}", r#"{"switch": 2}"#)).await?;
    loud.until_player("loud", |it| it.weapon == 2).await?;
    loud.act(&format!("{:1024}", r#"{"switch": 1}"#)).await?;
    assert_eq!(loud.closing().await?.0, 1009);
    head_for(&mut quiet, "quiet", 1.0).await?;
    assert_eq!(quiet.until_player("loud", |_| true).await?.weapon, 2);
    Ok(())
}

#[tokio::test]
async fn bots_ride_out_a_crash_of_the_server() -> Result<()> {
    let contest = Contest::open(ARENA, "").await?;
    let (mut bot, token) = (contest.enter("abc").await?, contest.register("late").await?);
    contest.server.kill().await?;
    let mut late = WsClient::connect(contest.gateway_address, Some(&token)).await?;
    let _server = contest.home.serve_at(&contest.address, ARENA).await?;
    bot.until_player("late", |_| true).await?;
    head_for(&mut bot, "abc", 1.0).await?;
    head_for(&mut late, "late", 2.0).await
}

#[tokio::test]
async fn without_an_arena_a_bot_takes_quick_matches_marked_as_a_bot() -> Result<()> {
    let contest = Contest::open(&[], "").await?;
    let mut spectator = WsClient::connect(contest.gateway_address, None).await?;
    let mut bot = contest.connect(&contest.register("abc").await?).await?;
    for rival in ["ada", "grace"] {
        let queue = Target::Queue(Magellan::INFO.id.into());
        let mut player = Player::<Magellan>::new(&contest.address, rival, queue)?;
        player.until_match(|_| true).await?;
        let names = player.client.session.names();
        assert!(names.contains(&"abc [bot]".into()), "{names:?}");
        assert!(matches!(bot.receive().await?, WsMessage::Map(_)));
        head_for(&mut bot, "abc", 1.0).await?;
        spectator.until_player(rival, |_| true).await?;
        player.request(ClientMessage::Resign)?;
        bot.until(|heard| (*heard == WsMessage::End).then_some(())).await?;
    }
    Ok(())
}

#[tokio::test]
async fn the_servers_password_holds_for_registering_bots_and_spectators() -> Result<()> {
    let contest = Contest::open(ARENA, "password = 'sword fish'").await?;
    assert!(contest.register("abc").await.unwrap_err().to_string().contains("IRONWAKE_PASSWORD"));
    let token = contest.register_after("export IRONWAKE_PASSWORD='sword fish'", "abc").await?;
    for token in [Some(&*token), None] {
        let connect = async |path| {
            WsClient::upgrade(TcpStream::connect(contest.gateway_address).await?, path, token).await
        };
        assert_refused(connect("/echo").await?, "?password=").await?;
        assert_refused(connect("/echo?password=sword").await?, "?password=").await?;
        let mut admitted = connect("/echo?password=sword%20fish").await?;
        assert!(matches!(admitted.receive().await?, WsMessage::Map(_)));
    }
    Ok(())
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a second loopback address")]
async fn a_ban_falls_on_the_bots_address_and_not_the_gateways() -> Result<()> {
    let contest = Contest::open(ARENA, "bans.addresses = ['127.0.0.2']").await?;
    let token = contest.register("abc").await?;
    for token in [Some(&*token), None] {
        let socket = TcpSocket::new_v4()?;
        socket.bind("127.0.0.2:0".parse()?)?;
        let stream = socket.connect(contest.gateway_address).await?;
        assert_refused(WsClient::upgrade(stream, "/echo", token).await?, "banned").await?;
    }
    contest.enter("abc").await.map(drop)
}

#[tokio::test]
async fn one_gateway_serves_ssh_and_websocket() -> Result<()> {
    let home = Home::new()?;
    let (_server, address) = home.serve(ARENA).await?;
    let args = ["gateway", &address, "--ssh", "127.0.0.1:0", "--websocket", "127.0.0.1:0"];
    let mut gateway = home.client(&args)?;
    let ssh = gateway.rest_of_line("listening on ").await?.parse()?;
    let websocket = gateway.rest_of_line("listening on ").await?.parse()?;
    gateway.expect(&[&format!("Bots connect to: ws://{websocket}/echo")]).await?;
    ironwake_tests::SshVisitor::connect(ssh, "ada", 1).await?.expect("Create a room").await?;
    let mut spectator = WsClient::connect(websocket, None).await?;
    gateway.signal("TERM").await?;
    assert_eq!(spectator.closing().await?.0, 1001);
    drop(spectator);
    assert!(gateway.finish().await?.success());
    Ok(())
}
