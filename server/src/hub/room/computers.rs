//! Computer players, which think away from the hub so that they never hold up another match.

use ironwake_shared::game::Level;
use ironwake_shared::protocol::Code;
use ironwake_shared::round::{Activity, Submission};
use ironwake_shared::{AnyComputer, AnyGame, Dice, Payload, Seat};

use super::Room;
use crate::hub::{Context, Effect};
use crate::store::MatchId;

/// The computer in one seat.
pub(super) struct Mind {
    seat: Seat,
    level: Level,
    /// `None` while it is away thinking.
    computer: Option<Box<dyn AnyComputer>>,
}

impl Mind {
    pub(super) fn new(game: &AnyGame, seat: Seat, level: Level, dice: &mut Dice) -> Self {
        Self { seat, level, computer: Some(game.computer(level, Dice::new(dice.seed()))) }
    }
}

#[derive(Clone, Copy)]
struct Turn {
    code: Code,
    match_id: MatchId,
    seat: Seat,
    round: u32,
}

/// A decision for a computer to make, from its own view and nothing else.
pub(crate) struct Job {
    turn: Turn,
    computer: Box<dyn AnyComputer>,
    view: Payload,
}

/// What came of a [`Job`].
pub(crate) struct Thought {
    turn: Turn,
    computer: Option<Box<dyn AnyComputer>>,
    orders: Option<Payload>,
}

impl Job {
    pub(crate) fn run(mut self) -> Thought {
        let orders = self.computer.orders(&self.view).ok();
        Thought { turn: self.turn, computer: Some(self.computer), orders }
    }

    /// The thought to use if running this job panics.
    pub(crate) fn blank(&self) -> Thought {
        Thought { turn: self.turn, computer: None, orders: None }
    }
}

impl Thought {
    pub(in crate::hub) fn code(&self) -> Code {
        self.turn.code
    }
}

impl Room {
    /// Sets to work every computer that the round waits for.
    pub(super) fn wake_computers(&mut self, context: &mut Context) {
        let Some(current) = &mut self.current else { return };
        let runner = &current.runner;
        for Mind { seat, computer, .. } in &mut current.minds {
            let seat = *seat;
            if let Some(computer) =
                computer.take_if(|_| runner.activity(seat) == Activity::Planning)
            {
                let turn =
                    Turn { code: self.code, match_id: current.id, seat, round: runner.round() };
                let view = runner.encoded(seat.into()).view;
                context.effects.push(Effect::Think(Job { turn, computer, view }));
            }
        }
    }

    pub(in crate::hub) fn take_thought(&mut self, context: &mut Context, thought: Thought) {
        let Turn { match_id, seat, round, .. } = thought.turn;
        let Some(current) = self.current.as_mut().filter(|current| current.id == match_id) else {
            return;
        };
        let Some(mind) = current.minds.iter_mut().find(|mind| mind.seat == seat) else { return };
        match thought.computer {
            Some(computer) => mind.computer = Some(computer),
            None => *mind = Mind::new(self.game, seat, mind.level, &mut context.dice),
        }
        self.play(context, |runner, now| {
            runner.handle_orders(
                now,
                seat,
                Submission { round, orders: thought.orders, ready: true },
            );
            // A fault in a computer player costs it a round, and must not hang the match.
            if runner.round() == round && runner.activity(seat) == Activity::Planning {
                tracing::error!(match_id = match_id.0, round, "a computer gave illegal orders");
                runner.handle_orders(now, seat, Submission { round, orders: None, ready: true });
            }
        });
    }
}
