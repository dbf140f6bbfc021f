//! The benchmark of drawing. It lives among the tests because only they can reach every screen.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use super::game_screens::every_screen;
use crate::encoder::Encoder;
use crate::ui::{Depth, Theme};

const FRAMES: usize = 101;

#[test]
#[ignore = "a benchmark, for a release build"]
fn frames_at_200x60() {
    println!("\n{:<28}{:>12}{:>12}", "200x60, median", "repainted", "unchanged");
    for (name, mut player) in every_screen(Theme::new(Depth::TrueColour, false)) {
        let mut encoder = Encoder::new(io::sink());
        player.resize(200, 60);
        let [repainted, unchanged] = [true, false].map(|is_repainted| {
            median(|| {
                if is_repainted {
                    encoder.invalidate();
                }
                encoder.show(black_box(player.app.draw())).unwrap();
            })
        });
        println!("{name:<28}{repainted:>12.2?}{unchanged:>12.2?}");
    }
}

/// A frame is shorter than a time slice, so the median leaves out those that were interrupted.
fn median(mut work: impl FnMut()) -> Duration {
    let mut times = [(); FRAMES].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[FRAMES / 2]
}
