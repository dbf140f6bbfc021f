//! Who hears what, and how much one may say.

use super::*;

fn say(text: &str) -> ClientMessage {
    ClientMessage::Say(text.into())
}

/// The lines in each message of chat that `client` has had since this was last asked.
fn heard(harbour: &mut Harbour, client: Client) -> Vec<Vec<String>> {
    let batch = |message| match message {
        ServerMessage::Chat(lines) | ServerMessage::Backlog(lines) => {
            Some(lines.iter().map(|line| format!("{}: {}", line.from, line.text)).collect())
        }
        _ => None,
    };
    harbour.take(client).into_iter().filter_map(batch).collect()
}

#[test]
fn a_line_stays_in_the_place_where_it_was_said() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[]);
    let (hermit, _) = harbour.host("hermit", "battleship", &[]);
    let mary = harbour.visit("mary");
    harbour.send(ada, say(" good\x1b luck\u{202e} "));
    harbour.send(mary, say("anyone?"));
    harbour.wait(SECOND);
    assert_eq!(heard(&mut harbour, ada), [["ada: good luck"]]);
    assert_eq!(heard(&mut harbour, grace), [["ada: good luck"]]);
    assert_eq!(heard(&mut harbour, mary), [["mary: anyone?"]]);
    assert!(heard(&mut harbour, hermit).is_empty());
}

#[test]
fn spectators_hear_the_players_but_are_heard_only_by_each_other() {
    let mut harbour = Harbour::new();
    let (ada, _, code) = harbour.duel("battleship", &[]);
    let (mary, yi) = (harbour.connect("mary"), harbour.connect("yi"));
    harbour.send(mary, ClientMessage::Watch(code));
    harbour.send(yi, ClientMessage::Watch(code));
    harbour.send(ada, say("where to?"));
    harbour.send(mary, say("try B4"));
    assert_eq!(heard(&mut harbour, ada), [["ada: where to?"]]);
    assert_eq!(heard(&mut harbour, yi), [["ada: where to?"], ["mary: try B4"]]);
}

#[test]
fn a_refusal_names_the_limit_and_returns_the_line() {
    let mut harbour = Harbour::new();
    let (ada, _, code) = harbour.duel("battleship", &[]);
    assert!(harbour.refusal(ada, say(&"海".repeat(301))).contains("300 characters"));
    assert!(harbour.refusal(ada, say(" \t")).contains("nothing"));
    (0..5).for_each(|_| harbour.send(ada, say(&"海".repeat(300))));
    assert_eq!(heard(&mut harbour, ada).len(), 5);

    let ada = harbour.join("ada", code);
    harbour.take(ada);
    harbour.send(ada, say("sixth"));
    let reason = "This server takes 5 lines in 5 seconds: wait a moment.".into();
    assert_eq!(harbour.take(ada), [ServerMessage::Unsaid { text: "sixth".into(), reason }]);
    harbour.wait(SECOND);
    harbour.send(ada, say("sixth"));
    assert_eq!(heard(&mut harbour, ada), [["ada: sixth"]]);
}

#[test]
fn a_host_can_turn_chat_off() {
    let mut harbour = Harbour::with(|config| config.limits.chat_lines = 0);
    let ada = harbour.visit("ada");
    assert!(harbour.refusal(ada, say("hello")).contains("turned chat off"));
}

#[test]
fn the_lobby_hears_bounded_batches_and_a_newcomer_the_latest_lines() {
    let mut harbour = Harbour::new();
    let crowd: Vec<_> = (0..21).map(|number| harbour.visit(&format!("sailor {number}"))).collect();
    crowd[..20].iter().for_each(|&sailor| harbour.send(sailor, say("ahoy")));
    assert!(harbour.refusal(crowd[20], say("late")).contains("Too much"));
    harbour.wait(SECOND);
    harbour.send(crowd[20], say("late"));
    let mary = harbour.visit("mary");
    harbour.wait(SECOND);
    for client in [crowd[0], mary] {
        let sizes: Vec<_> = heard(&mut harbour, client).iter().map(Vec::len).collect();
        assert_eq!(sizes, [20, 1]);
    }
    let yi = harbour.visit("yi");
    let backlog = heard(&mut harbour, yi).concat();
    assert_eq!((backlog.len(), &*backlog[19]), (20, "sailor 20: late"));
}
