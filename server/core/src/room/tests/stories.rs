//! One telling order of events for each rule.

use hoilang_common::{
    ErrorCode::*,
    Outcome,
    Outcome::*,
    Reason,
    protocol::{Event, Phase, Progress, Room},
};
use rand::RngExt;

use super::*;
use crate::play::{MatchAction, Ticket};

/// A race whose countdown has just ended.
fn racing(players: &[i64]) -> Bench {
    let mut bench = Bench::seating(players);
    begin(&mut bench);
    bench
}

fn begin(bench: &mut Bench) {
    bench.ask(1, Action::Start).unwrap();
    bench.store(true);
    bench.wait(COUNTDOWN_MS);
    bench.heard.clear();
}

fn sort_all(bench: &mut Bench, player: i64) {
    for grain in 0..GRAINS {
        bench.sort(player, grain).unwrap();
    }
}

fn results(bench: &Bench) -> Vec<(Outcome, u32)> {
    bench.offered.last().unwrap().results.iter().map(|result| (result.outcome, result.points)).collect()
}

fn last_room(bench: &mut Bench, player: i64) -> Room {
    let room = |event| if let Event::Room(room) = event { Some(room) } else { None };
    bench.events(player).into_iter().rev().find_map(room).unwrap()
}

#[test]
fn a_start_needs_the_host_and_two_connected_players() {
    let mut bench = Bench::seating(&[1, 2]);
    assert_eq!(bench.ask(2, Action::Start), Err(NotHost));
    bench.drop_connection(2);
    assert_eq!(bench.ask(1, Action::Start), Err(NotEnoughPlayers));
    bench.ask(2, Action::Return).unwrap();
    bench.ask(1, Action::Start).unwrap();
    assert_eq!(bench.ask(1, Action::Start), Err(MatchInProgress));
    assert_eq!(bench.join(3), Err(MatchInProgress));
    assert_eq!(bench.vacated, [AccountId(3)]);
}

#[test]
fn someone_who_is_away_at_the_start_loses_their_seat_rather_than_the_race() {
    let mut bench = Bench::seating(&[1, 2, 3]);
    bench.drop_connection(3);
    begin(&mut bench);
    assert_eq!((bench.started[0].entrants.len(), bench.vacated.as_slice()), (2, [AccountId(3)].as_slice()));
}

#[test]
fn a_start_that_cannot_be_stored_deals_nothing() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.heard.clear();
    bench.ask(1, Action::Start).unwrap();
    bench.store(false);
    assert_eq!(bench.answer(Ticket(bench.tickets)), Err(StorageUnavailable));
    assert!(bench.heard.is_empty() && !bench.machine.summary().playing);
}

#[test]
fn the_forty_first_player_is_turned_away() {
    let mut bench = Bench::seating(&(1..=40).collect::<Vec<_>>());
    assert_eq!(bench.join(41), Err(RoomFull));
    assert_eq!(bench.ask(1, Action::AddComputer { level: 1 }), Err(RoomFull));
}

#[test]
fn the_longest_seated_person_inherits_the_room() {
    let mut bench = Bench::seating(&[1]);
    bench.ask(1, Action::AddComputer { level: 1 }).unwrap();
    bench.join(3).unwrap();
    bench.join(2).unwrap();
    bench.ask(1, Action::Leave).unwrap();
    assert_eq!(last_room(&mut bench, 2).host, "P3");
}

#[test]
fn an_abandoned_seat_goes_and_then_the_room() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.drop_connection(1);
    bench.wait(SEAT_TIMEOUT_MS - 1);
    assert_eq!(last_room(&mut bench, 2).players.len(), 2);
    bench.drop_connection(2);
    bench.wait(1);
    assert_eq!((bench.vacated.as_slice(), bench.closed), ([AccountId(1)].as_slice(), false));
    bench.wait(SEAT_TIMEOUT_MS);
    assert!(bench.closed);
}

#[test]
fn a_finish_at_the_deadline_is_late_even_if_the_timer_has_not_fired() {
    for (after_ms, answer, wanted) in
        [(LENGTH_MS - 1, Ok(()), [(Win, 5), (Loss, 0)]), (LENGTH_MS, Err(NotPlaying), [(Draw, 1); 2])]
    {
        let mut bench = racing(&[1, 2]);
        sort_all(&mut bench, 1);
        bench.now_ms += after_ms;
        assert_eq!(bench.ask(1, Action::Play(MatchAction::Finish)), answer);
        assert_eq!(results(&bench), wanted);
    }
}

#[test]
fn a_finish_is_believed_from_150_ms_a_grain() {
    let mut bench = racing(&[1, 2]);
    assert_eq!(bench.ask(1, Action::Play(MatchAction::Finish)), Err(GrainsLeft));
    sort_all(&mut bench, 1);
    bench.wait(599);
    assert_eq!(bench.ask(1, Action::Play(MatchAction::Finish)), Err(TooFast));
    bench.wait(1);
    assert_eq!(bench.ask(1, Action::Play(MatchAction::Finish)), Ok(()));
}

#[test]
fn sorts_close_together_share_one_progress_event() {
    let mut bench = racing(&[1, 2, 3]);
    for (player, grain) in [(1, 0), (1, 0), (1, 1), (3, 2)] {
        bench.sort(player, grain).unwrap();
    }
    bench.wait(200);
    let players = vec![Progress::new(name(1), 2, None), Progress::new(name(3), 1, None)];
    assert_eq!(bench.events(2), [Event::Progress { players }]);
}

#[test]
fn progress_goes_with_a_reply_and_is_not_sent_again_unless_a_rival_has_sorted_since() {
    let mut bench = racing(&[1, 2]);
    let progress = |counts: &[(i64, u32)]| Event::Progress {
        players: counts.iter().map(|&(kind, count)| Progress::new(name(kind), count, None)).collect(),
    };
    bench.sort(1, 0).unwrap();
    bench.sort(2, 0).unwrap();
    assert_eq!([bench.events(1), bench.events(2)], [[progress(&[(1, 1)])], [progress(&[(1, 1), (2, 1)])]]);
    bench.wait(200);
    assert_eq!([bench.events(1), bench.events(2)], [vec![progress(&[(2, 1)])], vec![]]);
}

#[test]
fn each_racer_waits_as_long_as_they_may_for_news_that_their_own_reply_could_bring() {
    let mut bench = racing(&[1, 2, 3]);
    bench.sort(1, 0).unwrap();
    bench.wait(100);
    bench.sort(2, 0).unwrap();
    bench.sort(3, 0).unwrap();
    let heard = |bench: &mut Bench| [1, 2, 3].map(|player| bench.events(player).len());
    assert_eq!(heard(&mut bench), [1, 1, 1]);
    bench.wait(100);
    assert_eq!(heard(&mut bench), [0, 0, 0]);
    bench.wait(100);
    assert_eq!(heard(&mut bench), [1, 1, 0]);
}

#[test]
fn racers_and_spectators_know_every_count_within_the_delay_however_the_sorts_fall() {
    let mut rng = SmallRng::seed_from_u64(1);
    for racers in (2..=10).cycle().take(200) {
        let mut bench = racing(&Vec::from_iter(1..=racers));
        let spectator = racers + 1;
        let mut sorts = Vec::new();
        let mut known = HashMap::new();
        for step in 0..30 {
            if step == 5 {
                bench.ask(spectator, Action::Spectate).unwrap();
            }
            let player = rng.random_range(1..=racers);
            let grain = rng.random_range(0..4);
            bench.sort(player, grain).unwrap();
            if !sorts.iter().any(|&(kind, what, _)| (kind, what) == (player, grain)) {
                sorts.push((player, grain, bench.now_ms));
            }
            bench.wait(rng.random_range(0..120));
            for listener in 1..=racers + i64::from(step >= 5) {
                for event in bench.events(listener) {
                    let Event::Progress { players } = event else { continue };
                    known.extend(players.into_iter().map(|count| ((listener, count.name), count.sorted as usize)));
                }
                for rival in 1..=racers {
                    let due = sorts.iter().filter(|&&(kind, _, at)| kind == rival && at + 170 <= bench.now_ms).count();
                    assert!(known.get(&(listener, name(rival))).unwrap_or(&0) >= &due, "{listener} of {rival}");
                }
            }
        }
    }
}

#[test]
fn a_spectator_gets_merged_progress_although_the_racers_have_had_theirs() {
    let mut bench = racing(&[1, 2]);
    bench.ask(3, Action::Spectate).unwrap();
    bench.events(3);
    for (player, grain) in [(1, 0), (2, 0), (1, 1), (2, 0)] {
        bench.sort(player, grain).unwrap();
    }
    bench.wait(200);
    let players = vec![Progress::new(name(1), 2, None), Progress::new(name(2), 1, None)];
    assert_eq!(bench.events(3), [Event::Progress { players }]);
}

#[test]
fn a_host_who_sits_out_gets_the_progress() {
    let mut bench = Bench::seating(&[1, 2, 3]);
    bench.ask(1, Action::SitOut(true)).unwrap();
    begin(&mut bench);
    bench.sort(2, 0).unwrap();
    bench.wait(200);
    assert_eq!(bench.events(1), [Event::Progress { players: vec![Progress::new(name(2), 1, None)] }]);
}

#[test]
fn someone_who_returns_gets_the_room_their_grains_and_the_rivals_counts() {
    let mut bench = racing(&[1, 2]);
    bench.sort(2, 3).unwrap();
    bench.drop_connection(2);
    bench.sort(1, 0).unwrap();
    bench.wait(4000);
    bench.events(2);
    bench.ask(2, Action::Return).unwrap();
    let [Event::Room(room), Event::Deal(deal), Event::Progress { players }] = &bench.events(2)[..] else { panic!() };
    assert_eq!((room.phase, deal.starts_in_ms, deal.ends_in_ms), (Phase::Playing, 0, 6000));
    assert_eq!((deal.sorted.as_slice(), players.len()), ([3].as_slice(), 2));
}

#[test]
fn a_seat_is_kept_through_the_race_and_for_a_while_after() {
    let mut bench = racing(&[1, 2]);
    bench.drop_connection(2);
    bench.wait(2 * SEAT_TIMEOUT_MS);
    bench.store(true);
    assert_eq!(results(&bench), [(Draw, 1), (Loss, 0)]);
    bench.wait(SEAT_TIMEOUT_MS - 1);
    assert_eq!(bench.ask(2, Action::Return), Ok(()));
}

#[test]
fn a_result_is_retried_unchanged_while_the_room_keeps_answering() {
    let mut bench = racing(&[1, 2]);
    bench.wait(LENGTH_MS);
    bench.store(false);
    assert!(matches!(bench.events(1)[..], [Event::ResultDelayed { .. }]));
    bench.ask(2, Action::Leave).unwrap();
    bench.wait(250);
    bench.store(true);
    assert_eq!((bench.offered.len(), results(&bench)), (2, vec![(Draw, 1); 2]));
    assert!(
        matches!(&bench.events(1)[..], [Event::Room(_), Event::Result(_), Event::Room(room)] if room.phase == Phase::Waiting)
    );
}

#[test]
fn a_stop_voids_a_running_race_but_stores_a_decided_one() {
    let mut running = racing(&[1, 2]);
    running.feed(Input::Stop);
    assert!(matches!(&running.events(2)[..], [Event::Voided(voided)] if voided.reason == Reason::ServerStopped));
    assert!(running.closed && running.offered.is_empty());

    let mut decided = racing(&[1, 2]);
    decided.now_ms += LENGTH_MS;
    decided.feed(Input::Stop);
    assert!(!decided.closed);
    decided.store(true);
    assert!(decided.closed && matches!(decided.events(2)[0], Event::Result(_)));
}

#[test]
fn a_computer_races_to_a_win_that_earns_nothing() {
    let mut bench = Bench::seating(&[1]);
    for level in [1, 3, 3] {
        bench.ask(1, Action::AddComputer { level }).unwrap();
    }
    bench.ask(1, Action::RemoveComputer { name: "Chim sẻ (máy)".into() }).unwrap();
    assert_eq!(bench.ask(1, Action::RemoveComputer { name: name(1) }), Err(NoSuchPlayer));
    assert_eq!(last_room(&mut bench, 1).players[2].name, "Chim sẻ 2 (máy)");
    begin(&mut bench);
    bench.wait(LENGTH_MS);
    assert_eq!(results(&bench), [(Loss, 0), (Loss, 0), (Win, 0)]);
    assert_eq!(bench.offered[0].results[2].score, Some(GRAINS as i32));
}

#[test]
fn a_host_who_only_watches_keeps_the_room_through_a_restart_of_their_computer() {
    let mut bench = Bench::seating(&[1, 2, 3]);
    bench.ask(1, Action::SitOut(true)).unwrap();
    bench.drop_connection(1);
    bench.drop_connection(2);
    bench.wait(9 * SEAT_TIMEOUT_MS);
    assert_eq!(bench.vacated, [AccountId(2)]);
    bench.wait(SEAT_TIMEOUT_MS);
    assert_eq!(bench.machine.players(), [AccountId(3)]);
}

#[test]
fn a_queue_loses_whoever_goes_and_is_seated_even_if_the_start_fails() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.ask(1, Action::Start).unwrap();
    for player in [3, 4] {
        bench.ask(player, Action::Queue { name: name(player), inviters: Vec::new() }).unwrap();
    }
    bench.drop_connection(3);
    bench.store(false);
    assert_eq!(bench.machine.players(), [1, 2, 4].map(AccountId));
    assert_eq!(bench.machine.spectators(), []);
}
