//! A translator against the real runner, with the time in the test's hands.

use std::time::{Duration, Instant};

use ironwake_connection::link::{LinkError, LinkEvent, ServerInfo};
use ironwake_connection::session::Session;
use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::magellan::{Magellan, Orders, Point, TICK, View};
use ironwake_shared::protocol::{
    Arena, ClientMessage, Fingerprint, Phase, Room, ServerMessage, Welcome,
};
use ironwake_shared::round::{Effect, Moment, Presence, Record, Runner};
use ironwake_shared::{Dice, Seat, games};

use super::layouts::seats;
use crate::websocket::close_reason::CloseReason;
use crate::websocket::translator::{Role, Translator};

const STATE: u8 = 1;
const MAP: u8 = 4;
const END: u8 = 5;
const OWN: Seat = Seat(0);
const MOMENT: Duration = Duration::from_millis(1);

struct Harness {
    translator: Translator,
    session: Session,
    runner: Runner,
    room: Room,
    is_arena: bool,
    start: Instant,
    now: Moment,
    /// All that the translator has sent to the server.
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

impl Harness {
    /// A translator that has yet to connect, to a room with a game of ten ticks.
    fn new(is_arena: bool) -> Self {
        let settings = Settings::chosen(&Magellan::INFO, [("ticks", "10")]).unwrap();
        let (start, now) = (Instant::now(), Moment::default());
        let runner = runner(&settings, 1, now);
        let room = Room {
            proposals: Default::default(),
            code: "K7Q2MX".parse().unwrap(),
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
        let (translator, session) =
            (Translator::new(Role::Agent), Session::new(Role::Agent.target()));
        Self { translator, session, runner, room, is_arena, start, now, sent: Vec::new() }
    }

    /// A translator in its game, whose map has been taken.
    fn seated(is_arena: bool) -> Self {
        let mut harness = Self::new(is_arena);
        harness.connect();
        assert_eq!(harness.told(), [MAP]);
        harness.sent.clear();
        harness
    }

    fn handle(&mut self, event: LinkEvent) -> Result<(), CloseReason> {
        let now = self.start + self.now.0;
        let Some(event) = self.session.handle(event, now) else { return Ok(()) };
        self.translator.handle_event(&mut self.session, event, now)
    }

    fn welcome(&mut self) {
        let arena = Arena { code: self.room.code, game: self.room.game.clone() };
        let arena = self.is_arena.then_some(arena);
        let welcome = Welcome { name: "abc".into(), arena, ..Welcome::default() };
        let server_info =
            ServerInfo { welcome, key: Fingerprint([0; 32]), address: None, ssh: None };
        self.handle(LinkEvent::Up(server_info)).unwrap();
    }

    fn connect(&mut self) {
        self.welcome();
        self.enter();
    }

    fn enter(&mut self) {
        self.handle(LinkEvent::Message(ServerMessage::Room(self.room.clone()))).unwrap();
        self.runner.handle_arrival(self.now, OWN);
        self.exchange();
    }

    fn cut(&mut self) {
        self.handle(LinkEvent::Down { cause: LinkError::Lost, attempt: 1, retry_in: MOMENT })
            .unwrap();
    }

    fn begin_another_game(&mut self) {
        self.room.matches += 1;
        self.runner = runner(&self.room.settings, self.room.matches, self.now);
    }

    /// Carries messages both ways until there are none.
    fn exchange(&mut self) {
        loop {
            if let Some(message) = self.session.poll_send() {
                if let ClientMessage::Orders(orders) = &message {
                    self.runner.handle_orders(self.now, OWN, orders.clone());
                }
                self.sent.push(message);
                continue;
            }
            match self.runner.poll_effect() {
                Some(Effect::Tell(viewer, message)) if viewer == OWN.into() => {
                    self.handle(LinkEvent::Message(ServerMessage::Match(message))).unwrap();
                }
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Lets time pass. The translator is woken only when it has asked to be.
    fn wait(&mut self, span: Duration) {
        for _ in 0..span.as_millis() {
            self.exchange();
            self.now = self.now + MOMENT;
            let now = self.start + self.now.0;
            if self.translator.deadline().is_some_and(|due| due <= now) {
                self.translator.handle_timeout(&mut self.session, now);
            }
            if self.session.deadline().is_some_and(|due| due <= now) {
                self.session.handle_timeout(now);
            }
            self.runner.handle_timeout(self.now);
        }
        self.exchange();
    }

    /// Resolves a tick, of which the translator has yet to hear.
    fn tick_unheard(&mut self) {
        self.now = self.now + TICK;
        self.runner.handle_timeout(self.now);
    }

    fn act(&mut self, orders: &Orders) {
        self.translator.handle_action(&mut self.session, orders, self.start + self.now.0);
    }

    fn view(&self) -> View {
        self.runner.encoded(OWN.into()).view.decode().unwrap()
    }

    fn destination(&self) -> Option<Point> {
        self.view().own.unwrap().destination
    }

    /// The types of the messages for the bot since the last call.
    fn told(&mut self) -> Vec<u8> {
        std::iter::from_fn(|| self.translator.poll_frame()).map(|it| it.into_bytes()[0]).collect()
    }
}

#[test]
fn a_game_is_a_map_a_state_for_each_tick_and_an_end() {
    let mut harness = Harness::seated(true);
    harness.wait(TICK * 15);
    assert_eq!(harness.told(), [&[STATE; 10][..], &[END]].concat());
    assert_eq!(harness.sent, []);
    harness.begin_another_game();
    harness.enter();
    harness.wait(TICK);
    assert_eq!(harness.told(), [MAP, STATE]);
}

#[test]
fn without_an_arena_the_end_leads_back_to_the_queue() {
    let mut harness = Harness::seated(false);
    harness.runner.handle_resignation(harness.now, Seat(1));
    harness.exchange();
    assert_eq!(harness.told(), [END]);
    assert_eq!(harness.sent, [ClientMessage::Queue { game: Magellan::INFO.id.into() }]);
}

#[test]
fn the_tick_in_which_the_treasure_is_taken_brings_only_the_end() {
    let mut harness = Harness::new(true);
    harness.room.settings = Settings::new(&Magellan::INFO);
    harness.begin_another_game();
    harness.connect();
    let mut computer = Magellan::computer(Level::Hard, Dice::new(1));
    while harness.runner.outcome().is_none() {
        harness.told();
        harness.act(&computer.orders(&harness.view()));
        harness.exchange();
        harness.tick_unheard();
        harness.exchange();
    }
    assert!(harness.view().coins().is_empty(), "nobody took the treasure");
    assert_eq!(harness.told(), [END]);
}

#[test]
fn the_last_action_of_a_tick_counts() {
    let mut harness = Harness::seated(true);
    (1..=50).for_each(|x| harness.act(&heading(x)));
    harness.wait(TICK);
    assert_eq!(harness.destination(), heading(50).dest);

    harness.wait(TICK - MOMENT);
    (1..=2).for_each(|x| harness.act(&heading(x)));
    harness.wait(MOMENT);
    assert_eq!(harness.destination(), heading(2).dest);
}

#[test]
fn a_flood_stays_far_below_the_servers_limit_and_its_last_action_is_not_lost() {
    let mut harness = Harness::seated(true);
    for x in 1..=2400 {
        harness.act(&heading(x));
        harness.wait(MOMENT);
    }
    let allowed = ironwake_server::Limits::default().messages_per_second as usize;
    assert!(harness.sent.len() * 1000 / 2400 < allowed * 2 / 3, "{}", harness.sent.len());
    harness.wait(TICK);
    assert_eq!(harness.destination(), heading(2400).dest);
}

#[test]
fn a_server_that_does_not_answer_is_sent_only_a_few() {
    let mut harness = Harness::seated(true);
    for x in 1..=100 {
        harness.now = harness.now + TICK;
        harness.act(&heading(x));
    }
    assert_eq!(std::iter::from_fn(|| harness.session.poll_send()).count(), 8);
    assert_eq!(harness.session.deadline(), None);
}

#[test]
fn an_action_that_crosses_a_tick_goes_to_the_next() {
    let mut harness = Harness::seated(true);
    harness.tick_unheard();
    harness.act(&heading(1));
    harness.exchange();
    assert_eq!(harness.destination(), None);
    harness.wait(TICK);
    assert_eq!(harness.destination(), heading(1).dest);
    assert!(!harness.translator.has_action_in_flight(&harness.session));
}

#[test]
fn an_action_that_crossed_a_tick_does_not_displace_a_later_one() {
    let mut harness = Harness::seated(true);
    harness.tick_unheard();
    harness.act(&heading(1));
    while harness.told().is_empty() {
        if let Some(Effect::Tell(viewer, message)) = harness.runner.poll_effect()
            && viewer == OWN.into()
        {
            harness.handle(LinkEvent::Message(ServerMessage::Match(message))).unwrap();
        }
    }
    assert!(harness.translator.has_action_in_flight(&harness.session));
    harness.act(&heading(2));
    harness.wait(TICK);
    assert_eq!(harness.destination(), heading(2).dest);
}

#[test]
fn no_message_keeps_the_destination_and_an_empty_one_clears_it() {
    let mut harness = Harness::seated(true);
    harness.act(&heading(1));
    harness.wait(TICK * 3);
    assert_eq!((harness.destination(), harness.sent.len()), (heading(1).dest, 1));
    harness.act(&Orders::default());
    harness.wait(TICK);
    assert_eq!(harness.destination(), None);
}

#[test]
fn an_action_waits_for_the_first_game_but_not_for_a_later_one() {
    let mut harness = Harness::new(true);
    harness.act(&heading(1));
    harness.connect();
    harness.wait(TICK * 10);
    assert_eq!(harness.sent.len(), 2, "{:?}", harness.sent);
    harness.act(&heading(2));
    harness.begin_another_game();
    harness.enter();
    harness.wait(TICK);
    assert_eq!(harness.destination(), None);
}

#[test]
fn a_break_is_only_a_gap_in_the_states_and_loses_no_action() {
    let mut harness = Harness::seated(true);
    harness.cut();
    harness.act(&heading(1));
    harness.tick_unheard();
    while harness.runner.poll_effect().is_some() {}
    harness.connect();
    harness.wait(TICK);
    assert_eq!((harness.told(), harness.destination()), (vec![STATE], heading(1).dest));
}

#[test]
fn a_game_that_ended_during_a_break_is_still_ended() {
    for is_counted in [true, false] {
        let mut harness = Harness::seated(true);
        harness.cut();
        harness.begin_another_game();
        // A restarted server may count its games afresh.
        harness.room.matches -= u32::from(!is_counted);
        harness.connect();
        assert_eq!(harness.told(), [END, MAP]);
    }
}

#[test]
fn a_game_is_ended_even_if_none_follows() {
    let mut harness = Harness::seated(true);
    let idle = Room { phase: Phase::Waiting, ..harness.room.clone() };
    harness.handle(LinkEvent::Message(ServerMessage::Room(idle))).unwrap();
    assert_eq!(harness.told(), [END]);
}

#[test]
fn the_map_waits_for_bytes_that_the_last_connection_saved() {
    let mut harness = Harness::seated(true);
    harness.act(&Orders { save: b"Hi".into(), ..Orders::default() });
    harness.exchange();
    (harness.translator, harness.session) =
        (Translator::new(Role::Agent), Session::new(Role::Agent.target()));
    harness.connect();
    harness.wait(TICK);
    assert_eq!(&harness.translator.poll_frame().unwrap().into_bytes()[31..34], b"Hi\0");
    assert_eq!(harness.told(), [STATE]);
}

#[test]
fn a_new_bot_is_told_why_there_is_no_place_and_one_that_has_played_keeps_asking() {
    let full = || LinkEvent::Message(ServerMessage::Refused("It is full.".into()));
    let mut newcomer = Harness::new(true);
    newcomer.welcome();
    assert_eq!(newcomer.handle(full()).unwrap_err().to_string(), "It is full.");

    let mut harness = Harness::seated(true);
    harness.cut();
    harness.welcome();
    harness.handle(full()).unwrap();
    harness.wait(Duration::from_secs(2));
    assert_eq!(harness.told(), [END]);
    let queue = ClientMessage::Queue { game: Magellan::INFO.id.into() };
    assert_eq!(harness.sent, [ClientMessage::JoinRoom(harness.room.code), queue]);
}
