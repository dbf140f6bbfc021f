//! The servers that a profile runs for itself, each with its own data.

use std::net::SocketAddr;

use ironwake_shared::protocol::Address;

use crate::link::Route;
use crate::profile::Profile;

pub(crate) type Listen = SocketAddr;

/// A server inside this process, of which this build has none.
pub(crate) enum Embedded {}

impl Embedded {
    pub(crate) async fn offline(_: &Profile, _: Option<u64>) -> anyhow::Result<Self> {
        anyhow::bail!("This build has no server of its own.")
    }

    pub(crate) async fn hosted(
        profile: &Profile,
        _: Option<Listen>,
        _: Option<Address>,
    ) -> anyhow::Result<Self> {
        Self::offline(profile, None).await
    }

    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        match *self {}
    }

    pub(crate) fn route(&self) -> Route {
        match *self {}
    }

    pub(crate) async fn stop(self) {}
}
