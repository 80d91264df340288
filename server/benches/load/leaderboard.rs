//! The leaderboard and the search of a large hall, asked one request at a time while results are being written.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Outcome,
    boards::{Manner, Tables},
    figures::{SPELLS, Waits, median},
    hall::{Database, Hall},
    population,
};

const REQUESTS: usize = 500;
const KINDS: [&str; 5] = ["first page", "deep page", "around", "period", "name search"];
/// Twenty games of nine moves in about a second.
const PLAYERS: usize = 40;
const BETWEEN_MOVES: Duration = Duration::from_millis(110);

async fn populated(accounts: usize, on_postgres: bool) -> Outcome<Hall> {
    let database = Hall::on(Database::new(on_postgres)?)?.stop();
    let connection = population::connect(&database).await?;
    population::add(&connection, 0..accounts).await?;
    connection.close().await?;
    Hall::on(database)
}

/// A request about someone chosen at random, and the list that its answer must fill.
async fn request(hall: &Hall, kind: &str, accounts: usize, rng: &mut SmallRng) -> Outcome<(String, &'static str)> {
    let name = population::name(rng.random_range(0..accounts));
    let route = match kind {
        "first page" => "leaderboard".to_owned(),
        "deep page" => {
            let before = hall.get(&format!("leaderboard?limit=1&around={name}")).await?;
            format!("leaderboard?cursor={}", before["next_cursor"].as_str().ok_or("no cursor")?)
        }
        "around" => format!("leaderboard?around={name}"),
        "period" => format!("leaderboard?period=month&around={name}"),
        _ => {
            // The name as it stands while it is being typed, from any of its words on.
            let rest = name.splitn(rng.random_range(1..=4), ' ').last().unwrap_or_default();
            let typed = String::from_iter(rest.chars().take(rng.random_range(1..=rest.chars().count())));
            return Ok((format!("players?q={typed}"), "players"));
        }
    };
    Ok((route, "entries"))
}

async fn requests_a_second(url: String) -> Outcome<f64> {
    let wrk = tokio::task::spawn_blocking(move || Command::new("wrk").args(["-t1", "-c32", "-d4s", &url]).output());
    let report = String::from_utf8(wrk.await??.stdout)?;
    match report.split("Requests/sec:").nth(1).and_then(|rest| rest.split_whitespace().next()) {
        Some(rate) if !report.contains("Non-2xx") && !report.contains("errors") => Ok(rate.parse()?),
        _ => Err(report.into()),
    }
}

pub async fn measure(sizes: &[usize], on_postgres: bool) -> Outcome {
    for &accounts in sizes {
        let hall = populated(accounts, on_postgres).await?;
        let mut rng = SmallRng::seed_from_u64(1);
        let guests = hall.guests((0..PLAYERS).map(|number| format!("player {number}"))).await?;
        let began = Instant::now();
        let tables = Tables::open(&guests, Manner { between_moves: BETWEEN_MOVES, most_wasted: 0 }).await;
        println!("{accounts} ranked accounts on {}:", if on_postgres { "PostgreSQL" } else { "SQLite" });
        for kind in KINDS {
            let mut spells = Vec::new();
            let waits = Waits::default();
            let mut slowest = (Duration::ZERO, String::new());
            for _ in 0..SPELLS {
                for _ in 0..REQUESTS {
                    let (route, list) = request(&hall, kind, accounts, &mut rng).await?;
                    // Or the first page's whole spell would fit between two results.
                    tokio::time::sleep(Duration::from_millis(2)).await;
                    let asked = Instant::now();
                    let answer = hall.get(&route).await?;
                    waits.add(asked.elapsed());
                    answer[list].get(0).ok_or_else(|| format!("{route} found nobody"))?;
                    slowest = slowest.max((asked.elapsed(), route));
                }
                spells.push(waits.take());
            }
            println!(
                "  {kind}: p50 {} ms, p99 {} ms; the slowest was {}",
                median(&spells, |spell| spell.p50),
                median(&spells, |spell| spell.p99),
                slowest.1
            );
        }
        let mut rates = Vec::new();
        for _ in 0..SPELLS {
            let health = requests_a_second(format!("http://{}/healthz", hall.address)).await?;
            rates.push((requests_a_second(hall.url("leaderboard")).await?, health));
        }
        let page = median(&rates, |rate| rate.0);
        let share = median(&rates, |rate| rate.0 / rate.1);
        println!("  under wrk: {page:.0} first pages a second, which is {share:.2} of /healthz's rate");
        let results = tables.close().await?;
        let mut wins = 0;
        for guest in &guests {
            wins += hall.get(&format!("players/{}", guest.name)).await?["wins"].as_u64().unwrap_or(0);
        }
        if wins != results as u64 {
            return Err(format!("{results} wins were announced, and {wins} are stored").into());
        }
        hall.check_log()?;
        println!("  {:.0} results a second were stored meanwhile", results as f64 / began.elapsed().as_secs_f64());
    }
    Ok(())
}
