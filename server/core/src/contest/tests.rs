use std::collections::{BTreeMap, BTreeSet};

use hoilang_common::{ContestFormat::*, Outcome, api, api::Ruling};
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::*;
use crate::ids::TableId;

/// Entrant 0 has the highest rating.
fn contest(format: ContestFormat, field: i64, rounds: Option<usize>) -> Contest {
    let game = if format == Series { Game::NhatThoc } else { Game::Caro };
    let options = ContestOptions { rounds, ..ContestOptions::default() };
    let mut contest =
        Contest::new(NewContest { name: "Hội".into(), game, format, settings: None, options }, AccountId(-1)).unwrap();
    for number in (0..field).rev() {
        contest.admit(AccountId(number)).unwrap();
        contest.set_rating(AccountId(number), 2000 - number as i32);
    }
    contest
}

fn view(contest: &Contest) -> api::Contest {
    contest.view(1, Timestamp::UNIX_EPOCH, &|account| account.0.to_string())
}

fn finisher(account: AccountId, outcome: Outcome, time_ms: Option<u64>) -> Finisher {
    Finisher { account: Some(account), outcome, time_ms, sorted: 0, reached_ms: None, left: false, place: 0 }
}

fn game(players: &[AccountId], first: Outcome) -> Course {
    let second = [Outcome::Loss, Outcome::Draw, Outcome::Win][first as usize];
    Course::Ended(vec![finisher(players[0], first, None), finisher(players[1], second, None)])
}

fn the_better_seed_wins(players: &[AccountId]) -> Course {
    game(players, if players[0].0 < players[1].0 { Outcome::Win } else { Outcome::Loss })
}

/// Tells it of a match at each table that waits, and then of the same again.
fn play(contest: &mut Contest, mut course: impl FnMut(&[AccountId]) -> Course) {
    let fact = |(table, players): (TableId, Option<Vec<AccountId>>)| {
        Some(TableFact { table, match_id: String::new(), course: course(&players?) })
    };
    let facts = Vec::from_iter(contest.unfinished_tables(1).into_iter().filter_map(fact));
    contest.observe(facts.clone());
    let once = contest.clone();
    contest.observe(facts);
    assert_eq!(*contest, once);
    assert_eq!(serde_json::from_str::<Contest>(&serde_json::to_string(contest).unwrap()).unwrap(), once);
}

/// With draws, void matches and, if it is `troubled`, withdrawals. Gives the standings before each round.
fn play_out(contest: &mut Contest, troubled: bool, rng: &mut SmallRng) -> Vec<Vec<api::Standing>> {
    let mut before = Vec::new();
    while contest.status() != ContestStatus::Ended {
        before.push(view(contest).standings);
        if let Err(refusal) = contest.start_round(rng.random()) {
            assert!(troubled && contest.field() < contest.round() + 4, "{refusal} {contest:?}");
            contest.end_early().unwrap();
        }
        while !contest.unfinished_tables(1).is_empty() {
            if troubled && rng.random_ratio(1, 4) {
                let leaver = AccountId(rng.random_range(0..contest.entrants.len()) as i64);
                contest.set_state(leaver, EntrantState::Withdrawn).unwrap();
            }
            play(contest, |players| match rng.random_range(0..10) {
                0 => Course::Void,
                roll => game(players, [Outcome::Win, Outcome::Draw, Outcome::Loss][roll % 3]),
            });
        }
    }
    before
}

fn games(contest: &api::Contest) -> Vec<[&str; 2]> {
    let pairings = contest.rounds.iter().flat_map(|round| &round.pairings);
    pairings.filter_map(|pairing| Some([&*pairing.first, pairing.second.as_deref()?])).collect()
}

#[track_caller]
fn check_meetings_and_sides(contest: &api::Contest) {
    let mut met = BTreeSet::new();
    let mut balances = BTreeMap::<_, i32>::new();
    for [first, second] in games(contest) {
        assert!(met.insert(BTreeSet::from([first, second])), "{first} and {second} met twice");
        for (player, step) in [(first, 1), (second, -1)] {
            *balances.entry(player).or_default() += step;
            assert!(balances[player].abs() <= 2, "{player}'s sides are uneven");
        }
    }
}

#[test]
fn a_swiss_of_any_size_keeps_its_rules() {
    let mut rng = SmallRng::seed_from_u64(1);
    for (field, troubled) in (2..=60).flat_map(|field| [(field, false), (field, true)]) {
        let rounds = round_robin::rounds_for(field).min(if field < 12 { 9 } else { 6 });
        let mut contest = contest(Swiss, field as i64, Some(rounds));
        let before = play_out(&mut contest, troubled, &mut rng);
        let contest = view(&contest);
        check_meetings_and_sides(&contest);
        let mut had_bye = BTreeSet::new();
        for (round, standings) in contest.rounds.iter().zip(&before) {
            let playing = Vec::from_iter(standings.iter().filter(|line| line.state == EntrantState::Playing));
            assert!(playing.iter().all(|line| round.pairing_of(&line.name).is_some()));
            assert_eq!(round.pairings.len(), playing.len().div_ceil(2));
            let lowest = playing.iter().rev().find(|line| !had_bye.contains(&line.name));
            if let Some(bye) = round.pairings.iter().find(|pairing| pairing.second.is_none()) {
                assert!(field < 14 || lowest.unwrap().name == bye.first);
                assert!(had_bye.insert(bye.first.clone()) || lowest.is_none());
            }
        }
        let score = |name: &str| contest.standings.iter().find(|line| line.name == name).unwrap().score;
        for line in &contest.standings {
            let own = contest.rounds.iter().filter_map(|round| Some(round.pairing_of(&line.name)?.seen_by(&line.name)));
            assert_eq!(line.score, own.clone().map(|(_, scored)| scored.unwrap()).sum::<f64>());
            assert_eq!(line.buchholz.unwrap(), own.map(|(other, _)| score(other.unwrap_or(&line.name))).sum::<f64>());
        }
        assert!(contest.standings.is_sorted_by(|a, b| (a.score, a.buchholz) >= (b.score, b.buchholz)));
    }
}

#[test]
fn in_a_swiss_equal_scores_meet_and_the_top_half_plays_the_bottom() {
    for field in [16, 128] {
        let mut contest = contest(Swiss, field, None);
        for _ in 0..4 {
            let scores = BTreeMap::from_iter(view(&contest).standings.into_iter().map(|line| (line.name, line.score)));
            contest.start_round(0).unwrap();
            for pairing in &view(&contest).rounds.last().unwrap().pairings {
                assert_eq!(scores[&pairing.first], scores[pairing.second.as_ref().unwrap()]);
            }
            play(&mut contest, the_better_seed_wins);
        }
        assert!(field > 16 || games(&view(&contest))[..2] == [["0", "8"], ["9", "1"]]);
    }
}

#[test]
fn a_swiss_refuses_what_cannot_be_and_takes_a_latecomer() {
    let code = |answer: Answer| answer.unwrap_err().code;
    assert_eq!(code(contest(Swiss, 1, None).start_round(0)), ErrorCode::NotEnoughPlayers);
    assert_eq!(code(contest(Swiss, 4, Some(4)).start_round(0)), ErrorCode::TooManyRounds);
    assert_eq!(code(contest(Swiss, 512, None).admit(AccountId(512))), ErrorCode::ContestFull);

    let mut contest = contest(Swiss, 4, Some(3));
    contest.start_round(0).unwrap();
    assert_eq!(code(contest.start_round(0)), ErrorCode::RoundRunning);
    play(&mut contest, the_better_seed_wins);
    contest.set_state(AccountId(1), EntrantState::Withdrawn).unwrap();
    contest.set_state(AccountId(3), EntrantState::Excused).unwrap();
    assert_eq!(code(contest.start_round(0)), ErrorCode::CannotPair);
    assert_eq!((contest.apply(AccountId(1)), contest.apply(AccountId(9))), (Ok(false), Ok(true)));
    contest.start_round(0).unwrap();
    let view = view(&contest);
    assert_eq!((view.rounds[1].pairings.len(), &view.applicants[..]), (2, &["1".to_owned()][..]));
}

#[test]
fn in_a_round_robin_everyone_meets_once_and_a_bye_scores_nothing() {
    let mut rng = SmallRng::seed_from_u64(2);
    for field in 2..=60 {
        let mut contest = contest(RoundRobin, field, None);
        contest.start_round(0).unwrap();
        assert_eq!(contest.admit(AccountId(99)).unwrap_err().code, ErrorCode::ContestBegun);
        while contest.status() != ContestStatus::Ended {
            for (table, players) in contest.unfinished_tables(1) {
                let course = game(&players.unwrap(), [Outcome::Win, Outcome::Draw][rng.random_range(0..2)]);
                contest.observe(vec![TableFact { table, match_id: String::new(), course }]);
            }
            let _ = contest.set_state(AccountId(0), EntrantState::Withdrawn).and_then(|()| contest.start_round(0));
        }
        let contest = view(&contest);
        check_meetings_and_sides(&contest);
        let pairs = (field * (field - 1) / 2) as usize;
        assert_eq!(games(&contest).len(), pairs);
        assert_eq!(contest.standings.iter().map(|line| line.score).sum::<f64>(), pairs as f64);
    }
}

#[test]
fn a_knockout_gives_its_byes_to_the_top_seeds_and_has_one_winner() {
    let mut rng = SmallRng::seed_from_u64(3);
    for (field, troubled) in (2..=60_usize).flat_map(|field| [(field, false), (field, true)]) {
        let mut contest = contest(Knockout, field as i64, None);
        play_out(&mut contest, troubled, &mut rng);
        let contest = view(&contest);
        let byes = contest.rounds[0].pairings.iter().filter(|pairing| pairing.second.is_none());
        let byes = BTreeSet::from_iter(byes.map(|pairing| pairing.first.parse::<usize>().unwrap()));
        assert_eq!(byes, BTreeSet::from_iter(0..field.next_power_of_two() - field));
        for [earlier, later] in contest.rounds.array_windows() {
            for name in later.pairings.iter().flat_map(|pairing| [&pairing.first].into_iter().chain(&pairing.second)) {
                assert_eq!(earlier.pairing_of(name).unwrap().seen_by(name).1, Some(1.0));
            }
        }
        assert!(troubled || (games(&contest).len(), contest.standings[1].rank) == (field - 1, 2));
    }
}

#[test]
fn a_drawn_knockout_game_is_replayed_with_sides_swapped_and_a_result_is_corrected_until_it_is_built_on() {
    let mut contest = contest(Knockout, 4, None);
    contest.start_round(0).unwrap();
    play(&mut contest, |players| game(players, Outcome::Draw));
    assert_eq!(games(&view(&contest)), [["3", "0"], ["2", "1"]]);
    play(&mut contest, the_better_seed_wins);
    let upset = Ruling { round: 1, name: String::new(), scores: Some([0.0, 1.0]), time_ms: None };
    contest.rule(AccountId(0), &upset).unwrap();
    contest.start_round(0).unwrap();
    assert_eq!(games(&view(&contest))[2], ["1", "3"]);
    assert_eq!(contest.rule(AccountId(3), &upset).unwrap_err().code, ErrorCode::ContestBegun);
}

#[test]
fn the_heats_of_a_series_are_placed_together_and_ties_go_to_the_lower_total_time() {
    let mut contest = contest(Series, 45, Some(2));
    let race = |time: fn(u64) -> u64| {
        move |racers: &[AccountId]| {
            Course::Ended(racers.iter().map(|&one| finisher(one, Outcome::Loss, Some(time(one.0 as u64)))).collect())
        }
    };
    contest.start_round(7).unwrap();
    let first_deal = contest.deal();
    play(&mut contest, |_| Course::Void);
    assert_ne!(contest.deal(), first_deal);
    let heats = contest.unfinished_tables(1);
    assert_eq!(Vec::from_iter(heats.iter().map(|(_, racers)| racers.as_ref().unwrap().len())), [23, 22]);
    contest.mark_absent(heats[0].0, &[AccountId(44)]);
    play(&mut contest, race(|number| 1000 + number));
    contest.start_round(8).unwrap();
    play(&mut contest, race(|number| 5000 - 10 * number));

    let standings = view(&contest).standings;
    let line = |at: usize| (&*standings[at].name, standings[at].score, standings[at].total_ms.unwrap());
    assert_eq!([line(0), line(43), line(44)], [("43", 46.0, 5613), ("0", 46.0, 6000), ("44", 45.0, 124_560)]);
    contest.rule(AccountId(44), &Ruling { round: 1, name: String::new(), scores: None, time_ms: Some(900) }).unwrap();
    assert_eq!((&*view(&contest).standings[0].name, contest.status()), ("44", ContestStatus::Ended));
}

#[test]
fn rounds_stop_starting_by_themselves_once_nobody_comes() {
    let mut contest = contest(Swiss, 8, Some(3));
    contest.set_options(ContestOptions { auto_rounds: Some(true), ..ContestOptions::default() }).unwrap();
    contest.start_round(0).unwrap();
    play(&mut contest, the_better_seed_wins);
    assert!(contest.is_next_round_due());
    contest.start_round(0).unwrap();
    for (table, players) in contest.unfinished_tables(1) {
        contest.mark_absent(table, &players.unwrap());
    }
    assert!(!contest.is_next_round_due());
    contest.start_round(0).unwrap();
    contest.end_early().unwrap();
    assert_eq!((contest.round(), contest.status()), (2, ContestStatus::Ended));
}

#[test]
fn a_swiss_that_ends_in_mid_round_keeps_its_results_but_not_that_rounds_bye() {
    let mut contest = contest(Swiss, 5, Some(3));
    contest.start_round(0).unwrap();
    let won = Ruling { round: 1, name: String::new(), scores: Some([1.0, 0.0]), time_ms: None };
    contest.rule(AccountId(0), &won).unwrap();
    contest.end_early().unwrap();
    let scores = Vec::from_iter(view(&contest).standings.iter().map(|line| line.score));
    assert_eq!(scores, [1.0, 0.0, 0.0, 0.0, 0.0]);
}
