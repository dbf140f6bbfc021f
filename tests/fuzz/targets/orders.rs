//! Whatever players send and whenever they leave, a refusal changes nothing and the record replays
//! to the same views.

#![no_main]

use std::time::Duration;

use ironwake_fuzz::{assert_harmless, damage, new_match};
use ironwake_shared::game::{Level, Opening};
use ironwake_shared::round::{
    Activity, Effect, MatchMessage, Moment, Presence, Record, Runner, Snapshot, Submission,
};
use ironwake_shared::{AnyGame, Dice, Payload, Seat, Viewer, games};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Unstructured::new(bytes);
    let Ok(mut trial) = Trial::new(input) else { return };
    while !input.is_empty() && trial.act(input).is_ok() {}
    trial.assert_replays();
});

struct Trial {
    game: &'static AnyGame,
    runner: Runner,
    record: Record,
    now: Moment,
}

impl Trial {
    fn new(input: &mut Unstructured) -> Result<Self> {
        let (game, now) = (input.choose(games::ALL)?, Moment::default());
        let mut record = new_match(game, input)?;
        if game.open_seats.is_some() && input.arbitrary()? {
            let opening = Opening { dice: Dice::new(input.arbitrary::<u64>()?), first: Seat(0) };
            record = Record::new(game, record.settings.opened(), opening);
        }
        Ok(Self { game, runner: resume(game, &record), record, now })
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.record.seats())
    }

    fn viewers(&self) -> impl Iterator<Item = Viewer> + use<> {
        self.seats().map(Viewer::Seat).chain([Viewer::Spectator])
    }

    fn act(&mut self, input: &mut Unstructured) -> Result<()> {
        // The last of these seats does not exist.
        let seat = Seat(input.int_in_range(0..=self.seats().count() as u8)?);
        let round = self.runner.round();
        match input.int_in_range(0..=33)? {
            0..=11 => self.play_round(),
            12..=23 => {
                let orders = Some(damage(&self.sound_orders(seat), input)?);
                self.submit(seat, Submission { round, orders, ready: input.arbitrary()? });
            }
            24 | 25 => {
                let round = round.wrapping_add_signed(input.int_in_range(-2..=2)?);
                let orders = input.arbitrary::<Option<Vec<u8>>>()?.map(Payload);
                self.submit(seat, Submission { round, orders, ready: input.arbitrary()? });
            }
            26 => self.wait_until(self.now + Duration::from_secs(input.arbitrary::<u8>()?.into())),
            27 | 28 => self.wait_until(self.runner.deadline().unwrap_or(self.now)),
            29 => self.runner.handle_arrival(self.now, seat),
            30 => self.runner.handle_absence(self.now, seat),
            31 | 32 => self.runner.handle_join(self.now, seat, "new".into()),
            _ => self.runner.handle_resignation(self.now, seat),
        }
        self.drain();
        Ok(())
    }

    fn wait_until(&mut self, then: Moment) {
        self.now = then;
        self.runner.handle_timeout(then);
        assert!(self.runner.deadline().is_none_or(|next| next > then), "a deadline is stuck");
    }

    /// What a computer would order in `seat`, or no bytes if the seat need not act.
    fn sound_orders(&self, seat: Seat) -> Payload {
        if !matches!(self.runner.activity(seat), Activity::Planning | Activity::Ready) {
            return Payload::default();
        }
        let mut computer =
            self.game.computer(Level::Easy, Dice::new(u64::from(self.runner.round())));
        computer.orders(&self.runner.encoded(seat.into()).view).expect("the runner's own view")
    }

    fn play_round(&mut self) {
        let round = self.runner.round();
        for seat in self.seats() {
            // A clock that has run out ends the round once the last silent player is heard from.
            self.wait_until(self.now);
            if self.runner.round() == round && self.runner.activity(seat) == Activity::Planning {
                let orders = Some(self.sound_orders(seat));
                self.runner.handle_orders(
                    self.now,
                    seat,
                    Submission { round, orders, ready: true },
                );
                let refusal = self.drain().into_iter().find(is_refusal);
                assert!(refusal.is_none(), "a computer's orders were refused: {refusal:?}");
            }
        }
        // A tick ends by the clock alone.
        if self.runner.round() == round {
            self.wait_until(self.runner.deadline().unwrap_or(self.now));
        }
    }

    fn submit(&mut self, seat: Seat, submission: Submission) {
        self.wait_until(self.now);
        self.drain();
        let before = (self.snapshots(), self.runner.clocks().clone());
        self.runner.handle_orders(self.now, seat, submission);
        let effects = self.drain();
        // Earlier orders that waited for a tick are stored and answered first.
        if let [earlier @ .., Effect::Tell(to, MatchMessage::Refused { reason, .. })] = &effects[..]
        {
            assert!(earlier.iter().all(|it| is_storing(it) || is_acceptance(it)), "{effects:?}");
            assert_eq!(*to, seat.into());
            assert_harmless(reason);
            assert_eq!((self.snapshots(), self.runner.clocks().clone()), before);
        } else {
            assert!(!effects.iter().any(is_refusal), "a refusal had effects: {effects:?}");
            // Orders also show that a connection works, which the others may hear of first.
            let activity = before.0[0].status.activity(seat);
            let is_news = |effect: &&Effect| !matches!(effect, Effect::Tell(_, MatchMessage::Status(it)) if it.activity(seat) == activity);
            // Orders that wait for a tick have no effect yet.
            let is_stored =
                effects.iter().find(is_news).map_or(self.runner.deadline().is_some(), is_storing);
            assert!(is_stored, "orders were answered before they were stored: {effects:?}");
        }
    }

    fn snapshots(&self) -> Vec<Snapshot> {
        self.viewers().map(|viewer| self.runner.snapshot(viewer)).collect()
    }

    /// Takes the runner's effects, and keeps the record as a server would.
    fn drain(&mut self) -> Vec<Effect> {
        let effects: Vec<_> = std::iter::from_fn(|| self.runner.poll_effect()).collect();
        let first = effects.iter().find(|it| is_storing(it) || is_acceptance(it));
        assert!(first.is_none_or(is_storing), "orders were accepted unstored: {effects:?}");
        for effect in &effects {
            if let Effect::StoreStep { index, step } = effect {
                assert_eq!(*index as usize, self.record.steps.len());
                self.record.steps.push(step.clone());
            }
        }
        effects
    }

    fn assert_replays(&self) {
        let replay = resume(self.game, &Payload::encode(&self.record).decode().expect("a record"));
        assert_eq!(
            (replay.round(), replay.outcome()),
            (self.runner.round(), self.runner.outcome())
        );
        for viewer in self.viewers() {
            assert_eq!(replay.encoded(viewer), self.runner.encoded(viewer));
        }
    }
}

fn resume(game: &'static AnyGame, record: &Record) -> Runner {
    let presences = vec![Presence::Here; record.seats()];
    Runner::new(game, record, &presences, Moment::default()).expect("the runner's own record")
}

fn is_refusal(effect: &Effect) -> bool {
    matches!(effect, Effect::Tell(_, MatchMessage::Refused { .. }))
}

fn is_acceptance(effect: &Effect) -> bool {
    matches!(effect, Effect::Tell(_, MatchMessage::Accepted(_)))
}

fn is_storing(effect: &Effect) -> bool {
    matches!(effect, Effect::StoreOrders(..) | Effect::StoreStep { .. })
}
