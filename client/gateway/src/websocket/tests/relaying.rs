//! A relay against the real runner, with the time in the test's hands.

use std::time::{Duration, Instant};

use ironwake_shared::game::{Game, Opening, Settings};
use ironwake_shared::games::magellan::{Magellan, Orders, Point, TICK, View};
use ironwake_shared::protocol::{
    Arena, ClientMessage, Code, Fingerprint, Phase, Room, ServerMessage, Welcome,
};
use ironwake_shared::round::{Effect, Moment, Presence, Record, Runner};
use ironwake_shared::{Dice, Seat, games};

use super::layouts::seats;
use crate::websocket::farewell::Farewell;
use crate::websocket::relay::{Part, Relay};
use ironwake_connection::link::{LinkError, LinkEvent, ServerInfo};

const STATE: u8 = 1;
const MAP: u8 = 4;
const END: u8 = 5;
const OWN: Seat = Seat(0);
const MOMENT: Duration = Duration::from_millis(1);

struct Bench {
    relay: Relay,
    runner: Runner,
    room: Room,
    is_arena: bool,
    start: Instant,
    now: Moment,
    /// All that the relay has sent to the server.
    sent: Vec<ClientMessage>,
}

fn runner(settings: &Settings, seed: u32, now: Moment) -> Runner {
    let (game, dice) = (games::find(Magellan::INFO.id).unwrap(), Dice::new(u64::from(seed)));
    let record = Record::new(game, settings.clone(), Opening { dice, first: OWN });
    Runner::new(game, &record, &[Presence::Here; 2], now).unwrap()
}

fn heading(x: u32) -> Orders {
    Orders::heading_for(Point::new(x.into(), 0.0))
}

impl Bench {
    /// A relay that has yet to connect, to a room with a game of ten ticks.
    fn new(is_arena: bool) -> Self {
        let settings = Settings::chosen(&Magellan::INFO, [("ticks", "10")]).unwrap();
        let (start, now) = (Instant::now(), Moment::default());
        let runner = runner(&settings, 1, now);
        let room = Room {
            code: "K7Q2MX".parse::<Code>().unwrap(),
            game: Magellan::INFO.id.into(),
            settings,
            public: true,
            seats: seats(&["abc", "def"]),
            you: Some(OWN),
            host: None,
            phase: Phase::Playing,
            matches: 1,
            spectators: 0,
            rating_changes: Vec::new(),
            score: Default::default(),
        };
        Self {
            relay: Relay::new(Part::Agent),
            runner,
            room,
            is_arena,
            start,
            now,
            sent: Vec::new(),
        }
    }

    /// A relay in its game, whose map has been taken.
    fn seated(is_arena: bool) -> Self {
        let mut bench = Self::new(is_arena);
        bench.connect();
        assert_eq!(bench.told(), [MAP]);
        bench.sent.clear();
        bench
    }

    fn hear(&mut self, event: LinkEvent) -> Result<(), Farewell> {
        self.relay.handle_event(event, self.start + self.now.0)
    }

    fn welcome(&mut self) {
        let arena = Arena { code: self.room.code, game: self.room.game.clone() };
        let welcome = Welcome {
            name: "abc".into(),
            notices: Vec::new(),
            advertised: None,
            interface: None,
            seated: Vec::new(),
            arena: self.is_arena.then_some(arena),
        };
        let server_info =
            ServerInfo { welcome, key: Fingerprint([0; 32]), address: None, ssh: None };
        self.hear(LinkEvent::Up(server_info)).unwrap();
    }

    fn connect(&mut self) {
        self.welcome();
        self.enter();
    }

    fn enter(&mut self) {
        self.hear(LinkEvent::Message(ServerMessage::Room(self.room.clone()))).unwrap();
        self.runner.handle_arrival(self.now, OWN);
        self.exchange();
    }

    fn cut(&mut self) {
        self.hear(LinkEvent::Down { cause: LinkError::Lost, attempt: 1, retry_in: MOMENT })
            .unwrap();
    }

    fn begin_another_game(&mut self) {
        self.room.matches += 1;
        self.runner = runner(&self.room.settings, self.room.matches, self.now);
    }

    /// Carries messages both ways until there are none.
    fn exchange(&mut self) {
        loop {
            if let Some(message) = self.relay.poll_send() {
                if let ClientMessage::Orders(orders) = &message {
                    self.runner.handle_orders(self.now, OWN, orders.clone());
                }
                self.sent.push(message);
                continue;
            }
            match self.runner.poll_effect() {
                Some(Effect::Tell(viewer, news)) if viewer == OWN.into() => {
                    self.hear(LinkEvent::Message(ServerMessage::Match(news))).unwrap();
                }
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Lets time pass. The relay is woken only when it has asked to be.
    fn wait(&mut self, span: Duration) {
        for _ in 0..span.as_millis() {
            self.exchange();
            self.now = self.now + MOMENT;
            let now = self.start + self.now.0;
            if self.relay.deadline().is_some_and(|due| due <= now) {
                self.relay.handle_timeout(now);
            }
            self.runner.handle_timeout(self.now);
        }
        self.exchange();
    }

    /// Resolves a tick, of which the relay has yet to hear.
    fn tick_unheard(&mut self) {
        self.now = self.now + TICK;
        self.runner.handle_timeout(self.now);
    }

    fn act(&mut self, orders: &Orders) {
        self.relay.handle_action(orders, self.start + self.now.0);
    }

    fn view(&self) -> View {
        self.runner.encoded(OWN.into()).view.decode().unwrap()
    }

    fn destination(&self) -> Option<Point> {
        self.view().own.unwrap().destination
    }

    /// The types of the messages for the bot since the last call.
    fn told(&mut self) -> Vec<u8> {
        std::iter::from_fn(|| self.relay.poll_bulletin()).map(|it| it.into_bytes()[0]).collect()
    }
}

#[test]
fn a_game_is_a_map_a_state_for_each_tick_and_an_end() {
    let mut bench = Bench::seated(true);
    bench.wait(TICK * 15);
    assert_eq!(bench.told(), [&[STATE; 10][..], &[END]].concat());
    assert_eq!(bench.sent, []);
    bench.begin_another_game();
    bench.enter();
    bench.wait(TICK);
    assert_eq!(bench.told(), [MAP, STATE]);
}

#[test]
fn without_an_arena_the_end_leads_back_to_the_queue() {
    let mut bench = Bench::seated(false);
    bench.runner.handle_resignation(bench.now, Seat(1));
    bench.exchange();
    assert_eq!(bench.told(), [END]);
    assert_eq!(bench.sent, [ClientMessage::Queue { game: Magellan::INFO.id.into() }]);
}

#[test]
fn the_last_action_of_a_tick_counts() {
    let mut bench = Bench::seated(true);
    (1..=50).for_each(|x| bench.act(&heading(x)));
    bench.wait(TICK);
    assert_eq!(bench.destination(), heading(50).dest);

    bench.wait(TICK - MOMENT);
    (1..=2).for_each(|x| bench.act(&heading(x)));
    bench.wait(MOMENT);
    assert_eq!(bench.destination(), heading(2).dest);
}

#[test]
fn a_flood_stays_far_below_the_servers_limit_and_its_last_action_is_not_lost() {
    let mut bench = Bench::seated(true);
    for x in 1..=2400 {
        bench.act(&heading(x));
        bench.wait(MOMENT);
    }
    let allowed = ironwake_server::Limits::default().messages_per_second as usize;
    assert!(bench.sent.len() * 1000 / 2400 < allowed * 2 / 3, "{}", bench.sent.len());
    bench.wait(TICK);
    assert_eq!(bench.destination(), heading(2400).dest);
}

#[test]
fn a_server_that_does_not_answer_is_not_sent_more() {
    let mut bench = Bench::seated(true);
    for x in 1..=100 {
        bench.now = bench.now + TICK;
        bench.act(&heading(x));
    }
    assert_eq!(std::iter::from_fn(|| bench.relay.poll_send()).count(), 2);
    assert_eq!(bench.relay.deadline(), None);
}

#[test]
fn an_action_that_crosses_a_tick_goes_to_the_next() {
    let mut bench = Bench::seated(true);
    bench.tick_unheard();
    bench.act(&heading(1));
    bench.exchange();
    assert_eq!((bench.destination(), bench.relay.has_action_in_hand()), (None, false));
    bench.wait(TICK);
    assert_eq!(bench.destination(), heading(1).dest);
}

#[test]
fn an_action_that_crossed_a_tick_does_not_displace_a_later_one() {
    let mut bench = Bench::seated(true);
    bench.tick_unheard();
    bench.act(&heading(1));
    while bench.told().is_empty() {
        if let Some(Effect::Tell(viewer, news)) = bench.runner.poll_effect()
            && viewer == OWN.into()
        {
            bench.hear(LinkEvent::Message(ServerMessage::Match(news))).unwrap();
        }
    }
    assert!(bench.relay.has_action_in_hand());
    bench.act(&heading(2));
    bench.wait(TICK);
    assert_eq!(bench.destination(), heading(2).dest);
}

#[test]
fn no_message_keeps_the_destination_and_an_empty_one_clears_it() {
    let mut bench = Bench::seated(true);
    bench.act(&heading(1));
    bench.wait(TICK * 3);
    assert_eq!((bench.destination(), bench.sent.len()), (heading(1).dest, 1));
    bench.act(&Orders::default());
    bench.wait(TICK);
    assert_eq!(bench.destination(), None);
}

#[test]
fn an_action_waits_for_the_first_game_but_not_for_a_later_one() {
    let mut bench = Bench::new(true);
    bench.act(&heading(1));
    bench.connect();
    bench.wait(TICK * 10);
    assert_eq!(bench.sent.len(), 2, "{:?}", bench.sent);
    bench.act(&heading(2));
    bench.begin_another_game();
    bench.enter();
    bench.wait(TICK);
    assert_eq!(bench.destination(), None);
}

#[test]
fn a_break_is_only_a_gap_in_the_states_and_loses_no_action() {
    let mut bench = Bench::seated(true);
    bench.cut();
    bench.act(&heading(1));
    bench.tick_unheard();
    while bench.runner.poll_effect().is_some() {}
    bench.connect();
    bench.wait(TICK);
    assert_eq!((bench.told(), bench.destination()), (vec![STATE], heading(1).dest));
}

#[test]
fn a_game_that_ended_during_a_break_is_still_ended() {
    for is_counted in [true, false] {
        let mut bench = Bench::seated(true);
        bench.cut();
        bench.begin_another_game();
        // A restarted server may count its games afresh.
        bench.room.matches -= u32::from(!is_counted);
        bench.connect();
        assert_eq!(bench.told(), [END, MAP]);
    }
}

#[test]
fn a_game_is_ended_even_if_none_follows() {
    let mut bench = Bench::seated(true);
    let idle = Room { phase: Phase::Waiting, ..bench.room.clone() };
    bench.hear(LinkEvent::Message(ServerMessage::Room(idle))).unwrap();
    assert_eq!(bench.told(), [END]);
}

#[test]
fn the_map_waits_for_bytes_that_the_last_connection_saved() {
    let mut bench = Bench::seated(true);
    bench.act(&Orders { save: b"Hi".into(), ..Orders::default() });
    bench.exchange();
    bench.relay = Relay::new(Part::Agent);
    bench.connect();
    bench.wait(TICK);
    assert_eq!(&bench.relay.poll_bulletin().unwrap().into_bytes()[31..34], b"Hi\0");
    assert_eq!(bench.told(), [STATE]);
}

#[test]
fn a_newcomer_hears_why_there_is_no_place_and_an_old_hand_keeps_asking() {
    let full = || LinkEvent::Message(ServerMessage::Refused("It is full.".into()));
    let mut newcomer = Bench::new(true);
    newcomer.welcome();
    assert_eq!(newcomer.hear(full()).unwrap_err().to_string(), "It is full.");

    let mut bench = Bench::seated(true);
    bench.cut();
    bench.welcome();
    bench.hear(full()).unwrap();
    bench.wait(Duration::from_secs(2));
    assert_eq!(bench.told(), [END]);
    let queue = ClientMessage::Queue { game: Magellan::INFO.id.into() };
    assert_eq!(bench.sent, [ClientMessage::JoinRoom(bench.room.code), queue]);
}
