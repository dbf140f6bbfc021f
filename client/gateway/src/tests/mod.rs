//! Visitors at a real driver, in front of a real server.

mod guests;
pub(crate) mod harness;

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_connection::session::Target;
use ironwake_server::{Config, Server};
use ironwake_shared::protocol::archive::{self, Query};
use ironwake_shared::protocol::{Fingerprint, PeerAddress, Phase, Pin};
use ironwake_tui::connect::{ConnectRequest, ServerChoice, Startup};
use ironwake_tui::driver::{Backend, Driver};
use ironwake_tui::event::{Effect, Event, TerminalCommand};
use ironwake_tui::input::{Input, Key};
use ironwake_tui::ui::{Depth, Theme};
use ratatui::layout::{Position, Size};
use tempfile::TempDir;
use tokio::time::timeout;

use self::harness::{PATIENCE, TestServer};
use super::identity::MasterKey;
use super::presence::Ping;
use super::user_data::{UserData, UserDataStore};
use super::{GatewayState, Upstream};
use crate::backend::GatewayBackend;
use crate::login_request::LoginRequest;

const THEME: Theme = Theme::new(Depth::Mono, true);
const LOBBY: &str = "Create a room";
const KEY: Option<&[u8]> = Some(b"a public key");
const OTHER_KEY: Option<&[u8]> = Some(b"another public key");

impl TestServer {
    async fn restart(self) -> Self {
        self.server.stop().await;
        Self::within(self.home, |_| {}).await
    }

    /// Starts the gateway, or starts it again.
    fn state(&self) -> Arc<GatewayState> {
        self.state_for(self, None)
    }

    fn state_for(&self, target: &Self, pin: Option<Pin>) -> Arc<GatewayState> {
        let state = self.open_gateway(Upstream { pin, ..target.upstream() });
        advertise(&state, "sea.example:7722");
        state
    }
}

fn advertise(state: &Arc<GatewayState>, ssh_address: &str) {
    state.ssh.fingerprint.set("SHA256:abc".into()).unwrap();
    state.ssh.separate.set(ssh_address.parse().unwrap()).unwrap();
}

/// The ping of a client that always answers.
fn alive() -> Arc<Ping> {
    Arc::new(|| Box::pin(async { true }))
}

fn local<'a>(key: Option<&'a [u8]>, user: &'a str) -> LoginRequest<'a> {
    LoginRequest { key, user, address: Ipv4Addr::LOCALHOST.into() }
}

struct Guest {
    driver: Driver<GatewayBackend>,
    commands: Vec<TerminalCommand>,
}

impl Guest {
    async fn log_in(state: &Arc<GatewayState>, key: Option<&[u8]>, user: &str) -> Self {
        Self::arrive(state, local(key, user)).await
    }

    async fn arrive(state: &Arc<GatewayState>, request: LoginRequest<'_>) -> Self {
        let backend = GatewayBackend::log_in(state, request, alive()).await.unwrap();
        let mut guest = Self { driver: Driver::new(backend, THEME).unwrap(), commands: Vec::new() };
        guest.event(Event::Resize(Size::new(80, 24))).await;
        guest.event(Event::Start(Startup::Menu)).await;
        guest
    }

    async fn event(&mut self, event: Event) {
        self.commands.extend(self.driver.dispatch(event).await);
    }

    fn screen(&mut self) -> String {
        let cells = self.driver.draw().cells.content;
        let rows = cells.chunks(80).map(|row| row.iter().map(|it| it.symbol()).collect::<String>());
        rows.collect::<Vec<_>>().join("\n")
    }

    async fn sees(&mut self, text: &str) -> String {
        loop {
            let screen = self.screen();
            if screen.contains(text) {
                return screen;
            }
            let event = timeout(PATIENCE, self.driver.next()).await;
            self.event(event.unwrap_or_else(|_| panic!("no \"{text}\" in\n{screen}"))).await;
        }
    }

    /// Presses `key` once `text` is on the screen.
    async fn press(&mut self, text: &str, key: Key) {
        self.sees(text).await;
        self.event(Event::Input(Input::Key(key))).await;
    }

    async fn click(&mut self, text: &str) {
        let screen = self.sees(text).await;
        let place = |(line, y): (&str, u16)| Some(Position::new(line.find(text)? as u16, y));
        let at = screen.lines().zip(0..).filter_map(place).last().unwrap();
        self.event(Event::Input(Input::Click(at))).await;
    }

    async fn enter(&mut self, text: &str) {
        self.event(Event::Input(Input::Key(Key::Ctrl('u')))).await;
        self.event(Event::Input(Input::Paste(text.into()))).await;
        self.event(Event::Input(Input::Key(Key::Enter))).await;
    }

    /// Opens a room from the main menu, and returns its code.
    async fn host(&mut self) -> String {
        self.press(LOBBY, Key::Esc).await;
        self.click("Host a friend").await;
        self.press("Open the room", Key::Enter).await;
        let screen = self.sees("Empty seat").await;
        screen.split_once("Battleship room ").unwrap().1[..6].to_owned()
    }

    async fn name(&mut self) -> String {
        let screen = self.sees(LOBBY).await;
        screen.split("  * online").next().unwrap().rsplit("  ").next().unwrap().to_owned()
    }
}

fn connect(server: ServerChoice) -> Effect {
    Effect::Connect(ConnectRequest { server, target: Target::Lobby })
}

/// What comes of a visitor's first connection.
async fn first_event(state: &Arc<GatewayState>) -> (GatewayBackend, LinkEvent) {
    let mut visitor = GatewayBackend::log_in(state, local(KEY, "ada"), alive()).await.unwrap();
    let server = visitor.profile().gateway.unwrap().server_choice();
    visitor.execute(connect(server)).await.unwrap();
    let event = next_link_event(&mut visitor).await;
    (visitor, event)
}

#[tokio::test]
async fn a_name_and_settings_return_with_the_key_after_a_restart() {
    let server = TestServer::new().await;
    let mut ada = Guest::log_in(&server.state(), KEY, "ada").await;
    assert_eq!(ada.name().await, "ada");
    ada.press(LOBBY, Key::Esc).await;
    ada.click("Change name").await;
    ada.enter("Nelson").await;
    ada.click("Settings").await;
    ada.click("Mouse").await;
    assert_eq!(ada.driver.exit_message(), None);
    ada.driver.close().await;

    for _ in 0..2 {
        let mut again = Guest::log_in(&server.state(), KEY, "root").await;
        assert_eq!(again.name().await, "Nelson");
        assert_eq!(again.commands, [TerminalCommand::Mouse(false)]);
        again.driver.close().await;
    }
    let mut other = Guest::log_in(&server.state(), OTHER_KEY, "Nelson").await;
    assert_eq!(other.name().await, "Nelson2");
    assert_eq!(other.commands, []);
}

#[tokio::test]
async fn a_guest_joins_by_code_and_retakes_the_seat_with_the_resume_code() {
    let server = TestServer::new().await;
    let state = server.state();
    let mut ada = Guest::log_in(&state, KEY, "ada").await;
    let code = ada.host().await;

    let mut guest = Guest::log_in(&state, None, &code).await;
    let screen = guest.sees("Playing as a guest").await;
    let exit_message = guest.driver.exit_message().unwrap();
    let line = exit_message.lines().last().unwrap().trim();
    assert!(screen.contains(line), "no {line} in\n{screen}");
    let user = line.strip_prefix("ssh -p 7722 ").unwrap().strip_suffix("@sea.example").unwrap();
    guest.enter("Anne").await;
    guest.sees("PLACE").await;
    ada.sees("Anne").await;
    drop(guest);

    let mut back = Guest::log_in(&state, OTHER_KEY, &user.to_lowercase()).await;
    assert!(!back.sees("PLACE").await.contains("Playing as a guest"));
    assert_eq!(back.driver.exit_message().as_ref(), Some(&exit_message));

    let mistyped = format!("{}{}", &user[..25], if user.ends_with('2') { '3' } else { '2' });
    for wrong in [&mistyped, &user[..25], "guest-東郷平八郎東郷平八郎"] {
        let refusal = GatewayBackend::log_in(&state, local(None, wrong), alive()).await.err();
        assert!(refusal.unwrap().to_string().contains("resume code is not known"), "{wrong}");
    }
}

#[tokio::test]
async fn a_user_name_that_is_no_room_leads_to_the_lobby() {
    let server = TestServer::new().await;
    let mut daniel = Guest::log_in(&server.state(), KEY, "daniel").await;
    assert_eq!(daniel.name().await, "daniel");
    assert!(!daniel.screen().contains("no room"));

    let mut late = Guest::log_in(&server.state(), OTHER_KEY, "K7Q2MX").await;
    assert_eq!(late.name().await, "captain");
    assert!(late.screen().contains("There is no room K7Q2MX"));
}

#[tokio::test]
async fn playing_the_computer_resigns_no_match_against_a_person() {
    let server = TestServer::new().await;
    let state = server.state();
    let mut ada = Guest::log_in(&state, KEY, "ada").await;
    let mut rival = Guest::log_in(&state, OTHER_KEY, &ada.host().await).await;
    rival.sees("PLACE").await;
    ada.press("PLACE", Key::Esc).await;
    ada.click("Leave for now").await;
    ada.click("Leave").await;
    ada.press(LOBBY, Key::Esc).await;
    ada.click("Play the computer").await;
    ada.press("Start the match", Key::Enter).await;
    ada.sees("PLACE").await;
    ada.driver.close().await;

    let (_, LinkEvent::Up(server_info)) = first_event(&state).await else { panic!() };
    let phases = Vec::from_iter(server_info.welcome.seated.iter().map(|room| room.phase));
    assert_eq!(phases, [Phase::Playing; 2]);
}

#[tokio::test]
async fn the_lesson_is_played_on_the_gateways_server() {
    let server = TestServer::new().await;
    let mut ada = Guest::log_in(&server.state(), KEY, "ada").await;
    ada.press(LOBBY, Key::Esc).await;
    ada.click("Learn to play").await;
    ada.click("Mothership  ").await;
    assert!(ada.sees("YOUR ORDERS").await.contains("online"));
}

#[tokio::test]
async fn no_effect_reaches_another_server_or_a_file() {
    let (server, elsewhere) = (TestServer::new().await, TestServer::new().await);
    let (_, LinkEvent::Up(theirs)) = first_event(&elsewhere.state()).await else { panic!() };
    let (mut visitor, LinkEvent::Up(ours)) = first_event(&server.state()).await else { panic!() };
    let address = theirs.address.unwrap();
    let remote = |pin| ServerChoice::Remote { address: address.clone().into(), pin, link: None };
    for server in
        [ServerChoice::Offline { seed: None }, remote(None), remote(Some(theirs.key.pin()))]
    {
        assert!(visitor.execute(connect(server)).await.is_err());
    }

    // This server's pin under the other's address still leads here.
    visitor.execute(connect(remote(Some(ours.key.pin())))).await.unwrap();
    assert!(
        matches!(next_link_event(&mut visitor).await, LinkEvent::Up(info) if info.key == ours.key)
    );
    let answer = visitor.execute(Effect::QueryReplays(Query::History { before: None })).await;
    assert!(matches!(answer, Ok(Some(Event::ReplayAnswer(archive::Answer::Refused(_))))));
}

#[tokio::test]
async fn a_pasted_invite_to_another_server_is_refused_where_it_was_typed() {
    let server = TestServer::new().await;
    let mut ada = Guest::log_in(&server.state(), KEY, "ada").await;
    ada.press(LOBBY, Key::Esc).await;
    ada.click("Join a game").await;
    let elsewhere = TestServer::new().await;
    ada.enter(&format!("{}/K7Q2MX", elsewhere.address)).await;
    assert!(ada.sees("only on this server").await.contains("Join by code"));
}

#[tokio::test]
async fn only_the_host_can_accept_a_changed_key() {
    let (server, impostor) = (TestServer::new().await, TestServer::new().await);
    assert!(matches!(first_event(&server.state()).await.1, LinkEvent::Up(_)));
    let (_, LinkEvent::Up(new)) = first_event(&impostor.state()).await else { panic!() };

    let (mut visitor, event) = first_event(&server.state_for(&impostor, None)).await;
    assert!(matches!(event, LinkEvent::Closed(LinkError::Local(_))));
    visitor.execute(Effect::Reconnect(Answer::Trust(new.key.pin()))).await.unwrap();
    assert_eq!(next_link_event(&mut visitor).await, event);

    for pin in [Some(new.key.pin()), None] {
        let state = server.state_for(&impostor, pin);
        assert!(matches!(first_event(&state).await.1, LinkEvent::Up(_)));
    }
}

#[test]
fn a_secret_depends_on_the_gateway_the_key_and_the_server() {
    let home = TempDir::new().unwrap();
    let secret = |file, key: &[u8], server| {
        let master_key = MasterKey::open(&home.path().join(file)).unwrap();
        master_key.holder_of(key).secret(Fingerprint([server; 32])).0
    };
    let usual = secret("a", b"key", 0);
    assert_eq!(secret("a", b"key", 0), usual);
    for other in [secret("b", b"key", 0), secret("a", b"kez", 0), secret("a", b"key", 1)] {
        assert_ne!(other, usual);
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(home.path().join("a")).unwrap().mode() & 0o777, 0o600);
    }
    fs::write(home.path().join("a"), "short").unwrap();
    assert!(MasterKey::open(&home.path().join("a")).is_err());
}

#[test]
fn user_data_that_is_newer_or_cut_short_is_not_read() {
    let home = TempDir::new().unwrap();
    let master_key = MasterKey::open(&home.path().join("secret")).unwrap();
    let user_data = UserDataStore::open(home.path().join("visitors")).unwrap();
    let first = master_key.holder_of(b"key");
    let path = |name: String| home.path().join("visitors").join(name + ".toml");
    let mut data = UserData::default();
    data.mutes.toggle(&"drake".into());

    user_data.save(&first, &data).unwrap();
    assert_eq!(user_data.load(&first), Some(data));

    let text = fs::read_to_string(path(first.file_name())).unwrap();
    fs::write(path(first.file_name()), text.replacen("version = 1", "version = 2", 1)).unwrap();
    assert_eq!(user_data.load(&first), None);
    for length in 0..text.trim_end().len() {
        fs::write(path(first.file_name()), &text[..length]).unwrap();
        assert_eq!(user_data.load(&first), None, "{length}");
    }
}

#[test]
fn a_guest_finds_their_data_of_version_1() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/gateway/v1");
    let secret = fixture.join("gateway_secret");
    assert!(secret.exists(), "opening it would make another");
    let master_key = MasterKey::open(&secret).unwrap();
    let guest = master_key.guest(&master_key.recognise("guest-J8GHZXF5F5J7J135JDT4").unwrap());
    let UserData { wanted_name, preferences, mutes, bests } =
        UserDataStore::open(fixture.join("visitors")).unwrap().load(&guest).unwrap();
    assert_eq!(wanted_name.as_deref(), Some("Anne Bonny"));
    assert_eq!(preferences.theme.name(), "colour-blind");
    let switches = [preferences.animations, preferences.bell, preferences.mouse, preferences.hints];
    assert_eq!(switches, [false; 4]);
    assert_eq!((mutes.everyone, mutes.names()), (true, &["drake".into()][..]));
    assert_eq!(bests.get("island", "classic, seep"), Some(12));
}

#[tokio::test]
async fn a_hosts_private_address_is_shown_only_to_visitors_nearby() {
    let server = TestServer::new().await;
    let state = server.open_gateway(Upstream::in_process(&server.server, "10.0.0.7".parse().ok()));
    advertise(&state, "10.0.0.7:7722");
    for (key, from, is_shown) in [(KEY, [10, 0, 0, 8], true), (OTHER_KEY, [192, 0, 2, 1], false)] {
        let request = LoginRequest { address: from.into(), ..local(key, "ada") };
        let mut guest = Guest::arrive(&state, request).await;
        guest.click(LOBBY).await;
        guest.press("Open the room", Key::Enter).await;
        let screen = guest.sees("Seats").await;
        assert_eq!(screen.contains("10.0.0.7"), is_shown, "{screen}");
    }
}

#[tokio::test]
async fn a_guest_on_the_games_port_is_told_an_address_that_works_from_where_they_are() {
    let TestServer { server, home, .. } = TestServer::new().await;
    let state = GatewayState::open(Upstream::in_process(&server, None), home.path()).unwrap();
    state.ssh.shared.get_or_init(|| server.advertiser());
    server.advertiser().set("10.0.0.7,203.0.113.9,tunnel.example:9".parse().unwrap()).await;
    for (address, host) in [
        ([10, 0, 0, 8].into(), "@10.0.0.7"),
        ([192, 0, 2, 1].into(), "@203.0.113.9"),
        (PeerAddress::Tunnel, "@tunnel.example"),
    ] {
        let guest = Guest::arrive(&state, LoginRequest { key: None, user: "ada", address }).await;
        assert!(guest.driver.exit_message().unwrap().ends_with(host), "{address}");
    }
}

async fn next_link_event(visitor: &mut GatewayBackend) -> LinkEvent {
    let Event::Link(event) = visitor.next_event().await else { panic!() };
    event
}
