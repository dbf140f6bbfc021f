//! The running score across rematches.

use ironwake_shared::protocol::Score;

use super::*;

#[test]
fn the_score_outlasts_a_crash_but_not_a_change_of_players() {
    let mut harbour = Harbour::new();
    let (ada, grace, code) = harbour.duel("battleship", &[]);
    for loser in [grace, ada] {
        harbour.send(loser, ClientMessage::Resign);
        harbour.send(ada, ClientMessage::Rematch);
        harbour.send(grace, ClientMessage::Rematch);
    }
    harbour.send(grace, ClientMessage::Resign);
    harbour.crash(MINUTE);
    let (ada, grace) = (harbour.join("ada", code), harbour.join("grace", code));
    let score = Score { wins: vec![2, 1], draws: 0 };
    assert_eq!(harbour.room(grace).score, score);

    harbour.send(grace, ClientMessage::EnterLobby);
    assert_eq!(harbour.room(ada).score, score, "the end screen keeps it");
    harbour.send(ada, ClientMessage::Rematch);
    let mary = harbour.join("mary", code);
    assert_eq!(harbour.room(mary).score, Score::default());
}
