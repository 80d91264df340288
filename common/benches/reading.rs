//! Times the reading of large collections of Cờ tướng, in ICCS and in Chinese.

use std::{error::Error, fs, time::Instant};

use hoilang_common::{
    Game,
    games::{BoardSettings, Position, co_tuong::Notation},
    record::{self, Record},
};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

const PLIES: usize = 80;
/// So many different games are repeated.
const SAMPLES: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let settings = BoardSettings::of(Game::CoTuong).ok_or("not a board game")?;
    let mut rng = SmallRng::seed_from_u64(1);
    let mut game = || {
        let mut position = Position::new(settings.options);
        let moves = (0..PLIES).map_while(|_| position.play(&position.legal_moves().choose(&mut rng)?.clone()).ok());
        Record { moves: moves.collect(), ..Record::new(settings) }
    };
    let games = Vec::from_iter((0..SAMPLES).map(|_| game()));
    for count in [25_000, 100_000] {
        for notation in [Notation::Iccs, Notation::Chinese] {
            let texts =
                games.iter().map(|game| format!("[Red \"Tấm\"]\n[Black \"Cám\"]\n{}1-0\n\n", game.move_text(notation)));
            let file = String::from_iter(texts).repeat(count / SAMPLES);
            let began = Instant::now();
            let whole = record::read(file.as_bytes(), Some("pgn"))?.iter().filter(|game| game.fault.is_none()).count();
            let status = fs::read_to_string("/proc/self/status")?;
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default().trim();
            println!(
                "{whole} of {count} games, {} MB in {notation:?}: {:.1?}, peak {peak}",
                file.len() / 1_000_000,
                began.elapsed()
            );
        }
    }
    Ok(())
}
