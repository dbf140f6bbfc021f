//! One bot's WebSocket, from its request to its last message.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;

use futures_util::StreamExt;
use hyper::StatusCode;
use hyper::header::AUTHORIZATION;
use ironwake_shared::protocol::{Intent, Reach};
use percent_encoding::percent_decode_str;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep};
use tokio_tungstenite::tungstenite::Message;

use super::action;
use super::clients::{ClientId, ConnectedClients};
use super::close_reason::CloseReason;
use super::limits::{Limits, MESSAGE_BYTES};
use super::send_queue::SendQueue;
use super::server_client::ServerClient;
use super::translator::Role;
use crate::http::{Call, Socket, close_socket};
use crate::identity::Token;
use crate::login_request::LoginRequest;
use crate::state::GatewayState;
use crate::visit_log::VisitLog;

const PROTOCOL: &str = "websocket";
const FROM_INTERNET: &str = "This port is not encrypted, so it serves only its own network. Its host \
    can use HTTPS, or name an address: --websocket 0.0.0.0:PORT.";

/// Lets bots and spectators through to the gateway's server.
#[derive(Clone)]
pub(crate) struct BotService {
    pub(crate) state: Arc<GatewayState>,
    /// One token has one connection, on whichever port.
    pub(crate) clients: ConnectedClients,
    pub(crate) limits: Limits,
}

impl BotService {
    /// A token that travels in the clear is taken from the internet only if `is_public`.
    pub(crate) async fn serve(&self, call: Call, is_public: bool) {
        let Self { ref state, ref clients, limits } = *self;
        let (address, mut shutdown) = (call.peer.address, call.shutdown.clone());
        if !is_public && !call.peer.is_encrypted && address.reach() == Reach::Anywhere {
            return call.refuse(StatusCode::FORBIDDEN, FROM_INTERNET).await;
        }
        let log = VisitLog::new(PROTOCOL, address, Arc::clone(&call.permit));
        let token = call.request.headers().get(AUTHORIZATION).map(|it| Token::read(it.as_bytes()));
        let registration = match token {
            None => clients.spectator(),
            Some(Some(token)) => clients.bot(token).await,
            Some(None) => {
                log.refused(CloseReason::UnknownToken);
                let Some(socket) = call.upgrade(MESSAGE_BYTES).await else { return };
                return close_socket(socket, Some(CloseReason::UnknownToken.frame())).await;
            }
        };
        let Some(registration) = registration else {
            return call.refuse(StatusCode::UNAUTHORIZED, "That token is already connected.").await;
        };
        let password = password_in(call.request.uri().query().unwrap_or_default());
        let Some(mut socket) = call.upgrade(MESSAGE_BYTES).await else { return };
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
        tokio::join!(close_socket(socket, Some(close_reason.frame())), leave);
    }
}

/// The server's password comes in the URL, which is all that a pack's user can change.
fn password_in(query: &str) -> Option<String> {
    let escaped = query.split('&').find_map(|pair| pair.strip_prefix("password="))?;
    Some(percent_decode_str(escaped).decode_utf8_lossy().into())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_may_be_percent_encoded() {
        let typed = ["a%20b%26c", "%C3%a9+", "100%", "%zz%4"];
        let read = typed.map(|it| password_in(&format!("x=1&password={it}")).unwrap());
        assert_eq!(read, ["a b&c", "é+", "100%", "%zz%4"]);
    }
}
