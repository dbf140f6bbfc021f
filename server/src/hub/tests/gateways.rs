//! Visitors, whom the house rules and the limits know by their own addresses.

use ironwake_shared::protocol::{Credential, Hello, Referral};
use ironwake_shared::toml_file;

use super::*;
use crate::config::{HouseRules, Password};
use crate::origin::Origin;

fn referred(name: &str, last: u8) -> Hello {
    let referral = Referral { credential: Credential([1; 32]), visitor: [192, 0, 2, last].into() };
    Hello { referral: Some(referral), ..hello(name) }
}

/// Greets through a gateway in the server's own process, which the door has believed.
fn visit(harbour: &mut Harbour, hello: Hello) -> Client {
    let origin = Origin::InProcess.visitor(hello.referral.unwrap().visitor);
    harbour.greet(hello, origin)
}

fn parting(harbour: &mut Harbour, client: Client) -> Option<GoodbyeKind> {
    harbour.take(client).into_iter().find_map(|message| match message {
        ServerMessage::Goodbye(goodbye) => Some(goodbye.kind),
        _ => None,
    })
}

#[test]
fn bans_fall_on_a_visitor_and_not_on_the_gateway() {
    let mut harbour = Harbour::new();
    let [ranged, named, innocent] = [("trudy", 1), ("mallory", 2), ("ada", 2)]
        .map(|(name, last)| visit(&mut harbour, referred(name, last)));
    let bans = toml_file::parse(b"names = ['mallory']\naddresses = ['192.0.2.1']").unwrap();
    harbour.hub.handle_house_rules(harbour.now, HouseRules { bans, ..HouseRules::default() });
    let newcomer = visit(&mut harbour, referred("eve", 1));
    for client in [ranged, named, newcomer] {
        assert_eq!(parting(&mut harbour, client), Some(GoodbyeKind::Barred));
    }
    assert_eq!(parting(&mut harbour, innocent), None);
}

#[test]
fn a_visitor_needs_the_password_and_spends_only_their_own_allowances() {
    let mut harbour = Harbour::with(|config| {
        config.house_rules.password = Password::new("swordfish");
        config.limits.wrong_codes_per_minute = 1;
        config.limits.identities_per_hour = 1;
    });
    let mut attempt = |name, last, password: &str| {
        let hello = Hello { password: Some(password.into()), ..referred(name, last) };
        let client = visit(&mut harbour, hello);
        parting(&mut harbour, client)
    };
    assert_eq!(attempt("eve", 1, "tuna"), Some(GoodbyeKind::Password));
    assert_eq!(attempt("eve", 1, "swordfish"), Some(GoodbyeKind::Retry));
    assert_eq!(attempt("ada", 2, "swordfish"), None);
    assert_eq!(attempt("grace", 2, "swordfish"), Some(GoodbyeKind::Retry));
    assert_eq!(attempt("grace", 3, "swordfish"), None);
}

#[test]
fn a_wrong_credential_is_a_wrong_guess() {
    let mut harbour = Harbour::with(|config| config.limits.wrong_codes_per_minute = 1);
    for words in ["credential", "wrong guesses"] {
        let client = harbour.greet(referred("eve", 1), Origin::network([198, 51, 100, 1].into()));
        assert!(harbour.goodbye(client).reason.contains(words));
    }
}
