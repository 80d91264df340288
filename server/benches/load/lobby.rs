//! A crowd in the lobby, each watching what the client watches, while a hundred a second change status.
//!
//! Nine in ten watch the first page of players, and the rest have each searched for something of their own.

use std::{cell::Cell, rc::Rc, time::Duration};

use serde_json::json;
use tokio::{
    task::spawn_local,
    time::{Instant, sleep, sleep_until},
};

use crate::{
    Outcome,
    figures::{SPELL, SPELLS, Spell, Waits, median, total},
    hall::{Guest, Hall},
    player::seat,
    population,
};

const BETWEEN_ARRIVALS: Duration = Duration::from_millis(2);
/// Each of these pairs starts or ends a game once in this time, which is a hundred changes a second.
const PAIRS: usize = 100;
const BETWEEN_CHANGES: Duration = Duration::from_secs(2);

async fn watch(guest: Guest, searching: bool, until: Instant, bytes: Rc<Cell<usize>>) -> Outcome<usize> {
    let mut player = guest.connect().await?;
    let query = searching.then(|| guest.name.rsplit(' ').next());
    player.ask(json!({"type": "watch_players", "q": query})).await?;
    player.ask(json!({"type": "watch_lobby"})).await?;
    while let Ok(text) = tokio::time::timeout_at(until, player.next()).await {
        bytes.set(bytes.get() + text?.len());
    }
    Ok(0)
}

async fn change(pair: Vec<Guest>, mut due: Instant, until: Instant, replies: Waits) -> Outcome<usize> {
    let mut players = seat(&pair, "caro").await?;
    let mut games = 0;
    while due < until {
        for request in ["start", "resign"] {
            let [host, other] = &mut players[..] else { return Err("no pair".into()) };
            tokio::try_join!(host.idle_until(due), other.idle_until(due))?;
            host.ask(json!({"type": request})).await?;
            replies.add(due.elapsed());
            due += BETWEEN_CHANGES;
        }
        players[1].event("result").await?;
        games += 1;
    }
    Ok(games)
}

pub async fn measure(crowds: &[usize]) -> Outcome {
    for &crowd in crowds {
        let hall = Hall::new()?;
        let replies = Waits::default();
        let bytes = Rc::new(Cell::new(0));
        let guests = hall.guests((0..crowd).map(population::name)).await?;
        let (changing, watching) = guests.split_at(2 * PAIRS);
        let began = Instant::now();
        let all_in = began + BETWEEN_ARRIVALS * crowd as u32;
        let until = all_in + Duration::from_secs(10) + SPELL * SPELLS;
        let mut tasks = Vec::new();
        for (number, guest) in (0..).zip(watching) {
            sleep_until(began + BETWEEN_ARRIVALS * number).await;
            tasks.push(spawn_local(watch(guest.clone(), number % 10 == 0, until, bytes.clone())));
        }
        for (number, pair) in (0..).zip(changing.chunks(2)) {
            let first = all_in + BETWEEN_CHANGES * (1 + 2 * number) / PAIRS as u32;
            tasks.push(spawn_local(change(pair.to_vec(), first, until, replies.clone())));
        }
        sleep(Duration::from_secs(8)).await;
        bytes.set(0);
        let spells = Spell::all(&hall, &replies).await?;
        let heard = bytes.get() as f64 / (SPELL * SPELLS).as_secs_f64() / watching.len() as f64;
        // A game with no moves is unranked, so the leaderboard cannot count these.
        if total(tasks).await? as f64 != hall.stored_endings()? {
            return Err("a result is missing".into());
        }
        hall.check_log()?;
        println!(
            "{crowd} in the lobby, {:.0} changes a second: {} % of a core, p99 {} ms",
            median(&spells, |spell| 2.0 * spell.replies.count / spell.seconds),
            median(&spells, |spell| 100.0 * spell.cpu.nodes / spell.seconds),
            median(&spells, |spell| spell.replies.p99),
        );
        println!("  {heard:.0} bytes a second to each, peak {:.0} MiB", hall.mebibytes("VmHWM")?);
    }
    Ok(())
}
