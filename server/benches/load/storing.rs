//! The most matches that three nodes can store, with the database 5 ms away, and what each costs the Lobby.
//!
//! If `EARLIER_SERVER` names another `hoilang-server`, the two take turns at the same work.

use std::{cell::Cell, path::PathBuf, rc::Rc, sync::atomic::Ordering, time::Duration};

use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use serde_json::json;
use tokio::{
    task::spawn_local,
    time::{Instant, sleep},
};

use crate::{
    Outcome,
    distance::{Delay, relay},
    figures::{SPELLS, Spell, Waits, median, per_request, total},
    hall::{AT_ONCE, Database, Guest},
    nodes::{print_shares, three_nodes_on},
    player::Player,
};

const SEATS: usize = 4;
const DELAY_MS: u64 = 5;
const WARMING_UP: Duration = Duration::from_secs(4);

/// Each race is abandoned as soon as it has begun, which stores its start, its result and its points.
async fn turn_over(mut players: Vec<Player>, matches: Waits, open: Rc<Cell<bool>>) -> Outcome<usize> {
    let mut count = 0;
    while open.get() {
        let began = Instant::now();
        let (host, others) = players.split_first_mut().ok_or("no host")?;
        let code = host.ask(json!({"type": "create_room", "game": "nhat_thoc"})).await?["code"].take();
        try_join_all(others.iter_mut().map(|other| other.ask(json!({"type": "join_room", "code": code})))).await?;
        host.ask(json!({"type": "configure", "settings": {"grains": 20, "seconds": 60}})).await?;
        tokio::select! {
            started = host.ask(json!({"type": "start"})) => drop(started?),
            Err(error) = try_join_all(others.iter_mut().map(|other| other.event("deal"))) => return Err(error),
        }
        try_join_all(players.iter_mut().map(|player| player.ask(json!({"type": "leave_room"})))).await?;
        players.iter_mut().for_each(Player::forget_events);
        matches.add(began.elapsed());
        count += 1;
    }
    Ok(count)
}

async fn spell_of(program: Option<PathBuf>, rooms: usize) -> Outcome<Spell> {
    let delay = Delay::default();
    let mut database = Database::new(true)?;
    database.url = relay(&database.url, delay.clone())?;
    database.program = program.unwrap_or(database.program.clone());
    let hall = three_nodes_on(database, 1)?;
    let guests = hall.guests((0..rooms * SEATS).map(|number| format!("player {number}"))).await?;
    let connecting = stream::iter(guests.chunks(SEATS)).map(|four| try_join_all(four.iter().map(Guest::connect)));
    let tables: Vec<_> = connecting.buffered(AT_ONCE / SEATS).try_collect().await?;

    delay.store(DELAY_MS, Ordering::Relaxed);
    let matches = Waits::default();
    let open = Rc::new(Cell::new(true));
    let tasks =
        tables.into_iter().map(|players| spawn_local(turn_over(players, matches.clone(), open.clone()))).collect();
    sleep(WARMING_UP).await;
    // A start is answered once it is stored, and an ending is not waited for. So the endings are counted where they lie.
    let before = hall.stored_endings()?;
    let began = Instant::now();
    let mut spell = Spell::plain(&hall, &matches).await?;
    spell.replies.count = (hall.stored_endings()? - before) * spell.seconds / began.elapsed().as_secs_f64();
    open.set(false);
    delay.store(0, Ordering::Relaxed);
    hall.check_losses(total(tasks).await? * SEATS).await?;
    Ok(spell)
}

pub async fn measure(rooms: usize) -> Outcome {
    let earlier = std::env::var_os("EARLIER_SERVER").map(PathBuf::from);
    let [mut ours, mut theirs] = [Vec::new(), Vec::new()];
    for _ in 0..SPELLS {
        ours.push(spell_of(None, rooms).await?);
        if earlier.is_some() {
            theirs.push(spell_of(earlier.clone(), rooms).await?);
        }
    }
    println!("Three nodes, {rooms} rooms without pause, {DELAY_MS} ms to the database: matches {}", per_request(&ours));
    print_shares(&ours);
    if earlier.is_some() {
        println!("The earlier server: matches {}", per_request(&theirs));
        print_shares(&theirs);
        let ratios =
            Vec::from_iter(ours.iter().zip(&theirs).map(|(one, other)| one.replies.count / other.replies.count));
        println!("  pair by pair, {} times as many", median(&ratios, |&ratio| ratio));
    }
    Ok(())
}
