//! A Swiss of hundreds, and the ratings of a database that has none yet.

use std::time::Instant;

use futures_util::future::try_join_all;
use sea_orm::ConnectionTrait;
use serde_json::{Value, json};

use crate::{
    Outcome,
    figures::median,
    hall::{Database, Hall},
    player::Player,
    population,
};

const ROUNDS: usize = 9;

pub async fn measure_swiss(entrants: usize) -> Outcome {
    let hall = Hall::new()?;
    let guests = hall.guests((0..entrants).map(|number| format!("player {number}"))).await?;
    let post = async |token: &str, route: &str, body: Value| -> Outcome<Value> {
        Ok(hall
            .http
            .post(hall.url(route))
            .bearer_auth(token)
            .json(&body)
            .send()
            .await?
            .error_for_status()?
            .json()
            .await?)
    };
    let organiser = &guests[0].token;
    let terms = json!({"name": "Swiss", "game": "caro", "format": "swiss", "rounds": ROUNDS});
    let route = format!("contests/{}", post(organiser, "contests", terms).await?["id"]);
    for guest in &guests {
        post(&guest.token, &format!("{route}/entrants"), json!({})).await?;
    }
    let mut players = try_join_all(guests.iter().map(|guest| guest.connect())).await?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let asked = Instant::now();
        post(organiser, &format!("{route}/rounds"), json!({})).await?;
        let paired = asked.elapsed();
        let positions = try_join_all(players.iter_mut().map(|player| player.event("position"))).await?;
        rounds.push((paired, asked.elapsed()));
        let seats = players.iter_mut().zip(&guests).zip(&positions);
        try_join_all(
            seats.map(|((player, guest), position)| end_game(player, position["first"] == guest.name, position)),
        )
        .await?;
    }
    if hall.get(&route).await?["status"] != "ended" {
        return Err("the Swiss has not ended".into());
    }
    println!(
        "A Swiss of {entrants}: a round is paired in {:.0} ms, and all its games have started within {:.0} ms",
        median(&rounds, |(paired, _)| paired.as_secs_f64() * 1e3),
        median(&rounds, |(_, started)| started.as_secs_f64() * 1e3),
    );
    hall.check_log()
}

/// The last digit of the match's id says who resigns.
async fn end_game(player: &mut Player, is_first: bool, position: &Value) -> Outcome {
    if position["match"].as_str().is_some_and(|id| id.ends_with(['0', '1', '2', '3', '4', '5', '6', '7'])) == is_first {
        player.ask(json!({"type": "resign"})).await?;
    }
    player.event("left").await.map(drop)
}

/// Games of Caro among 10,000 accounts, of which none has been rated.
pub async fn measure_ratings(matches: usize, on_postgres: bool) -> Outcome {
    const ACCOUNTS: usize = 10_000;
    let database = Hall::on(Database::new(on_postgres)?)?.stop();
    let sql = population::connect(&database).await?;
    population::add(&sql, 0..ACCOUNTS).await?;
    let numbers =
        format!("WITH RECURSIVE n(i) AS (SELECT CAST(1 AS bigint) UNION ALL SELECT i + 1 FROM n WHERE i < {matches})");
    let filling = format!(
        "{numbers} INSERT INTO matches (id, game, settings, ranked, private, status, reason, started_at, ended_at, resumable)
         SELECT 'm' || (1000000000 + i), 'caro', '{{}}', TRUE, FALSE, 'ended', 'finished', i * 30000, i * 30000, TRUE FROM n;
         {numbers} INSERT INTO participants (match_id, seat, account_id, name, kind, outcome, points, left_early, told, audience)
         SELECT 'm' || (1000000000 + i), seat, 1 + (i * 7919 + seat * (1 + i % 97)) % {ACCOUNTS}, '', 'person',
             CASE WHEN (i % 3 = 0) = (seat = 0) THEN 'win' ELSE 'loss' END, 0, FALSE, TRUE, 2
         FROM n, (SELECT 0 AS seat UNION ALL SELECT 1) AS seats ORDER BY i;
         ANALYZE"
    );
    sql.execute_unprepared(&filling).await?;
    sql.close().await?;

    let began = Instant::now();
    let hall = Hall::on(database)?;
    let opened = began.elapsed();
    let rated = hall.get(&format!("players/{}", population::name(0))).await?["ratings"]["caro"]["games"].as_u64();
    println!(
        "{matches} unrated matches on {}: the hall opens after {:.0} s, in {:.0} MiB, and its first account has {} games",
        if on_postgres { "PostgreSQL" } else { "SQLite" },
        opened.as_secs_f64(),
        hall.mebibytes("VmHWM")?,
        rated.ok_or("nothing was rated")?,
    );
    hall.check_log()
}
