//! The leaderboards as a page and as JSON, and the form that registers a contest bot.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use http_body_util::{BodyExt, Limited};
use hyper::{Method, StatusCode};
use ironwake_connection::link::{LinkError, log_in_once};
use ironwake_server::http;
use ironwake_shared::protocol::{Boards, GoodbyeKind, Intent, PeerAddress};
use tokio::time::timeout;

use super::Call;
use super::html::{Escaped, Page};
use crate::boards::{self, Table};
use crate::identity::Token;
use crate::login_request::LoginRequest;
use crate::state::GatewayState;
use crate::websocket::BotName;

pub(super) const PATH: &str = "/rank";
pub(super) const JSON_PATH: &str = "/rank.json";

const FORM_BYTES: usize = 1024;
const FORM_LIMIT: Duration = Duration::from_secs(10);
const STYLE: &str = include_str!("rank.css");
const FORM: &str = include_str!("register.html");
const PASSWORD_FIELD: &str =
    "<label>Server password <input name=\"password\" type=\"password\" required></label>";
const PRIVATE: &str = "This server has a password, so its boards are not public. See them in its \
    lobby, or with ironwake leaderboard.";
const NOT_ENCRYPTED: &str = "This page is not encrypted, so it issues no bot's token: anyone on the \
    way could read it. Use ironwake register, or ask the host for HTTPS.";

pub(super) async fn serve(state: &Arc<GatewayState>, call: Call, takes_bots: bool) {
    let is_exposed = call.is_exposed();
    let Call { request, responder, peer, .. } = call;
    let response = match *request.method() {
        Method::POST if !takes_bots => {
            http::text(StatusCode::NOT_FOUND, "This server takes no bots.")
        }
        Method::POST if is_exposed => page(StatusCode::FORBIDDEN, &paragraph(NOT_ENCRYPTED)),
        Method::POST => match register(state, request, peer.address).await {
            Ok((name, token)) => page(StatusCode::OK, &registered(&name, token)),
            Err(error) => page(StatusCode::BAD_REQUEST, &paragraph(&error.to_string())),
        },
        _ => match (fetch(state, peer.address).await, request.uri().path()) {
            (Ok(boards), JSON_PATH) => http::response(
                StatusCode::OK,
                "application/json",
                boards::json(&boards).to_string(),
            ),
            (Err((status, reason)), JSON_PATH) => http::text(status, &reason),
            (fetched, _) => {
                let form = match &fetched {
                    _ if !takes_bots => String::new(),
                    _ if is_exposed => paragraph(NOT_ENCRYPTED),
                    Ok(_) => FORM.replace("<!-- password -->", ""),
                    Err(_) => FORM.replace("<!-- password -->", PASSWORD_FIELD),
                };
                match fetched {
                    Ok(boards) => page(StatusCode::OK, &(tables(&boards) + &form)),
                    Err((status, reason)) => page(status, &(paragraph(&reason) + &form)),
                }
            }
        },
    };
    responder.send(response).await;
}

async fn fetch(
    state: &Arc<GatewayState>,
    address: PeerAddress,
) -> Result<Boards, (StatusCode, String)> {
    let options =
        state.options(LoginRequest { key: None, user: "", address }, state.master_key.spectator(0));
    boards::fetch(options).await.map_err(|error| match error {
        LinkError::Goodbye(it) if it.kind == GoodbyeKind::Password => {
            (StatusCode::FORBIDDEN, PRIVATE.into())
        }
        LinkError::Goodbye(it) if it.kind == GoodbyeKind::Barred => {
            (StatusCode::FORBIDDEN, it.to_string())
        }
        error => (StatusCode::SERVICE_UNAVAILABLE, error.to_string()),
    })
}

/// Takes the name in the form for a new token, of which nobody keeps a copy.
async fn register(
    state: &Arc<GatewayState>,
    request: http::Request,
    address: PeerAddress,
) -> Result<(BotName, Token)> {
    let body = timeout(FORM_LIMIT, Limited::new(request.into_body(), FORM_BYTES).collect()).await;
    let body =
        body.ok().and_then(Result::ok).context("That form was too long, or too slow.")?.to_bytes();
    let field = |name| form_urlencoded::parse(&body).find(|it| it.0 == name).map(|it| it.1);
    let name: BotName = field("name").unwrap_or_default().trim().parse()?;
    let token = Token::random()?;
    let mut options =
        state.options(LoginRequest { key: None, user: "", address }, token.identity());
    (options.name, options.password) = (name.0.clone(), field("password").map(Into::into));
    (options.name_chosen, options.bot, options.intent) = (true, true, Intent::Register);
    log_in_once(options).await.map_err(|error| anyhow!(error))?;
    Ok((name, token))
}

fn page(status: StatusCode, content: &str) -> http::Response {
    let body = format!(
        "<main>\n<h1><a href=\"{PATH}\">Ironwake leaderboards</a></h1>\n{content}</main>\n"
    );
    let mut response = Page::new("Leaderboards - Ironwake", STYLE, &body, "").response();
    *response.status_mut() = status;
    response
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", Escaped(text))
}

fn registered(BotName(name): &BotName, token: Token) -> String {
    format!(
        "<p><bdi>{}</bdi> is registered. Copy its token now, for it is shown only once:</p>\n\
         <p><code>{}</code></p>\n\
         <p>Put exactly that name in the bot's source, and connect it to <b>/echo</b> here.</p>\n",
        Escaped(name),
        token.reveal()
    )
}

fn tables(boards: &Boards) -> String {
    let row = |tag: &str, cells: &[String; 5]| {
        let cells = cells.iter().map(|cell| format!("<{tag}><bdi>{}</bdi></{tag}>", Escaped(cell)));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    };
    let table = |Table { title, headings, rows }: &Table| {
        let rows = String::from_iter(rows.iter().map(|cells| row("td", cells)));
        format!("<h2>{}</h2>\n<table>\n{}{rows}</table>\n", Escaped(title), row("th", headings))
    };
    match &boards::tables(boards)[..] {
        [] => paragraph(boards::EMPTY),
        tables => tables.iter().map(table).collect(),
    }
}
