//! Computer players, which choose their moves off the hub's task so that they hold up no match.

use ironwake_shared::game::Level;
use ironwake_shared::protocol::Code;
use ironwake_shared::round::{Activity, Runner};
use ironwake_shared::{AnyComputer, AnyGame, Dice, Payload, Seat};

use crate::store::MatchId;

/// The computer in one seat.
pub(super) struct ComputerSeat {
    seat: Seat,
    level: Level,
    /// `None` while it is out with a [`MoveRequest`].
    computer: Option<Box<dyn AnyComputer>>,
}

/// Which move is asked for.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    code: Code,
    pub(super) match_id: MatchId,
    pub(super) seat: Seat,
    pub(super) round: u32,
}

/// A move for a computer to choose, from its own view and nothing else.
pub(crate) struct MoveRequest {
    turn: Turn,
    computer: Box<dyn AnyComputer>,
    view: Payload,
}

/// What came of a [`MoveRequest`].
pub(crate) struct MoveResult {
    pub(super) turn: Turn,
    computer: Option<Box<dyn AnyComputer>>,
    orders: Option<Payload>,
}

impl ComputerSeat {
    pub(super) fn new(game: &AnyGame, seat: Seat, level: Level, dice: &mut Dice) -> Self {
        Self { seat, level, computer: Some(game.computer(level, Dice::new(dice.seed()))) }
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    /// A request, if the round waits for this seat and none is out.
    pub(super) fn request(
        &mut self,
        code: Code,
        match_id: MatchId,
        runner: &Runner,
    ) -> Option<MoveRequest> {
        let seat = self.seat;
        let computer = self.computer.take_if(|_| runner.activity(seat) == Activity::Planning)?;
        let turn = Turn { code, match_id, seat, round: runner.round() };
        Some(MoveRequest { turn, computer, view: runner.encoded(seat.into()).view })
    }

    /// Takes the computer back, or makes another if it panicked, and returns its orders.
    pub(super) fn finish(
        &mut self,
        result: MoveResult,
        game: &AnyGame,
        dice: &mut Dice,
    ) -> Option<Payload> {
        match result.computer {
            Some(computer) => self.computer = Some(computer),
            None => *self = Self::new(game, self.seat, self.level, dice),
        }
        result.orders
    }
}

impl MoveRequest {
    pub(crate) fn run(mut self) -> MoveResult {
        let orders = self.computer.orders(&self.view).ok();
        MoveResult { turn: self.turn, computer: Some(self.computer), orders }
    }

    /// The result to use if running this panics.
    pub(crate) fn failure(&self) -> MoveResult {
        MoveResult { turn: self.turn, computer: None, orders: None }
    }
}

impl MoveResult {
    /// The room that asked.
    pub(crate) fn code(&self) -> Code {
        self.turn.code
    }
}
