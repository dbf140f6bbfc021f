//! The host's message and bans.

use ironwake_shared::toml_file;

use super::*;
use crate::config::LiveConfig;

#[test]
fn the_message_of_the_day_comes_line_by_line_as_plain_text() {
    let mut hub = TestHub::with(|config| config.live.motd = "Ahoy\x07\nBe kind\n".into());
    let ada = hub.connect("ada");
    assert_eq!(hub.welcome(ada).notices, ["Ahoy".into(), "Be kind".into()]);
}

#[test]
fn bans_send_players_away_at_once_and_keep_them_out() {
    let mut hub = TestHub::new();
    let by_name = hub.log_in_from(hello("mallory"), "192.0.2.1");
    let ranged = hub.log_in_from(hello("trudy"), "::ffff:198.51.100.7");
    let innocent = hub.log_in_from(hello("ada"), "192.0.2.1");
    let bans = toml_file::parse(b"names = ['MALLORY']\naddresses = ['198.51.100.0/24']").unwrap();
    hub.inner.handle_live_config(hub.now, LiveConfig { bans, ..LiveConfig::default() });

    let renamed = hub.log_in_from(named("mallory", "saint"), "192.0.2.9");
    let newcomer = hub.log_in_from(hello("eve"), "198.51.100.8");
    for client in [by_name, ranged, renamed, newcomer] {
        assert_eq!(hub.goodbye(client).kind, GoodbyeKind::Barred);
    }
    hub.send(innocent, ClientMessage::Ping);
    assert_eq!(hub.take(innocent).pop(), Some(ServerMessage::Pong));
}
