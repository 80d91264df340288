//! Games of Caro, with a move a second in each. Every game is played to its end, and the next begins.

use std::{cell::Cell, rc::Rc, time::Duration};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::json;
use tokio::{
    task::{JoinHandle, spawn_local},
    time::{Instant, sleep, sleep_until},
};

use crate::{
    Outcome,
    figures::{Spell, Waits, per_request, total},
    hall::{Guest, Hall},
    player::seat,
};

const BETWEEN_ARRIVALS: Duration = Duration::from_millis(4);

/// Tables that play until they are told to stop.
pub struct Tables {
    pub replies: Waits,
    open: Rc<Cell<bool>>,
    tasks: Vec<JoinHandle<Outcome<usize>>>,
}

#[derive(Clone)]
pub struct Manner {
    pub between_moves: Duration,
    /// The most moves that each player makes to no purpose, before the first mover's five in a row.
    pub most_wasted: usize,
}

impl Tables {
    pub async fn open(guests: &[Guest], manner: Manner) -> Self {
        let mut tables = Self { replies: Waits::default(), open: Rc::new(true.into()), tasks: Vec::new() };
        let began = Instant::now();
        for (number, pair) in (0..).zip(guests.chunks(2)) {
            sleep_until(began + BETWEEN_ARRIVALS * number).await;
            let rng = SmallRng::seed_from_u64(number.into());
            tables.tasks.push(spawn_local(play(
                pair.to_vec(),
                manner.clone(),
                tables.replies.clone(),
                tables.open.clone(),
                rng,
            )));
        }
        tables
    }

    /// Lets the games end, and gives how many were played.
    pub async fn close(self) -> Outcome<usize> {
        self.open.set(false);
        total(self.tasks).await
    }
}

async fn play(
    pair: Vec<Guest>,
    manner: Manner,
    replies: Waits,
    open: Rc<Cell<bool>>,
    mut rng: SmallRng,
) -> Outcome<usize> {
    let mut players = seat(&pair, "caro").await?;
    let mut games = 0;
    while open.get() {
        players[0].ask(json!({"type": "start"})).await?;
        let first = usize::from(players[0].event("position").await?["first"] != pair[0].name);
        let wasted = rng.random_range(0..=manner.most_wasted);
        let mut due = Instant::now();
        for ply in 0..2 * wasted + 9 {
            // Wasted marks stand apart from one another.
            let turn = ply / 2;
            let side = ply % 2;
            let (x, y) = if side == 0 && turn >= wasted {
                (turn - wasted, 19)
            } else {
                (turn % 10 * 2, turn / 10 * 2 + side * 8)
            };
            due += manner.between_moves;
            sleep_until(due).await;
            players[(first + ply) % 2].ask(json!({"type": "play", "ply": ply, "move": format!("{x},{y}")})).await?;
            replies.add(due.elapsed());
            if players[(first + ply + 1) % 2].event_with("moved", "ply", ply).await?["move"] != format!("{x},{y}") {
                return Err("the opponent heard another move".into());
            }
        }
        for player in &mut players {
            player.event("result").await?;
        }
        games += 1;
    }
    Ok(games)
}

pub async fn measure(games: usize) -> Outcome {
    measure_on(&Hall::new()?, games).await.map(drop)
}

pub async fn measure_on(hall: &Hall, games: usize) -> Outcome<Vec<Spell>> {
    let guests = hall.guests((0..2 * games).map(|number| format!("player {number}"))).await?;
    let tables = Tables::open(&guests, Manner { between_moves: Duration::from_secs(1), most_wasted: 15 }).await;
    sleep(Duration::from_secs(8)).await;
    let spells = Spell::all(hall, &tables.replies).await?;
    let results = tables.close().await?;
    hall.check_wins(results).await?;
    println!("{games} board games: moves {}", per_request(&spells));
    println!("  {results} results stored");
    Ok(spells)
}
