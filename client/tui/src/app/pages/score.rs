//! The running score across rematches, in words.

use ironwake_shared::protocol::Room;

/// The score, once a match has counted. Past two players it leaves out those without a win.
pub(super) fn line(room: &Room) -> Option<String> {
    let names = room.seats.iter().map(|seat| seat.name().map_or("?", |name| name));
    let mut wins: Vec<_> = names.zip(room.score.wins.iter().copied()).collect();
    let mut parts = match wins[..] {
        [] => return None,
        [(first, won), (second, lost)] => vec![format!("{first} {won} - {lost} {second}")],
        _ => {
            wins.retain(|&(_, won)| won > 0);
            wins.sort_by_key(|&(_, won)| std::cmp::Reverse(won));
            // A name may end in a number, as a computer's does.
            wins.iter().map(|(name, won)| format!("{won} for {name}")).collect()
        }
    };
    parts.extend((room.score.draws > 0).then(|| format!("{} drawn", room.score.draws)));
    Some(format!("Score: {}", parts.join(", ")))
}
