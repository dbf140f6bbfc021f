//! Running the real server program, as a host does.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ironwake_connection::session::{LinkState, Session, Target};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::Address;
use ironwake_tests::{Player, Process};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

#[cfg(unix)]
use crate::CLIENT;
use crate::{SERVER, error_line};

pub(crate) async fn start(home: &Path, args: &[&str]) -> Result<(Process, Address)> {
    let mut server = Process::start(SERVER, home, &[&["--listen", "127.0.0.1:0"], args].concat())?;
    let address = server.rest_of_line("listening on ").await?.parse()?;
    Ok((server, address))
}

/// Writes the config file that a server finds by itself, in one step as an editor would.
pub(crate) fn configure(home: &Path, toml: &str) -> Result<()> {
    fs::create_dir_all(home.join("server"))?;
    fs::write(home.join("draft"), toml)?;
    Ok(fs::rename(home.join("draft"), home.join("server/config.toml"))?)
}

pub(crate) async fn get(address: &str, path: &str) -> Result<String> {
    let mut stream = tokio::net::TcpStream::connect(address).await?;
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
    let mut response = String::new();
    stream.read_to_string(&mut response).await?;
    Ok(response)
}

/// Ada and Grace, with both fleets placed.
pub(crate) async fn firing(address: &Address) -> Result<(Player<Battleship>, Player<Battleship>)> {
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

#[cfg(unix)]
#[tokio::test]
async fn flags_override_variables_which_override_the_file() -> Result<()> {
    let home = TempDir::new()?;
    configure(
        home.path(),
        "\u{feff}listen = '1'\r\nmetrics = '2'\r\nlog = 'warn'\r\npassword = 'hush'",
    )?;
    let setup = "export IRONWAKE_LISTEN=3 IRONWAKE_METRICS=4";
    let args = ["--listen", "5", "--print-config"];
    let mut first = Process::start_after(setup, SERVER, home.path(), &args)?;
    assert!(first.finish().await?.success());
    for line in
        ["listen = \":5\"", "metrics = \"127.0.0.1:4\"", "log = \"warn\"", "rooms_per_identity = 8"]
    {
        assert!(first.printed.contains(line), "{}", first.printed);
    }
    assert!(!first.printed.contains("hush"));

    configure(home.path(), &first.printed)?;
    let mut second = Process::start(SERVER, home.path(), &["--print-config"])?;
    second.finish().await?;
    assert_eq!(first.printed.split_once('\n').map(|(_note, rest)| rest), Some(&*second.printed));
    Ok(())
}

#[tokio::test]
async fn a_faulty_config_file_is_named_with_its_line() -> Result<()> {
    let dir = TempDir::new()?;
    let path = dir.path().join("faulty.toml");
    for (toml, fault) in [
        ("motd = 'hi'\n\npasword = 'hush'", "line 3: unknown field `pasword`"),
        ("[limits]\nsilence_secs = 0", "line 2: 0 is not from 5 to 3600"),
        (
            "[bans]\naddresses = [\n  '192.0.2.1',\n  'mallory',\n]",
            "line 4: \"mallory\" is not an IP",
        ),
        ("log = 'info'\nlisten = 'everywhere'", "line 2: \"everywhere\" is not an address"),
        ("password = 1234", "line 1: put the password in quotes"),
        ("motd = 'cut sho", "line 1: "),
        ("motd = 'hi'\n[from_a_later_release]", "line 2: unknown field `from_a_later_release`"),
    ] {
        fs::write(&path, toml)?;
        let error_line = error_line(SERVER, &["--config", &path.to_string_lossy()]).await?;
        assert!(error_line.contains(&format!("faulty.toml, {fault}")), "{error_line}");
        assert_eq!(fs::read_to_string(&path)?, toml);
    }
    Ok(())
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_home_that_cannot_be_written_is_named() -> Result<()> {
    let dir = TempDir::new()?;
    let setup = "unset IRONWAKE_HOME XDG_DATA_HOME && export HOME=/dev/null";
    let mut server = Process::start_after(setup, SERVER, dir.path(), &["--listen", "127.0.0.1:0"])?;
    assert!(!server.finish().await?.success());
    let error_line = fs::read_to_string(dir.path().join("stderr"))?;
    assert!(error_line.contains("/dev/null/.local/share/ironwake/server"), "{error_line}");
    Ok(())
}

#[tokio::test]
async fn a_ban_applies_without_a_restart() -> Result<()> {
    let home = TempDir::new()?;
    let (_server, address) = start(home.path(), &[]).await?;
    let (mut ada, mut grace) = firing(&address).await?;
    configure(home.path(), "bans.names = ['Grace']")?;
    assert!(grace.until(disruption).await?.contains("banned"));
    ada.until_match(|battle| battle.status().seats[1].held_secs.is_some()).await
}

#[cfg(unix)]
#[tokio::test]
async fn the_game_asks_for_the_password_and_shows_the_message_and_a_ban() -> Result<()> {
    use ironwake_tests::Terminal;

    use crate::terminals::ENTER;

    let (data, home) = (TempDir::new()?, TempDir::new()?);
    configure(data.path(), "password = 'swordfish'\nmotd = 'Fair winds'")?;
    let (_server, address) = start(data.path(), &[]).await?;
    let mut player = Terminal::start(CLIENT, home.path(), &["join", &address.to_string()])?;
    player.expect(&["Password"])?;
    player.press(&format!("swordfish{ENTER}"))?;
    player.expect(&["Fair winds"])?;
    configure(data.path(), "bans.addresses = ['127.0.0.0/8']")?;
    player.expect(&["banned"])?;
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn a_password_admits_a_player_to_the_message_and_stays_out_of_the_log() -> Result<()> {
    let home = TempDir::new()?;
    configure(home.path(), "password = 'swordfish'\nmotd = 'Fair winds'\nlog = 'debug'")?;
    let (mut server, address) = start(home.path(), &[]).await?;
    let pin = server.rest_of_line("Key pin: ").await?;
    let args = ["host", "battleship", "--plain", "--server", &address.to_string(), "--pin", &pin];
    let with = |password| {
        Process::start_after(
            &format!("export IRONWAKE_PASSWORD={password}"),
            CLIENT,
            home.path(),
            &args,
        )
    };
    assert!(!with("haddock")?.finish().await?.success());
    let mut admitted = with("swordfish")?;
    admitted.expect(&["Fair winds"]).await?;
    let invite = admitted.rest_of_line("Invite: ").await?;

    let log = fs::read_to_string(home.path().join("stderr"))?;
    for event in ["player connected", "wrong password"] {
        assert!(log.contains(event), "{log}");
    }
    for secret in ["swordfish", "haddock", invite.split('/').nth(1).unwrap()] {
        assert!(!log.contains(secret), "{log}");
    }
    Ok(())
}

#[tokio::test]
async fn metrics_count_what_was_played() -> Result<()> {
    let home = TempDir::new()?;
    let (mut server, address) = start(home.path(), &["--metrics", "127.0.0.1:0"]).await?;
    let metrics = server.rest_of_line("listening on ").await?;
    let _players = firing(&address).await?;
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 200"));
    assert!(get(&metrics, "/secrets").await?.starts_with("HTTP/1.1 404"));
    let page = get(&metrics, "/metrics").await?;
    for sample in
        ["players_online 2", "matches{game=\"battleship\"} 1", "steps_total 1", "healthy 1"]
    {
        assert!(page.contains(&format!("\nironwake_{sample}\n")), "{page}");
    }
    Ok(())
}

#[tokio::test]
async fn health_fails_while_the_store_does() -> Result<()> {
    let home = TempDir::new()?;
    let (mut server, address) = start(home.path(), &["--metrics", "127.0.0.1:0"]).await?;
    let metrics = server.rest_of_line("listening on ").await?;
    let (mut ada, _grace) = Player::<Battleship>::duel(&address, &[]).await?;
    let store = rusqlite::Connection::open(home.path().join("server/ironwake.db"))?;
    store.execute_batch("DROP TABLE journal")?;
    ada.take_turn()?;
    assert!(ada.until(disruption).await?.contains("cannot write"));
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 503"));
    Ok(())
}

#[tokio::test]
async fn a_backup_made_mid_match_carries_the_match_to_another_server() -> Result<()> {
    let (home, restored) = (TempDir::new()?, TempDir::new()?);
    let (_server, address) = start(home.path(), &[]).await?;
    let (ada, _grace) = firing(&address).await?;
    let file = restored.path().join("ironwake.db").to_string_lossy().into_owned();
    for succeeds in [true, false] {
        let mut backup = Process::start(SERVER, home.path(), &["backup", &file])?;
        assert_eq!(backup.finish().await?.success(), succeeds, "it must not overwrite");
    }
    let errors = fs::read_to_string(home.path().join("stderr"))?;
    assert!(errors.contains("ironwake.db already exists"), "{errors}");

    let (_other, elsewhere) =
        start(home.path(), &["--data", &restored.path().to_string_lossy()]).await?;
    let resume = |name| Player::<Battleship>::new(&elsewhere, name, Target::Resume);
    let (mut moved, mut grace) = (resume("ada")?, resume("grace")?);
    moved.until_match(|_| true).await?;
    assert_eq!(moved.view()?, ada.view()?);
    assert_eq!(
        moved.client.session.invitation().map(|it| it.invite.pin),
        ada.client.session.invitation().map(|it| it.invite.pin)
    );
    tokio::try_join!(moved.play_out(), grace.play_out())?;
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_tells_the_players_and_they_carry_on_after_the_restart() -> Result<()> {
    let home = TempDir::new()?;
    let (mut server, address) = start(home.path(), &[]).await?;
    let (mut ada, mut grace) = firing(&address).await?;
    server.signal("TERM").await?;
    assert!(ada.until(disruption).await?.contains("The server is stopping"));
    assert!(server.finish().await?.success());

    let _again = Process::start(SERVER, home.path(), &["--listen", &address.to_string()])?;
    tokio::try_join!(ada.play_out(), grace.play_out())?;
    Ok(())
}
