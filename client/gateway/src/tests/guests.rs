//! Guests who drop, and run the same ssh line again.

use std::time::Duration;

use ironwake_connection::link::{Link, Route};
use ironwake_shared::game::Settings;
use ironwake_shared::games;
use ironwake_shared::protocol::{ClientMessage, ServerMessage};

use super::harness::{native_link, soon};
use super::*;

const HOME: [u8; 4] = [192, 0, 2, 1];
const AWAY: [u8; 4] = [192, 0, 2, 2];
const NEW_GUEST: &str = "Playing as a guest";
const ASKS_FOR_CODE: &str = "type your resume code";

async fn run(
    state: &Arc<GatewayState>,
    key: Option<&[u8]>,
    user: &str,
    from: impl Into<PeerAddress>,
) -> Guest {
    Guest::arrive(state, LoginRequest { key, user, address: from.into() }).await
}

/// A player who has Ironwake installed, and the code of their new room.
async fn open_room(route: &Route) -> (Link, String) {
    let mut link = native_link(route.clone(), 1, "ada");
    let game = &games::find("battleship").unwrap().info;
    loop {
        match soon(link.next()).await {
            LinkEvent::Up(_) => link.send(ClientMessage::CreateRoom {
                game: game.id.into(),
                settings: Settings::new(game),
                public: false,
                computers: None,
            }),
            LinkEvent::Message(ServerMessage::Room(room)) => return (link, room.code.to_string()),
            _ => {}
        }
    }
}

/// Seats a guest called Anne, and waits until the gateway has noted that.
async fn seat_anne(
    state: &Arc<GatewayState>,
    code: &str,
    from: impl Into<PeerAddress>,
) -> (Guest, String) {
    let mut anne = run(state, None, code, from).await;
    anne.enter("Anne").await;
    anne.sees("PLACE").await;
    let noted = async {
        loop {
            match state.guest_seats.find(1, |_| true).pop() {
                Some(seat) => return seat.resume_code,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    };
    (anne, soon(noted).await)
}

#[tokio::test]
async fn the_seat_comes_back_to_the_same_address_even_after_a_restart() {
    let mut server = TestServer::new().await;
    let state = server.state();
    let mut ada = run(&state, KEY, "ada", AWAY).await;
    let code = ada.host().await;
    let (anne, resume_code) = seat_anne(&state, &code, HOME).await;
    drop(anne);
    let mut back = run(&state, None, &code.to_lowercase(), HOME).await;
    back.sees("PLACE").await;
    assert!(back.driver.exit_message().unwrap().contains(&resume_code));

    drop((ada, back));
    server = server.restart().await;
    run(&server.state(), None, &code, HOME).await.sees("PLACE").await;
}

#[tokio::test]
async fn another_address_is_asked_for_the_resume_code() {
    let server = TestServer::new().await;
    let state = server.state();
    let mut ada = Guest::log_in(&state, KEY, "ada").await;
    let code = ada.host().await;
    let (anne, resume_code) = seat_anne(&state, &code, HOME).await;
    drop(anne);

    let mut stranger = run(&state, None, &code, AWAY).await;
    stranger.press(ASKS_FOR_CODE, Key::Enter).await;
    stranger.sees(NEW_GUEST).await;

    let mut back = run(&state, None, &code, AWAY).await;
    back.enter("guest-22222222222222222222").await;
    back.sees("not known here").await;
    back.enter(&format!("ssh -p 7722 {resume_code}@sea.example")).await;
    back.sees("PLACE").await;
    assert!(back.driver.exit_message().unwrap().contains(&resume_code));
}

#[tokio::test]
async fn an_address_that_a_native_player_shares_proves_nothing_even_after_a_restart() {
    let mut server = TestServer::new().await;
    let (native, code) = open_room(&server.upstream().route).await;
    let (state, loopback) = (server.state(), Ipv4Addr::LOCALHOST.octets());
    drop(seat_anne(&state, &code, loopback).await);
    run(&state, None, &code, loopback).await.sees(ASKS_FOR_CODE).await;

    drop(native);
    server = server.restart().await;
    run(&server.state(), None, &code, loopback).await.sees(ASKS_FOR_CODE).await;
}

#[tokio::test]
async fn a_guest_who_came_by_tunnel_is_asked_for_the_resume_code() {
    let server = TestServer::new().await;
    let state = server.state();
    let mut ada = run(&state, KEY, "ada", AWAY).await;
    let code = ada.host().await;
    drop(seat_anne(&state, &code, PeerAddress::Tunnel).await);
    run(&state, None, &code, PeerAddress::Tunnel).await.sees(ASKS_FOR_CODE).await;
}

#[tokio::test]
async fn a_second_friend_at_the_address_of_a_live_guest_may_only_watch() {
    let server = TestServer::new().await;
    let state = server.state();
    let mut ada = run(&state, KEY, "ada", AWAY).await;
    let code = ada.host().await;
    let _anne = seat_anne(&state, &code, HOME).await;

    let mut friend = run(&state, None, &code, HOME).await;
    friend.sees(NEW_GUEST).await;
    friend.enter("Mary").await;
    friend.press("To watch, just press Enter", Key::Enter).await;
    assert!(!friend.sees("watching").await.contains("ironwake watch"));
    run(&state, OTHER_KEY, &code, AWAY).await.sees("no seat for you, so you are watching").await;
}

#[tokio::test]
async fn a_private_server_asks_a_visitor_without_a_code_for_one() {
    let home = TempDir::new().unwrap();
    let server = Server::start(Config::private(home.path().join("server"), None)).await.unwrap();
    let upstream = Upstream::in_process(&server, None);
    let (_owner, code) = open_room(&upstream.route).await;
    let state = GatewayState::open(upstream, &home.path().join("gateway")).unwrap();

    let mut daniel = Guest::log_in(&state, KEY, "daniel").await;
    daniel.sees("This game is private").await;
    daniel.enter("K7Q2MX").await;
    daniel.sees("There is no room K7Q2MX").await;
    daniel.enter(&code).await;
    daniel.sees("PLACE").await;
}
