//! Running the real server program, as a host does.

use std::fs;

use anyhow::Result;
use ironwake_connection::session::{LinkState, Session, Target};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::ClientMessage;
use ironwake_tests::{Player, Process};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

#[cfg(unix)]
use crate::access::with_password;
use crate::{Home, SERVER, assert_fails};

pub(crate) async fn get(address: &str, path: &str) -> Result<String> {
    let mut stream = tokio::net::TcpStream::connect(address).await?;
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
    let mut response = String::new();
    stream.read_to_string(&mut response).await?;
    Ok(response)
}

/// Ada and Grace, with both fleets placed.
pub(crate) async fn firing(address: &str) -> Result<(Player<Battleship>, Player<Battleship>)> {
    let (mut ada, mut grace) = Player::duel(address, &[]).await?;
    ada.take_turn()?;
    grace.take_turn()?;
    ada.until_match(|battle| battle.status().round == 2).await?;
    Ok((ada, grace))
}

pub(crate) fn disruption(session: &Session) -> Option<String> {
    match session.link_state() {
        LinkState::Down { cause, .. } | LinkState::Closed(cause) => Some(cause.to_string()),
        _ => None,
    }
}

/// Why the server does not let `name` in.
pub(crate) async fn refusal(address: &str, name: &str, password: Option<&str>) -> Result<String> {
    let mut player = Player::<Battleship>::with_password(address, name, password, Target::Lobby)?;
    player.until(disruption).await
}

#[cfg(unix)]
#[tokio::test]
async fn flags_override_variables_which_override_the_file() -> Result<()> {
    let home = Home::new()?;
    home.configure("\u{feff}listen = '1'\r\nmetrics = '2'\r\nlog = 'warn'\r\npassword = 'hush'")?;
    let setup = "export IRONWAKE_LISTEN=3 IRONWAKE_METRICS=4";
    let args = ["--listen", "5", "--arena", "Magellan", "--print-config"];
    let printed = Process::start_after(setup, SERVER, home.path(), &args)?.output().await?;
    for line in ["listen = \":5\"", "metrics = \"127.0.0.1:4\"", "log = \"warn\""] {
        assert!(printed.contains(line), "{printed}");
    }
    assert!(printed.contains("arena = \"magellan\"") && printed.contains("rooms_per_identity = 8"));
    assert!(!printed.contains("hush"));

    home.configure(&printed)?;
    let again = home.operate(&["--print-config"]).await?;
    assert_eq!(printed.split_once('\n').map(|(_note, rest)| rest), Some(&*again));
    Ok(())
}

#[tokio::test]
async fn a_faulty_config_file_is_named_with_its_line() -> Result<()> {
    let home = Home::new()?;
    let path = home.file("faulty.toml");
    for (toml, fault) in [
        ("motd = 'hi'\n\npasword = 'hush'", "line 3: unknown field `pasword`"),
        ("[limits]\nsilence_secs = 0", "line 2: 0 is not from 5 to 3600"),
        (
            "[bans]\naddresses = [\n  '192.0.2.1',\n  'mallory',\n]",
            "line 4: \"mallory\" is not an IP",
        ),
        ("log = 'info'\nlisten = 'everywhere'", "line 2: \"everywhere\" is not an address"),
        ("arena = 'battleship'", "line 1: Battleship cannot be joined mid-match"),
        ("password = 1234", "line 1: put the password in quotes"),
        ("motd = 'cut sho", "line 1: "),
        ("motd = 'hi'\n[from_a_later_release]", "line 2: unknown field `from_a_later_release`"),
    ] {
        fs::write(&path, toml)?;
        assert_fails(SERVER, &["--config", &path], &format!("faulty.toml, {fault}")).await?;
        assert_eq!(fs::read_to_string(&path)?, toml);
    }
    Ok(())
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_home_that_cannot_be_written_is_named() -> Result<()> {
    let dir = Home::new()?;
    let setup = "unset IRONWAKE_HOME XDG_DATA_HOME && export HOME=/dev/null";
    let mut server = Process::start_after(setup, SERVER, dir.path(), &["--listen", "127.0.0.1:0"])?;
    assert!(!server.finish().await?.success());
    let error_line = dir.read("stderr")?;
    assert!(error_line.contains("/dev/null/.local/share/ironwake/server"), "{error_line}");
    Ok(())
}

#[tokio::test]
async fn a_ban_applies_without_a_restart() -> Result<()> {
    let home = Home::new()?;
    let (_server, address) = home.serve(&[]).await?;
    let (mut ada, mut grace) = firing(&address).await?;
    home.configure("bans.names = ['Grace']")?;
    assert!(grace.until(disruption).await?.contains("banned"));
    ada.until_match(|battle| battle.status().seats[1].held_secs.is_some()).await
}

#[cfg(unix)]
#[tokio::test]
async fn the_game_asks_for_the_password_and_shows_the_message_and_a_ban() -> Result<()> {
    let (data, home) = (Home::new()?, Home::new()?);
    data.configure("password = 'swordfish'\nmotd = 'Fair winds'")?;
    let (_server, address) = data.serve(&[]).await?;
    let mut player = home.terminal(&["join", &address])?;
    player.answer("Password", "swordfish\r")?;
    player.expect(&["Fair winds"])?;
    data.configure("bans.addresses = ['127.0.0.0/8']")?;
    player.expect(&["banned"])?;
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn a_password_admits_a_player_to_the_message_and_stays_out_of_the_log() -> Result<()> {
    let home = Home::new()?;
    home.configure("password = 'swordfish'\nmotd = 'Fair winds'\nlog = 'debug'")?;
    let (mut server, address) = home.serve(&[]).await?;
    let pin = server.rest_of_line("Key pin: ").await?;
    let args = ["host", "battleship", "--plain", "--server", &address, "--pin", &pin];
    let with = |password| with_password(&home, password, &args);
    assert!(!with("haddock")?.finish().await?.success());
    let mut admitted = with("swordfish")?;
    admitted.expect(&["Fair winds"]).await?;
    let invite = admitted.rest_of_line("Invite: ").await?;

    let log = home.read("stderr")?;
    for event in ["player connected", "wrong password"] {
        assert!(log.contains(event), "{log}");
    }
    for secret in ["swordfish", "haddock", invite.split('/').nth(1).unwrap()] {
        assert!(!log.contains(secret), "{log}");
    }
    Ok(())
}

#[tokio::test]
async fn metrics_count_what_was_played_and_health_fails_while_the_store_does() -> Result<()> {
    let home = Home::new()?;
    let (mut server, address) = home.serve(&["--metrics", "127.0.0.1:0"]).await?;
    let metrics = server.rest_of_line("listening on ").await?;
    let (mut ada, _grace) = firing(&address).await?;
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 200"));
    assert!(get(&metrics, "/secrets").await?.starts_with("HTTP/1.1 404"));
    let page = get(&metrics, "/metrics").await?;
    for sample in
        ["players_online 2", "matches{game=\"battleship\"} 1", "steps_total 1", "healthy 1"]
    {
        assert!(page.contains(&format!("\nironwake_{sample}\n")), "{page}");
    }

    let store = rusqlite::Connection::open(home.file("server/ironwake.db"))?;
    store.execute_batch("DROP TABLE journal; DROP TABLE results")?;
    ada.request(ClientMessage::Resign)?;
    assert!(ada.until(disruption).await?.contains("cannot write"));
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 503"));
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_tells_the_players_and_they_carry_on_after_the_restart() -> Result<()> {
    let home = Home::new()?;
    let (mut server, address) = home.serve(&[]).await?;
    let (mut ada, mut grace) = firing(&address).await?;
    server.signal("TERM").await?;
    assert!(ada.until(disruption).await?.contains("The server is stopping"));
    assert!(server.finish().await?.success());

    let _again = home.serve_at(&address, &[]).await?;
    tokio::try_join!(ada.play_out(), grace.play_out())?;
    Ok(())
}
