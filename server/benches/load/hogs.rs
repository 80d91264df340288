//! What an honest player waits while others ask for the dearest things, under the default limits.

use std::{cell::Cell, time::Duration};

use futures_util::future::{join, try_join_all};
use sea_orm::ConnectionTrait;
use tokio::time::{Instant, sleep};

use crate::{
    Outcome,
    boards::{Manner, Tables},
    figures::{SPELL, SPELLS, median},
    hall::{Database, Guest, Hall},
    population,
};

const ACCOUNTS: usize = 100_000;
const PRIVATE_MATCHES: usize = 20_000;
const BLOCKERS: usize = 150;
/// Just within a socket's limit.
const BETWEEN_BLOCKS: Duration = Duration::from_millis(25);
const BETWEEN_HELLOS: Duration = Duration::from_millis(100);

/// The first account has played many matches alone, and none that a stranger is shown.
async fn populated() -> Outcome<Hall> {
    let database = Hall::on(Database::new(false)?)?.stop();
    let connection = population::connect(&database).await?;
    population::add(&connection, 0..ACCOUNTS).await?;
    let matches = format!(
        r#"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {PRIVATE_MATCHES})
        INSERT INTO matches (id, game, settings, ranked, private, status, reason, started_at, ended_at)
        SELECT n, 'nhat_thoc', '{{"grains":4,"seconds":10}}', FALSE, TRUE, 'ended', 'timeout', n, n FROM numbers;
        INSERT INTO participants (match_id, seat, account_id, name, outcome, points, left_early, told, audience)
        SELECT id, 0, 1, '{}', 'draw', 0, FALSE, TRUE, 1 FROM matches"#,
        population::name(0),
    );
    connection.execute_unprepared(&matches).await?;
    connection.close().await?;
    Hall::of_nodes(database, 1, &["--rate-limits", "on"])
}

/// Reads to the end, and keeps nothing.
async fn download(hall: &Hall, route: &str) -> Outcome {
    let mut answer = hall.http.get(hall.url(route)).send().await?.error_for_status()?;
    while answer.chunk().await?.is_some() {}
    Ok(())
}

/// The longest that `guest` waits to connect and be greeted, while `count` requests are made at once.
async fn longest_hello(hall: &Hall, guest: &Guest, route: &str, count: usize) -> Outcome<Duration> {
    let done = Cell::new(false);
    let downloads = async {
        let outcome = try_join_all((0..count).map(|_| download(hall, route))).await;
        done.set(true);
        outcome
    };
    let hellos = async {
        let mut longest = Duration::ZERO;
        while !done.get() {
            let asked = Instant::now();
            guest.connect().await?;
            longest = longest.max(asked.elapsed());
            sleep(BETWEEN_HELLOS).await;
        }
        Outcome::Ok(longest)
    };
    let (downloads, longest) = join(downloads, hellos).await;
    downloads?;
    longest
}

async fn measure_reads(route: &str, count: usize, what: &str) -> Outcome {
    let mut spells = Vec::new();
    for _ in 0..SPELLS {
        // A new hall each time, since one address may not download so much for long.
        let hall = populated().await?;
        let guests = hall.guests(["honest".to_owned()].into_iter()).await?;
        let hello = longest_hello(&hall, &guests[0], route, count).await?;
        hall.check_log()?;
        spells.push((hello, hall.mebibytes("VmHWM")?));
    }
    let hello = median(&spells, |spell| spell.0.as_secs_f64() * 1e3);
    let memory = median(&spells, |spell| spell.1);
    println!("{count} requests for {what}: the longest hello {hello:.0} ms, peak memory {memory:.0} MiB");
    Ok(())
}

/// Takes no notice of refusals.
async fn block_and_unblock(guest: &Guest, victim: &str, until: Instant) -> Outcome {
    let mut player = guest.connect().await?;
    for request in ["block", "unblock"].iter().cycle() {
        if Instant::now() >= until {
            break;
        }
        player.send(format_args!(r#""type":"{request}","name":"{victim}""#))?;
        player.idle_until(Instant::now() + BETWEEN_BLOCKS).await?;
    }
    Ok(())
}

async fn measure_blocking() -> Outcome {
    let hall = Hall::of_nodes(Database::new(false)?, 1, &["--rate-limits", "on"])?;
    let players = hall.guests((0..10).map(|number| format!("player {number}"))).await?;
    let blockers = hall.guests((0..BLOCKERS).map(|number| format!("blocker {number}"))).await?;
    let tables = Tables::open(&players, Manner { between_moves: Duration::from_millis(110), most_wasted: 15 }).await;
    sleep(SPELL).await;
    let calm = tables.replies.take();
    let mut spells = Vec::new();
    for _ in 0..SPELLS {
        let until = Instant::now() + SPELL;
        try_join_all(blockers.iter().map(|guest| block_and_unblock(guest, &players[0].name, until))).await?;
        spells.push(tables.replies.take());
    }
    hall.check_wins(tables.close().await?).await?;
    let p50 = median(&spells, |spell| spell.p50);
    let p99 = median(&spells, |spell| spell.p99);
    println!("a move while {BLOCKERS} sockets block and unblock: p50 {p50} ms, p99 {p99} ms");
    println!("  without them: p50 {:.1} ms, p99 {:.1} ms", calm.p50, calm.p99);
    Ok(())
}

pub async fn measure() -> Outcome {
    measure_reads("leaderboard.csv", 40, &format!("the spreadsheet of {ACCOUNTS} accounts")).await?;
    let history = format!("players/{}/matches", population::name(0));
    measure_reads(&history, 400, &format!("a history with {PRIVATE_MATCHES} private matches")).await?;
    measure_blocking().await
}
