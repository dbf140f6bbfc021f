//! One match of a trial: what is played, and by whom.

use anyhow::{Result, bail};
use ironwake_connection::session::{NewRoom, Reuse, Target};
use ironwake_shared::game::{Game, Level, Settings};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::games::island::SurvivorIsland;
use ironwake_shared::games::magellan::Magellan;
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::games::outfish::OutFish;
use ironwake_shared::{Dice, Seed, games};
use tokio::task::JoinSet;

use super::environment::Environment;
use super::recording_client::{RecordingClient, Transcript};
use super::store_reader::StoreReader;

pub(super) struct MatchPlan {
    number: usize,
    pub(super) new_room: NewRoom,
    seed: Seed,
}

impl MatchPlan {
    /// The games take turns, and their settings are left to `dice`.
    pub(super) fn random(number: usize, ticks: &str, dice: &mut Dice) -> Result<Self> {
        let game = &games::ALL[number % games::ALL.len()].info;
        let mut settings = Settings::new(game);
        for setting in game.settings {
            let values = match setting.key {
                "clock" => ["5", "5", "5", "10", "off"].map(String::from).into(),
                "ticks" => vec![ticks.to_owned()],
                "players" if game.has_solo() => vec!["2".to_owned()],
                "players" => ["2", "2", "2", "3", "4"].map(String::from).into(),
                "rounds" => vec!["100".to_owned()],
                _ => setting.values.steps(&settings),
            };
            // A fleet may not fit the grid that was drawn before it.
            let choice = (setting.key, &*values[dice.below(values.len())]);
            settings = settings.clone().with(game, [choice]).unwrap_or(settings);
        }
        let computers = (dice.below(5) == 0).then_some(Level::Easy);
        let (game, public) = (game.id.into(), dice.flip());
        let new_room = NewRoom { game, settings, public, computers, reuse: Reuse::Never };
        Ok(Self { number, new_room, seed: dice.seed() })
    }

    /// Returns the match's id in the store, and each client's transcript of it.
    pub(super) async fn play(&self, environment: &Environment) -> Result<(i64, Vec<Transcript>)> {
        match &*self.new_room.game {
            id if id == Battleship::INFO.id => self.play_as::<Battleship>(environment).await,
            id if id == Mothership::INFO.id => self.play_as::<Mothership>(environment).await,
            id if id == SurvivorIsland::INFO.id => {
                self.play_as::<SurvivorIsland>(environment).await
            }
            id if id == OutFish::INFO.id => self.play_as::<OutFish>(environment).await,
            id if id == Magellan::INFO.id => self.play_as::<Magellan>(environment).await,
            id => bail!("the trial has no client for {id}"),
        }
    }

    async fn play_as<G: Game>(&self, environment: &Environment) -> Result<(i64, Vec<Transcript>)> {
        let mut dice = Dice::new(self.seed);
        let mut recording_client = |index: usize, target| {
            let name = format!("m{}p{index}", self.number);
            RecordingClient::<G>::new(environment, &name, target, dice.seed())
        };
        let mut host = recording_client(0, Target::Open(self.new_room.clone()))?;
        let code = host.until(|session| Some(session.room()?.code)).await?;
        let people =
            if self.new_room.computers.is_some() { 1 } else { self.new_room.settings.players() };
        let mut playing = JoinSet::new();
        playing.spawn(host.play_out());
        for index in 1..people {
            playing.spawn(recording_client(index, Target::Room(code))?.play_out());
        }
        let mut finished = Vec::new();
        while let Some(recording_client) = playing.join_next().await {
            finished.push(recording_client??);
        }

        let id = StoreReader::open(environment.server.lock().await.home())?.match_in(code)?;
        let leaving: JoinSet<_> = finished.into_iter().map(RecordingClient::leave).collect();
        Ok((id, leaving.join_all().await.into_iter().collect::<Result<_>>()?))
    }
}
