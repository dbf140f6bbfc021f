//! `ironwake bot`, with levels and small shell programs.

use std::net::SocketAddr;

use anyhow::Result;
use ironwake_shared::game::Verdict;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::round::Activity;
use ironwake_tests::{Player, Process, TestServer};
use tokio::io::{AsyncReadExt, copy};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use crate::Home;

/// Carries connections to `server`, and cuts the first once `bytes` have come back through it.
pub(crate) async fn cut_once(
    server: SocketAddr,
    bytes: u64,
) -> Result<(String, JoinSet<Result<()>>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let (address, mut relay) = (listener.local_addr()?.to_string(), JoinSet::new());
    relay.spawn(async move {
        for bytes in [bytes, u64::MAX] {
            let (mut near, mut far) =
                (listener.accept().await?.0, TcpStream::connect(server).await?);
            near.set_nodelay(true).and(far.set_nodelay(true))?;
            let ((mut from_near, mut to_near), (from_far, mut to_far)) =
                (near.split(), far.split());
            let mut from_far = from_far.take(bytes);
            tokio::select! {
                _ = copy(&mut from_near, &mut to_far) => {}
                _ = copy(&mut from_far, &mut to_near) => {}
            }
        }
        Ok(())
    });
    Ok((address, relay))
}

#[tokio::test]
async fn two_levels_queue_again_and_one_outlasts_a_dropped_link() -> Result<()> {
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let (relay, _relaying) = cut_once(server.socket, 2500).await?;
    let queue = |at: &str, name| {
        home.client(&["bot", at, "--quick", "battleship", "easy", "--games", "2", "--name", name])
    };
    let (mut one, mut other) = (queue(&relay, "one")?, queue(&server.address, "other")?);
    one.expect(&["Connected again."]).await?;
    assert!(one.finish().await?.success() && other.finish().await?.success());
    assert!(one.printed.contains("other [bot]") && one.printed.contains("Match 2: "));
    let wins = |bot: &Process| bot.printed.matches(": win.").count();
    assert_eq!(wins(&one) + wins(&other), 2, "{}{}", one.printed, other.printed);
    Ok(())
}

#[tokio::test]
async fn a_killed_bot_resumes_its_match_and_then_takes_a_rematch() -> Result<()> {
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let (mut ada, code) = Player::<Battleship>::host(&server.address, "ada", &[]).await?;
    let invite = format!("{}/{code}", server.socket);
    let start = || home.client(&["bot", &invite, "easy", "--games", "2"]);
    let bot = start()?;
    ada.until_match(|battle| battle.activity() == Activity::Planning).await?;
    assert_eq!(&*ada.client.session.names()[1], "bot-sailor [bot]");
    ada.take_turn()?;
    ada.until_match(|battle| battle.status().round > 1).await?;
    bot.kill().await?;

    let mut bot = start()?;
    bot.expect(&["Resumed in round"]).await?;
    ada.play_out().await?;
    ada.request(ClientMessage::Rematch)?;
    ada.until_match(|battle| battle.outcome.is_none()).await?;
    ada.request(ClientMessage::Resign)?;
    bot.expect(&["Match 2: win, by resignation."]).await?;
    assert!(bot.finish().await?.success());
    Ok(())
}

#[tokio::test]
async fn a_broken_program_loses_in_a_room_with_no_clock() -> Result<()> {
    let server = TestServer::start().await?;
    for (player, quoted) in [("exec:yes nonsense", "`nonsense`"), ("exec:exit 3", "status 3")] {
        let home = Home::new()?;
        let choices = [("clock", "off")];
        let (mut ada, code) = Player::<Mothership>::host(&server.address, "ada", &choices).await?;
        let invite = format!("{}/{code}", server.socket);
        let mut bot = home.client(&["bot", &invite, player])?;
        assert_eq!(ada.play_out().await?.verdicts, [Verdict::Win, Verdict::Loss]);
        assert_eq!(bot.finish().await?.code(), Some(1));
        let complaints = home.read("stderr")?;
        assert!(complaints.contains(quoted), "{complaints}");
    }
    Ok(())
}
