//! Asking a private server's owner for a seat, and who learns which of its addresses.

use ironwake_shared::protocol::{AddressList, Intent, JoinRequest};

use super::*;

const NEXT_DOOR: &str = "192.168.1.7";

fn asks(name: &str) -> Hello {
    Hello { intent: Intent::AskToJoin, ..hello(name) }
}

fn private() -> (TestHub, Client) {
    let mut hub = TestHub::with(|config| config.invite_only = true);
    let (ada, _) = hub.host("ada", "battleship", &[]);
    (hub, ada)
}

fn requests(hub: &TestHub, owner: Client) -> Vec<JoinRequest> {
    hub.latest(owner, |m| if let ServerMessage::JoinRequests(it) = m { Some(it) } else { None })
}

fn answer(hub: &mut TestHub, owner: Client, admit: bool) {
    let id = requests(hub, owner)[0].id;
    hub.send(owner, ClientMessage::AnswerJoinRequest { id, admit });
}

#[test]
fn only_whoever_the_owner_admits_learns_the_code() {
    let (mut hub, ada) = private();
    assert_eq!(hub.refused(asks("bob"), NEXT_DOOR), Some(GoodbyeKind::Asked));
    assert_eq!(hub.refused(asks("bob"), NEXT_DOOR), Some(GoodbyeKind::Asked));
    assert_eq!(Vec::from_iter(requests(&hub, ada).iter().map(|it| &*it.name)), ["bob"]);
    answer(&mut hub, ada, true);
    assert_eq!(requests(&hub, ada), []);

    let impostor = Hello { name: "bob".into(), ..asks("eve") };
    assert_eq!(hub.refused(impostor, NEXT_DOOR), Some(GoodbyeKind::Asked));
    let bob = hub.log_in_from(asks("bob"), NEXT_DOOR);
    let code = hub.room(ada).code;
    assert_eq!(hub.welcome(bob).admitted_to, Some(code));
    hub.send(bob, ClientMessage::JoinRoom(code));

    let admit = ClientMessage::AnswerJoinRequest { id: requests(&hub, ada)[0].id, admit: true };
    assert!(hub.refusal(bob, admit).contains("host"));
    assert_eq!(hub.refused(asks("eve"), NEXT_DOOR), Some(GoodbyeKind::Barred), "it is full");
    hub.wait(2 * MINUTE);
    assert_eq!(hub.refused(asks("bob"), NEXT_DOOR), None, "his seat is his");
}

#[test]
fn a_refused_address_cannot_pester_the_owner() {
    let (mut hub, ada) = private();
    hub.refused(asks("eve"), NEXT_DOOR);
    answer(&mut hub, ada, false);
    assert_eq!(hub.refused(asks("eve"), NEXT_DOOR), Some(GoodbyeKind::Barred));
    hub.refused(asks("eve again"), NEXT_DOOR);
    assert_eq!(requests(&hub, ada), []);
    (0..50).for_each(|n| _ = hub.refused(asks(&format!("e{n}")), &format!("10.0.0.{n}")));
    assert_eq!(requests(&hub, ada).len(), 7);
}

#[test]
fn a_request_lapses_and_nobody_asks_from_the_internet() {
    let (mut hub, ada) = private();
    hub.refused(asks("bob"), NEXT_DOOR);
    hub.wait(5 * SECOND);
    assert_eq!(hub.refused(asks("eve"), "192.0.2.1"), Some(GoodbyeKind::Invite));
    assert_eq!(requests(&hub, ada), []);
}

#[test]
fn players_hear_of_new_addresses_and_strangers_only_of_public_ones() {
    let mut hub = TestHub::new();
    let near = hub.log_in_from(hello("ada"), NEXT_DOOR);
    let far = hub.log_in_from(hello("bob"), "192.0.2.1");
    let list = |text: &str| text.parse::<AddressList>().ok();
    hub.inner.handle_addresses(list("192.168.1.2,sea.example").unwrap());
    hub.wait(SECOND);
    let told = |client| hub.inbox(client).last().cloned();
    assert_eq!(told(near), Some(ServerMessage::Advertised(list("192.168.1.2,sea.example"))));
    assert_eq!(told(far), Some(ServerMessage::Advertised(list("sea.example"))));
}
