//! A contest whose node is lost.

use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_contest_goes_on_from_another_node_with_each_game_played_and_streamed_once() {
    let mut cluster = Cluster::new();
    let entrants = [0, 1, 2, 3].map(|number| cluster.guest(1 + number % 2, &format!("P{number}")));
    let organiser = cluster.nodes[1].register("Cô Lan", None);
    let contest =
        Contest::new(&cluster.nodes[1], &organiser, json!({"game": "caro", "format": "round_robin"}), &entrants);
    let pairings = contest.next_round(&cluster.nodes[2]);
    let mut stream = Stream::of(&cluster.nodes[0], "");
    play_pairing(&pairings[0], &entrants);
    let first = stream.next().unwrap();
    players_of(&pairings[1], &entrants)[0].event("position");

    cluster.nodes[0].stop(Signal::KILL);
    eventually("the others had taken over", || cluster.nodes[1].metric("nodes") == 2.0);
    let entrants = [0, 1, 2, 3].map(|number| cluster.enter(1 + number % 2, &entrants[number].token).0);
    play_pairing(&pairings[1], &entrants);
    for _ in 0..2 {
        for pairing in contest.next_round(&cluster.nodes[2]) {
            play_pairing(&pairing, &entrants);
        }
    }
    assert_eq!(contest.scores(&cluster.nodes[2]), json!([["P0", 3.0], ["P1", 2.0], ["P2", 1.0], ["P3", 0.0]]));
    assert_eq!(cluster.nodes[1].database.open().texts("SELECT status FROM matches"), ["ended"; 6]);
    let rest = Stream::of(&cluster.nodes[2], &stream.last_id).take(5);
    let mut streamed = Vec::from_iter([first].into_iter().chain(rest).map(|event| event["match"].clone()));
    streamed.reverse();
    assert_eq!(each(&cluster.nodes[1].get("matches")["matches"], "id"), json!(streamed));
}
