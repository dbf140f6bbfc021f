//! The tunnel against a scripted server on loopback.

use ironwake_shared::reach::ReachStatus;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::*;
use crate::Reachability;

struct Fixture {
    server: TcpListener,
    game: TcpListener,
    status: watch::Receiver<ReachStatus>,
    reachability: Reachability,
}

impl Fixture {
    async fn start(secret: Option<&str>, port: Option<u16>) -> Self {
        let server = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let game = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (host, forward_to) = (server.local_addr().unwrap().into(), game.local_addr().unwrap());
        let reachability = Reachability::start(forward_to);
        reachability.open_tunnel(Tunnel { host, secret: secret.map(Into::into), port, forward_to });
        Self { server, game, status: reachability.status(), reachability }
    }

    /// Accepts a connection, checks its first message and sends `reply`.
    async fn answer(&self, expected: &str, reply: &str) -> BufReader<TcpStream> {
        let mut stream = BufReader::new(self.server.accept().await.unwrap().0);
        if !expected.is_empty() {
            let mut frame = Vec::new();
            stream.read_until(0, &mut frame).await.unwrap();
            assert_eq!(String::from_utf8(frame).unwrap(), format!("{expected}\0"));
        }
        stream.write_all(reply.as_bytes()).await.unwrap();
        stream
    }

    async fn next_step(&mut self) -> Step {
        self.status.changed().await.unwrap();
        self.status.borrow_and_update().tunnel.clone()
    }

    async fn open_port(&mut self) -> u16 {
        let status = self.status.wait_for(|status| status.tunnel.address().is_some()).await;
        status.unwrap().tunnel.address().unwrap().port()
    }
}

#[tokio::test]
async fn a_visitor_is_forwarded_even_after_the_control_connection_drops() {
    let mut fixture = Fixture::start(None, None).await;
    let reply = "{\"Hello\":4000}\0\"Heartbeat\"\0{\"Connection\":\"a\"}\0";
    let control = fixture.answer(r#"{"Hello":0}"#, reply).await;
    assert_eq!(fixture.open_port().await, 4000);
    let mut visitor = fixture.answer(r#"{"Accept":"a"}"#, "?").await;
    let mut local = fixture.game.accept().await.unwrap().0;
    assert_eq!(local.read_u8().await.unwrap(), b'?');

    drop(control);
    assert_eq!(fixture.next_step().await, Step::Failed("127.0.0.1 closed the connection".into()));
    let _control = fixture.answer(r#"{"Hello":4000}"#, "{\"Hello\":4000}\0").await;
    local.write_u8(b'!').await.unwrap();
    assert_eq!(visitor.read_u8().await.unwrap(), b'!');

    fixture.reachability.close().await;
    assert!(visitor.read_u8().await.is_err());
}

#[tokio::test]
async fn the_old_port_is_asked_for_several_times_before_another() {
    let mut fixture = Fixture::start(None, Some(4000)).await;
    for _ in 0..3 {
        fixture.answer(r#"{"Hello":4000}"#, "{\"Error\":\"port already in use\"}\0").await;
    }
    let _control = fixture.answer(r#"{"Hello":0}"#, "{\"Hello\":5000}\0").await;
    assert_eq!(fixture.open_port().await, 5000);
}

#[tokio::test]
async fn each_failure_gives_one_line_without_the_servers_words() {
    let challenge = "{\"Challenge\":\"00000000-0000-0000-0000-000000000000\"}\0";
    let nonsense = "does not answer like a tunnel";
    for (secret, reply, reason) in [
        (None, challenge, "needs a secret"),
        (
            Some("s"),
            &format!("{challenge}{{\"Error\":\"invalid secret\"}}\0"),
            "refused the secret",
        ),
        (Some("s"), "{\"Challenge\":\"\u{e9}\"}\0", nonsense),
        (None, "{\"Error\":\"\\u001b[2J\"}\0", "refused to open a port"),
        (None, "{\"Hello\":0}\0", nonsense),
        (None, &"x".repeat(1000), nonsense),
    ] {
        let mut fixture = Fixture::start(secret, None).await;
        let _control = fixture.answer("", reply).await;
        assert_eq!(fixture.next_step().await, Step::Failed(format!("127.0.0.1 {reason}").into()));
    }
}

#[tokio::test]
async fn a_server_that_falls_silent_is_noticed() {
    let mut fixture = Fixture::start(None, None).await;
    let _control = fixture.answer("", "{\"Hello\":4000}\0").await;
    fixture.open_port().await;
    tokio::time::pause();
    assert_eq!(fixture.next_step().await, Step::Failed("127.0.0.1 does not answer".into()));
}

#[tokio::test]
async fn the_secret_is_not_in_debug_output() {
    let shown = format!("{:?}", Fixture::start(Some("hunter2"), None).await.reachability);
    assert!(shown.contains("forward_to") && !shown.contains("hunter2"), "{shown}");
}
