use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

use super::*;

/// What the gateway says to a silent connection, up to `until` or its closing.
async fn overhear(gateway: &Gateway, until: &str) -> String {
    let mut stream = TcpStream::connect(gateway.address).await.unwrap();
    let mut bytes = Vec::new();
    while !String::from_utf8_lossy(&bytes).contains(until)
        && soon(stream.read_buf(&mut bytes)).await.unwrap() > 0
    {}
    String::from_utf8_lossy(&bytes).into_owned()
}

#[tokio::test]
async fn a_connection_too_many_is_told_the_limit() {
    let usual = Limits::default();
    for (limits, told) in [
        (Limits { connections: 2, ..usual }, "is full"),
        (Limits { connections_per_address: 2, exempt_loopback: false, ..usual }, "one address"),
    ] {
        let gateway = Gateway::with(limits).await;
        let _clients = [gateway.visit("ada").await, gateway.visit("mary").await];
        assert!(overhear(&gateway, told).await.contains(told));
        assert!(Client::connect(gateway.address).await.is_err());
    }
}

#[tokio::test]
async fn whoever_does_not_ask_for_the_game_in_time_is_dropped() {
    let limits = Limits { handshake: Duration::from_secs(2), ..Limits::default() };
    let gateway = Gateway::with(limits).await;
    let client = gateway.login("ada").await;
    assert_eq!(overhear(&gateway, "anything more").await.trim(), SERVER_ID);
    _ = soon(client.ssh).await;
}

#[tokio::test]
async fn an_idle_visitor_is_kept_alive_and_at_last_sent_away() {
    let (keep_alive, stall, idle) = (SHORT / 10, Duration::from_secs(2), Duration::from_secs(3));
    let gateway = Gateway::with(Limits { keep_alive, stall, idle, ..Limits::default() }).await;
    let (_client, mut window) = gateway.visit("ada").await;
    assert_eq!(window.ends().await, Some(1));
    assert!(window.text().contains("idle"), "{}", window.text());
}

#[tokio::test]
async fn a_changing_screen_keeps_a_visitor_only_so_long() {
    let gateway = Gateway::with(Limits { unattended: SHORT, ..Limits::default() }).await;
    let client = gateway.login("ada").await;
    let mut window = client.play().await;
    assert_eq!(window.ends().await, Some(1));
    assert!(window.text().contains("idle"));
}

#[tokio::test]
async fn a_stalled_visitor_delays_nobody_and_catches_up() {
    let gateway = Gateway::start().await;
    let (slow, mut behind) = gateway.visit("ada").await;
    let (_quick, mut window) = gateway.visit("mary").await;
    slow.set_deaf(true);
    behind.press("\x0ctahoy\r").await;
    window.sees("ahoy").await;
    window.press("ttwo\r").await;
    behind.press("tthree\r").await;
    window.sees("three").await;
    slow.set_deaf(false);
    behind.until(|it| ["two", "three"].iter().all(|word| it.text().contains(word))).await;
}

#[tokio::test]
async fn a_visitor_who_takes_no_frame_or_answers_no_keep_alive_is_dropped() {
    let (stall, never) = (Duration::from_secs(2), Duration::from_secs(3600));
    for (keep_alive, keys) in [(never, "\x0c"), (SHORT, "")] {
        let gateway = Gateway::with(Limits { keep_alive, stall, ..Limits::default() }).await;
        let (slow, behind) = gateway.visit("ada").await;
        let (_quick, mut window) = gateway.visit("mary").await;
        window.sees("2 online").await;
        slow.set_deaf(true);
        behind.press(keys).await;
        window.sees("1 online").await;
    }
}

#[tokio::test]
async fn silent_sockets_crowd_out_neither_a_newcomer_nor_a_guest_who_is_typing_a_name() {
    let usual = Limits { handshake: Duration::from_secs(3600), ..Limits::default() };
    for limits in [
        Limits { connections: 4, ..usual },
        Limits { connections_per_address: 4, exempt_loopback: false, ..usual },
    ] {
        let gateway = Gateway::with(limits).await;
        let (_guest, mut window) = super::logins::guest(&gateway, "mary").await;
        window.sees("Playing as a guest").await;
        let _silent = silent_sockets(gateway.address).await;
        gateway.visit("ada").await;
        window.press("\r").await;
        window.sees(LOBBY).await;
    }
}
