//! The suite that every registered game must pass.

mod joining;
mod json;
pub(crate) mod old_rules;
mod suite;
mod test_match;
mod wire;

pub(crate) use self::test_match::TestMatch;
use crate::game::Game;
use crate::{Dice, Seat};

/// What the suite needs from a game beyond its rules.
pub(crate) trait TestGame: Game {
    /// Settings that between them reach every branch of the rules.
    const VARIANTS: &[&[(&str, &str)]];

    /// Legal orders chosen at random, for the seat that has `view` and must act.
    fn random_orders(view: &Self::View, dice: &mut Dice) -> Self::Orders;

    /// Changes at random what only `seat` knows, leaving a state that the match could be in.
    fn disturb_secrets(state: &mut Self::State, seat: Seat, dice: &mut Dice);

    /// The same position with the two seats exchanged.
    fn swap_seats(state: &Self::State, a: Seat, b: Seat) -> Self::State;

    /// `orders` for the position `before`, as they would be given after [`swap_seats`](Self::swap_seats).
    fn swap_orders(
        _before: &Self::State,
        orders: &Self::Orders,
        _a: Seat,
        _b: Seat,
    ) -> Self::Orders {
        orders.clone()
    }
}

/// Runs every check of the suite on each game listed, and fails if the registry has another.
macro_rules! conform {
    ($($module:ident :: $game:ident),+) => {
        $(mod $module {
            conform!(@checks crate::games::$module::$game:
                suite::playouts_end,
                suite::replay_reproduces_a_match,
                suite::arrival_order_does_not_matter,
                suite::seats_do_not_matter,
                suite::snapshot_plus_deltas_is_the_view,
                suite::secrets_reach_nobody_else,
                suite::the_last_to_stay_wins,
                suite::computers_give_legal_orders,
                suite::any_bytes_are_played_or_refused,
                suite::a_forged_start_is_refused_or_played_to_an_end,
                suite::forged_steps_are_refused_or_played,
                suite::a_replay_shows_what_each_viewer_saw,
                joining::players_come_and_go_or_the_game_is_closed,
                json::bots_get_what_the_schemas_promise,
                old_rules::matches_of_every_rules_version_replay,
                wire::payloads_keep_their_bytes
            );

            #[test]
            fn bot_lines_are_pinned() {
                let lines = super::json::sample::<crate::games::$module::$game>();
                insta::assert_snapshot!(lines);
            }
        })+

        #[test]
        fn every_registered_game_is_covered() {
            let registered: Vec<_> = super::ALL.iter().map(|game| game.info.id).collect();
            assert_eq!(registered, [$(super::$module::$game::INFO.id),+]);
        }
    };
    (@checks $game:ty: $($file:ident :: $check:ident),+) => {
        $(#[test]
        fn $check() {
            super::$file::$check::<$game>();
        })+
    };
}

conform!(
    battleship::Battleship,
    mothership::Mothership,
    island::SurvivorIsland,
    outfish::OutFish,
    magellan::Magellan
);
