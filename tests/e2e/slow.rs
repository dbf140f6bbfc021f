//! Matches over days, and one player on several devices.

use std::time::Duration;

use anyhow::{Context, Result};
use ironwake_server::{Config, Server};
use ironwake_tests::{PATIENCE, SshVisitor};
use serde_json::Value;

use crate::Home;
use crate::terminals::{ENTER, await_invite};

/// Runs plain mode with this input and no more, and returns what it printed.
async fn visit(home: &Home, args: &[&str], lines: &[&str]) -> Result<String> {
    let mut player = home.client(&[args, &["--plain"]].concat())?;
    for line in lines {
        player.say(line).await?;
    }
    player.close_input();
    player.output().await
}

async fn open_battleship(home: &Home, server: &str) -> Result<String> {
    let args = [
        "host",
        "battleship",
        "--server",
        server,
        "--set",
        "clock=1h",
        "--set",
        "mode=simultaneous",
    ];
    let printed = visit(home, &args, &[]).await?;
    let invite = printed.lines().find_map(|line| line.strip_prefix("Invite: "));
    invite.map(String::from).context("no invite")
}

/// The game and the state of each line of `ironwake status`.
async fn status(home: &Home) -> Result<Vec<String>> {
    let printed = home.client(&["status", "--json"])?.output().await?;
    let lines: Vec<Value> = serde_json::from_str(&printed)?;
    Ok(lines.iter().map(|it| format!("{} {}", it["game"], it["state"]).replace('"', "")).collect())
}

/// Runs the server in `home` for `span` of paused time, with no port open.
fn run_for(home: &Home, span: Duration) -> Result<()> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let (runtime, data) = (builder.enable_all().start_paused(true).build()?, home.file("server"));
    let run = async {
        let server = Server::start(Config::new(data.into())).await?;
        tokio::time::sleep(span).await;
        server.stop().await;
        Ok(())
    };
    std::thread::scope(|scope| scope.spawn(move || runtime.block_on(run)).join())
        .ok()
        .context("it panicked")?
}

#[tokio::test(flavor = "multi_thread")]
async fn two_matches_between_players_who_never_meet() -> Result<()> {
    let (data, ada, grace) = (Home::new()?, Home::new()?, Home::new()?);
    let (server, address) = data.serve(&[]).await?;
    let battleship = open_battleship(&ada, &address).await?;
    let mut host =
        ada.terminal(&["host", "mothership", "--server", &address, "--set", "clock=1d"])?;
    let mothership = await_invite(&mut host)?;
    host.hang_up()?;
    assert_eq!(status(&ada).await?.iter().filter(|it| it.ends_with("not_begun")).count(), 2);

    let mut notifier = ada.client(&["status", "--wait"])?;
    visit(&grace, &["join", &battleship], &["random", "say back on Friday"]).await?;
    assert!(notifier.output().await?.starts_with("your move  Battleship"));
    let mut guest = grace.showing(&["join", &mothership], "YOUR ORDERS")?;
    guest.press(&format!("b{ENTER} "))?;
    guest.expect(&["next game"])?;
    let stored = async {
        while status(&grace).await?.iter().any(|line| line.ends_with("your_move")) {}
        anyhow::Ok(())
    };
    tokio::time::timeout(PATIENCE, stored).await??;
    guest.hang_up()?;

    server.kill().await?;
    assert!(status(&ada).await?.iter().all(|line| line.ends_with("no_answer")));
    ada.showing(&[], "My games")?.kill()?;
    // Placing a fleet has twice the time of a shot.
    run_for(&data, Duration::from_secs(121 * 60))?;
    let _server = data.serve_at(&address, &[]).await?;

    // Her fleet was placed for her at the deadline, and the other match still waits.
    let printed = visit(&ada, &["join", &battleship], &["A1"]).await?;
    assert!(printed.contains("back on Friday") && !printed.contains("place> "), "{printed}");
    let mut ada_back = ada.showing(&[], "press >")?;
    ada_back.press(">")?;
    ada_back.expect(&["Mothership · round 1"])?;
    ada_back.answer("21 h", " ")?;
    ada_back.expect(&["round 2"])?;
    ada_back.hang_up()?;

    assert_eq!(status(&grace).await?, ["battleship your_move", "mothership your_move"]);
    let mut guest = grace.showing(&["join", &mothership], "Since your last visit")?;
    guest.expect(&["built a Jet"]).map(drop)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_code_brings_a_match_to_ssh_and_the_operator_brings_it_to_a_new_machine() -> Result<()> {
    let (data, laptop, replacement) = (Home::new()?, Home::new()?, Home::new()?);
    let mut server = data.client(&["serve", "--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?;
    let invite = open_battleship(&laptop, &address).await?;
    let room = invite.split('/').nth(1).context("no code")?;

    let mut ada = laptop.terminal(&["join", &invite])?;
    ada.answer("Empty seat", "\x1b")?;
    ada.click("keep my seat")?;
    // A resize is a signal, which can overtake the click and move its target.
    ada.expect(&["Quick match"])?;
    ada.resize(120, 40)?;
    ada.click("Your devices")?;
    ada.answer("this one", ENTER)?;
    let code = ada.until(|text| {
        Some(
            text.get(text.find("link-")?..)?
                .get(..16)
                .filter(|_| text.contains("becomes you"))?
                .to_owned(),
        )
    })?;
    let mut phone = SshVisitor::connect(address.parse()?, &code, 1).await?;
    phone.expect("now plays as sailor").await?;

    let recovery = data.operate(&["recover", "sailor"]).await?;
    let code = recovery.lines().last().context("no code")?;
    let printed = visit(&replacement, &["join", &invite, "--link", code], &[]).await?;
    assert!(printed.contains("now plays as sailor") && printed.contains(room), "{printed}");
    assert_eq!(status(&replacement).await?, ["battleship not_begun"]);
    Ok(())
}
