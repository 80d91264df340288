//! `hoilang review`: finds the mistakes of a game.

use std::{
    error::Error,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    time::Duration,
};

use clap::{Args, value_parser};
use hoilang_engines::{
    Budget, Score,
    review::{Reviewed, USUAL_TIME, review},
};
use serde_json::{Value, json};

use super::SavedGame;

#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    saved: SavedGame,
    /// How long to think about each position, in milliseconds
    #[arg(long, value_name = "N", default_value_t = USUAL_TIME.as_millis() as u64, value_parser = value_parser!(u64).range(1..=600_000))]
    ms: u64,
}

impl Review {
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let record = self.saved.read()?;
        let mut moves = Vec::new();
        review(record.settings.options, &record.moves, 0, &Budget::of(Duration::from_millis(self.ms)), |reviewed| {
            moves.push(to_json(&reviewed));
            if io::stderr().is_terminal() {
                eprint!("{} of {}\r", moves.len(), record.moves.len());
            }
            ControlFlow::Continue(())
        });
        Ok(writeln!(io::stdout(), "{}", json!({"moves": moves}))?)
    }
}

fn to_json(Reviewed { played, best, score, mark }: &Reviewed) -> Value {
    let chance = |score: Score| (1000.0 * score.chance()).round() / 1000.0;
    let known = [(*score, "wins"), (-*score, "loses")].into_iter().find(|(score, _)| score.is_a_win());
    json!({
        "move": played,
        "best": best.as_ref().map(|best| best.best()),
        "mark": mark.map(<&str>::from),
        "line": best.as_ref().map(|best| best.line()),
        "chance": chance(*score),
        "best_chance": best.as_ref().map(|best| chance(best.score)),
        "known": known.map(|(_, word)| word),
    })
}
