//! The servers that a profile runs for itself, each with its own data.

use std::net::SocketAddr;
use std::str::FromStr;
use std::sync::Arc;

use ironwake_server::{Config, Listen, ListenError, Server};
use ironwake_shared::protocol::{Address, AddressError, DEFAULT_PORT};
use serde::{Deserialize, Serialize};

use crate::link::Route;
use crate::profile::Profile;

/// The address that a host wants in invites. Unless it names a port it means the real one, which
/// is known only once the server listens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advertise(String);

impl FromStr for Advertise {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        typed.parse::<Address>().map(|_| Self(typed.to_owned()))
    }
}

/// A server inside this process.
pub(crate) struct Embedded {
    server: Server,
    listening: Option<SocketAddr>,
    advertise: Option<Advertise>,
}

impl Embedded {
    /// The server for matches against the computer, which opens no port.
    pub(crate) async fn offline(profile: &Profile, seed: Option<u64>) -> anyhow::Result<Self> {
        let mut config = Config::new(profile.directory().join("offline"));
        config.seed = seed;
        Ok(Self { server: Server::start(config).await?, listening: None, advertise: None })
    }

    /// The server for matches with friends.
    pub(crate) async fn hosted(
        profile: &Profile,
        listen: Option<Listen>,
        advertise: Option<Advertise>,
    ) -> anyhow::Result<Self> {
        let server = Server::start(Config::new(profile.directory().join("hosted"))).await?;
        let on = |port| server.listen(&Listen::new(listen.and_then(|it| it.ip()), port));
        let listened = match listen.map(|listen| listen.port()) {
            // Any port will do, and the last one is where friends are trying to get back in.
            Some(0) => on(profile.hosting_port().unwrap_or(0)).or_else(|_| on(0)),
            Some(port) => on(port),
            None => first_free(profile.hosting_port(), on),
        };
        match listened {
            Ok(address) => {
                // Without the note, the next hosting only risks another port.
                let _ = profile.set_hosting_port(address.port());
                Ok(Self { server, listening: Some(address), advertise })
            }
            Err(error) => {
                server.stop().await;
                Err(error.into())
            }
        }
    }

    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        self.listening
    }

    /// The address that the host wants in invites, if they named one.
    pub(crate) fn advertised(&self) -> Option<Address> {
        Address::parse_with_port(&self.advertise.as_ref()?.0, self.listening?.port()).ok()
    }

    /// The owner's way in, which needs no port.
    pub(crate) fn route(&self) -> Route {
        let connector = self.server.connector();
        let connect = Arc::new(move || connector.connect());
        Route::Memory { connect, address: self.listening.map(Address::from) }
    }

    pub(crate) async fn stop(self) {
        self.server.stop().await;
    }
}

/// Listens on the `last` port, so that old invites still work; or else on the default, or on any.
fn first_free<T>(
    last: Option<u16>,
    listen: impl Fn(u16) -> Result<T, ListenError>,
) -> Result<T, ListenError> {
    last.and_then(|port| listen(port).ok())
        .map_or_else(|| listen(DEFAULT_PORT), Ok)
        .or_else(|error| if error.is_port_in_use() { listen(0) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosting_prefers_the_last_port_then_the_default_then_any() {
        let port = |last, taken: &[u16]| {
            let listen = |port| {
                if taken.contains(&port) { Err(ListenError::PortInUse(port)) } else { Ok(port) }
            };
            first_free(last, listen).unwrap()
        };
        assert_eq!(port(Some(9000), &[]), 9000);
        assert_eq!(port(Some(9000), &[9000]), DEFAULT_PORT);
        assert_eq!(port(None, &[]), DEFAULT_PORT);
        assert_eq!(port(None, &[DEFAULT_PORT]), 0);
    }
}
