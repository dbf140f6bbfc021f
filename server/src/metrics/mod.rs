//! Figures for Prometheus, and a health check.

mod http;
mod report;

use std::net::Ipv4Addr;

use ironwake_shared::protocol::Listen;

pub(crate) use self::http::listen;
pub(crate) use self::report::Sources;

const DEFAULT_PORT: u16 = 9733;

/// The pages have no password, so they are on loopback unless an address is given.
pub(crate) fn with_defaults(listen: Listen) -> Listen {
    Listen { ip: listen.ip.or(Some(Ipv4Addr::LOCALHOST.into())), ..listen.or_port(DEFAULT_PORT) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_loopback_or_the_metrics_port() {
        let read = |typed: &str| with_defaults(typed.parse().unwrap()).to_string();
        assert_eq!(["9000", ":9000"].map(read), ["127.0.0.1:9000"; 2]);
        assert_eq!(["127.0.0.1", "localhost"].map(read), ["127.0.0.1:9733"; 2]);
        assert_eq!(["[::]", "0.0.0.0:1"].map(read), ["[::]:9733", "0.0.0.0:1"]);
    }
}
