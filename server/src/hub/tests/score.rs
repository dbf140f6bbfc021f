//! The running score across rematches.

use ironwake_shared::protocol::Score;

use super::*;

#[test]
fn the_score_outlasts_a_crash_but_not_a_change_of_players() {
    let mut hub = TestHub::new();
    let (ada, grace, code) = hub.duel("battleship", &[]);
    for loser in [grace, ada] {
        hub.send(loser, ClientMessage::Resign);
        hub.send(ada, ClientMessage::Rematch);
        hub.send(grace, ClientMessage::Rematch);
    }
    hub.send(grace, ClientMessage::Resign);
    hub.crash(MINUTE);
    let (ada, grace) = (hub.join("ada", code), hub.join("grace", code));
    let score = Score { wins: vec![2, 1], draws: 0 };
    assert_eq!(hub.room(grace).score, score);

    hub.send(grace, ClientMessage::EnterLobby);
    assert_eq!(hub.room(ada).score, score, "the end screen keeps it");
    hub.send(ada, ClientMessage::Rematch);
    let mary = hub.join("mary", code);
    assert_eq!(hub.room(mary).score, Score::default());
}
