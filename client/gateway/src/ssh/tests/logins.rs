use russh::client::{self, AuthResult, KeyboardInteractiveAuthResponse};
use russh::keys::EcdsaCurve;
use russh::{Preferred, cipher};

use super::*;

async fn log_in_as_guest(client: &mut Client, user: &str) {
    let answer = soon(client.ssh.authenticate_keyboard_interactive_start(user, None)).await;
    assert!(matches!(answer, Ok(KeyboardInteractiveAuthResponse::Success)));
}

#[tokio::test]
async fn a_key_of_each_type_brings_its_player_back() {
    let gateway = Gateway::start().await;
    // Making an RSA key takes too long without optimisation.
    let rsa = PrivateKey::from_openssh(include_str!("rsa_test_key")).unwrap();
    let ecdsa = key(Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 });
    for (name, key) in [("edward", key(Algorithm::Ed25519)), ("eceline", ecdsa), ("rosalind", rsa)]
    {
        for user in [name, "somebody"] {
            let mut client = gateway.connect().await;
            assert!(client.prove(user, key.clone()).await);
            client.play().await.sees(&format!("{name}  ● online")).await;
        }
    }
}

#[tokio::test]
async fn no_password_is_asked_for_or_taken_and_a_guest_gets_in() {
    let gateway = Gateway::start().await;
    let mut client = gateway.connect().await;
    let Ok(AuthResult::Failure { remaining_methods, .. }) =
        soon(client.ssh.authenticate_none("ada")).await
    else {
        panic!("no key would ever be tried");
    };
    assert_eq!(*remaining_methods, [MethodKind::PublicKey, MethodKind::KeyboardInteractive]);
    assert!(!soon(client.ssh.authenticate_password("ada", "")).await.unwrap().success());
    log_in_as_guest(&mut client, "ada").await;
    client.play().await.sees("Playing as a guest").await;
}

#[tokio::test]
async fn a_wrong_resume_code_is_explained() {
    let gateway = Gateway::start().await;
    let (_client, mut window) = guest(&gateway, &format!("guest-{}", "2".repeat(19))).await;
    assert_eq!(window.ends().await, Some(1));
    assert!(window.text().contains("resume code"));
}

/// Offers `keys` as that software does, and waits to be in the lobby as `name`.
async fn arrives_as(
    gateway: &Gateway,
    software: &str,
    keys: &[&PrivateKey],
    user: &str,
    name: &str,
) {
    let client_id = SshId::Standard(format!("SSH-2.0-{software}").into());
    let config = client::Config { client_id, ..client::Config::default() };
    let mut client = Client::connect_with(gateway.address, config).await.unwrap();
    let rounds = if software.starts_with("OpenSSH") { 2 } else { 1 };
    let mut is_in = false;
    for key in keys.repeat(rounds) {
        is_in = is_in || client.prove(user, key.clone()).await;
    }
    if !is_in {
        assert!(software.starts_with("PuTTY"), "BatchMode would stop here");
        log_in_as_guest(&mut client, user).await;
    }
    client.play().await.sees(&format!("{name}  ● online")).await;
}

#[tokio::test]
async fn a_known_key_wins_in_any_order_and_otherwise_the_first() {
    for software in ["OpenSSH_9.2", "PuTTY_Release_0.78"] {
        let gateway = Gateway::start().await;
        let [first, second, third] = [(); 3].map(|()| key(Algorithm::Ed25519));
        arrives_as(&gateway, software, &[&first, &second], "ada", "ada").await;
        arrives_as(&gateway, software, &[&second, &third, &first], "root", "ada").await;
        arrives_as(&gateway, software, &[&second], "mary", "mary").await;
    }
}

#[tokio::test]
async fn a_client_with_only_aes_ctr_gets_in() {
    let gateway = Gateway::start().await;
    let preferred = Preferred { cipher: vec![cipher::AES_128_CTR].into(), ..Preferred::default() };
    let config = client::Config { preferred, ..client::Config::default() };
    let mut client = Client::connect_with(gateway.address, config).await.unwrap();
    assert!(client.prove("ada", key(Algorithm::Ed25519)).await);
    client.play().await.sees(LOBBY).await;
}

/// A guest who is playing the computer.
async fn seated_guest(gateway: &Gateway) -> (Client, Window) {
    let (client, mut window) = guest(gateway, "ada").await;
    for (screen, keys) in [
        ("Playing as a guest", "\r"),
        (LOBBY, "\x1b"),
        ("Play the computer", "\x1b[B\r"),
        ("Start the match", "\r"),
    ] {
        window.sees(screen).await;
        window.press(keys).await;
    }
    window.sees("PLACE").await;
    let record = gateway.upstream.home.path().join("gateway/guest_seats.toml");
    // Nothing announces that the seat has been noted.
    soon(async {
        while !record.exists() {
            tokio::time::sleep(SHORT / 10).await
        }
    })
    .await;
    (client, window)
}

pub(super) async fn guest(gateway: &Gateway, user: &str) -> (Client, Window) {
    let mut client = gateway.connect().await;
    log_in_as_guest(&mut client, user).await;
    let window = client.play().await;
    (client, window)
}

#[tokio::test]
async fn a_guests_seat_goes_to_a_rerun_only_once_their_client_stops_answering() {
    let gateway = Gateway::start().await;
    let (first, _window) = seated_guest(&gateway).await;
    guest(&gateway, "ada").await.1.sees("Playing as a guest").await;
    first.set_deaf(true);
    let (_again, mut window) = guest(&gateway, "ada").await;
    window.sees("PLACE").await;
}
