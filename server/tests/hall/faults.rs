use rustix::process::Signal;
use sea_orm::{ConnectionTrait, Database, DatabaseConnection};

use crate::support::*;

#[test]
fn a_stop_voids_the_race_and_tells_its_players() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);
    assert!(hall.stop(Signal::TERM));
    for player in [&an, &binh] {
        assert_eq!(
            player.event("voided"),
            json!({"type": "voided", "match": deal["match"], "reason": "server_stopped"})
        );
        assert_eq!(player.closed(), Some(1001));
    }
    hall.start_again();
    assert_eq!(hall.get("leaderboard")["total"], 0);
}

#[test]
fn after_a_crash_announced_results_stand_and_a_running_race_is_void() {
    let mut hall = Hall::new();
    let [an, binh] = hall.guests(["An", "Bình"]);
    race(&[&an, &binh]);
    let (id, deal) = (hall.get("hall")["id"].clone(), start(&an));
    hall.stop(Signal::KILL);
    hall.start_again();

    assert_eq!(hall.connect(&binh.token).event("voided")["match"], deal["match"]);
    assert_eq!(each(&hall.get("leaderboard")["entries"], "points"), json!([5, 0]));
    assert_eq!(hall.get("players/An/matches")["matches"].as_array().unwrap().len(), 1);
    assert_eq!(hall.get("hall")["id"], id);
}

#[test]
fn a_result_waits_for_a_database_that_refuses_it() {
    let hall = Hall::new();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let database: DatabaseConnection =
        runtime.block_on(Database::connect(format!("sqlite://{}", hall.database().display()))).unwrap();
    let execute = |sql: &str| runtime.block_on(database.execute_unprepared(sql)).unwrap();
    // It fails late in the transaction, once the points have been written.
    let refuse_writes =
        "CREATE TRIGGER refuse BEFORE INSERT ON match_events BEGIN SELECT RAISE(ABORT, 'disk full'); END";

    let [an, binh] = hall.guests(["An", "Bình"]);
    seat(&[&an, &binh]);
    let deal = start(&an);
    execute(refuse_writes);
    an.win(&deal);
    binh.event("result_delayed");
    assert_eq!(hall.get("leaderboard")["total"], 0);
    assert!(!binh.unread().as_array().unwrap().contains(&json!("result")));
    execute("DROP TRIGGER refuse");
    binh.event("result");
    assert_eq!(each(&hall.get("leaderboard")["entries"], "points"), json!([5, 0]));

    execute(refuse_writes);
    assert_eq!(an.refusal("start", json!({})), "storage_unavailable");
    assert!(hall.log().contains("disk full"));
    runtime.block_on(database.close()).unwrap();
}
