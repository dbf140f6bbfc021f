//! A bad network on loopback.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use ironwake_shared::Dice;
use ironwake_shared::protocol::SILENCE_LIMIT;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

/// The first reads in each direction, which carry the handshake and the way into a room.
const OPENING_READS: usize = 6;
/// How much likelier a cut is there, since so few reads would otherwise rarely meet one.
const OPENING_RISK: usize = 5;

/// As long as the shortest clock, so that every outage could cost a round.
const SHORTEST_OUTAGE_SECS: usize = 5;

/// Each fault hits one in this many of the proxy's reads.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaultRates {
    pub(super) cut: usize,
    pub(super) freeze: Option<usize>,
    pub(super) outage: usize,
    pub(super) stall: usize,
    pub(super) split: usize,
    pub(super) outages: Outages,
}

/// Bounds on the outages, which decide how long a trial takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outages {
    pub(super) most: usize,
    pub(super) longest_secs: usize,
}

/// The faults that were carried out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FaultCounts {
    pub(super) cuts: usize,
    pub(super) freezes: usize,
    pub(super) outages: usize,
    pub(super) stalls: usize,
    pub(super) splits: usize,
}

/// What comes between the first part of a read and the rest.
#[derive(Clone, Copy)]
enum Fault {
    /// The rest never comes, and the client's end is closed.
    Cut,
    /// The rest never comes, and neither end is told.
    Freeze,
    /// Nothing passes for seconds, in this direction or in both, and then all of it does.
    Outage,
    Stall,
    /// Just long enough for the parts to arrive apart.
    Split,
}

impl FaultRates {
    fn pick_fault(self, reads: usize, so_far: FaultCounts, dice: &mut Dice) -> Option<Fault> {
        let cut = if reads < OPENING_READS { self.cut / OPENING_RISK } else { self.cut };
        let faults = [
            (Some(cut), Fault::Cut),
            (self.freeze, Fault::Freeze),
            ((so_far.outages < self.outages.most).then_some(self.outage), Fault::Outage),
            (Some(self.stall), Fault::Stall),
            (Some(self.split), Fault::Split),
        ];
        faults.into_iter().find_map(|(rate, fault)| (dice.below(rate?) == 0).then_some(fault))
    }
}

/// Carries connections to the server, badly. Dropping it ends them all.
pub(super) struct Proxy {
    pub(super) socket: SocketAddr,
    pub(super) faults: watch::Receiver<FaultCounts>,
    _listening: JoinSet<()>,
}

impl Proxy {
    /// `server` is `None` while there is none, and clients are then hung up on.
    pub(super) async fn start(
        server: watch::Receiver<Option<SocketAddr>>,
        rates: FaultRates,
        mut dice: Dice,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let socket = listener.local_addr()?;
        let (counts, faults) = watch::channel(FaultCounts::default());
        let mut listening = JoinSet::new();
        listening.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                if let Some(server) = *server.borrow() {
                    let dead_until = watch::Sender::new(Instant::now());
                    let wire = Wire { rates, counts: counts.clone(), dead_until };
                    connections.spawn(wire.join(client, server, Dice::new(dice.seed())));
                }
            }
        });
        Ok(Self { socket, faults, _listening: listening })
    }
}

struct Wire {
    rates: FaultRates,
    counts: watch::Sender<FaultCounts>,
    /// The end of the latest outage in both directions.
    dead_until: watch::Sender<Instant>,
}

impl Wire {
    async fn join(
        self,
        mut client: TcpStream,
        server: SocketAddr,
        mut dice: Dice,
    ) -> io::Result<()> {
        let mut server = TcpStream::connect(server).await?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        let (up, down) = (Dice::new(dice.seed()), Dice::new(dice.seed()));
        let end = tokio::select! {
            end = self.carry(from_client, to_server, up) => end?,
            end = self.carry(from_server, to_client, down) => end?,
        };
        match end {
            Some(Fault::Freeze) => sleep(SILENCE_LIMIT * 2).await,
            // The client may well be back before the server knows that it has gone.
            Some(Fault::Cut) if dice.flip() => {
                drop(client);
                sleep(SILENCE_LIMIT).await;
            }
            _ => {}
        }
        Ok(())
    }

    /// Carries one direction until it closes, or until the fault that ends it.
    async fn carry(
        &self,
        mut from: ReadHalf<'_>,
        mut to: WriteHalf<'_>,
        mut dice: Dice,
    ) -> io::Result<Option<Fault>> {
        let mut buffer = vec![0; 16 * 1024];
        for reads in 0.. {
            let length = from.read(&mut buffer).await?;
            if length == 0 {
                break;
            }
            let dead_until = *self.dead_until.borrow();
            if dead_until > Instant::now() {
                sleep_until(dead_until).await;
            }
            let faults = *self.counts.borrow();
            let Some(fault) =
                self.rates.pick_fault(reads, faults, &mut dice).filter(|_| length > 1)
            else {
                to.write_all(&buffer[..length]).await?;
                continue;
            };
            let (first, rest) = buffer[..length].split_at(1 + dice.below(length - 1));
            to.write_all(first).await?;
            self.counts.send_modify(|faults| match fault {
                Fault::Cut => faults.cuts += 1,
                Fault::Freeze => faults.freezes += 1,
                Fault::Outage => faults.outages += 1,
                Fault::Stall => faults.stalls += 1,
                Fault::Split => faults.splits += 1,
            });
            let millis = match fault {
                Fault::Cut | Fault::Freeze => return Ok(Some(fault)),
                Fault::Outage => {
                    let spread = self.rates.outages.longest_secs - SHORTEST_OUTAGE_SECS;
                    1000 * SHORTEST_OUTAGE_SECS + dice.below(1000 * spread)
                }
                Fault::Stall => 50 + dice.below(450),
                Fault::Split => 1,
            };
            let end = Instant::now() + Duration::from_millis(millis as u64);
            if matches!(fault, Fault::Outage) && dice.flip() {
                self.dead_until.send_replace(end);
            }
            sleep_until(end).await;
            to.write_all(rest).await?;
        }
        Ok(None)
    }
}
