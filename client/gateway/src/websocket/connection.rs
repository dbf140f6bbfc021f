//! One WebSocket connection, from its first byte to its last.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use ironwake_server::{Handler, Permit, Task};
use ironwake_shared::protocol::{Intent, PeerAddress, Reach};
use tokio::io::{self, Join};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use super::action;
use super::clients::{ClientId, ConnectedClients};
use super::close_reason::CloseReason;
use super::limits::Limits;
use super::send_queue::SendQueue;
use super::server_client::ServerClient;
use super::translator::Role;
use super::upgrade::{LINGER, Refusal, UpgradeRequest, hang_up};
use crate::identity::Token;
use crate::login_request::LoginRequest;
use crate::shutdown::{Shutdown, TaskTracker};
use crate::state::GatewayState;
use crate::throttle::Throttled;
use crate::visit_log::{VisitLog, log_refusal};

const PROTOCOL: &str = "websocket";
/// About forty of the longest messages in a tick.
const BYTES_PER_SECOND: u32 = 128 * 1024;

type Stream = Join<Throttled<OwnedReadHalf>, OwnedWriteHalf>;
type Socket = WebSocketStream<Stream>;

/// Lets bots and spectators through to the gateway's server.
pub(crate) struct WebSocketService {
    pub(crate) state: Arc<GatewayState>,
    pub(crate) clients: ConnectedClients,
    pub(crate) limits: Limits,
    /// Tokens travel in the clear, so the internet is served only if the host names an address.
    pub(crate) serves_internet: bool,
    pub(crate) tasks: TaskTracker,
}

impl Handler for WebSocketService {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        self.tasks.track(|shutdown| serve(self.clone(), stream, peer, permit, shutdown))
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(Refusal::OverLimit(reason).send(throttled(stream)))
    }
}

fn throttled(stream: TcpStream) -> Stream {
    let (reader, writer) = stream.into_split();
    io::join(Throttled::new(reader, BYTES_PER_SECOND), writer)
}

async fn serve(
    service: Arc<WebSocketService>,
    stream: TcpStream,
    address: PeerAddress,
    permit: Arc<Permit>,
    mut shutdown: Shutdown,
) {
    let WebSocketService { ref state, ref clients, limits, serves_internet, .. } = *service;
    let mut stream = throttled(stream);
    let refuse = async |refusal: Refusal, stream: Stream| {
        log_refusal(PROTOCOL, address, &refusal);
        refusal.send(stream).await;
    };
    if !serves_internet && address.reach() == Reach::Anywhere {
        return refuse(Refusal::FromInternet, stream).await;
    }
    let request = tokio::select! {
        request = timeout(limits.handshake, UpgradeRequest::read(&mut stream)) => request,
        _ = shutdown.reason() => return,
    };
    let mut request = match request.unwrap_or(Err(Refusal::TooSlow)) {
        Ok(request) => request,
        Err(refusal) => return refuse(refusal, stream).await,
    };
    let log = VisitLog::new(PROTOCOL, address, permit);
    let registration = match request.authorization.as_deref().map(Token::read) {
        None => clients.spectator(),
        Some(Some(token)) => clients.bot(token).await,
        Some(None) => {
            log.refused(CloseReason::UnknownToken);
            let Some(socket) = request.accept(stream).await else { return };
            return close_socket(socket, &CloseReason::UnknownToken).await;
        }
    };
    let Some(registration) = registration else {
        return refuse(Refusal::AlreadyConnected, stream).await;
    };
    let password = request.password.take();
    let Some(mut socket) = request.accept(stream).await else { return };
    // A bot has the name that it registered, so its secret must not be new to the server.
    let (role, user, identity, intent) = match registration.id {
        ClientId::Bot(token) => (Role::Agent, "bot", token.identity(), Intent::Return),
        ClientId::Spectator(number) => {
            (Role::Spectator, "spectator", state.master_key.spectator(number), Intent::Enter)
        }
    };
    let mut options = state.options(LoginRequest { key: None, user, address }, identity);
    (options.bot, options.intent, options.password) = (true, intent, password);
    let mut server_client = ServerClient::open(options, role, log);
    let close_reason = tokio::select! {
        Err(close_reason) = exchange_frames(&mut socket, &mut server_client, limits) => close_reason,
        _ = shutdown.reason() => CloseReason::Stopping,
    };
    registration.announce_leaving();
    let leave = async move {
        server_client.close().await;
        drop(registration);
    };
    tokio::join!(close_socket(socket, &close_reason), leave);
}

async fn exchange_frames(
    socket: &mut Socket,
    server_client: &mut ServerClient,
    limits: Limits,
) -> Result<Infallible, CloseReason> {
    let (sink, mut stream) = socket.split();
    let (send_queue, delivery) = SendQueue::open(sink, limits.stall);
    let (mut delivery, mut silence) = (pin!(delivery), pin!(sleep(limits.silence)));
    let mut pings = interval_at(Instant::now() + limits.keep_alive, limits.keep_alive);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            message = stream.next() => {
                silence.as_mut().reset(Instant::now() + limits.silence);
                let orders = match message.transpose()? {
                    Some(Message::Text(text)) => action::read(text.as_bytes()),
                    Some(Message::Binary(bytes)) => action::read(&bytes),
                    Some(Message::Close(_)) | None => return Err(CloseReason::HungUp),
                    // The library answers pings.
                    Some(_) => None,
                };
                if let Some(orders) = orders {
                    server_client.act(&orders);
                }
            }
            frame = server_client.next() => send_queue.push(frame?)?,
            _ = pings.tick() => send_queue.ping(),
            close_reason = &mut delivery => return Err(close_reason),
            () = &mut silence => return Err(CloseReason::Silent),
        }
    }
}

async fn close_socket(mut socket: Socket, close_reason: &CloseReason) {
    let close = async {
        // If the bot closed first this is refused, and the flush sends the library's answer.
        _ = socket.close(Some(close_reason.frame())).await;
        _ = socket.flush().await;
        hang_up(socket.get_mut()).await
    };
    _ = timeout(LINGER, close).await;
}
