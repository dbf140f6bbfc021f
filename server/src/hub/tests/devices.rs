//! One player on several devices.

use ironwake_shared::protocol::{DeviceRequest, Devices, Intent, LinkCode};

use super::*;
use crate::control::{Command, Reply};

const AWAY: &str = "192.0.2.1";

fn ask(hub: &mut TestHub, client: Client, request: DeviceRequest) -> Devices {
    hub.send(client, ClientMessage::Devices(request));
    hub.latest(client, |m| if let ServerMessage::Devices(it) = m { Some(it) } else { None })
}

fn new_code(hub: &mut TestHub, name: &str) -> Option<LinkCode> {
    let client = hub.connect(name);
    ask(hub, client, DeviceRequest::Add).code
}

fn linking(device: &str, link: Option<LinkCode>) -> Hello {
    Hello { link, ..hello(device) }
}

#[test]
fn a_code_gives_one_more_device_the_name_and_the_matches_for_good() {
    let (mut hub, _, _, room) = duel("battleship", &[]);
    let taken = hub.log_in(named("phone", "ada"), Origin::InProcess);
    assert!(hub.goodbye(taken).reason.contains("linking code"));
    let code = new_code(&mut hub, "ada");
    // The first welcome may be lost on the way.
    for _ in 0..2 {
        assert_eq!(hub.refused(linking("phone", code), AWAY), None);
    }
    assert_eq!(hub.refused(linking("eve", code), AWAY), Some(GoodbyeKind::Link));
    hub.crash(SECOND);
    for device in ["phone", "ada"] {
        let client = hub.join(device, room);
        assert_eq!((&*hub.welcome(client).name, hub.room(client).you), ("ada", Some(Seat(0))));
    }
}

#[test]
fn a_code_runs_out_and_cannot_be_guessed_at_length() {
    let mut hub = TestHub::new();
    let old = new_code(&mut hub, "ada");
    hub.wait(10 * MINUTE);
    assert_eq!(hub.refused(linking("phone", old), AWAY), Some(GoodbyeKind::Link));
    let code = new_code(&mut hub, "ada");
    assert!((0..50).all(|_| hub.refused(linking("eve", old), AWAY).is_some()));
    assert_eq!(hub.refused(linking("eve", code), AWAY), Some(GoodbyeKind::Retry));
}

#[test]
fn a_removed_device_is_a_stranger_at_once_and_its_code_is_void() {
    let mut hub = TestHub::new();
    let code = new_code(&mut hub, "ada");
    let phone = hub.log_in(linking("phone", code), Origin::InProcess);
    let spare = ask(&mut hub, phone, DeviceRequest::Add).code;
    let follower =
        hub.log_in(Hello { intent: Intent::Follow, ..hello("phone") }, Origin::InProcess);
    let ada = hub.connect("ada");
    let [own, other] = ask(&mut hub, ada, DeviceRequest::List).list.try_into().unwrap();
    hub.refusal(ada, ClientMessage::Devices(DeviceRequest::Remove(own.id)));
    assert_eq!(ask(&mut hub, ada, DeviceRequest::Remove(other.id)).list, [own]);
    assert_eq!(hub.goodbye(follower).kind, GoodbyeKind::Barred);
    assert_eq!(hub.refused(linking("phone", spare), AWAY), Some(GoodbyeKind::Link));
    hub.crash(SECOND);
    assert_eq!(hub.refused(named("phone", "ada"), AWAY), Some(GoodbyeKind::Name));
}

#[test]
fn linking_never_strands_the_matches_that_a_device_has_under_another_name() {
    let (mut hub, ..) = duel("battleship", &[]);
    let code = new_code(&mut hub, "mary");
    let ada = hub.log_in(linking("ada", code), Origin::InProcess);
    assert!(hub.goodbye(ada).reason.contains("matches that it has as ada"));
}

#[test]
fn the_operator_recovers_a_player_however_many_devices_they_have_lost() {
    let mut hub = TestHub::new();
    hub.connect("ada");
    for number in 0..12 {
        let Ok(Reply::Done(text)) = hub.command(Command::Recover("ADA".into())) else { panic!() };
        hub.wait(30 * MINUTE);
        let code = text.lines().last().unwrap().parse().ok();
        let new = hub.log_in(linking(&format!("new{number}"), code), Origin::InProcess);
        assert_eq!(&*hub.welcome(new).name, "ada");
    }
    assert_eq!(hub.count("devices"), 10);
}
