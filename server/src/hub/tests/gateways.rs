//! Visitors, whom the bans and the limits know by their own addresses.

use ironwake_shared::protocol::{Credential, Referral};
use ironwake_shared::toml_file;

use super::*;
use crate::config::{LiveConfig, Password};

fn referred(name: &str, last: u8) -> Hello {
    let referral = Referral { credential: Credential([1; 32]), visitor: [192, 0, 2, last].into() };
    Hello { referral: Some(referral), ..hello(name) }
}

/// Logs in through a gateway in the server's own process, whose credential is valid.
fn log_in_visitor(hub: &mut TestHub, hello: Hello) -> Client {
    let origin = Origin::InProcess.visitor(hello.referral.unwrap().visitor);
    hub.log_in(hello, origin)
}

fn goodbye_kind(hub: &mut TestHub, client: Client) -> Option<GoodbyeKind> {
    hub.take(client).into_iter().find_map(|message| match message {
        ServerMessage::Goodbye(goodbye) => Some(goodbye.kind),
        _ => None,
    })
}

#[test]
fn bans_fall_on_a_visitor_and_not_on_the_gateway() {
    let mut hub = TestHub::new();
    let [ranged, named, innocent] = [("trudy", 1), ("mallory", 2), ("ada", 2)]
        .map(|(name, last)| log_in_visitor(&mut hub, referred(name, last)));
    let bans = toml_file::parse(b"names = ['mallory']\naddresses = ['192.0.2.1']").unwrap();
    hub.inner.handle_live_config(hub.now, LiveConfig { bans, ..LiveConfig::default() });
    let newcomer = log_in_visitor(&mut hub, referred("eve", 1));
    for client in [ranged, named, newcomer] {
        assert_eq!(goodbye_kind(&mut hub, client), Some(GoodbyeKind::Barred));
    }
    assert_eq!(goodbye_kind(&mut hub, innocent), None);
}

#[test]
fn a_visitor_needs_the_password_and_counts_only_against_their_own_limits() {
    let mut hub = TestHub::with(|config| {
        config.live.password = Password::new("swordfish");
        config.limits.wrong_codes_per_minute = 1;
        config.limits.identities_per_hour = 1;
    });
    let mut attempt = |name, last, password: &str| {
        let hello = Hello { password: Some(password.into()), ..referred(name, last) };
        let client = log_in_visitor(&mut hub, hello);
        goodbye_kind(&mut hub, client)
    };
    assert_eq!(attempt("eve", 1, "tuna"), Some(GoodbyeKind::Password));
    assert_eq!(attempt("eve", 1, "swordfish"), Some(GoodbyeKind::Retry));
    assert_eq!(attempt("ada", 2, "swordfish"), None);
    assert_eq!(attempt("grace", 2, "swordfish"), Some(GoodbyeKind::Retry));
    assert_eq!(attempt("grace", 3, "swordfish"), None);
}

#[test]
fn a_wrong_credential_is_a_wrong_guess() {
    let mut hub = TestHub::with(|config| config.limits.wrong_codes_per_minute = 1);
    for words in ["credential", "wrong guesses"] {
        let client = hub.log_in_from(referred("eve", 1), "198.51.100.1");
        assert!(hub.goodbye(client).reason.contains(words));
    }
}
