//! Every score counts once, on the day that it became final.

use super::*;

impl TestHub {
    fn standings(&mut self, period: Period) -> Standings {
        let request = ClientMessage::Standings { game: "magellan".into(), period, page: 9 };
        let reader = self.arrive("reader", request);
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
    let (mut hub, [grace, ada]) = arena("magellan,ticks=300", ["grace", "ada"]);
    let first = hub.earn(ada);
    assert_eq!(hub.points("ada"), [Some((first, 0)), None]);
    hub.wait_for_next_game(grace);
    assert_eq!(hub.points("ada"), [Some((first, 1)); 2]);
    let rows = hub.standings(Period::Today).rows;
    let places = Vec::from_iter(rows.iter().map(|row| (row.place, &*row.name, row.wins)));
    assert_eq!(places, [(1, "ada", 1), (2, "grace", 0)]);

    let second = hub.earn(ada);
    hub.now.unix = 24 * 60 * 60 - 1;
    assert_eq!(hub.points("ada")[0], Some((first + second, 1)));
    hub.now.unix += 1;
    assert_eq!(hub.points("ada"), [Some((second, 0)), Some((first, 1))]);
    hub.wait_for_next_game(grace);
    let expected = [Some((second, 1)), Some((first + second, 2))];
    assert_eq!(hub.points("ada"), expected);
    hub.crash(SECOND);
    assert_eq!(hub.points("ada"), expected);
    hub.crash(DAY);
    assert_eq!(hub.points("ada"), [None, expected[1]]);
}

#[test]
fn a_game_counts_once_whichever_side_of_its_end_a_crash_falls() {
    let (mut hub, [ada]) = arena("magellan,ticks=300", ["ada"]);
    let score = hub.earn(ada);
    hub.wait(TICK * u32::from(299 - hub.view(ada).tick));
    for table in ["points", "results", "matches"] {
        hub.now.moment = hub.now.moment + TICK;
        hub.inner.handle_timeout(hub.now);
        hub.fail_commit_at(table);
        hub.crash(SECOND);
        assert_eq!(hub.points("ada"), [Some((score, 0)), None]);
        hub.enter("ada");
    }
    hub.wait(TICK);
    for _ in 0..2 {
        assert_eq!(hub.points("ada"), [Some((score, 1)); 2]);
        hub.crash(SECOND);
    }
}

#[test]
fn losing_a_seat_keeps_its_score_which_the_next_holder_does_not_get() {
    let (mut hub, [grace, ada]) = arena("magellan,ticks=300,players=2", ["grace", "ada"]);
    let score = hub.earn(ada);
    hub.send(ada, ClientMessage::EnterLobby);
    hub.enter("mary");
    assert_eq!(hub.points("ada"), [Some((score, 1)); 2]);
    hub.wait_for_next_game(grace);
    assert_eq!(hub.points("ada"), [Some((score, 1)); 2]);
    assert_eq!(hub.points("mary"), [Some((0, 1)); 2]);
}

#[test]
fn resigning_forfeits_the_score_and_staying_away_does_not() {
    let (mut hub, [ada, grace]) = arena("magellan", ["ada", "grace"]);
    let (_, score) = (hub.earn(ada), hub.earn(grace));
    hub.send(ada, ClientMessage::Resign);
    hub.disconnect(grace);
    hub.wait(MINUTE * 5);
    assert_eq!(hub.points("ada"), [None; 2]);
    assert_eq!(hub.points("grace"), [Some((score, 1)); 2]);
}

#[test]
fn a_restart_with_another_setting_or_none_settles_the_game_that_was_under_way() {
    let mut hub = TestHub::with_arena("magellan");
    let (code, ada) = (hub.arena_code(), hub.enter("ada"));
    let first = hub.earn(ada);
    hub.config.arena = "magellan,ticks=600".parse().ok();
    hub.crash(SECOND);
    let ada = hub.join("ada", code);
    assert_eq!(hub.view(ada).rules.ticks, 600);
    let second = hub.earn(ada);

    hub.config.arena = None;
    for _ in 0..2 {
        hub.crash(SECOND);
        let ada = hub.connect("ada");
        assert_eq!((hub.welcome(ada).arena, hub.welcome(ada).seated), (None, vec![]));
        assert!(hub.refusal(ada, ClientMessage::JoinRoom(code)).contains("no room"));
        assert_eq!(hub.points("ada"), [Some((first + second, 2)); 2]);
    }
}
