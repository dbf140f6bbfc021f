//! Who hears what, and how much one may say.

use super::*;

fn say(text: &str) -> ClientMessage {
    ClientMessage::Say(text.into())
}

/// The lines in each message of chat that `client` has had since this was last asked.
fn heard(hub: &mut TestHub, client: Client) -> Vec<Vec<String>> {
    let batch = |message| match message {
        ServerMessage::Chat(lines) | ServerMessage::Backlog(lines) => {
            Some(lines.iter().map(|line| format!("{}: {}", line.from, line.text)).collect())
        }
        _ => None,
    };
    hub.take(client).into_iter().filter_map(batch).collect()
}

#[test]
fn a_line_stays_in_the_place_where_it_was_said() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    let (hermit, _) = hub.host("hermit", "battleship", &[]);
    let mary = hub.enter_lobby("mary");
    hub.send(ada, say(" good\x1b luck\u{202e} "));
    hub.send(mary, say("anyone?"));
    hub.wait(SECOND);
    assert_eq!(heard(&mut hub, ada), [["ada: good luck"]]);
    assert_eq!(heard(&mut hub, grace), [["ada: good luck"]]);
    assert_eq!(heard(&mut hub, mary), [["mary: anyone?"]]);
    assert!(heard(&mut hub, hermit).is_empty());
}

#[test]
fn spectators_hear_the_players_but_are_heard_only_by_each_other() {
    let (mut hub, ada, _, code) = duel("battleship", &[]);
    let (mary, yi) = (hub.watch("mary", code), hub.watch("yi", code));
    hub.send(ada, say("where to?"));
    hub.send(mary, say("try B4"));
    assert_eq!(heard(&mut hub, ada), [["ada: where to?"]]);
    assert_eq!(heard(&mut hub, yi), [["ada: where to?"], ["mary: try B4"]]);
}

#[test]
fn a_refusal_names_the_limit_and_returns_the_line() {
    let (mut hub, ada, _, code) = duel("battleship", &[]);
    assert!(hub.refusal(ada, say(&"海".repeat(301))).contains("300 characters"));
    assert!(hub.refusal(ada, say(" \t")).contains("nothing"));
    (0..5).for_each(|_| hub.send(ada, say(&"海".repeat(300))));
    assert_eq!(heard(&mut hub, ada).len(), 5);

    let ada = hub.join("ada", code);
    hub.take(ada);
    hub.send(ada, say("sixth"));
    let reason = "This server takes 5 lines in 5 seconds: wait a moment.".into();
    assert_eq!(hub.take(ada), [ServerMessage::Unsaid { text: "sixth".into(), reason }]);
    hub.wait(SECOND);
    hub.send(ada, say("sixth"));
    assert_eq!(heard(&mut hub, ada), [["ada: sixth"]]);
}

#[test]
fn a_host_can_turn_chat_off() {
    let mut hub = TestHub::with(|config| config.limits.chat_lines = 0);
    let ada = hub.enter_lobby("ada");
    assert!(hub.refusal(ada, say("hello")).contains("turned chat off"));
}

#[test]
fn the_lobby_hears_bounded_batches_and_a_newcomer_the_latest_lines() {
    let mut hub = TestHub::new();
    let crowd = Vec::from_iter((0..21).map(|number| hub.enter_lobby(&format!("sailor {number}"))));
    crowd[..20].iter().for_each(|&sailor| hub.send(sailor, say("ahoy")));
    assert!(hub.refusal(crowd[20], say("late")).contains("Too much"));
    hub.wait(SECOND);
    hub.send(crowd[20], say("late"));
    let mary = hub.enter_lobby("mary");
    hub.wait(SECOND);
    for client in [crowd[0], mary] {
        let sizes: Vec<_> = heard(&mut hub, client).iter().map(Vec::len).collect();
        assert_eq!(sizes, [20, 1]);
    }
    let yi = hub.enter_lobby("yi");
    let backlog = heard(&mut hub, yi).concat();
    assert_eq!((backlog.len(), &*backlog[19]), (20, "sailor 20: late"));
}
