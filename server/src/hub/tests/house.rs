//! The host's password, message and bans.

use ironwake_shared::protocol::Hello;
use ironwake_shared::toml_file;

use super::*;
use crate::config::{HouseRules, Password};
use crate::origin::Origin;

fn ip(text: &str) -> Origin {
    Origin::network(text.parse().unwrap())
}

#[test]
fn a_password_is_asked_for_and_cannot_be_guessed_at_speed() {
    let mut harbour =
        Harbour::with(|config| config.house_rules.password = Password::new("swordfish"));
    let mut attempt = |password: Option<&str>, from: &str| {
        let hello = Hello { password: password.map(str::to_owned), ..hello("ada") };
        let client = harbour.greet(hello, ip(from));
        match harbour.take(client).remove(0) {
            ServerMessage::Goodbye(goodbye) => Some(goodbye.kind),
            _ => None,
        }
    };
    assert_eq!(attempt(None, "192.0.2.1"), Some(GoodbyeKind::Password));
    for _ in 0..10 {
        assert_eq!(attempt(Some(""), "192.0.2.1"), Some(GoodbyeKind::Password));
    }
    assert_eq!(attempt(Some("swordfish"), "192.0.2.1"), Some(GoodbyeKind::Retry));
    assert_eq!(attempt(Some("swordfish"), "192.0.2.2"), None);
}

#[test]
fn the_message_of_the_day_comes_line_by_line_as_plain_text() {
    let mut harbour =
        Harbour::with(|config| config.house_rules.motd = "Ahoy\x07\nBe kind\n".into());
    let ada = harbour.connect("ada");
    assert_eq!(harbour.welcome(ada).notices, ["Ahoy".into(), "Be kind".into()]);
}

#[test]
fn bans_send_players_away_at_once_and_keep_them_out() {
    let mut harbour = Harbour::new();
    let named = harbour.greet(hello("mallory"), ip("192.0.2.1"));
    let ranged = harbour.greet(hello("trudy"), ip("::ffff:198.51.100.7"));
    let innocent = harbour.greet(hello("ada"), ip("192.0.2.1"));
    let bans = toml_file::parse(b"names = ['MALLORY']\naddresses = ['198.51.100.0/24']").unwrap();
    harbour.hub.handle_house_rules(harbour.now, HouseRules { bans, ..HouseRules::default() });

    let renamed =
        harbour.greet(Hello { name: "saint".into(), ..hello("mallory") }, ip("192.0.2.9"));
    let newcomer = harbour.greet(hello("eve"), ip("198.51.100.8"));
    for client in [named, ranged, renamed, newcomer] {
        assert_eq!(harbour.goodbye(client).kind, GoodbyeKind::Barred);
    }
    harbour.send(innocent, ClientMessage::Ping);
    assert_eq!(harbour.take(innocent).pop(), Some(ServerMessage::Pong));
}
