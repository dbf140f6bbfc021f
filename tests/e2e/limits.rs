//! Each limit refuses by name, and nobody else notices.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use ironwake_connection::session::{LinkState, Session, Target};
use ironwake_server::Limits;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::{ClientMessage, Goodbye, GoodbyeKind, HEARTBEAT, ServerMessage};
use ironwake_shared::round::{MatchMessage, Submission};
use ironwake_tests::{PATIENCE, Peer, Player, TestServer};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

/// Longer than any test waits, which rules a time limit out as the cause of a close.
const NEVER_SECS: u64 = 24 * 60 * 60;

async fn start(change: impl FnOnce(&mut Limits)) -> Result<TestServer> {
    TestServer::with(|config| change(&mut config.limits)).await
}

async fn refused_login(server: &TestServer, name: &str) -> Result<Goodbye> {
    Peer::connect(&server.address, name).await.err().context("was let in")?.downcast()
}

#[track_caller]
fn assert_names(goodbye: &Goodbye, kind: GoodbyeKind, limit: &str) {
    assert!(goodbye.kind == kind && goodbye.reason.contains(limit), "{goodbye:?}");
}

/// Runs `disruption` while Ada and Grace play a whole match, and checks that neither was cut off.
async fn beside_a_match<T>(
    server: &TestServer,
    disruption: impl Future<Output = Result<T>>,
) -> Result<T> {
    let (ada, grace) = Player::<Battleship>::duel(&server.address, &[]).await?;
    let play = async |mut player: Player<Battleship>| {
        while player.client.session.match_state().is_some_and(|state| state.outcome.is_none()) {
            player.take_turn()?;
            player.next().await?;
            assert_connected(&player.client.session);
        }
        anyhow::Ok(())
    };
    Ok(tokio::try_join!(disruption, play(ada), play(grace))?.0)
}

fn assert_connected(session: &Session) {
    assert!(matches!(session.link_state(), LinkState::Up { .. }), "{:?}", session.link_state());
}

#[tokio::test]
async fn a_frame_is_refused_from_its_length_or_for_holding_no_message() -> Result<()> {
    let server = start(|limits| limits.silence_secs = NEVER_SECS).await?;
    let one_too_many = &[0x81, 0x80, 0x04][..];
    beside_a_match(&server, async {
        for (bytes, cause) in
            [(one_too_many, "65536 bytes"), (&[0xff; 4], "65536 bytes"), (&[1, 0x7f], "be read")]
        {
            let mut peer = Peer::connect(&server.address, "mallory").await?;
            peer.write(bytes).await?;
            assert_names(&peer.goodbye().await?, GoodbyeKind::Barred, cause);
        }
        Ok(())
    })
    .await
}

#[tokio::test]
async fn a_login_that_is_missing_unfinished_or_oversized_is_never_welcomed() -> Result<()> {
    let server =
        start(|limits| (limits.handshake_secs, limits.silence_secs) = (5, NEVER_SECS)).await?;
    let answer_to = async |bytes: &[u8]| {
        let mut peer = Peer::secure(TcpStream::connect(server.socket).await?).await?;
        peer.write(bytes).await?;
        peer.next().await
    };
    let (half, oversized, ping) = ([40, 0, 0], [0xff; 4], [1, 1]);
    let answers = beside_a_match(&server, async {
        tokio::try_join!(answer_to(&[]), answer_to(&half), answer_to(&oversized), answer_to(&ping))
    });
    assert_eq!(answers.await?, (None, None, None, None));
    Ok(())
}

#[tokio::test]
async fn silence_and_half_a_frame_expire_but_heartbeats_keep_an_idle_player() -> Result<()> {
    let seconds = 2 * HEARTBEAT.as_secs();
    let server = start(|limits| limits.silence_secs = seconds).await?;
    let (mut ada, code) = Player::<Battleship>::host(&server.address, "ada", &[]).await?;
    let (silent, mut halting) = (
        Peer::connect(&server.address, "silent").await?,
        Peer::connect(&server.address, "half").await?,
    );
    halting.write(&[40, 0, 0]).await?;
    for peer in [silent, halting] {
        assert_names(&peer.goodbye().await?, GoodbyeKind::Retry, &format!("{seconds} seconds"));
    }

    // Ada has been idle for longer than either.
    let mut grace = Player::<Battleship>::new(&server.address, "grace", Target::Room(code))?;
    grace.until(|session| session.room().map(drop)).await?;
    ada.until(|session| {
        assert_connected(session);
        session.match_state().map(drop)
    })
    .await
}

#[tokio::test]
async fn a_reader_that_never_reads_is_dropped_and_can_resume() -> Result<()> {
    let server = start(|limits| {
        (limits.unsent_bytes, limits.silence_secs) = (16 * 1024, NEVER_SECS);
        limits.messages_per_second = 1_000_000;
    })
    .await?;
    let (_, code) =
        Player::<Battleship>::host(&server.address, "busy", &[("clock", "off")]).await?;
    let mut busy = Peer::connect(&server.address, "busy").await?;
    // In memory, since the system would buffer megabytes for a socket.
    let mut deaf = Peer::log_in(server.server.connector().connect(), "deaf").await?;
    let (_, before) = tokio::try_join!(busy.join(code), deaf.join(code))?;

    // Each change of orders sends the opponent a message.
    let orders = |ready| ClientMessage::Orders(Submission { round: 1, orders: None, ready });
    let mut wavering = Vec::from_iter([true, false].repeat(50).into_iter().map(orders));
    wavering.push(ClientMessage::Ping);
    let until_dropped = async {
        busy.send(&wavering).await?;
        loop {
            match busy.next().await? {
                Some(ServerMessage::Pong) => busy.send(&wavering).await?,
                Some(ServerMessage::Match(
                    MatchMessage::Accepted(status) | MatchMessage::Status(status),
                )) => {
                    if status.seats.iter().any(|seat| seat.held_secs.is_some()) {
                        return Ok(());
                    }
                }
                Some(ServerMessage::Room(_)) => {}
                other => bail!("the one who reads got {other:?}"),
            }
        }
    };
    timeout(PATIENCE, beside_a_match(&server, until_dropped)).await??;

    let after = Peer::connect(&server.address, "deaf").await?.join(code).await?;
    assert_eq!((after.viewer, after.encoded), (before.viewer, before.encoded));
    Ok(())
}

#[tokio::test]
async fn a_flood_is_sent_away() -> Result<()> {
    let server = TestServer::start().await?;
    let goodbye = beside_a_match(&server, async {
        let mut peer = Peer::connect(&server.address, "mallory").await?;
        peer.send(&vec![ClientMessage::EnterLobby; 20_000]).await?;
        peer.goodbye().await
    });
    assert_names(&goodbye.await?, GoodbyeKind::Retry, "30 messages a second");
    Ok(())
}

/// Fills a server that has room for two, and checks the refusal and that a place comes free.
async fn a_third_waits_for_a_place(server: TestServer, limit: &str) -> Result<()> {
    let (first, mut second) = (
        Peer::connect(&server.address, "first").await?,
        Peer::connect(&server.address, "second").await?,
    );
    assert_names(&refused_login(&server, "third").await?, GoodbyeKind::Retry, limit);
    second.send(&[ClientMessage::Ping]).await?;
    assert_eq!(second.next().await?, Some(ServerMessage::Pong));
    drop(first);
    // Nothing announces a free place, so this retries as a client does.
    let retry = async {
        while Peer::connect(&server.address, "third").await.is_err() {
            sleep(Duration::from_millis(200)).await;
        }
    };
    Ok(timeout(PATIENCE, retry).await?)
}

#[tokio::test]
async fn connections_are_limited_in_all() -> Result<()> {
    let server = start(|limits| (limits.connections, limits.silence_secs) = (2, NEVER_SECS));
    a_third_waits_for_a_place(server.await?, "full: it takes 2 connections").await
}

#[tokio::test]
async fn connections_are_limited_for_each_address() -> Result<()> {
    let server = start(|limits| {
        (limits.connections_per_address, limits.exempt_loopback) = (2, false);
        limits.silence_secs = NEVER_SECS;
    });
    a_third_waits_for_a_place(server.await?, "2 connections from one address").await
}

#[tokio::test]
async fn loopback_is_exempt_by_default() -> Result<()> {
    let server =
        start(|limits| (limits.connections_per_address, limits.identities_per_hour) = (1, 1))
            .await?;
    Player::<Battleship>::duel(&server.address, &[]).await.map(drop)
}

#[tokio::test]
async fn wrong_codes_and_new_identities_are_counted_across_connections() -> Result<()> {
    let server = start(|limits| {
        (limits.wrong_codes_per_minute, limits.identities_per_hour) = (1, 2);
        limits.exempt_loopback = false;
    })
    .await?;
    for (name, cause) in [("first", "no room"), ("second", "1 wrong codes a minute")] {
        let guess = Target::Room("ABCDEF".parse()?);
        let mut player = Player::<Battleship>::new(&server.address, name, guess)?;
        while player.refusals.is_empty() {
            player.next().await?;
        }
        assert!(player.refusals[0].contains(cause), "{:?}", player.refusals);
    }
    let goodbye = refused_login(&server, "third").await?;
    assert_names(&goodbye, GoodbyeKind::Retry, "2 new players an hour");
    Peer::connect(&server.address, "first").await.map(drop)
}
