//! New players who come, look around, play, and leave or vanish, for a long time.

use std::{rc::Rc, time::Duration};

use futures_util::future::try_join_all;
use serde_json::json;
use tokio::{
    task::spawn_local,
    time::{Instant, sleep_until},
};

use crate::{
    Outcome,
    figures::total,
    hall::Hall,
    player::{Player, seat},
    population,
};

const BETWEEN_PAIRS: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_secs(5);
const MINUTE: Duration = Duration::from_secs(60);

async fn pause(players: &mut [Player]) -> Outcome {
    let then = Instant::now() + PAUSE;
    try_join_all(players.iter_mut().map(|player| player.idle_until(then))).await.map(drop)
}

async fn visit(hall: Rc<Hall>, number: usize) -> Outcome<usize> {
    let guests = hall.guests([2 * number, 2 * number + 1].into_iter().map(population::name)).await?;
    let racing = number.is_multiple_of(2);
    let mut players = seat(&guests, if racing { "nhat_thoc" } else { "caro" }).await?;
    players[0].ask(json!({"type": "watch_players", "q": guests[1].name})).await?;
    players[1].ask(json!({"type": "watch_lobby"})).await?;
    players[1].ask(json!({"type": "chat", "channel": "room", "text": "Chào bạn"})).await?;
    hall.get(&format!("leaderboard?around={}", guests[0].name)).await?;
    pause(&mut players).await?;
    if racing {
        players[0].ask(json!({"type": "configure", "settings": {"grains": 10, "seconds": 60}})).await?;
    }
    players[0].ask(json!({"type": "start"})).await?;
    if racing {
        let deal = players[0].event("deal").await?;
        pause(&mut players).await?;
        for grain in 0..10 {
            players[0].ask(json!({"type": "sort", "grain": grain, "basket": deal["grains"][grain]})).await?;
        }
    }
    players[1] = guests[1].connect().await?;
    pause(&mut players).await?;
    players[0].ask(json!({"type": if racing { "finish" } else { "resign" }})).await?;
    for player in &mut players {
        player.event("result").await?;
        // The others vanish, and their seats have to time out.
        if !number.is_multiple_of(3) {
            player.ask(json!({"type": "leave_room"})).await?;
        }
    }
    Ok(1)
}

pub async fn measure(minutes: usize) -> Outcome {
    let hall = Rc::new(Hall::new()?);
    let began = Instant::now();
    let mut visits = Vec::new();
    print!("Resident MiB at the end of each minute:");
    for minute in 1..=minutes as u32 {
        while began.elapsed() < MINUTE * minute {
            visits.push(spawn_local(visit(hall.clone(), visits.len())));
            sleep_until(began + BETWEEN_PAIRS * visits.len() as u32).await;
        }
        print!(" {:.1}", hall.mebibytes("VmRSS")?);
        std::io::Write::flush(&mut std::io::stdout())?;
    }
    let results = total(visits).await?;
    hall.check_wins(results).await?;
    println!("\n  {} players came and went, {results} results stored", 2 * results);
    Ok(())
}
