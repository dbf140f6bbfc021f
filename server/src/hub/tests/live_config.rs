//! The host's password, message and bans.

use ironwake_shared::protocol::Hello;
use ironwake_shared::toml_file;

use super::*;
use crate::config::{LiveConfig, Password};
use crate::origin::Origin;

fn ip(text: &str) -> Origin {
    Origin::network(text.parse().unwrap())
}

#[test]
fn a_password_is_asked_for_and_cannot_be_guessed_at_speed() {
    let mut hub = TestHub::with(|config| config.live.password = Password::new("swordfish"));
    let mut attempt = |password: Option<&str>, from: &str| {
        let hello = Hello { password: password.map(str::to_owned), ..hello("ada") };
        let client = hub.log_in(hello, ip(from));
        match hub.take(client).remove(0) {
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
    let mut hub = TestHub::with(|config| config.live.motd = "Ahoy\x07\nBe kind\n".into());
    let ada = hub.connect("ada");
    assert_eq!(hub.welcome(ada).notices, ["Ahoy".into(), "Be kind".into()]);
}

#[test]
fn bans_send_players_away_at_once_and_keep_them_out() {
    let mut hub = TestHub::new();
    let named = hub.log_in(hello("mallory"), ip("192.0.2.1"));
    let ranged = hub.log_in(hello("trudy"), ip("::ffff:198.51.100.7"));
    let innocent = hub.log_in(hello("ada"), ip("192.0.2.1"));
    let bans = toml_file::parse(b"names = ['MALLORY']\naddresses = ['198.51.100.0/24']").unwrap();
    hub.inner.handle_live_config(hub.now, LiveConfig { bans, ..LiveConfig::default() });

    let renamed = hub.log_in(Hello { name: "saint".into(), ..hello("mallory") }, ip("192.0.2.9"));
    let newcomer = hub.log_in(hello("eve"), ip("198.51.100.8"));
    for client in [named, ranged, renamed, newcomer] {
        assert_eq!(hub.goodbye(client).kind, GoodbyeKind::Barred);
    }
    hub.send(innocent, ClientMessage::Ping);
    assert_eq!(hub.take(innocent).pop(), Some(ServerMessage::Pong));
}
