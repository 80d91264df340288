//! The same play on one node and on three, all on PostgreSQL, and a failover.

use std::{fs::File, process::Command};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::time::Instant;

use crate::{
    Outcome, boards,
    figures::{SPELLS, Spell, median},
    hall::{AT_ONCE, Cpu, Database, Guest, Hall, Process},
    player::{PATIENCE, seat},
    racers,
};

const SEATS: usize = 4;
const MOVES: usize = 20;

fn three_nodes(together: usize) -> Outcome<Hall> {
    three_nodes_on(Database::new(true)?, together)
}

/// `together` players in a row connect to one node.
pub fn three_nodes_on(database: Database, together: usize) -> Outcome<Hall> {
    let log = NamedTempFile::new()?;
    let mut nats = Command::new("nats-server");
    nats.env("PATH", "/usr/sbin:/usr/bin").args(["--addr", "127.0.0.1", "--port", "-1"]);
    let mut nats = Process(nats.stderr(File::create(&log)?).spawn()?);
    let address = nats.announces(log.path(), "client connections on ", '\n')?;
    let mut hall = Hall::of_nodes(database, 3, &["--nats", &format!("nats://{address}")])?;
    hall.nats = Some(nats);
    hall.together = together;
    Ok(hall)
}

pub fn print_shares(spells: &[Spell]) {
    let each = |part: fn(Cpu) -> f64| median(spells, |spell| part(spell.cpu) * 1e6 / spell.replies.count);
    let lobby = each(|cpu| cpu.lobby);
    let nats = each(|cpu| cpu.nats);
    let postgres = each(|cpu| cpu.postgres);
    println!("  {lobby} µs of that in the Lobby's thread; and {nats} µs in NATS, {postgres} µs in PostgreSQL");
}

/// The worst case: the node has the Lobby and every game.
async fn seconds_to_resume(games: usize) -> Outcome<f64> {
    let mut hall = three_nodes(usize::MAX)?;
    let guests = hall.guests((0..2 * games).map(|number| format!("player {number}"))).await?;
    let begin = async |pair: &[Guest]| -> Outcome {
        let mut players = seat(pair, "caro").await?;
        players[0].ask(json!({"type": "start"})).await?;
        let first = usize::from(players[0].event("position").await?["first"] != pair[0].name);
        for ply in 0..MOVES {
            let text = format!("{},{}", ply % 10 * 2, ply / 10 * 2);
            players[(first + ply) % 2].ask(json!({"type": "play", "ply": ply, "move": text})).await?;
        }
        Ok(())
    };
    stream::iter(guests.chunks(2)).map(begin).buffer_unordered(4 * AT_ONCE).try_collect::<()>().await?;
    hall.kill_oldest();
    let killed = Instant::now();
    let mut guest = guests[0].clone();
    guest.address.clone_from(&hall.address);
    while killed.elapsed() < PATIENCE {
        if let Ok(mut player) = guest.connect().await {
            let whole = player.event("position").await?["moves"].as_array().is_some_and(|moves| moves.len() == MOVES);
            return whole.then_some(killed.elapsed().as_secs_f64()).ok_or("a move is missing".into());
        }
    }
    Err("the game did not resume".into())
}

pub async fn measure_failover(games: usize) -> Outcome {
    let mut times = Vec::new();
    for _ in 0..SPELLS {
        times.push(seconds_to_resume(games).await?);
    }
    println!("{games} games of {MOVES} moves resumed {} s after their node was killed", median(&times, |&time| time));
    Ok(())
}

pub async fn measure(players: usize) -> Outcome {
    println!("One node:");
    print_shares(&racers::measure_on(&Hall::on(Database::new(true)?)?, players, SEATS).await?);
    println!("Three nodes, each room's players on its own node:");
    print_shares(&racers::measure_on(&three_nodes(SEATS)?, players, SEATS).await?);
    println!("Three nodes, dealt in turn as a load balancer would:");
    print_shares(&racers::measure_on(&three_nodes(1)?, players, SEATS).await?);
    print_shares(&boards::measure_on(&three_nodes(1)?, players / 2).await?);
    Ok(())
}
