//! Deciding who a new connection is, and whether it may stay.

use ironwake_shared::protocol::{Address, Hello, Name, NameError, Parting, ServerMessage, Welcome};

use super::{Allowance, ConnId, Hub, Now, Place, Session};
use crate::net::Origin;
use crate::store::{PlayerId, SecretHash};

/// A peer that has completed the handshake.
pub(crate) struct Greeting {
    pub(crate) hello: Hello,
    pub(crate) origin: Origin,
    /// The address of ours that this peer may be told.
    pub(crate) interface: Option<Address>,
}

#[derive(Debug, thiserror::Error)]
enum Denial {
    #[error(transparent)]
    BadName(#[from] NameError),
    #[error("The name \"{0}\" belongs to someone else on this server: choose another.")]
    NameTaken(Name),
    #[error("This server takes {0} new players an hour from one address: try again later.")]
    TooManyIdentities(u32),
}

impl Denial {
    fn parting(&self) -> Parting {
        match self {
            Self::BadName(_) | Self::NameTaken(_) => Parting::Name,
            Self::TooManyIdentities(_) => Parting::Retry,
        }
    }
}

impl Hub {
    pub(crate) fn handle_greeting(&mut self, now: Now, conn: ConnId, greeting: Greeting) {
        self.context.now = now;
        match self.identify(&greeting) {
            Ok(player) => self.welcome(conn, player, greeting),
            Err(denial) => {
                tracing::debug!(origin = %greeting.origin, %denial, "greeting refused");
                self.dismiss(conn, denial.parting(), &denial.to_string());
            }
        }
    }

    fn identify(&mut self, greeting: &Greeting) -> Result<PlayerId, Denial> {
        let Hello { secret, name, name_chosen, .. } = &greeting.hello;
        let players = &mut self.context.players;
        let secret = SecretHash::from(secret);
        let known = players.with_secret(secret);
        if let (Some(id), false) = (known, name_chosen) {
            return Ok(id);
        }
        let name =
            if *name_chosen { name.parse()? } else { players.free_name_like(Name::nearest(name)) };
        if players.named(&name).is_some_and(|owner| Some(owner) != known) {
            return Err(Denial::NameTaken(name));
        }
        let limits = &self.config.limits;
        if let Some(id) = known {
            players.rename(id, name);
            Ok(id)
        } else if self.new_identities.spend(greeting.origin.source(limits), self.context.now.moment)
        {
            Ok(players.enrol(secret, name))
        } else {
            Err(Denial::TooManyIdentities(limits.identities_per_hour))
        }
    }

    /// The newest connection wins at once, since the old one may be dead without anyone knowing.
    fn welcome(&mut self, conn: ConnId, id: PlayerId, greeting: Greeting) {
        if let Some(old) = self.context.players.get(id).and_then(|player| player.conn) {
            self.dismiss(old, Parting::Replaced, "You have connected from somewhere else.");
        }
        let seated = self.rooms.seats_of(id, &self.context.players);
        let Some(player) = self.context.players.get_mut(id) else { return };
        player.conn = Some(conn);
        player.row.last_seen = self.context.now.unix;
        let welcome = Welcome {
            name: player.row.name.clone(),
            notices: std::mem::take(&mut player.row.notices),
            advertised: self.config.advertise.clone(),
            interface: greeting.interface,
            seated,
        };
        tracing::info!(name = ?&*welcome.name, origin = %greeting.origin, "player connected");
        self.context.store_player(id);
        self.context.send(conn, ServerMessage::Welcome(welcome));
        let session = Session {
            player: id,
            source: greeting.origin.source(&self.config.limits),
            place: Place::Nowhere,
            messages: Allowance::default(),
            excess: Allowance::default(),
        };
        self.sessions.insert(conn, session);
        self.lobby.mark_changed();
    }
}
