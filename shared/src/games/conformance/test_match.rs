//! A match under test: a real [`Runner`], with a record of all that it stored and sent.

use std::marker::PhantomData;

use crate::game::{Change, Game, Opening, Outcome, Settings, Step};
use crate::replay::Replay;
use crate::round::{Activity, Effect, MatchMessage, Moment, Presence, Record, Runner, Submission};
use crate::{AnyGame, Dice, Payload, Seat, Viewer, games};

pub(super) fn erased<G: Game>() -> &'static AnyGame {
    games::find(G::INFO.id).unwrap()
}

pub(crate) struct TestMatch<G> {
    pub(crate) runner: Runner,
    pub(crate) record: Record,
    pub(crate) now: Moment,
    sent: Vec<(Viewer, MatchMessage)>,
    game: PhantomData<G>,
}

impl<G: Game> TestMatch<G> {
    /// A new match with the settings in `choices`, at which every player has just arrived.
    pub(crate) fn new(choices: &[(&str, &str)], seed: u64) -> Self {
        let game = erased::<G>();
        let settings = Settings::chosen(&game.info, choices.iter().copied()).unwrap();
        let opening = Opening { dice: Dice::new(seed), first: Seat(u8::from(seed % 2 == 1)) };
        Self::replay(Record::new(game, settings, opening))
    }

    /// The match in `record`, resumed after its last step.
    pub(crate) fn replay(record: Record) -> Self {
        Self::resume(erased::<G>(), record)
    }

    fn resume(game: &'static AnyGame, record: Record) -> Self {
        let now = Moment::default();
        let presences = vec![Presence::Here; record.seats()];
        let runner = Runner::new(game, &record, &presences, now).unwrap();
        let mut test_match = Self { runner, record, now, sent: Vec::new(), game: PhantomData };
        test_match.seats().for_each(|seat| test_match.arrive(seat));
        test_match
    }

    /// A match with the same settings that starts from `state`.
    pub(crate) fn fork(&self, state: &G::State) -> Self {
        let record =
            Record { start: Payload::encode(state), steps: Vec::new(), ..self.record.clone() };
        Self::resume(erased::<G>().accepting_any_start(), record)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<G> {
        Seat::all(self.record.seats())
    }

    pub(crate) fn viewers(&self) -> impl Iterator<Item = Viewer> + use<G> {
        self.seats().map(Viewer::Seat).chain([Viewer::Spectator])
    }

    /// The seats that the round waits for.
    pub(crate) fn awaited(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.runner.activity(seat) == Activity::Planning).collect()
    }

    pub(crate) fn view(&self, viewer: impl Into<Viewer>) -> G::View {
        self.runner.encoded(viewer.into()).view.decode().unwrap()
    }

    /// All that `viewer` has been sent.
    pub(crate) fn messages(
        &self,
        viewer: Viewer,
    ) -> impl DoubleEndedIterator<Item = &MatchMessage> {
        self.sent.iter().filter(move |(to, _)| *to == viewer).map(|(_, message)| message)
    }

    /// What each step changed for `viewer`.
    pub(crate) fn changes(&self, viewer: Viewer) -> impl Iterator<Item = &Change> {
        self.messages(viewer).filter_map(|message| match message {
            MatchMessage::Update(update) => Some(&update.change),
            _ => None,
        })
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        self.runner.outcome().expect("the match is over")
    }

    pub(crate) fn to_replay(&self) -> Replay {
        let (record, outcome) = (self.record.clone(), self.outcome().clone());
        Replay {
            names: vec!["ada".into(); record.seats()],
            record,
            outcome,
            ended_at: 1_800_000_000,
        }
    }

    pub(crate) fn resign(&mut self, seat: Seat) {
        self.run(|runner, now| runner.handle_resignation(now, seat));
    }

    pub(crate) fn arrive(&mut self, seat: Seat) {
        self.run(|runner, now| runner.handle_arrival(now, seat));
    }

    /// Submits orders for the open round, and returns the reason if they are refused.
    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        orders: Option<Payload>,
        ready: bool,
    ) -> Result<(), String> {
        let submission = Submission { round: self.runner.round(), orders, ready };
        let earlier = self.messages(seat.into()).count();
        self.run(|runner, now| runner.handle_orders(now, seat, submission));
        match self.messages(seat.into()).skip(earlier).last() {
            Some(MatchMessage::Refused { reason, .. }) => Err(reason.to_string()),
            _ => Ok(()),
        }
    }

    /// Plays one round with an entry of `orders` for each seat, submitted in the order of `seats`.
    pub(crate) fn play(&mut self, seats: Vec<Seat>, orders: &[Option<G::Orders>]) {
        let round = self.runner.round();
        for seat in seats {
            self.submit(seat, orders[seat.index()].as_ref().map(Payload::encode), true).unwrap();
        }
        if self.runner.round() == round {
            self.run_out_the_clock();
        }
    }

    /// Plays one round with the orders that `choose` gives for each seat that must act.
    pub(crate) fn play_round(
        &mut self,
        mut choose: impl FnMut(Seat, &G::View) -> Option<G::Orders>,
    ) {
        let awaited = self.awaited();
        let orders_of = |seat| awaited.contains(&seat).then(|| choose(seat, &self.view(seat)))?;
        let orders: Vec<_> = self.seats().map(orders_of).collect();
        self.play(awaited, &orders);
    }

    pub(crate) fn run_out_the_clock(&mut self) {
        assert!(self.runner.deadline().is_some(), "the round has no clock");
        self.now = self.runner.run_out_round();
        self.run(Runner::handle_timeout);
    }

    /// Gives the runner one input, and does what it asks.
    pub(crate) fn run(&mut self, input: impl FnOnce(&mut Runner, Moment)) {
        input(&mut self.runner, self.now);
        while let Some(effect) = self.runner.poll_effect() {
            match effect {
                Effect::StoreStep { step, .. } => self.record.steps.push(step),
                Effect::StoreOrders(..) => {}
                Effect::Tell(viewer, message) => self.sent.push((viewer, message)),
            }
        }
    }

    /// Each round in the record, with the states before and after it.
    pub(crate) fn rounds(&self) -> Vec<Round<G>> {
        let mut state: G::State = self.record.start.decode().unwrap();
        let round = |step: &Step| {
            let Step::Round(orders) = step else { panic!("{step:?} is not a round") };
            let orders: Vec<_> =
                orders.iter().map(|o| Some(o.as_ref()?.decode().unwrap())).collect();
            let before = state.clone();
            G::resolve(&mut state, &orders);
            Round { before, orders, after: state.clone() }
        };
        self.record.steps.iter().map(round).collect()
    }
}

pub(crate) struct Round<G: Game> {
    pub(crate) before: G::State,
    pub(crate) orders: Vec<Option<G::Orders>>,
    pub(crate) after: G::State,
}
