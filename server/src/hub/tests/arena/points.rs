//! Every score counts once, on the day that it became final.

use super::*;

impl Harbour {
    fn standings(&mut self, period: Period) -> Standings {
        let reader = self.connect("reader");
        self.send(reader, ClientMessage::Standings { game: "magellan".into(), period, page: 9 });
        self.latest(reader, |m| if let ServerMessage::Standings(it) = m { Some(it) } else { None })
    }

    /// The points and games of `name`: today's, and those of all time.
    fn points(&mut self, name: &str) -> [Option<(u32, u32)>; 2] {
        [Period::Today, Period::AllTime].map(|period| {
            let row = self.standings(period).rows.into_iter().find(|row| &*row.name == name)?;
            Some((row.points.try_into().unwrap(), row.games))
        })
    }
}

#[test]
fn scores_add_up_and_the_daily_board_starts_afresh_at_midnight() {
    let mut harbour = arena("magellan,ticks=300");
    let (grace, ada) = (harbour.enter("grace"), harbour.enter("ada"));
    let first = harbour.earn(ada);
    assert_eq!(harbour.points("ada"), [None; 2]);
    harbour.wait_for_next_game(grace);
    assert_eq!(harbour.points("ada"), [Some((first, 1)); 2]);
    let rows = harbour.standings(Period::Today).rows;
    let places = Vec::from_iter(rows.iter().map(|row| (row.place, &*row.name, row.wins)));
    assert_eq!(places, [(1, "ada", 1), (2, "grace", 0)]);

    let second = harbour.earn(ada);
    harbour.now.unix = 24 * 60 * 60 - 1;
    assert_eq!(harbour.points("ada")[0], Some((first, 1)));
    harbour.now.unix += 1;
    assert_eq!(harbour.points("ada"), [None, Some((first, 1))]);
    harbour.wait_for_next_game(grace);
    let expected = [Some((second, 1)), Some((first + second, 2))];
    assert_eq!(harbour.points("ada"), expected);
    harbour.crash(SECOND);
    assert_eq!(harbour.points("ada"), expected);
    harbour.crash(DAY);
    assert_eq!(harbour.points("ada"), [None, expected[1]]);
}

#[test]
fn a_game_counts_once_whichever_side_of_its_end_a_crash_falls() {
    let mut harbour = arena("magellan,ticks=300");
    let ada = harbour.enter("ada");
    let score = harbour.earn(ada);
    harbour.wait(TICK * u32::from(299 - harbour.view(ada).tick));
    for table in ["points", "results", "matches"] {
        harbour.now.moment = harbour.now.moment + TICK;
        harbour.hub.handle_timeout(harbour.now);
        harbour.fail_commit_at(table);
        harbour.crash(SECOND);
        assert_eq!(harbour.points("ada"), [None; 2]);
        harbour.enter("ada");
    }
    harbour.wait(TICK);
    for _ in 0..2 {
        assert_eq!(harbour.points("ada"), [Some((score, 1)); 2]);
        harbour.crash(SECOND);
    }
}

#[test]
fn losing_a_seat_keeps_its_score_which_the_next_holder_does_not_get() {
    let mut harbour = arena("magellan,ticks=300,players=2");
    let (grace, ada) = (harbour.enter("grace"), harbour.enter("ada"));
    let score = harbour.earn(ada);
    harbour.send(ada, ClientMessage::EnterLobby);
    harbour.enter("mary");
    assert_eq!(harbour.points("ada"), [Some((score, 1)); 2]);
    harbour.wait_for_next_game(grace);
    assert_eq!(harbour.points("ada"), [Some((score, 1)); 2]);
    assert_eq!(harbour.points("mary"), [Some((0, 1)); 2]);
}

#[test]
fn resigning_forfeits_the_score_and_staying_away_does_not() {
    let mut harbour = arena("magellan");
    let (ada, grace) = (harbour.enter("ada"), harbour.enter("grace"));
    let (_, score) = (harbour.earn(ada), harbour.earn(grace));
    harbour.send(ada, ClientMessage::Resign);
    harbour.drop_link(grace);
    harbour.wait(MINUTE * 5);
    assert_eq!(harbour.points("ada"), [None; 2]);
    assert_eq!(harbour.points("grace"), [Some((score, 1)); 2]);
}

#[test]
fn a_restart_with_another_setting_or_none_settles_the_game_that_was_under_way() {
    let mut harbour = arena("magellan");
    let (code, ada) = (harbour.arena_code(), harbour.enter("ada"));
    let first = harbour.earn(ada);
    harbour.config.arena = "magellan,ticks=600".parse().ok();
    harbour.crash(SECOND);
    let ada = harbour.join("ada", code);
    assert_eq!(harbour.view(ada).rules.ticks, 600);
    let second = harbour.earn(ada);

    harbour.config.arena = None;
    for _ in 0..2 {
        harbour.crash(SECOND);
        let ada = harbour.connect("ada");
        assert_eq!((harbour.welcome(ada).arena, harbour.welcome(ada).seated), (None, vec![]));
        assert!(harbour.refusal(ada, ClientMessage::JoinRoom(code)).contains("no room"));
        assert_eq!(harbour.points("ada"), [Some((first + second, 2)); 2]);
    }
}
