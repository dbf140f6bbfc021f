//! One queue on its own, for any number of seats.

use std::time::Duration;

use ironwake_shared::Dice;

use super::*;
use crate::store::PlayerId;

fn at(seconds: u64) -> Moment {
    Moment(Duration::from_secs(seconds))
}

/// Queues a player whose connection is numbered as their rating.
fn join(queue: &mut Queue, points: u16, second: u64) {
    let caller = Caller { conn: ConnId(points.into()), player: PlayerId(points.into()) };
    queue.join(caller, points.try_into().unwrap(), at(second));
}

fn party(queue: &mut Queue, second: u64) -> Vec<u64> {
    queue.take_party(at(second)).into_iter().flatten().map(|caller| caller.conn.0).collect()
}

#[test]
fn a_newcomer_gets_the_closer_of_two_who_would_both_do() {
    let mut queue = Queue::new(2);
    join(&mut queue, 1200, 0);
    join(&mut queue, 1700, 2);
    join(&mut queue, 1520, 3);
    assert_eq!(party(&mut queue, 3), [1700, 1520]);
}

#[test]
fn the_search_widens_until_anyone_will_do() {
    for (other, wait) in [(1100, 0), (1101, 1), (1350, 3), (3000, 5)] {
        let mut queue = Queue::new(2);
        join(&mut queue, 1000, 0);
        join(&mut queue, other, 0);
        assert_eq!((0..9).find(|&second| !party(&mut queue, second).is_empty()), Some(wait));
    }
}

#[test]
fn no_party_is_taken_early_or_left_waiting_whatever_the_seats() {
    let mut dice = Dice::new(7);
    for seats in [2, 3, 16] {
        let (mut queue, mut seated) = (Queue::new(seats), 0);
        let mut waiting = BTreeMap::<u64, u64>::new();
        for step in 0..2000 {
            let (second, points) = (step / 10, u16::try_from(dice.below(300) * 10).unwrap());
            if waiting.remove(&points.into()).is_some() {
                assert!(queue.leave(ConnId(points.into()), at(second)));
            } else {
                waiting.insert(points.into(), second);
                join(&mut queue, points, second);
            }
            let is_due = |run: &[(u64, u64)]| {
                let spread = u32::try_from(run[seats - 1].0 - run[0].0).unwrap();
                run.iter().any(|&(_, since)| at(since) + search::wait_for(spread) <= at(second))
            };
            while let taken @ [_, ..] = &party(&mut queue, second)[..] {
                let mut run: Vec<_> = taken.iter().flat_map(|p| waiting.remove_entry(p)).collect();
                run.sort_unstable();
                assert!(run.len() == seats && is_due(&run), "{run:?} at {second}");
                seated += 1;
            }
            assert!(!Vec::from_iter(waiting.clone()).windows(seats).any(is_due));
            assert_eq!(queue.parties.len(), waiting.len().saturating_sub(seats - 1));
        }
        assert!(seated > 50, "{seated} parties of {seats}");
    }
}
