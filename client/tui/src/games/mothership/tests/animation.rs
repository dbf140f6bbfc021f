//! Rounds played out in time.

use std::collections::BTreeSet;

use super::*;
use crate::games::mothership::animation::Phase;

impl Match {
    /// The times at which the latest round's frames would be drawn.
    fn frames(&self) -> impl Iterator<Item = Duration> + use<> {
        let length = self.screen.animation().unwrap_or_default().as_millis() as u64;
        (0..length).step_by(110).map(Duration::from_millis)
    }
}

#[test]
fn a_round_begins_as_the_last_one_ended_and_takes_two_seconds_at_most() {
    let mut game = Match::new(&[], ADA);
    let mut phases = BTreeSet::new();
    while game.app.view.round < 20 && game.app.view.finish.is_none() {
        let before = game.app.view.clone();
        game.play_round();
        let animation = &game.screen.animation;
        assert!(game.screen.animation() <= Some(Duration::from_secs(2)));
        let shown: Vec<_> = game.frames().map(|time| animation.at(time).unwrap().phase).collect();
        assert!(shown.is_sorted());
        phases.extend(shown);
        if let Some(first) =
            animation.at(Duration::ZERO).filter(|first| first.phase == Phase::Moves)
        {
            assert!(first.figures().map(|figure| figure.unit).eq(before.units()));
            assert!(first.resources().eq(before.resources()));
        }
    }
    assert_eq!(phases.len(), 5);
}

#[test]
fn no_unit_is_ever_shown_on_a_tile_that_fog_hid() {
    for viewer in [ADA.into(), Viewer::Spectator] {
        let mut game = Match::new(&[("fog", "true")], viewer);
        let mut enemies_shown = 0;
        while game.app.view.round < 20 && game.app.view.finish.is_none() {
            let sight = |game: &Match| {
                let views =
                    Seat::all(2).filter(|&seat| viewer.seat().is_none_or(|own| own == seat));
                views.map(|seat| Mothership::view(&game.state, seat.into()).sight()).collect()
            };
            let before: Vec<_> = sight(&game);
            game.play_round();
            let sights = [before, sight(&game)];
            let was_seen = |tile| sights.iter().any(|all| all.iter().all(|it| it.covers(tile)));
            let figures =
                game.frames().flat_map(|t| game.screen.animation.at(t).unwrap().figures());
            for figure in figures.filter(|figure| Some(figure.unit.owner) != viewer.seat()) {
                assert!(was_seen(figure.unit.at) && was_seen(figure.next));
                enemies_shown += 1;
            }
        }
        assert!(enemies_shown > 0);
    }
}

#[test]
fn every_frame_can_be_drawn_and_ascii_stays_ascii() {
    let mut game = Match::in_battle();
    for time in game.frames() {
        game.app.playhead = Some(time);
        for (width, height) in [(80, 22), (120, 38), (140, 43), (200, 58)] {
            game.app.theme = PLAIN;
            assert!(game.picture_at(width, height).is_ascii());
            game.app.theme = COLOUR;
            assert!(game.picture_at(width, height).contains("Sea: "));
        }
    }
}

#[test]
fn rounds_that_come_quickly_queue_and_only_the_last_is_replayed() {
    let mut game = Match::new(&[], ADA);
    assert!(matches!(game.key(Key::Char('p')), Reaction::Refuse(_)));
    game.play_round();
    let first = game.screen.animation().unwrap();
    game.app.playhead = Some(Duration::ZERO);
    game.play_round();
    let both = game.screen.animation().unwrap();
    assert_eq!(game.key(Key::Char('p')), Reaction::Rewind);
    assert_eq!(game.screen.animation(), Some(both - first));
}
