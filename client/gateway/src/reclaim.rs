//! Giving a guest their seat back when they run the same ssh line again.
//!
//! A guest has nothing to be known by but their address. So the seat goes back only if its guest
//! is gone, came from the same address, and shared that address with nobody else in the room. A
//! tunnel hides addresses, so its guests always need their resume codes.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;
use ironwake_shared::protocol::{Code, Occupant, Room, Standing};
use ironwake_tui::gateway::GuestPrompt;
use tokio::sync::watch;
use tokio::task::spawn_blocking;

use crate::guest_seats::GuestSeat;
use crate::identity::ResumeCode;
use crate::login_request::LoginRequest;
use crate::presence::Ping;
use crate::state::GatewayState;

/// How many seats one arrival may have the server look up.
const MOST_LOOK_UPS: usize = 32;

/// What there is for somebody who comes with neither a key nor a resume code.
pub(crate) enum Reclaim {
    /// They are this guest, whose seat is in this room.
    Granted(ResumeCode, Code),
    /// They are a new guest, who is asked for a resume code if a seat that may be theirs is waiting.
    Ask(GuestPrompt),
}

pub(crate) async fn reclaim_seat(
    state: &Arc<GatewayState>,
    request: LoginRequest<'_>,
    ping: &Arc<Ping>,
) -> Reclaim {
    let (began, address) = (Instant::now(), request.address.ip());
    let (room, shared) = (request.start_room().code(), state.clone());
    let user = state.master_key.user_tag(request.user);
    let is_wanted = move |seat: &GuestSeat| {
        Some(seat.room) == room || (seat.user == user && seat.address == address)
    };
    let seats = spawn_blocking(move || shared.guest_seats.find(MOST_LOOK_UPS, is_wanted)).await;
    let checks = seats.unwrap_or_default().into_iter().map(|seat| if_waiting(state, request, seat));
    let waiting = Vec::from_iter(join_all(checks).await.into_iter().flatten());
    let is_from_here = |seat: &GuestSeat| address.is_some() && seat.address == address;
    let from_here = Vec::from_iter(waiting.iter().filter(|(_, seat)| is_from_here(seat)));
    match from_here[..] {
        [(guest, seat)]
            if !seat.is_address_shared && state.presence.take_over(guest, ping, began) =>
        {
            Reclaim::Granted(guest.clone(), seat.room)
        }
        _ if waiting.is_empty() => Reclaim::Ask(GuestPrompt::Name),
        _ => Reclaim::Ask(GuestPrompt::ResumeCode),
    }
}

/// The seat and its guest, if they still have it and are not connected.
async fn if_waiting(
    state: &Arc<GatewayState>,
    request: LoginRequest<'_>,
    mut seat: GuestSeat,
) -> Option<(ResumeCode, GuestSeat)> {
    let guest = state.master_key.recognise(&seat.resume_code)?;
    if state.presence.is_connected(&guest).await {
        return None;
    }
    match state.look_up(state.master_key.guest(&guest), request.address, Some(seat.room)).await? {
        Standing::Seated { is_address_shared } => {
            seat.is_address_shared |= is_address_shared;
            Some((guest, seat))
        }
        Standing::Unknown | Standing::Known => {
            let state = state.clone();
            spawn_blocking(move || state.guest_seats.remove(&seat));
            None
        }
    }
}

/// Keeps the record of one guest's seat up to date.
pub(crate) struct SeatTracker(watch::Sender<Option<Attendance>>);

/// Who is in a room.
#[derive(PartialEq, Eq)]
struct Attendance {
    room: Code,
    seats: Vec<Occupant>,
    spectators: u16,
}

impl SeatTracker {
    pub(crate) fn spawn(
        state: Arc<GatewayState>,
        request: LoginRequest,
        guest: ResumeCode,
    ) -> Self {
        let (sender, mut latest) = watch::channel(None::<Attendance>);
        let (user, address) = (state.master_key.user_tag(request.user), request.address);
        // It outlives the visit by one look-up at most, so an early drop is recorded too.
        tokio::spawn(async move {
            while latest.changed().await.is_ok() {
                let room = latest.borrow_and_update().as_ref().map(|it| it.room);
                let standing = state.look_up(state.master_key.guest(&guest), address, room).await;
                if let (Some(room), Some(Standing::Seated { is_address_shared })) = (room, standing)
                {
                    let (resume_code, user, state) =
                        (guest.to_string(), user.clone(), state.clone());
                    let address = address.ip();
                    let seat = GuestSeat { resume_code, room, user, address, is_address_shared };
                    let _ = spawn_blocking(move || state.guest_seats.insert(seat)).await;
                }
            }
        });
        Self(sender)
    }

    pub(crate) fn observe(&self, room: &Room) {
        let (seats, spectators) = (room.seats.clone(), room.spectators);
        let now = Some(Attendance { room: room.code, seats, spectators });
        if room.you.is_some() && *self.0.borrow() != now {
            self.0.send_replace(now);
        }
    }
}
