//! Random orders of events, judged by a second and much simpler account of the rules.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashSet},
};

use hoilang_common::{Outcome, Reason};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::*;
use crate::{matches::MatchEnd, play::MatchAction};

#[derive(Clone, Debug)]
enum Step {
    Join(i64),
    Leave(i64),
    Drop(i64),
    Start(i64),
    AddComputer(i64),
    Sort(i64, usize),
    SortAll(i64),
    Finish(i64),
    /// Time passes, and the room's timer is too late to notice.
    Pass(u64),
    Wake,
    Store {
        works: bool,
    },
    Stop,
}

fn step() -> impl Strategy<Value = Step> {
    let player = || 1..=3_i64;
    prop_oneof![
        24 => player().prop_map(Step::Join),
        5 => player().prop_map(Step::Leave),
        8 => player().prop_map(Step::Drop),
        24 => player().prop_map(Step::Start),
        1 => player().prop_map(Step::AddComputer),
        10 => (player(), 0..GRAINS).prop_map(|(player, grain)| Step::Sort(player, grain)),
        20 => player().prop_map(Step::SortAll),
        30 => player().prop_map(Step::Finish),
        // Round numbers, so that steps often fall exactly on a deadline.
        30 => prop::sample::select(vec![1, 200, 599, 600, 1000, 3000, 3000, 7000, 10_000, 60_000]).prop_map(Step::Pass),
        5 => Just(Step::Wake),
        30 => prop::bool::weighted(0.8).prop_map(|works| Step::Store { works }),
    ]
}

/// The rules for the match that is running, as a player would tell them.
#[derive(Default)]
struct Referee {
    racers: Vec<Option<i64>>,
    starts_ms: u64,
    left: HashSet<i64>,
    sorted: HashMap<i64, BTreeSet<usize>>,
    verdict: Option<Vec<Outcome>>,
    is_void: bool,
}

struct Run {
    bench: Bench,
    away: HashSet<i64>,
    referees: Vec<Referee>,
}

impl Run {
    fn undecided(&mut self) -> Option<&mut Referee> {
        let stopped = self.bench.closed;
        self.referees.last_mut().filter(|referee| referee.verdict.is_none() && !referee.is_void && !stopped)
    }

    /// When a computer finishes is the machine's own secret, so the referee takes its word for that.
    fn rule_on_the_clock(&mut self) {
        let now = self.bench.now_ms;
        let away = self.away.clone();
        if self.undecided().is_some_and(|referee| referee.racers.contains(&None)) {
            self.bench.feed(Input::Wake);
        }
        let id = format!("match {}", self.referees.len());
        let end = self.bench.offered.iter().find(|end| end.id == id).cloned();
        let was_voided = self.bench.voided.contains(&id);
        let Some(referee) = self.undecided() else { return };
        let is_out =
            |racer: &Option<i64>| racer.is_some_and(|player| referee.left.contains(&player) || away.contains(&player));
        let winner = end.and_then(|end| end.results.iter().position(|result| result.outcome == Outcome::Win));
        let have_all_left = referee.racers.iter().flatten().all(|player| referee.left.contains(player));
        let is_cut_off = !have_all_left && referee.racers.iter().filter(|racer| racer.is_some()).all(is_out);
        let is_over = now >= referee.starts_ms + LENGTH_MS || (was_voided && referee.racers.contains(&None));
        if is_cut_off && is_over {
            referee.is_void = true;
        } else if let Some(seat) = winner.filter(|&seat| referee.racers[seat].is_none()) {
            referee.verdict = Some(win_for(seat, referee.racers.len()));
        } else if is_over || have_all_left {
            referee.verdict = Some(
                referee.racers.iter().map(|racer| if is_out(racer) { Outcome::Loss } else { Outcome::Draw }).collect(),
            );
        }
    }

    /// The referee of the race that `player` may sort in just now.
    fn racing(&mut self, player: i64) -> Option<&mut Referee> {
        let now = self.bench.now_ms;
        self.undecided().filter(|referee| {
            now >= referee.starts_ms && referee.racers.contains(&Some(player)) && !referee.left.contains(&player)
        })
    }

    fn sort(&mut self, player: i64, grain: usize) {
        let allowed = self.racing(player).map(|referee| referee.sorted.entry(player).or_default().insert(grain));
        assert_eq!(self.bench.sort(player, grain).is_ok(), allowed.is_some());
    }

    fn finish(&mut self, player: i64) {
        let now = self.bench.now_ms;
        let wins = self.racing(player).filter(|referee| {
            referee.sorted.get(&player).is_some_and(|grains| grains.len() == GRAINS)
                && now >= referee.starts_ms + 150 * GRAINS as u64
        });
        let won = wins.map(|referee| {
            let seat = referee.racers.iter().position(|&racer| racer == Some(player)).unwrap();
            referee.verdict = Some(win_for(seat, referee.racers.len()));
        });
        assert_eq!(self.bench.ask(player, Action::Play(MatchAction::Finish)).is_ok(), won.is_some());
    }

    fn take(&mut self, step: &Step) {
        match *step {
            // Nothing comes from a player who has no connection.
            Step::Leave(player)
            | Step::Start(player)
            | Step::AddComputer(player)
            | Step::Sort(player, _)
            | Step::SortAll(player)
            | Step::Finish(player)
                if self.away.contains(&player) => {}
            Step::Join(player) => {
                self.away.remove(&player);
                let _ = self.bench.join(player);
            }
            Step::Leave(player) => {
                self.undecided().map(|referee| referee.left.insert(player));
                let _ = self.bench.ask(player, Action::Leave);
            }
            Step::Drop(player) => {
                self.away.insert(player);
                self.bench.drop_connection(player);
            }
            Step::Start(player) => {
                if self.bench.ask(player, Action::Start).is_ok() {
                    self.bench.vacated.clear();
                }
            }
            Step::AddComputer(player) => drop(self.bench.ask(player, Action::AddComputer { level: player as u8 })),
            Step::Sort(player, grain) => self.sort(player, grain),
            Step::SortAll(player) => {
                for grain in 0..GRAINS {
                    self.sort(player, grain);
                }
            }
            Step::Finish(player) => self.finish(player),
            Step::Pass(ms) => self.bench.now_ms += ms,
            Step::Wake => self.bench.feed(Input::Wake),
            Step::Store { works } => self.bench.store(works),
            Step::Stop => self.bench.feed(Input::Stop),
        }
        if let Some(start) = self.bench.started.get(self.referees.len()) {
            self.referees.push(Referee {
                racers: start.entrants.iter().map(|entrant| entrant.kind.account().map(|account| account.0)).collect(),
                starts_ms: self.bench.now_ms + COUNTDOWN_MS,
                left: self.bench.vacated.iter().map(|account| account.0).collect(),
                ..Referee::default()
            });
        }
        self.rule_on_the_clock();
    }

    fn check(&self) {
        assert_eq!(self.bench.answers.len() as u64, self.bench.tickets, "a request was never answered");
        for (referee, number) in self.referees.iter().zip(1..) {
            let id = format!("match {number}");
            let endings = self.bench.heard.iter().filter(|(_, event)| match event {
                Event::Result(result) => result.match_id == id,
                Event::Voided(voided) => voided.match_id == id && !self.bench.stored.contains(&id),
                _ => false,
            });
            assert_eq!(endings.count(), 1, "{id} must end exactly once");

            let offered: Vec<&MatchEnd> = self.bench.offered.iter().filter(|end| end.id == id).collect();
            assert_eq!(offered.is_empty(), referee.verdict.is_none());
            assert_eq!(self.bench.voided.contains(&id), referee.is_void);
            for end in &offered {
                assert_eq!(end, &offered[0], "a retry changed the result");
                assert!(end.results.iter().filter(|result| result.outcome == Outcome::Win).count() <= 1);
                assert_eq!(Some(end.results.iter().map(|result| result.outcome).collect()), referee.verdict);
                for result in &end.results {
                    let points = match result.outcome {
                        _ if referee.racers.contains(&None) => 0,
                        Outcome::Win => 5,
                        Outcome::Draw => 1,
                        _ => 0,
                    };
                    assert_eq!(result.points, points);
                }
            }
        }
    }
}

fn win_for(winner: usize, seats: usize) -> Vec<Outcome> {
    (0..seats).map(|seat| if seat == winner { Outcome::Win } else { Outcome::Loss }).collect()
}

#[test]
fn every_match_ends_once_with_at_most_one_winner_and_the_right_points() {
    let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(8484), failure_persistence: None, ..Config::default() };
    let reasons = RefCell::new(Vec::new());
    let property = |(steps, stops): (Vec<Step>, bool)| {
        let mut run = Run { bench: Bench::seating(&[1, 2, 3]), away: HashSet::new(), referees: Vec::new() };
        let settle = [Step::Store { works: true }, Step::Pass(20_000), Step::Wake];
        for step in steps.iter().chain(stops.then_some(&Step::Stop)).chain(settle.iter().cycle().take(7)) {
            // The actor hears nothing more once its room has closed.
            if !run.bench.closed {
                run.take(step);
            }
        }
        run.check();
        reasons.borrow_mut().extend(run.bench.heard.iter().filter_map(|(_, event)| match event {
            Event::Result(result) => Some(result.reason),
            Event::Voided(voided) => Some(voided.reason),
            _ => None,
        }));
        Ok(())
    };
    TestRunner::new(config).run(&(prop::collection::vec(step(), 0..150), any::<bool>()), property).unwrap();

    for reason in [Reason::Finished, Reason::Timeout, Reason::Abandoned, Reason::ServerStopped] {
        let seen = reasons.borrow().iter().filter(|&&seen| seen == reason).count();
        assert!(seen >= 20, "only {seen} matches ended as {reason:?}, too few to show anything");
    }
}
