//! The hub and a real store, driven through whole scenarios with time as an argument.

mod absence;
mod access;
mod admin;
mod archive;
mod arena;
mod challenges;
mod chat;
mod containment;
mod devices;
mod gateways;
mod harness;
mod identity;
mod join_requests;
mod limits;
mod live_config;
mod lobby;
mod proposals;
mod ratings;
mod restart;
mod retention;
mod rooms;
mod secrecy;
mod slow;
mod solo;
mod stored;
mod watching;

use std::time::Duration;

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::protocol::{
    ClientMessage, Code, GoodbyeKind, Hello, Occupant, Phase, ServerMessage,
};
use ironwake_shared::round::{Activity, Clock, MatchMessage, Submission};
use ironwake_shared::{Payload, Seat, games};

use self::harness::{
    Client, TestHub, challenge_to, create, duel, hello, hosted, named, ready, settings,
    with_password,
};
use crate::origin::Origin;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
