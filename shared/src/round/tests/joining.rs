//! Open matches, which players join and leave while they run.

use super::*;
use crate::game::Game;
use crate::games::magellan::{Magellan, Orders, View};

static MAGELLAN: AnyGame = AnyGame::of::<Magellan>();

fn open_record(game: &'static AnyGame, players: &str) -> Record {
    let settings = Settings::chosen(&game.info, [("players", players)]).unwrap().opened();
    Record::new(game, settings, Opening { dice: Dice::new(0), first: ADA })
}

impl Match {
    /// An open match of up to three, with `players` in it.
    fn open(players: usize) -> Self {
        let mut open = Self::resume(&MAGELLAN, open_record(&MAGELLAN, "3"), &[], Moment::default());
        (0..players).for_each(|_| drop(open.join()));
        open
    }

    fn join(&mut self) -> Snapshot {
        let seat = self.runner.vacancy().unwrap();
        self.runner.handle_join(self.now, seat, "new".into());
        self.arrive(seat)
    }

    fn save(&mut self, seat: Seat) {
        let orders = Some(Payload::encode(&Orders { save: vec![7], ..Orders::default() }));
        self.submit(seat, Submission { round: self.runner.round(), orders, ready: true });
    }
}

#[test]
fn a_join_is_a_step_that_leaves_the_round_and_its_clock_alone() {
    let mut open = Match::open(1);
    open.wait(1);
    open.save(ADA);
    let (round, deadline) = (open.runner.round(), open.runner.deadline());
    open.messages(ADA);

    let snapshot = open.join();
    assert_eq!((snapshot.viewer, snapshot.status.round), (BOB.into(), round));
    assert_eq!((open.runner.deadline(), open.runner.activity(ADA)), (deadline, Activity::Ready));
    assert_eq!(open.record.steps.last(), Some(&Step::Join { seat: BOB, name: "new".into() }));
    assert!(
        matches!(&open.messages(ADA)[1], MatchMessage::Update(it) if it.status.seats.len() == 2)
    );
    assert_eq!(open.restarted(60).runner.encoded(BOB.into()), open.runner.encoded(BOB.into()));
}

#[test]
fn a_full_match_has_a_vacancy_only_once_somebody_is_out() {
    let mut open = Match::open(3);
    open.save(BOB);
    open.wait(1);
    open.save(BOB);
    let steps = open.record.steps.len();
    for seat in [BOB, Seat(3), Seat(255)] {
        open.runner.handle_join(open.now, seat, "pushy".into());
    }
    open.settle();
    assert_eq!((open.runner.vacancy(), open.record.steps.len()), (None, steps));

    open.resign(BOB);
    let snapshot = open.join();
    assert_eq!((snapshot.viewer, snapshot.submitted, snapshot.played), (BOB.into(), None, 0));
    assert_eq!(snapshot.encoded.view.decode::<View>().unwrap().saved.bytes(), [0; 100]);
}

#[test]
fn the_last_player_plays_on_and_the_match_ends_when_they_leave() {
    let mut open = Match::open(2);
    open.resign(ADA);
    open.wait(1);
    assert_eq!((open.ending(), open.runner.round()), (None, 4));
    open.resign(BOB);
    assert_eq!((open.ending(), open.runner.vacancy()), (left(&[BOB], Departure::Resigned), None));
}

#[test]
fn a_deserted_one_stands_still_and_ends_with_its_scores_after_five_minutes() {
    let mut open = Match::open(2);
    open.leave(ADA);
    open.leave(BOB);
    open.wait(5 * MINUTE - 1);
    assert_eq!((open.ending(), open.runner.round()), (None, 1));
    open.wait(1);
    assert_eq!(open.ending(), left(&[ADA, BOB], Departure::StayedAway));
    assert!(open.runner.outcome().unwrap().scores.is_some());
}

#[test]
fn a_record_with_a_join_that_could_not_have_happened_is_refused() {
    let fault = |record: Record, seats: &[u8]| {
        let join = |&seat| Step::Join { seat: Seat(seat), name: "a".into() };
        let record = Record { steps: seats.iter().map(join).collect(), ..record };
        let presences = vec![Presence::Here; record.seats()];
        Runner::new(&MAGELLAN, &record, &presences, Moment::default()).err()
    };
    let open = || open_record(&MAGELLAN, "2");
    assert_eq!(fault(open(), &[0, 1]), None);
    assert_eq!(fault(open(), &[1]), Some(RecordError::Step(0)));
    assert_eq!(fault(open(), &[0, 0]), Some(RecordError::Step(1)));
    assert_eq!(fault(open(), &[0, 1, 2]), Some(RecordError::Step(2)));

    let opening = Opening { dice: Dice::new(0), first: ADA };
    let closed = Record::new(&MAGELLAN, Settings::new(&Magellan::INFO), opening);
    assert_eq!(fault(closed, &[2]), Some(RecordError::Step(0)));
    let settings = Payload::encode(&[("open", "true"), ("players", "17")][..]).decode().unwrap();
    assert_eq!(fault(Record { settings, ..open() }, &[]), Some(RecordError::Start));
}
