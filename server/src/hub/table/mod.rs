//! Playing matches. Nothing here knows whether it is in an ordinary room or in the arena.

mod computers;
mod game_table;
mod hosted_match;
mod seats;
mod spectators;

pub(crate) use self::computers::{MoveRequest, MoveResult};
pub(crate) use self::game_table::{GameTable, RoomDetails};
pub(crate) use self::hosted_match::MatchEvent;
pub(crate) use self::seats::{Attendance, Exit, SeatState, Seats};
