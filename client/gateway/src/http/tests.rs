//! What the page, its socket and the boards give to whom, on a real gateway on loopback.

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use ironwake_server::Config as ServerConfig;
use ironwake_shared::protocol::PeerAddress;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use super::HttpOptions;
use crate::tests::harness::{Disguise, TestServer, soon};
use crate::{Config, Gateway};

const NEAR: [u8; 4] = [10, 0, 0, 8];
const FAR: [u8; 4] = [192, 0, 2, 1];
const PAGE: &str = "GET /K7Q2MX HTTP/1.1\r\nHost: 10.0.0.1\r\n\r\n";

struct Site {
    gateway: Gateway,
    server: TestServer,
}

impl Site {
    async fn with(password: Option<&str>, is_private: bool) -> Self {
        let home = TempDir::new().unwrap();
        let mut config = ServerConfig::private(home.path().join("server"), password);
        config.invite_only = is_private;
        let server = TestServer::of(home, config).await;
        Self {
            gateway: Gateway::new(server.open_gateway(server.upstream()), Config::default()),
            server,
        }
    }

    /// A port on which every peer seems to be at `from`, where a trusted proxy is at [`NEAR`].
    fn port(&self, from: [u8; 4]) -> SocketAddr {
        let trusted_proxies = vec!["10.0.0.8".parse().unwrap()];
        let options = HttpOptions {
            page: true,
            rank: true,
            bots: true,
            trusted_proxies,
            ..Default::default()
        };
        let handler = Disguise(PeerAddress::from(from), self.gateway.http(options, false));
        let (at, mut limits) = ("127.0.0.1:0".parse().unwrap(), Config::default().ssh);
        limits.connections_per_address = 1;
        self.gateway.listen(&at, "", limits.into(), Arc::new(handler)).unwrap()
    }

    async fn ask(&self, from: [u8; 4], request: &str) -> String {
        let (mut stream, mut answer) =
            (TcpStream::connect(self.port(from)).await.unwrap(), String::new());
        stream.write_all(request.as_bytes()).await.unwrap();
        soon(stream.read_to_string(&mut answer)).await.unwrap();
        answer
    }

    async fn register(&self, from: [u8; 4], headers: &str, form: &str) -> String {
        let length = form.len();
        let head = format!("POST /rank HTTP/1.1\r\nHost: 10.0.0.1\r\nContent-Length: {length}\r\n");
        self.ask(from, &format!("{head}{headers}\r\n{form}")).await
    }
}

/// A stand-in for the page's script.
struct Tab {
    socket: WebSocketStream<TcpStream>,
    is_lasting: bool,
    token: Value,
    cells: Vec<String>,
    end: String,
}

impl Tab {
    async fn open(port: SocketAddr, token: &Value) -> Self {
        let stream = TcpStream::connect(port).await.unwrap();
        let socket = soon(client_async("ws://10.0.0.1/play", stream)).await.unwrap().0;
        let (cells, end) = (vec![String::new(); 120 * 40], String::new());
        let mut tab = Self { socket, is_lasting: false, token: Value::Null, cells, end };
        tab.send(json!({ "token": token, "path": "/", "size": [120, 40], "touch": false })).await;
        tab
    }

    async fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    async fn answer(&mut self, text: &str) -> &mut Self {
        self.send(json!({ "paste": text })).await;
        self.send(json!({ "key": "Enter" })).await;
        self
    }

    async fn click(&mut self, text: &str) -> &mut Self {
        self.sees(text).await;
        let at =
            (0..self.cells.len()).find(|&at| self.cells[at..].concat().starts_with(text)).unwrap();
        self.send(json!({ "click": [at % 120, at / 120] })).await;
        self
    }

    async fn sees(&mut self, text: &str) -> &mut Self {
        while !(self.cells.concat() + &self.end).contains(text) {
            let message = soon(self.socket.next()).await.unwrap().unwrap().into_text().unwrap();
            let items = serde_json::from_str::<Vec<Value>>(&message);
            for item in
                items.unwrap_or_else(|_| panic!("no {text} in {}{}", self.cells.concat(), self.end))
            {
                let value = &item["value"];
                match item["type"].as_str().unwrap() {
                    "lasting" => self.is_lasting = value == true,
                    "token" => self.token = value.clone(),
                    "end" => self.end = value.to_string(),
                    "cells" => value.as_array().unwrap().iter().for_each(|run| {
                        let cells = self.cells.iter_mut().skip(run[0].as_u64().unwrap() as usize);
                        cells
                            .zip(run[4].as_str().unwrap().split('\t'))
                            .for_each(|(it, new)| *it = new.into());
                    }),
                    _ => {}
                }
            }
        }
        self
    }
}

#[tokio::test]
async fn the_page_is_small_and_may_load_nothing_else() {
    let answer = Site::with(None, false).await.ask(FAR, PAGE).await;
    assert!(answer.starts_with("HTTP/1.1 200 ") && answer.len() < 50_000);
    assert!(answer.contains("content-security-policy: default-src 'none'; style-src 'sha256-"));
}

#[tokio::test]
async fn another_site_can_neither_play_nor_register() {
    let (site, origin) = (Site::with(None, false).await, "Origin: http://evil.example\r\n");
    let socket = format!("GET /play HTTP/1.1\r\nHost: 10.0.0.1\r\n{origin}\r\n");
    for answer in [site.ask(NEAR, &socket).await, site.register(NEAR, origin, "name=Nemo").await] {
        assert!(answer.starts_with("HTTP/1.1 403 ") && answer.contains("another site"), "{answer}");
    }
}

#[tokio::test]
async fn a_token_is_issued_only_where_no_stranger_could_read_it() {
    let site = Site::with(None, false).await;
    let forwarded =
        |scheme| format!("X-Forwarded-For: 192.0.2.9\r\nX-Forwarded-Proto: {scheme}\r\n");
    for (from, headers, name, expected) in [
        (NEAR, String::new(), "%3Cb%3E", "<bdi>&#60;b&#62;</bdi> is registered"),
        (NEAR, String::new(), "%3Cb%3E", "belongs to someone else"),
        (NEAR, forwarded("https"), "Nemo", "is registered"),
        (NEAR, forwarded("http"), "Dory", "not encrypted"),
        (FAR, forwarded("https"), "Dory", "not encrypted"),
        (FAR, String::new(), "Dory", "not encrypted"),
    ] {
        let answer = site.register(from, &headers, &format!("name={name}")).await;
        assert!(answer.contains(expected), "{answer}");
    }
}

#[tokio::test]
async fn the_boards_are_as_private_as_the_server() {
    let request = "GET /rank.json HTTP/1.1\r\n\r\n";
    let open = Site::with(None, false).await.ask(FAR, request).await;
    assert!(open.contains(r#"{"game":"battleship","players":0,"rows":[]}"#), "{open}");
    for (password, is_private) in [(Some("swordfish"), false), (None, true)] {
        let answer = Site::with(password, is_private).await.ask(FAR, request).await;
        assert!(!answer.contains("rows") && !answer.starts_with("HTTP/1.1 200"), "{answer}");
    }
}

#[tokio::test]
async fn a_forwarded_address_has_the_limits_of_its_own() {
    let port = Site::with(None, false).await;
    let address = port.port(NEAR);
    let open = async |from: &str| {
        let mut request =
            tokio_tungstenite::tungstenite::client::IntoClientRequest::into_client_request(
                "ws://a/echo",
            )
            .unwrap();
        request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
        let mut socket =
            soon(client_async(request, TcpStream::connect(address).await.unwrap())).await?.0;
        // By the first ping the server has welcomed it, so it makes way for nobody.
        soon(socket.next()).await;
        Ok::<_, tokio_tungstenite::tungstenite::Error>(socket)
    };
    let (first, other) = tokio::join!(open("10.1.1.1"), open("10.1.1.2"));
    assert!(first.is_ok() && other.is_ok() && open("10.1.1.1").await.is_err());
}

#[tokio::test]
async fn a_token_brings_a_visitor_back_but_not_from_plain_http_to_a_safe_way_in() {
    let site = Site::with(None, false).await;
    let mut first = Tab::open(site.port(FAR), &Value::Null).await;
    first.sees("not encrypted").await.answer("ada").await.sees("ada  you").await;
    assert!(!first.is_lasting);
    let mut again = Tab::open(site.port(FAR), &first.token).await;
    again.sees("ada  you").await.click("Your devices").await.sees("not encrypted").await;
    assert!(
        Tab::open(site.port(NEAR), &first.token)
            .await
            .sees("should other players")
            .await
            .is_lasting
    );
    assert_eq!(site.server.home.path().join("gateway/visitors").read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_password_is_asked_for_only_where_no_stranger_could_read_it() {
    let site = Site::with(Some("swordfish"), false).await;
    let mut far = Tab::open(site.port(FAR), &Value::Null).await;
    far.answer("ada").await.sees("has a password. This page is not encrypted").await;
    let mut near = Tab::open(site.port(NEAR), &Value::Null).await;
    near.answer("ada").await.sees("Password").await.answer("swordfish").await.sees("Lobby").await;
}

#[tokio::test]
async fn a_casual_host_admits_nobody_without_a_code() {
    let site = Site::with(None, true).await;
    let mut tab = Tab::open(site.port(NEAR), &Value::Null).await;
    tab.answer("ada").await.sees("This game is private").await;
}
