//! Peers that ask too much or too little, of a real gateway on loopback.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt, sink};
use ironwake_shared::games::magellan::{Agent, Point, Rules};
use ironwake_shared::protocol::PeerAddress;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use super::layouts::{seats, view};
use crate::HttpOptions;
use crate::tests::harness::{Disguise, TestServer, silent_sockets, soon};
use crate::websocket::Limits;
use crate::websocket::close_reason::CloseReason;
use crate::websocket::send_queue::SendQueue;
use crate::websocket::server_frame::ServerFrame;

/// For a limit that a test waits out.
const SHORT: Duration = Duration::from_millis(100);
const UPGRADE: &str = "GET /echo HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

struct Gateway {
    running: crate::Gateway,
    address: SocketAddr,
    _server: TestServer,
}

impl Gateway {
    async fn with(limits: Limits) -> Self {
        let server = TestServer::new().await;
        let config = crate::Config { websocket: limits, ..Default::default() };
        let running = crate::Gateway::new(server.open_gateway(server.upstream()), config);
        let address = running.listen_for_bots(&"127.0.0.1:0".parse().unwrap()).unwrap();
        Self { running, address, _server: server }
    }

    async fn watch(&self) -> WebSocketStream<TcpStream> {
        let stream = TcpStream::connect(self.address).await.unwrap();
        soon(client_async("ws://gateway/echo", stream)).await.unwrap().0
    }

    /// All that a peer hears who says `request` and no more.
    async fn answer_to(&self, request: &[u8]) -> String {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        stream.write_all(request).await.unwrap();
        let mut answer = Vec::new();
        // A request that was not read to its end resets the connection.
        _ = soon(stream.read_to_end(&mut answer)).await;
        String::from_utf8_lossy(&answer).into()
    }
}

#[tokio::test]
async fn a_request_for_anything_else_is_told_what_is_wrong() {
    let gateway = Gateway::with(Limits::default()).await;
    for (request, status) in [
        (UPGRADE.replace("/echo", "/"), "404"),
        (UPGRADE.replace("GET", "POST"), "400"),
        ("GET /echo HTTP/1.1\r\n\r\n".to_owned(), "400"),
        ("\x16\x03\x01".to_owned(), "400"),
        (format!("GET /echo HTTP/1.1\r\nCookie: {}", "a".repeat(9000)), "431"),
    ] {
        let answer = gateway.answer_to(request.as_bytes()).await;
        assert!(answer.starts_with(&format!("HTTP/1.1 {status} ")), "{answer}");
    }
}

#[tokio::test]
async fn half_a_request_is_not_waited_for() {
    let gateway = Gateway::with(Limits { handshake: SHORT, ..Limits::default() }).await;
    assert!(gateway.answer_to(&UPGRADE.as_bytes()[..30]).await.is_empty());
}

#[tokio::test]
async fn one_address_gets_only_its_share() {
    let limits = Limits { connections_per_address: 1, exempt_loopback: false, ..Limits::default() };
    let gateway = Gateway::with(limits).await;
    let mut first = gateway.watch().await;
    // Until the server has welcomed it, the first would make way. It has had ample time by a ping.
    soon(first.next()).await;
    let answer = gateway.answer_to(UPGRADE.as_bytes()).await;
    assert!(answer.starts_with("HTTP/1.1 503 ") && answer.contains("one address"), "{answer}");
}

#[tokio::test]
async fn silent_sockets_do_not_crowd_out_a_bot() {
    let usual = Limits { handshake: Duration::from_secs(3600), ..Limits::default() };
    for limits in [
        Limits { connections: 4, ..usual },
        Limits { connections_per_address: 4, exempt_loopback: false, ..usual },
    ] {
        let gateway = Gateway::with(limits).await;
        let _silent = silent_sockets(gateway.address).await;
        gateway.watch().await;
    }
}

#[tokio::test]
async fn the_internet_is_served_only_if_the_host_says_so() {
    let (gateway, limits) = (Gateway::with(Limits::default()).await, Limits::default());
    let [near, far] = [[10, 0, 0, 8], [192, 0, 2, 1]].map(PeerAddress::from);
    for (from, serves_internet, is_served) in [
        (near, false, true),
        (far, false, false),
        (PeerAddress::Tunnel, false, false),
        (far, true, true),
    ] {
        let options =
            HttpOptions { bots: true, public_bots: serves_internet, ..Default::default() };
        let handler = Arc::new(Disguise(from, gateway.running.http(options, false)));
        let at = "127.0.0.1:0".parse().unwrap();
        let address = gateway.running.listen(&at, "--websocket", limits.into(), handler).unwrap();
        let stream = TcpStream::connect(address).await.unwrap();
        assert_eq!(soon(client_async("ws://gateway/echo", stream)).await.is_ok(), is_served);
    }
}

#[tokio::test]
async fn a_huge_frame_is_refused_from_its_header() {
    let gateway = Gateway::with(Limits::default()).await;
    let header = [&[0x82, 0xff][..], &(1u64 << 40).to_be_bytes(), &[0; 4]].concat();
    let answer = gateway.answer_to(&[UPGRADE.as_bytes(), &header].concat()).await;
    assert!(answer.ends_with(&CloseReason::Oversized.to_string()), "{answer}");
}

#[tokio::test]
async fn a_silent_peer_is_dropped() {
    let gateway = Gateway::with(Limits { silence: SHORT, ..Limits::default() }).await;
    let answer = gateway.answer_to(UPGRADE.as_bytes()).await;
    assert!(answer.ends_with(&CloseReason::Silent.to_string()), "{answer}");
}

#[tokio::test]
async fn pings_are_answered_and_pongs_alone_keep_a_peer() {
    let limits = Limits { keep_alive: SHORT, silence: SHORT * 20, ..Limits::default() };
    let gateway = Gateway::with(limits).await;
    let mut socket = gateway.watch().await;
    socket.send(Message::Ping("ahoy".into())).await.unwrap();
    let (mut pings, mut pongs) = (0, Vec::new());
    while pings < 25 {
        match soon(socket.next()).await.unwrap().unwrap() {
            Message::Ping(_) => pings += 1,
            Message::Pong(echo) => pongs.push(echo),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(pongs, ["ahoy"]);
}

#[tokio::test]
async fn stopping_tells_everyone() {
    let gateway = Gateway::with(Limits::default()).await;
    let mut socket = gateway.watch().await;
    let last_words = async move { socket.next().await.unwrap().unwrap() };
    let ((), heard) = soon(async { tokio::join!(gateway.running.stop(""), last_words) }).await;
    assert_eq!(heard, Message::Close(Some(CloseReason::Stopping.frame())));
}

#[tokio::test(start_paused = true)]
async fn a_bot_that_does_not_read_skips_states_and_is_then_dropped() {
    let stall = Limits::default().stall;
    let stuck = sink::unfold((), |(), _: Message| std::future::pending::<Result<(), ()>>());
    let (send_queue, delivery) = SendQueue::open(Box::pin(stuck), stall);
    let view = view(vec![Agent::new(Point::default(), &Rules::STANDARD)]);
    for _ in 0..1000 {
        send_queue.push(ServerFrame::state(&view, &seats(&["abc"])).unwrap()).unwrap();
        send_queue.ping();
    }
    // The change from one game to the next is never skipped.
    let posted = (0..1000).take_while(|_| send_queue.push(ServerFrame::end()).is_ok()).count();
    assert_eq!(posted, 4);
    let start = Instant::now();
    assert!(matches!(delivery.await, CloseReason::Stalled));
    assert_eq!(start.elapsed(), stall);
}
