use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use ironwake_server::{Config, Server};
use ironwake_shared::protocol::{
    AddressList, GoodbyeKind, Name, Preamble, PreambleError, SILENCE_LIMIT, Secret, ServerMessage,
    Welcome, frame,
};
use rustls::pki_types::PrivateKeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::TcpSocket;
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsAcceptor;

use super::*;

async fn start(data: &TempDir, port: u16) -> (Server, SocketAddr) {
    let server = Server::start(Config::new(data.path().to_owned())).await.unwrap();
    let address = server.listen(&format!("127.0.0.1:{port}").parse().unwrap()).unwrap();
    (server, address)
}

fn open(route: Route) -> Link {
    Link::open(ConnectOptions::new(route, |_| Ok(Secret([7; 32])), Name::nearest("ada")))
}

/// The next event that is not about the round trip.
async fn next(link: &mut Link) -> LinkEvent {
    loop {
        match timeout(4 * SILENCE_LIMIT, link.next()).await.unwrap() {
            LinkEvent::RoundTrip(_) => {}
            event => return event,
        }
    }
}

/// A route to a peer that does `act` with each connection, and then keeps it open.
fn scripted<F>(act: impl Fn(DuplexStream) -> F + Send + Sync + 'static) -> Route
where
    F: Future<Output: Send> + Send + 'static,
{
    let connect = move || {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let acting = act(theirs);
        tokio::spawn(async move {
            let _kept = acting.await;
            std::future::pending::<()>().await;
        });
        ours
    };
    Route::Memory { connect: Arc::new(connect), address: None }
}

fn says(bytes: [u8; Preamble::LEN]) -> Route {
    scripted(move |mut stream| async move { stream.write_all(&bytes).await.map(|()| stream) })
}

/// A server that welcomes the player, says `then`, and falls silent.
fn welcomes(holds_its_key: bool, then: &'static [u8]) -> Route {
    welcomes_and(holds_its_key, move |mut stream| async move {
        stream.write_all(then).await?;
        stream.flush().await.map(|()| stream)
    })
}

type Secured = tokio_rustls::server::TlsStream<tokio::io::DuplexStream>;

/// A server that welcomes the player, and goes on to `act`.
fn welcomes_and<F>(
    holds_its_key: bool,
    act: impl Fn(Secured) -> F + Clone + Send + Sync + 'static,
) -> Route
where
    F: Future<Output = std::io::Result<Secured>> + Send,
{
    let key = rcgen::KeyPair::generate().unwrap();
    let certificate = rcgen::CertificateParams::default().self_signed(&key).unwrap();
    let key = if holds_its_key { key } else { rcgen::KeyPair::generate().unwrap() };
    #[expect(deprecated, reason = "the client has the same")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    let key = provider.key_provider.load_private_key(key).unwrap();
    let identity = SingleCertAndKey::from(CertifiedKey::new(vec![certificate.der().clone()], key));
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(identity));
    let acceptor = TlsAcceptor::from(Arc::new(config));
    scripted(move |mut stream| {
        let (acceptor, act) = (acceptor.clone(), act.clone());
        async move {
            stream.read_exact(&mut [0; Preamble::LEN]).await?;
            stream.write_all(&Preamble::OURS.to_bytes()).await?;
            let mut stream = acceptor.accept(stream).await?;
            let mut bytes = Vec::new();
            frame::append(&mut bytes, &ServerMessage::Welcome(Welcome::default()));
            stream.write_all(&bytes).await?;
            act(stream).await
        }
    })
}

#[tokio::test]
async fn it_learns_the_key_and_measures_the_round_trip() {
    let data = TempDir::new().unwrap();
    let (server, address) = start(&data, 0).await;
    let mut link = open(Route::Tcp(address.into()));
    let LinkEvent::Up(server_info) = link.next().await else { panic!("no welcome") };
    assert_eq!((server_info.key, &*server_info.welcome.name), (server.fingerprint(), "ada"));
    assert!(matches!(link.next().await, LinkEvent::RoundTrip(_)));
}

#[tokio::test]
async fn a_key_that_the_keyring_refuses_ends_the_link() {
    let data = TempDir::new().unwrap();
    let (server, address) = start(&data, 0).await;
    let refusal = LinkError::WrongPin(address.into());
    let (seen, verdict) = (Arc::new(Mutex::new(Vec::new())), refusal.clone());
    let recorded = Arc::clone(&seen);
    let keyring = move |key| {
        recorded.lock().unwrap().push(key);
        Err(verdict.clone())
    };
    let mut link =
        Link::open(ConnectOptions::new(Route::Tcp(address.into()), keyring, Name::nearest("a")));
    assert_eq!(next(&mut link).await, LinkEvent::Closed(refusal));
    assert_eq!(*seen.lock().unwrap(), [server.fingerprint()]);
}

#[tokio::test]
async fn a_copied_certificate_without_its_key_is_refused() {
    assert!(matches!(next(&mut open(welcomes(true, &[]))).await, LinkEvent::Up(_)));
    let event = next(&mut open(welcomes(false, &[]))).await;
    assert!(matches!(event, LinkEvent::Closed(LinkError::Insecure(_))), "{event:?}");
}

#[tokio::test]
async fn it_returns_to_a_restarted_server_with_nothing_from_before() {
    let data = TempDir::new().unwrap();
    let (server, address) = start(&data, 0).await;
    let mut link = open(Route::Tcp(address.into()));
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
    server.stop().await;
    assert!(matches!(next(&mut link).await, LinkEvent::Down { attempt: 1, .. }));
    link.send(ClientMessage::Resign);
    let _server = start(&data, address.port()).await;
    while !matches!(next(&mut link).await, LinkEvent::Up(_)) {}
    link.send(ClientMessage::EnterLobby);
    // The resignation would have been refused first.
    assert!(matches!(next(&mut link).await, LinkEvent::Message(ServerMessage::Seated(_))));
}

#[tokio::test]
async fn it_does_not_evict_the_connection_that_replaced_it() {
    let data = TempDir::new().unwrap();
    let (_server, address) = start(&data, 0).await;
    let mut old = open(Route::Tcp(address.into()));
    assert!(matches!(next(&mut old).await, LinkEvent::Up(_)));
    let _new = open(Route::Tcp(address.into()));
    let LinkEvent::Closed(LinkError::Goodbye(goodbye)) = next(&mut old).await else { panic!() };
    assert_eq!(goodbye.kind, GoodbyeKind::Replaced);
}

#[cfg_attr(target_os = "macos", ignore = "macOS does not refuse calls to a port that is held")]
#[tokio::test]
async fn a_closed_port_is_named_and_the_next_address_is_tried() {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let closed = socket.local_addr().unwrap();
    let event = next(&mut open(Route::Tcp(closed.into()))).await;
    assert_eq!(event, LinkEvent::Closed(LinkError::Refused(closed.into())));

    let data = TempDir::new().unwrap();
    let (_server, address) = start(&data, 0).await;
    let both = |a: SocketAddr, b: SocketAddr| Route::Tcp(AddressList::from(a).and([b.into()]));
    let LinkEvent::Up(info) = next(&mut open(both(closed, address))).await else { panic!() };
    assert_eq!(info.address, Some(address.into()));

    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mute = silent.local_addr().unwrap();
    let mut link = open(both(mute, closed));
    drop(silent.accept().await.unwrap());
    let LinkEvent::Closed(cause) = next(&mut link).await else { panic!() };
    let tried = format!("Tried {mute} (no answer), {closed} (refused).");
    assert!(cause.to_string().contains(&tried), "{cause}");
}

#[tokio::test]
async fn a_stranger_at_one_address_hears_no_secret_and_does_not_stop_the_race() {
    let (data, other_data) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let ((server, right), (_stranger, wrong)) =
        (start(&data, 0).await, start(&other_data, 0).await);
    let key = server.fingerprint();
    let keyring = move |shown| {
        assert_eq!(shown, key);
        Ok(Secret([7; 32]))
    };
    let route = Route::Tcp(AddressList::from(wrong).and([right.into()]));
    let mut options = ConnectOptions::new(route, keyring, Name::nearest("ada"));
    options.pin = Some(key.pin());
    let LinkEvent::Up(info) = next(&mut Link::open(options)).await else { panic!() };
    assert_eq!(info.address, Some(right.into()));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_is_no_server_of_ours_is_told_apart() {
    let newer = Preamble { version: 9 }.to_bytes();
    for (route, cause) in [
        (says(*b"HTTP/1.1 400"), PreambleError::Foreign.into()),
        (
            says(newer),
            PreambleError::ClientTooOld { client: Preamble::OURS.version, server: 9 }.into(),
        ),
        (scripted(std::future::ready), LinkError::NoGreeting),
    ] {
        assert_eq!(next(&mut open(route)).await, LinkEvent::Closed(cause));
    }
}

#[tokio::test(start_paused = true)]
async fn silence_counts_as_a_lost_connection() {
    let mut link = open(welcomes(true, &[]));
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
    let since = Instant::now();
    assert!(matches!(next(&mut link).await, LinkEvent::Down { cause: LinkError::Silent, .. }));
    assert_eq!(since.elapsed().as_secs(), SILENCE_LIMIT.as_secs());
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
}

/// How many pings a server gets in a minute, when each side speaks once a second or not at all.
async fn pings_in_a_minute(client_speaks: bool, server_speaks: bool) -> usize {
    let (count, counted) = tokio::sync::watch::channel(0);
    let mut link = open(welcomes_and(true, move |mut stream| {
        let count = count.clone();
        async move {
            let mut decoder = frame::Decoder::new(frame::TO_SERVER_LIMIT);
            let mut seconds = tokio::time::interval(Duration::from_secs(1));
            loop {
                let (mut heard, mut said) = (Vec::new(), Vec::new());
                tokio::select! {
                    read = stream.read_buf(&mut heard) => if read? == 0 { return Ok(stream) },
                    _ = seconds.tick(), if server_speaks => {
                        frame::append(&mut said, &ServerMessage::Chat(Vec::new()));
                    }
                }
                decoder.push(&heard);
                while let Some(message) = decoder.poll::<ClientMessage>().unwrap() {
                    if message == ClientMessage::Ping {
                        count.send_modify(|count| *count += 1);
                        frame::append(&mut said, &ServerMessage::Pong);
                    }
                }
                stream.write_all(&said).await?;
            }
        }
    }));
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
    for _ in 0..59 {
        let listening = async {
            loop {
                assert!(matches!(next(&mut link).await, LinkEvent::Message(_)));
            }
        };
        let Err(_) = tokio::time::timeout(Duration::from_secs(1), listening).await;
        client_speaks.then(|| link.send(ClientMessage::EnterLobby));
    }
    *counted.borrow()
}

#[tokio::test(start_paused = true)]
async fn it_pings_only_while_one_direction_is_quiet() {
    assert_eq!(pings_in_a_minute(true, true).await, 1);
    for (client_speaks, server_speaks) in [(true, false), (false, true), (false, false)] {
        assert_eq!(pings_in_a_minute(client_speaks, server_speaks).await, 15);
    }
}

#[tokio::test(start_paused = true)]
async fn a_full_queue_costs_the_connection_rather_than_a_message() {
    let mut link = open(welcomes(true, &[]));
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
    (0..=QUEUE).for_each(|_| link.send(ClientMessage::EnterLobby));
    assert!(matches!(next(&mut link).await, LinkEvent::Down { cause: LinkError::Lost, .. }));
}

#[tokio::test]
async fn an_oversized_frame_ends_the_link() {
    let mut link = open(welcomes(true, &[0xff; 4]));
    assert!(matches!(next(&mut link).await, LinkEvent::Up(_)));
    assert_eq!(next(&mut link).await, LinkEvent::Closed(LinkError::Malformed));
}
