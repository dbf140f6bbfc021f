//! The task that gives the hub its inputs and its time, and carries out what it decides.

mod computer_pool;
mod counters;
mod pacing;
mod writer;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use ironwake_shared::protocol::{AddressList, ClientMessage, Code, GoodbyeKind};
use ironwake_shared::round::Moment;
use ironwake_shared::{Dice, Seed};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use self::computer_pool::ComputerPool;
pub(crate) use self::counters::Counters;
use self::pacing::Pacing;
use self::writer::{Batch, Writer};
use crate::config::{Config, LiveConfig};
use crate::control::{Command, Reply, Response};
use crate::hub::{ConnId, Effect, Hub, Login, MoveRequest, MoveResult, Now, Stats, Upcoming};
use crate::outbox::Outbox;
use crate::store::{Saved, Store};

/// Inputs that may wait for the hub; beyond that, connections wait their turn.
const INPUT_QUEUE: usize = 1024;
/// The most inputs in one turn of the hub, which bounds the buffers for their effects.
const TURN: usize = 256;
/// Besides those that somebody asks for. Each takes some tens of microseconds.
const ROOMS_READ_IN_A_TURN: usize = 64;
/// The longest that the engine sleeps, so that a longer gap shows the process was suspended.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);
/// The most that one gap between wake-ups may cost the players' clocks.
const LONGEST_GAP: Duration = Duration::from_secs(2);
/// How long to leave a failing disk alone before trying it again.
const STORE_RETRY: Duration = Duration::from_secs(2);

/// Something for the hub to handle.
pub(crate) enum Input {
    Login(ConnId, Box<Login>, Outbox),
    Message(ConnId, ClientMessage),
    Closed(ConnId),
    ComputerMove(Box<MoveResult>),
    LiveConfig(Box<LiveConfig>),
    Addresses(AddressList),
    /// Left unanswered while the store is failing.
    Stats(oneshot::Sender<Stats>),
    /// Likewise.
    Command(Command, oneshot::Sender<Response>),
}

impl Input {
    fn upcoming(&self) -> Option<Upcoming<'_>> {
        match self {
            Self::Login(_, login, _) => Some(Upcoming::Login(login)),
            Self::Message(_, message) => Some(Upcoming::Message(message)),
            Self::Command(command, _) => Some(Upcoming::Command(command)),
            _ => None,
        }
    }
}

pub(crate) struct Engine {
    config: Config,
    entropy: Dice,
    inputs: mpsc::Receiver<Input>,
    results: mpsc::Sender<Input>,
    computer_pool: ComputerPool,
    outboxes: HashMap<ConnId, Outbox>,
    /// The effects of the present turn.
    batch: Batch,
    stopped: watch::Receiver<()>,
    woke: Instant,
    moment: Moment,
}

impl Engine {
    /// An engine that runs until the sender of `stopped` is dropped, and the way to reach it.
    pub(crate) fn new(
        config: Config,
        entropy: [u8; 32],
        stopped: watch::Receiver<()>,
    ) -> (Self, mpsc::Sender<Input>) {
        let (sender, inputs) = mpsc::channel(INPUT_QUEUE);
        let engine = Self {
            config,
            entropy: Dice::new(Seed(entropy)),
            inputs,
            results: sender.clone(),
            computer_pool: ComputerPool::for_this_machine(),
            outboxes: HashMap::new(),
            batch: Batch::default(),
            stopped,
            woke: Instant::now(),
            moment: Moment::default(),
        };
        (engine, sender)
    }

    /// Not async, since that would leave the engine to be compiled with the caller's crate, which
    /// may be unoptimised.
    pub(crate) fn spawn(
        self,
        store: Store,
        saved: Saved,
        counters: Arc<Counters>,
    ) -> JoinHandle<()> {
        tokio::spawn(self.run(store, saved, counters))
    }

    /// After a failed write the hub is ahead of the disk, so it is thrown away and built again
    /// from what was stored. Nobody has heard of anything else.
    async fn run(mut self, mut store: Store, mut saved: Saved, counters: Arc<Counters>) {
        loop {
            let dice = Dice::new(self.entropy.seed());
            let now = self.now();
            let hub = Hub::new(&self.config, dice, saved, now);
            let writer = Writer::start(store, Arc::clone(&counters));
            let stopping = self.serve(hub, &writer).await;
            let kept = writer.finish().await;
            if stopping && kept.as_ref().is_some_and(|kept| kept.is_saved) {
                return self.dismiss_all("The server is stopping. Your matches are saved.");
            }
            self.dismiss_all(STORE_TROUBLE);
            let Some(kept) = kept.filter(|_| !stopping) else { return };
            let Some(recovered) = self.recover(kept.store).await else { return };
            (store, saved) = recovered;
        }
    }

    /// Serves until the server stops, which gives true, or the store fails.
    async fn serve(&mut self, mut hub: Hub, writer: &Writer) -> bool {
        let (mut inputs, mut pacing) = (Vec::new(), Pacing::new(self.woke));
        let alarm = tokio::time::sleep(Duration::ZERO);
        tokio::pin!(alarm);
        loop {
            let stopping = tokio::select! {
                _ = self.inputs.recv_many(&mut inputs, TURN) => false,
                () = &mut alarm => false,
                _ = self.stopped.changed() => true,
                () = writer.failed() => return false,
            };
            let codes = rooms_to_read(&hub, &inputs);
            let Some(rooms) = writer.read_rooms(codes).await else {
                inputs.drain(..).for_each(|input| self.refuse(input));
                return false;
            };
            let now = self.now();
            let next_turn = pacing.next_turn(self.woke, inputs.len(), self.outboxes.len());
            hub.handle_rooms(now, rooms);
            hub.handle_timeout(now);
            for input in inputs.drain(..) {
                self.feed(&mut hub, now, input);
                // Now, while its messages are still in the processor's cache.
                self.collect_effects(&mut hub);
            }
            if stopping {
                hub.handle_stop(now);
            }
            self.collect_effects(&mut hub);
            writer.submit(std::mem::take(&mut self.batch)).await;
            if stopping {
                return true;
            }
            let longest = hub.unread_rooms().next().map_or(LONGEST_SLEEP, |_| Duration::ZERO);
            let wake = self.woke + hub.deadline().since(now.moment).min(longest);
            if wake < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(wake);
            }
            if let Some(next_turn) = next_turn {
                tokio::time::sleep_until(next_turn).await;
            }
        }
    }

    fn feed(&mut self, hub: &mut Hub, now: Now, input: Input) {
        match input {
            Input::Login(conn, login, outbox) => {
                self.outboxes.insert(conn, outbox);
                hub.handle_login(now, conn, *login);
            }
            Input::Message(conn, message) => hub.handle_message(now, conn, message),
            Input::Closed(conn) => {
                self.outboxes.remove(&conn);
                hub.handle_closed(now, conn);
            }
            Input::ComputerMove(result) => hub.handle_computer_move(now, *result),
            Input::LiveConfig(config) => {
                self.config.live.clone_from(&config);
                hub.handle_live_config(now, *config);
            }
            Input::Addresses(addresses) => {
                self.config.found_addresses = Some(addresses.clone());
                hub.handle_addresses(addresses);
            }
            Input::Stats(reply) => drop(reply.send(hub.stats())),
            Input::Command(command, respond) => {
                let last = if let Command::Matches { last } = command { last } else { 0 };
                let mut response = hub.handle_command(now, command).map_err(|it| it.to_string());
                self.batch.callbacks.push(Box::new(move |store| {
                    if let Ok(Reply::Matches { finished, .. }) = &mut response {
                        match store.results(last) {
                            Ok(results) => *finished = results,
                            Err(error) => {
                                response = Err(format!("Cannot read the results: {error}."))
                            }
                        }
                    }
                    drop(respond.send(response));
                }));
            }
        }
    }

    /// Starts the computers that the hub asks for, and gathers the rest of its effects.
    fn collect_effects(&mut self, hub: &mut Hub) {
        for effect in hub.drain_effects() {
            let batch = &mut self.batch;
            match effect {
                Effect::Store(write) => write.add_to(&mut batch.writes),
                Effect::Send(conn, message) => {
                    if let Some(outbox) = self.outboxes.get(&conn) {
                        batch.frames.add(outbox, &message);
                    }
                }
                Effect::Broadcast(conns, message) => {
                    let readers = conns.iter().filter_map(|conn| self.outboxes.get(conn));
                    batch.frames.add_for_all(readers, &message);
                }
                Effect::QueryArchive(conn, query) => {
                    let asker = self.outboxes.get(&conn).cloned();
                    batch.queries.extend(asker.map(|asker| (query, asker)));
                }
                Effect::RequestMove(request) => self.request_move(request),
            }
        }
    }

    fn request_move(&self, request: MoveRequest) {
        let (computer_pool, results) = (self.computer_pool.clone(), self.results.clone());
        tokio::spawn(async move {
            let failure = request.failure();
            let result = computer_pool.run(|| request.run()).await.unwrap_or(failure);
            // An error means that the server has stopped, and the move is asked for again later.
            let _ = results.send(Input::ComputerMove(Box::new(result))).await;
        });
    }

    /// Refuses logins until the store works again, unless the server stops first.
    async fn recover(&mut self, mut store: Store) -> Option<(Store, Saved)> {
        loop {
            let retry = Instant::now() + STORE_RETRY;
            loop {
                tokio::select! {
                    Some(input) = self.inputs.recv() => self.refuse(input),
                    () = tokio::time::sleep_until(retry) => break,
                    _ = self.stopped.changed() => return None,
                }
            }
            let loading = tokio::task::spawn_blocking(move || {
                (store.probe().and_then(|()| store.load()), store)
            });
            match loading.await.ok()? {
                (Ok(saved), store) => return Some((store, saved)),
                (Err(error), kept) => {
                    tracing::debug!(%error, "the store is still failing");
                    store = kept;
                }
            }
        }
    }

    /// Takes an input while there is no hub.
    fn refuse(&mut self, input: Input) {
        match input {
            Input::Login(_, _, outbox) => outbox.dismiss(GoodbyeKind::Retry, STORE_TROUBLE),
            Input::LiveConfig(config) => self.config.live = *config,
            Input::Addresses(found) => self.config.found_addresses = Some(found),
            _ => {}
        }
    }

    fn dismiss_all(&mut self, reason: &str) {
        self.outboxes.drain().for_each(|(_, outbox)| outbox.dismiss(GoodbyeKind::Retry, reason));
    }

    /// The time for the players' clocks, which stands still while the process does.
    fn now(&mut self) -> Now {
        let before = std::mem::replace(&mut self.woke, Instant::now());
        self.moment = self.moment + (self.woke - before).min(LONGEST_GAP);
        let unix = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Now { moment: self.moment, unix: i64::try_from(unix).unwrap_or(i64::MAX) }
    }
}

/// A few of the hub's unread rooms, and all that `inputs` need.
fn rooms_to_read(hub: &Hub, inputs: &[Input]) -> Vec<Code> {
    let mut codes = BTreeSet::from_iter(hub.unread_rooms().take(ROOMS_READ_IN_A_TURN));
    if !codes.is_empty() {
        codes.extend(inputs.iter().filter_map(Input::upcoming).flat_map(|it| hub.rooms_needed(it)));
    }
    codes.into_iter().collect()
}

const STORE_TROUBLE: &str = "The server cannot write to its disk, so play is paused until it can.";
