//! Matches that are played over days.

use ironwake_shared::game::{Departure, Ending};
use ironwake_shared::protocol::{Intent, OwnSeat, Recap, RoomSummary, Turn};

use super::*;
use crate::control::{Command, Reply};

const SLOW: &[(&str, &str)] = &[("clock", "1d")];

/// Ada opened a room and left, and Grace took its other seat two days later and left too.
fn never_together() -> (TestHub, Code) {
    let (mut hub, ada, code) = hosted("mothership", SLOW);
    hub.disconnect(ada);
    hub.wait(2 * DAY);
    visit(&mut hub, "grace", code, []);
    (hub, code)
}

fn visit<const N: usize>(
    hub: &mut TestHub,
    name: &str,
    code: Code,
    messages: [ClientMessage; N],
) -> Option<Recap> {
    let client = hub.join(name, code);
    messages.into_iter().for_each(|message| hub.send(client, message));
    hub.disconnect(client);
    hub.take(client)
        .into_iter()
        .find_map(|it| if let ServerMessage::Recap(it) = it { Some(it) } else { None })
}

fn follow(hub: &mut TestHub, name: &str) -> Client {
    hub.log_in(Hello { intent: Intent::Follow, ..hello(name) }, Origin::InProcess)
}

fn seats(hub: &TestHub, follower: Client) -> Vec<OwnSeat> {
    let rooms: Vec<RoomSummary> = hub.latest(follower, |message| match message {
        ServerMessage::Welcome(welcome) => Some(&welcome.seated),
        ServerMessage::Seated(rooms) => Some(rooms),
        _ => None,
    });
    rooms.into_iter().filter_map(|room| room.own).collect()
}

fn only_seat(hub: &mut TestHub, name: &str) -> OwnSeat {
    let follower = follow(hub, name);
    hub.disconnect(follower);
    let [seat] = seats(hub, follower).try_into().unwrap();
    seat
}

#[test]
fn a_deadline_runs_with_nobody_there_but_not_while_the_server_is_down() {
    let (mut hub, code) = never_together();
    visit(&mut hub, "ada", code, [ready(1, None)]);
    hub.wait(20 * HOUR);
    hub.restart(30 * DAY);
    let OwnSeat { turn, opponents, left_secs } = only_seat(&mut hub, "grace");
    assert_eq!((turn, opponents, left_secs), (Turn::Yours, vec!["ada".into()], Some(4 * 3600)));
    assert_eq!(only_seat(&mut hub, "ada").turn, Turn::Theirs);
    hub.wait(4 * HOUR);
    let ada = hub.join("ada", code);
    assert_eq!(hub.look(ada).status.round, 2);
    hub.refusal(ada, ClientMessage::Claim);
}

#[test]
fn a_crash_gives_back_minutes_of_a_deadline_and_not_hours() {
    let (mut hub, _) = never_together();
    hub.wait(20 * HOUR);
    hub.crash(SECOND);
    let left = only_seat(&mut hub, "ada").left_secs.unwrap();
    assert!((4 * 3600..4 * 3600 + 600).contains(&left), "{left}");
}

#[test]
fn three_missed_deadlines_in_a_row_lose_and_the_result_waits_to_be_seen() {
    let (mut hub, code) = never_together();
    for round in 1..=3 {
        visit(&mut hub, "ada", code, [ready(round, None)]);
        hub.wait(DAY);
    }
    hub.wait(DAY);
    assert_eq!(only_seat(&mut hub, "grace").turn, Turn::Over);
    let grace = hub.join("grace", code);
    let ending = Ending::Left { seats: vec![Seat(1)], why: Departure::MissedRounds };
    assert_eq!(hub.look(grace).outcome.unwrap().ending, ending);
}

#[test]
fn a_return_brings_the_chat_and_the_steps_since_the_last_visit_even_after_a_crash() {
    for crashes in [false, true] {
        let (mut hub, code) = never_together();
        visit(&mut hub, "ada", code, [ClientMessage::Say("read".into()), ready(1, None)]);
        visit(&mut hub, "grace", code, [ClientMessage::Say("unread".into()), ready(1, None)]);
        hub.wait(DAY);
        if crashes {
            hub.crash(SECOND);
        }
        let Recap { views, chat, unread } = visit(&mut hub, "ada", code, []).unwrap();
        let lines = Vec::from_iter(chat.iter().map(|line| (&*line.from, &*line.text)));
        assert_eq!((lines, unread), (vec![("ada", "read"), ("grace", "unread")], 1));
        assert_eq!(views.len(), 3, "the last visit, and two rounds");
        let again = visit(&mut hub, "ada", code, []).unwrap();
        assert_eq!((again.views.len(), again.unread), (0, 0));
    }
}

#[test]
fn chat_is_stored_only_in_a_slow_room_and_goes_with_a_forgotten_player() {
    let (mut hub, code) = never_together();
    let (mary, _) = hub.host("mary", "battleship", &[]);
    hub.send(mary, ClientMessage::Say("quick".into()));
    visit(&mut hub, "grace", code, [ClientMessage::Say("slow".into())]);
    assert_eq!(hub.count("chat"), 1);
    hub.command(Command::Forget("grace".into())).unwrap();
    assert_eq!(hub.count("chat"), 0);
    assert!(visit(&mut hub, "ada", code, []).is_none_or(|recap| recap.chat.is_empty()));
}

#[test]
fn a_challenge_waits_for_someone_who_is_offline() {
    for accepts in [true, false] {
        let mut hub = TestHub::new();
        let grace = hub.connect("grace");
        hub.disconnect(grace);
        let ada = hub.enter_lobby("ada");
        hub.send(ada, challenge_to("Grace", "battleship", SLOW));
        let code = hub.room(ada).code;
        let mary = hub.join("mary", code);
        assert!(
            !hub.inbox(mary)
                .iter()
                .any(|it| matches!(it, ServerMessage::Room(it) if it.you.is_some()))
        );
        hub.disconnect(ada);
        hub.wait(3 * DAY);
        hub.crash(SECOND);
        assert_eq!(only_seat(&mut hub, "grace").turn, Turn::Challenged);
        let grace = hub.enter_lobby("grace");
        if accepts {
            hub.send(grace, ClientMessage::JoinRoom(code));
            assert_eq!(only_seat(&mut hub, "ada").turn, Turn::Yours);
        } else {
            hub.send(grace, ClientMessage::GiveUpSeat(code));
            let ada = hub.connect("ada");
            assert!(hub.welcome(ada).notices[0].contains("declined"));
            assert_eq!(hub.count("rooms"), 0);
        }
    }
}

#[test]
fn a_player_may_have_32_slow_matches_and_a_quick_one_besides() {
    let mut hub = TestHub::new();
    let ada = hub.connect("ada");
    for _ in 0..32 {
        hub.send(ada, create("battleship", SLOW, false));
        hub.wait(MINUTE);
    }
    assert_eq!(hub.count("rooms"), 32);
    assert!(hub.refusal(ada, create("battleship", SLOW, false)).contains("32"));
    hub.send(ada, create("battleship", &[], false));
    assert_eq!(hub.count("rooms"), 33);
}

#[test]
fn a_follower_hears_of_a_due_move_and_can_do_nothing_else() {
    let (mut hub, code) = never_together();
    let ada = hub.join("ada", code);
    let follower = follow(&mut hub, "ada");
    hub.pass(ada, 1);
    hub.wait(SECOND);
    assert_eq!(seats(&hub, follower)[0].turn, Turn::Theirs);
    visit(&mut hub, "grace", code, [ready(1, None)]);
    hub.wait(SECOND);
    assert_eq!(seats(&hub, follower)[0].turn, Turn::Yours);
    hub.send(follower, ClientMessage::Resign);
    assert_eq!(hub.goodbye(follower).kind, GoodbyeKind::Barred);
    assert_eq!(hub.look(ada).outcome, None);
    let stranger = follow(&mut hub, "eve");
    assert_eq!((hub.goodbye(stranger).kind, hub.count("players")), (GoodbyeKind::Unknown, 2));
}

#[test]
fn after_a_start_a_slow_room_is_read_as_soon_as_anything_concerns_it() {
    let concerns: [fn(&mut TestHub, Code); 4] = [
        |hub, _| assert_eq!(only_seat(hub, "ada").turn, Turn::Yours),
        |hub, code| {
            let mary = hub.watch("mary", code);
            assert_eq!(hub.room(mary).phase, Phase::Playing);
        },
        |hub, _| {
            let reply = hub.command(Command::Matches { last: 0 });
            assert!(matches!(reply, Ok(Reply::Matches { running, .. }) if running.len() == 1));
        },
        |hub, _| {
            hub.command(Command::Forget("ada".into())).unwrap();
            assert_eq!(hub.count("results"), 1);
        },
    ];
    for concern in concerns {
        let (mut hub, code) = never_together();
        hub.restart(SECOND);
        hub.enter_lobby("emmy");
        assert_eq!((Vec::from_iter(hub.inner.unread_rooms()), hub.rooms().len()), (vec![code], 1));
        concern(&mut hub, code);
        assert_eq!(hub.inner.unread_rooms().count(), 0);
    }
}

#[test]
fn a_challenge_counts_those_that_its_target_had_before_the_start() {
    let mut hub = TestHub::new();
    hub.connect("grace");
    let ada = hub.enter_lobby("ada");
    hub.send(ada, challenge_to("grace", "mothership", SLOW));
    hub.restart(SECOND);
    let mary = hub.enter_lobby("mary");
    hub.send(mary, challenge_to("grace", "mothership", SLOW));
    assert_eq!(hub.inner.unread_rooms().count(), 0);
}
