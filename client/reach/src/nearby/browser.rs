//! Listing the hosts that announce themselves.

use std::collections::BTreeMap;
use std::net::{Ipv6Addr, SocketAddr};

use ironwake_server::own_subnets;
use ironwake_shared::reach::NearbyHost;
use mdns_sd::ServiceEvent;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::daemon::Daemon;
use super::record;

/// Anyone on the network can announce any number of hosts.
const MAX_HOSTS: usize = 64;

/// Listens for the hosts on this machine's networks, until it is dropped.
#[derive(Debug)]
pub struct Browser {
    hosts: watch::Sender<Vec<NearbyHost>>,
    task: JoinHandle<mdns_sd::Result<()>>,
}

impl Browser {
    /// Starts to look. Without a network, the list stays empty.
    pub fn start() -> Self {
        let hosts = watch::Sender::default();
        Self { task: tokio::spawn(browse(hosts.clone())), hosts }
    }

    /// The hosts that are announced now, in a stable order. Hosts on this machine are among them.
    pub fn hosts(&self) -> watch::Receiver<Vec<NearbyHost>> {
        self.hosts.subscribe()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn browse(hosts: watch::Sender<Vec<NearbyHost>>) -> mdns_sd::Result<()> {
    let daemon = Daemon::start(SocketAddr::from((Ipv6Addr::UNSPECIFIED, 0)))?;
    let events = daemon.0.browse(record::SERVICE)?;
    let mut known = BTreeMap::new();
    while let Ok(event) = events.recv_async().await {
        let (instance, host) = match event {
            ServiceEvent::ServiceResolved(record) => {
                (record.fullname.clone(), record::decode(&record, &own_subnets()))
            }
            ServiceEvent::ServiceRemoved(_, instance) => (instance, None),
            _ => continue,
        };
        known.remove(&instance);
        if let Some(host) = host.filter(|_| known.len() < MAX_HOSTS) {
            known.insert(instance, host);
        }
        let mut list = Vec::from_iter(known.values().cloned());
        list.sort_by_cached_key(|host| host.announcement.name.to_lowercase());
        if *hosts.borrow() != list {
            hosts.send_replace(list);
        }
    }
    Ok(())
}
