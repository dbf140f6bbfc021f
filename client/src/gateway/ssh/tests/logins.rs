use russh::client::{AuthResult, KeyboardInteractiveAuthResponse};
use russh::keys::EcdsaCurve;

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
    let mut client = gateway.connect().await;
    log_in_as_guest(&mut client, &format!("guest-{}", "2".repeat(19))).await;
    let mut window = client.play().await;
    assert_eq!(window.ends().await, Some(1));
    assert!(window.text().contains("resume code"));
}
