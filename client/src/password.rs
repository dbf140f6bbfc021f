//! The password in `IRONWAKE_PASSWORD`, and which servers may have it.

use ironwake_connection::link::ConnectOptions;
use ironwake_shared::protocol::{AddressList, Goodbye, GoodbyeKind, Intent};

use crate::profile::Profile;

/// The variable's value, unless it is empty.
pub(crate) fn from_environment() -> Option<String> {
    std::env::var("IRONWAKE_PASSWORD").ok().filter(|password| !password.is_empty())
}

/// Puts the variable's password in `options` if `goodbye` asks for one, and tells whether it did.
///
/// Anybody can run a server that asks, so a key that was only taken on first use gets nothing, and
/// `goodbye` then says how to confirm it.
pub(crate) fn offer(
    goodbye: &mut Goodbye,
    options: &mut ConnectOptions,
    profile: &Profile,
    server: &AddressList,
) -> bool {
    let is_asked = goodbye.kind == GoodbyeKind::Password && options.password.is_none();
    // The key that a nearby host's address had before does not vouch for that host.
    let is_asked = is_asked && options.intent != Intent::AskToJoin;
    let Some(password) = from_environment().filter(|_| is_asked) else { return false };
    match profile.unconfirmed_pin(server) {
        None => options.password = Some(password),
        Some(pin) => {
            goodbye.reason = format!(
                "This server needs a password. IRONWAKE_PASSWORD goes only to a key that you have \
                 confirmed: if its host's pin is {pin}, add --pin {pin}."
            )
            .into();
        }
    }
    options.password.is_some()
}
