//! What expires, and when.

use super::*;

impl TestHub {
    /// A finished match and a finished arena game of ada's and grace's, and a guest who only looked.
    fn with_history(date: i64) -> Self {
        let mut hub = Self::with_arena("magellan");
        hub.now.unix = date;
        hub.wait(SECOND);
        hub.add_history(["ada", "grace", "guest"]);
        hub
    }

    fn add_history(&mut self, [ada, grace, guest]: [&str; 3]) {
        let (ada, code) = self.host(ada, "battleship", &[]);
        let grace = self.join(grace, code);
        self.send(ada, ClientMessage::Resign);
        [ada, grace].into_iter().for_each(|it| self.send(it, ClientMessage::EnterLobby));
        self.send(ada, ClientMessage::Queue { game: "magellan".into() });
        self.send(ada, ClientMessage::Resign);
        [ada, grace, self.connect(guest)].into_iter().for_each(|it| self.disconnect(it));
    }

    /// Ordinary matches, arena games and players, once maintenance has run.
    fn kept(&mut self) -> [u32; 3] {
        self.wait(2 * MINUTE);
        ["results WHERE NOT arena", "results WHERE arena", "players"].map(|rows| self.count(rows))
    }

    fn kept_after(&mut self, days: u32) -> [u32; 3] {
        self.age(days);
        self.kept()
    }
}

const TODAY: i64 = 1_800_000_000;
const YEAR: i64 = 365 * 24 * 60 * 60;

#[test]
fn by_default_only_arena_replays_and_identities_that_never_played_expire() {
    let mut hub = TestHub::with_history(TODAY);
    assert_eq!(hub.kept_after(89), [1, 1, 3]);
    assert_eq!(hub.kept_after(2), [1, 0, 3]);
    assert_eq!(hub.kept_after(273), [1, 0, 3]);
    assert_eq!(hub.kept_after(2), [1, 0, 2]);
    assert_eq!(hub.kept_after(10_000), [1, 0, 2]);
}

#[test]
fn a_host_may_have_more_expire_or_nothing_but_never_what_is_in_use() {
    let mut hub = TestHub::with_history(TODAY);
    let (_, unfinished) = hub.host("mary", "battleship", &[]);
    hub.join("emmy", unfinished);
    let mut after = |retention: &str, days| {
        hub.config.retention = toml::from_str(retention).unwrap();
        hub.kept_after(days)
    };
    assert_eq!(after("finished_matches_days = 0\nunused_identities_days = 0", 400), [1, 1, 5]);
    assert_eq!(after("finished_matches_days = 9\narena_replays_days = 0", 0), [0, 1, 4]);
    assert_eq!(after("finished_matches_days = 9\nunused_identities_days = 9", 0), [0, 0, 2]);

    let heir = hub.log_in(named("heir", "ada"), Origin::InProcess);
    assert_eq!(&*hub.welcome(heir).name, "ada");
    let mary = hub.join("mary", unfinished);
    assert_eq!(hub.room(mary).phase, Phase::Playing);
}

#[test]
fn no_jump_of_the_date_makes_anything_expire_sooner() {
    let strict = "finished_matches_days = 30\nunused_identities_days = 30";
    for (jump, is_running) in [(2, true), (2, false), (-50, true), (-50, false)] {
        let mut hub = TestHub::with_history(TODAY);
        hub.config.retention = toml::from_str(strict).unwrap();
        hub.restart(SECOND);
        let jump_by = |hub: &mut TestHub, years| {
            hub.now.unix += years * YEAR;
            if !is_running {
                hub.crash(SECOND);
            }
        };
        jump_by(&mut hub, jump);
        assert_eq!(hub.kept(), [1, 1, 3]);
        assert_eq!(hub.kept_after(10), [1, 1, 3]);
        hub.add_history(["mary", "emmy", "visitor"]);
        jump_by(&mut hub, -jump);
        assert_eq!(hub.kept(), [2, 2, 6]);
        assert_eq!(hub.kept_after(19), [2, 2, 6]);
        let left = if jump > 0 { [1, 1, 3] } else { [0; 3] };
        assert_eq!(hub.kept_after(12), left, "{jump} {is_running}");
    }
}
