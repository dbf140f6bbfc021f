//! Where the metrics are served.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Listen, ListenError};

const DEFAULT_PORT: u16 = 9733;

/// The pages have no password, so they are on loopback unless an address is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct MetricsListen(pub(crate) Listen);

impl FromStr for MetricsListen {
    type Err = ListenError;

    fn from_str(typed: &str) -> Result<Self, ListenError> {
        let (listen, host): (Listen, _) = (typed.parse()?, typed.trim().trim_matches(['[', ']']));
        let is_bare = host.parse::<IpAddr>().is_ok() || host.eq_ignore_ascii_case("localhost");
        let ip = listen.ip().unwrap_or(Ipv4Addr::LOCALHOST.into());
        Ok(Self(Listen::new(Some(ip), if is_bare { DEFAULT_PORT } else { listen.port() })))
    }
}

impl TryFrom<String> for MetricsListen {
    type Error = ListenError;

    fn try_from(text: String) -> Result<Self, ListenError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_loopback_or_the_metrics_port() {
        let read = |typed: &str| typed.parse::<MetricsListen>().unwrap().0.to_string();
        assert_eq!(["9000", ":9000"].map(read), ["127.0.0.1:9000"; 2]);
        assert_eq!(["127.0.0.1", "localhost"].map(read), ["127.0.0.1:9733"; 2]);
        assert_eq!(["[::]", "0.0.0.0:1"].map(read), ["[::]:9733", "0.0.0.0:1"]);
    }
}
