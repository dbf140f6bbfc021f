//! ssh on the ports of a server in the same process.

use ironwake_connection::link::{Link, LinkError, LinkEvent, Route};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};

use super::*;
use crate::Upstream;

impl Gateway {
    async fn sharing(configure: impl FnOnce(&mut ironwake_server::Limits)) -> Self {
        let upstream = TestServer::within(TempDir::new().unwrap(), configure).await;
        let TestServer { server, home, .. } = &upstream;
        let state = upstream.open_gateway(Upstream::in_process(server, server.address().cloned()));
        let running = crate::Gateway::new(state, Config::default());
        running.answer_ssh(server, &HostKey::within(home.path()).unwrap());
        Self { running, address: upstream.address, upstream }
    }

    /// A player who has Ironwake installed, once they are welcomed.
    async fn native(&self, secret: u8) -> Result<Link, LinkError> {
        let mut link = native_link(Route::Tcp(self.address.into()), secret, "grace");
        match soon(link.next()).await {
            LinkEvent::Closed(cause) => Err(cause),
            _ => Ok(link),
        }
    }

    /// All that a peer hears who sends `bytes`, up to the server's hanging up.
    async fn answer_to(&self, bytes: &[u8]) -> String {
        let (mut stream, mut answer) =
            (TcpStream::connect(self.address).await.unwrap(), Vec::new());
        stream.write_all(bytes).await.unwrap();
        // A reset is as good a close as any.
        _ = soon(stream.read_to_end(&mut answer)).await;
        String::from_utf8_lossy(&answer).into()
    }
}

#[tokio::test]
async fn each_visitor_takes_one_place_among_the_players() {
    let gateway = Gateway::sharing(|limits| limits.connections = 3).await;
    let _visitors = [gateway.visit("ada").await, gateway.visit("mary").await];
    let _grace = gateway.native(1).await.unwrap();
    assert!(gateway.native(2).await.err().unwrap().to_string().contains("is full"));
    let answer = gateway.answer_to(b"SSH-2.0-test\r\n").await;
    assert!(answer.starts_with(SERVER_ID) && answer.contains("is full"), "{answer}");
}

#[tokio::test]
async fn a_peer_that_waits_is_greeted_and_any_other_protocol_is_closed() {
    let gateway = Gateway::sharing(|_| {}).await;
    let silent = TcpStream::connect(gateway.address).await.unwrap();
    for bytes in [&b"\x16\x03\x01"[..], b"GET / HTTP/1.1\r\n\r\n"] {
        assert_eq!(gateway.answer_to(bytes).await, "");
    }
    assert_eq!(soon(BufReader::new(silent).lines().next_line()).await.unwrap().unwrap(), SERVER_ID);
}

#[tokio::test]
async fn a_native_player_whose_preamble_is_held_up_tries_again() {
    let mut gateway = Gateway::sharing(|_| {}).await;
    let relay = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = std::mem::replace(&mut gateway.address, relay.local_addr().unwrap());
    tokio::spawn(async move {
        for is_held_up in [true, false] {
            let (mut near, _) = relay.accept().await.unwrap();
            let mut far = TcpStream::connect(server).await.unwrap();
            if is_held_up {
                far.peek(&mut [0]).await.unwrap();
            }
            tokio::spawn(async move { copy_bidirectional(&mut near, &mut far).await });
        }
    });
    gateway.native(1).await.unwrap();
}

#[tokio::test]
async fn silent_sockets_crowd_out_neither_kind_of_player() {
    let gateway = Gateway::sharing(|limits| limits.connections = 4).await;
    let _silent = silent_sockets(gateway.address).await;
    let _grace = gateway.native(1).await.unwrap();
    gateway.visit("ada").await.1.sees("2 online").await;
}

#[tokio::test]
async fn a_tunnels_peers_share_one_addresss_limit_which_spares_loopback() {
    let mut gateway = Gateway::sharing(|limits| limits.connections_per_address = 2).await;
    let direct = std::mem::replace(
        &mut gateway.address,
        gateway.upstream.server.listen_for_tunnel().unwrap(),
    );
    let _players = (gateway.visit("ada").await, gateway.native(1).await.unwrap());
    assert!(gateway.native(2).await.err().unwrap().to_string().contains("one address"));
    gateway.address = direct;
    gateway.visit("mary").await.1.sees("3 online").await;
}

#[tokio::test]
async fn stopping_tells_the_visitors_why() {
    let gateway = Gateway::sharing(|_| {}).await;
    let (client, mut window) = gateway.visit("ada").await;
    let leave = async move {
        window.ends().await;
        drop(client);
        window.text()
    };
    let ((), last_words) = tokio::join!(gateway.running.stop("Gone ashore."), leave);
    assert!(last_words.contains("Gone ashore."), "{last_words}");
}
