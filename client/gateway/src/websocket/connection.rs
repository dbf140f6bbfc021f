//! One WebSocket connection, from its first byte to its last.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use ironwake_server::Pass;
use ironwake_shared::protocol::{Address, Reach};
use tokio::io::{self, Join};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use super::farewell::Farewell;
use super::outbox::Outbox;
use super::relay::Part;
use super::roll::{Claim, Guest};
use super::upgrade::{Call, LINGER, Refusal, hang_up};
use super::uplink::Uplink;
use super::{Limits, Shared, action};
use crate::identity::Token;
use crate::pace::{Pace, Paced};
use crate::visit_log::{VisitLog, log_refusal};

const PROTOCOL: &str = "websocket";
/// About forty of the longest messages in a tick.
const BYTES_PER_SECOND: u32 = 128 * 1024;

type Stream = Join<Paced<OwnedReadHalf>, OwnedWriteHalf>;
type Socket = WebSocketStream<Stream>;

fn paced(stream: TcpStream) -> Stream {
    let (reader, writer) = stream.into_split();
    io::join(Paced::new(reader, Pace::per_second(BYTES_PER_SECOND)), writer)
}

/// Refuses a connection that is past a limit.
pub(super) async fn turn_away(stream: TcpStream, reason: String) {
    Refusal::Crowded(reason).send(paced(stream)).await;
}

pub(super) async fn serve(mut shared: Shared, stream: TcpStream, address: IpAddr, pass: Arc<Pass>) {
    let mut stream = paced(stream);
    let refuse = async |refusal: Refusal, stream: Stream| {
        log_refusal(PROTOCOL, address, &refusal);
        refusal.send(stream).await;
    };
    if !shared.serves_internet
        && Address::from(SocketAddr::new(address, 0)).reach() == Reach::Anywhere
    {
        return refuse(Refusal::FromInternet, stream).await;
    }
    let call = tokio::select! {
        call = timeout(shared.limits.handshake, Call::read(&mut stream)) => call,
        _ = shared.open.changed() => return,
    };
    let mut call = match call.unwrap_or(Err(Refusal::TooSlow)) {
        Ok(call) => call,
        Err(refusal) => return refuse(refusal, stream).await,
    };
    let log = VisitLog::new(PROTOCOL, address, pass);
    let claim = match call.authorization.as_deref().map(Token::read) {
        None => shared.roll.spectator(),
        Some(Some(token)) => shared.roll.bot(token).await,
        Some(None) => {
            log.refused(Farewell::UnknownToken);
            let Some(socket) = call.accept(stream).await else { return };
            return part(socket, &Farewell::UnknownToken).await;
        }
    };
    let Some(claim) = claim else { return refuse(Refusal::AlreadyConnected, stream).await };
    let password = call.password.take();
    if let Some(socket) = call.accept(stream).await {
        attend(shared, socket, claim, address, password, log).await;
    }
}

async fn attend(
    Shared { state, limits, mut open, .. }: Shared,
    mut socket: Socket,
    claim: Claim,
    address: IpAddr,
    password: Option<String>,
    log: VisitLog,
) {
    let (mut options, role) = match claim.guest() {
        Guest::Bot(token) => (state.dial_for_bot(token, address), Part::Agent),
        Guest::Spectator(number) => (state.dial_for_spectator(number, address), Part::Spectator),
    };
    options.password = password;
    let mut uplink = Uplink::open(options, role, log);
    let farewell = tokio::select! {
        Err(farewell) = converse(&mut socket, &mut uplink, limits) => farewell,
        _ = open.changed() => Farewell::Stopping,
    };
    claim.announce_leaving();
    let leave = async move {
        uplink.close().await;
        drop(claim);
    };
    tokio::join!(part(socket, &farewell), leave);
}

async fn converse(
    socket: &mut Socket,
    uplink: &mut Uplink,
    limits: Limits,
) -> Result<Infallible, Farewell> {
    let (sink, mut stream) = socket.split();
    let (outbox, delivery) = Outbox::open(sink, limits.stall);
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
                    Some(Message::Close(_)) | None => return Err(Farewell::HungUp),
                    // The library answers pings.
                    Some(_) => None,
                };
                if let Some(orders) = orders {
                    uplink.act(&orders);
                }
            }
            bulletin = uplink.next() => outbox.post(bulletin?)?,
            _ = pings.tick() => outbox.ping(),
            farewell = &mut delivery => return Err(farewell),
            () = &mut silence => return Err(Farewell::Silent),
        }
    }
}

async fn part(mut socket: Socket, farewell: &Farewell) {
    let close = async {
        // If the bot closed first this is refused, and the flush sends the library's answer.
        _ = socket.close(Some(farewell.frame())).await;
        _ = socket.flush().await;
        hang_up(socket.get_mut()).await
    };
    _ = timeout(LINGER, close).await;
}
