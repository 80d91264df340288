//! The machine in virtual time, with a store that answers when a test says so.

mod board_games;
mod fair_play;
mod properties;
mod specs;
mod stories;

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use hoilang_common::{
    ErrorCode, Game, Refusal,
    api::Placing,
    games::race::{Grain, RaceSettings},
    protocol::{Event, MatchResult},
};
use rand::{SeedableRng, rngs::SmallRng};

use super::{Action, Effect, Input, Machine, RoomSpec};
use crate::{
    ids::AccountId,
    matches::{Entry, MatchEnd, MatchStart, Opening},
    play::{MatchAction, RoomTimeouts, Ticket},
    seats::is_between_people,
};

const SEAT_TIMEOUT_MS: u64 = 60_000;
const GRAINS: usize = 4;
const COUNTDOWN_MS: u64 = 3000;
const LENGTH_MS: u64 = 10_000;

enum Job {
    Start(MatchStart),
    Entry(usize, Entry),
    End(MatchEnd),
}

struct Bench {
    machine: Machine,
    epoch: Instant,
    now_ms: u64,
    tickets: u64,
    answers: HashMap<Ticket, Result<(), Refusal>>,
    heard: Vec<(Vec<AccountId>, Event)>,
    vacated: Vec<AccountId>,
    job: Option<Job>,
    started: Vec<MatchStart>,
    /// Every result that the store was asked to keep, retries included.
    offered: Vec<MatchEnd>,
    stored: Vec<String>,
    /// The running board game's stored entries.
    journal: Vec<Entry>,
    voided: Vec<String>,
    closed: bool,
}

fn name(player: i64) -> String {
    format!("P{player}")
}

fn configure() -> Action {
    Action::Configure(RaceSettings::new(Some(GRAINS as u32), Some(LENGTH_MS as u32 / 1000)).to_map())
}

impl Bench {
    /// A configured room whose first player is its host.
    fn seating(players: &[i64]) -> Self {
        Self::seating_for(Game::NhatThoc, configure(), players)
    }

    fn seating_for(game: Game, configure: Action, players: &[i64]) -> Self {
        let mut bench = Self::of(RoomSpec::new(game));
        for &player in players {
            bench.join(player).unwrap();
        }
        bench.ask(players[0], configure).unwrap();
        bench
    }

    fn of(spec: RoomSpec) -> Self {
        let code = "123456".parse().unwrap();
        let epoch = Instant::now();
        Self {
            machine: Machine::new(code, spec, epoch, RoomTimeouts::default(), SmallRng::seed_from_u64(1)).unwrap(),
            epoch,
            now_ms: 0,
            tickets: 0,
            answers: HashMap::new(),
            heard: Vec::new(),
            vacated: Vec::new(),
            job: None,
            started: Vec::new(),
            offered: Vec::new(),
            stored: Vec::new(),
            journal: Vec::new(),
            voided: Vec::new(),
            closed: false,
        }
    }

    fn feed(&mut self, input: Input) {
        for effect in self.machine.handle(self.epoch + Duration::from_millis(self.now_ms), input) {
            match effect {
                Effect::Answer(ticket, answer) => assert!(self.answers.insert(ticket, answer).is_none(), "two answers"),
                Effect::Tell { to, event } => {
                    if let Event::Result(result) = &event {
                        assert!(self.stored.contains(&result.match_id), "announced before it was stored");
                    }
                    self.heard.push((to, event));
                }
                Effect::Vacate(account) => self.vacated.push(account),
                Effect::Uninvite(_) => {}
                Effect::Seated(account) => assert!(self.machine.players().contains(&account)),
                Effect::StoreStart(start) => assert!(self.job.replace(Job::Start(start)).is_none()),
                Effect::StoreEnd(end) => {
                    self.offered.push(end.clone());
                    assert!(self.job.replace(Job::End(end)).is_none());
                }
                Effect::StoreEntry { number, entry, .. } => {
                    assert!(self.job.replace(Job::Entry(number, entry)).is_none())
                }
                Effect::StoreVoid { id, .. } => self.voided.push(id),
                Effect::Close => assert!(!std::mem::replace(&mut self.closed, true), "closed twice"),
            }
        }
    }

    /// The answer, or `Ok` while there is none yet.
    fn ask(&mut self, player: i64, action: Action) -> Result<(), ErrorCode> {
        self.tickets += 1;
        self.feed(Input::Request { ticket: Ticket(self.tickets), from: AccountId(player), action });
        self.answer(Ticket(self.tickets))
    }

    fn answer(&self, ticket: Ticket) -> Result<(), ErrorCode> {
        self.answers.get(&ticket).cloned().unwrap_or(Ok(())).map_err(|refusal| refusal.code)
    }

    fn join(&mut self, player: i64) -> Result<(), ErrorCode> {
        self.ask(player, Action::Join { name: name(player), inviters: Vec::new() })
    }

    fn drop_connection(&mut self, player: i64) {
        self.feed(Input::Disconnected(AccountId(player)));
    }

    fn wait(&mut self, ms: u64) {
        self.now_ms += ms;
        self.feed(Input::Wake);
    }

    fn store(&mut self, works: bool) {
        match self.job.take() {
            Some(Job::Start(start)) => {
                if let Opening::Board(position) = &start.opening {
                    self.journal = position.iter().cloned().collect();
                }
                self.started.extend(works.then_some(start));
                let started = works.then(|| (format!("match {}", self.started.len()), None));
                self.feed(Input::StartStored(started.ok_or(ErrorCode::StorageUnavailable.into())));
            }
            Some(Job::Entry(number, entry)) => {
                assert_eq!(number, self.journal.len() + 1);
                self.journal.extend(works.then_some(entry));
                self.feed(Input::EntryStored(works));
            }
            Some(Job::End(end)) if works => {
                let start = self.started.last().unwrap();
                let players = (start.entrants.iter().zip(&end.results))
                    .map(|(entrant, result)| Placing::new(entrant.name.clone(), result.outcome, result.points))
                    .collect();
                let result = MatchResult::new(
                    end.id.clone(),
                    start.game,
                    start.settings.clone(),
                    end.reason,
                    is_between_people(&start.entrants),
                    players,
                );
                self.stored.push(end.id);
                self.feed(Input::EndStored(Some(Event::Result(result))));
            }
            Some(Job::End(_)) => self.feed(Input::EndStored(None)),
            None => {}
        }
    }

    fn basket(&self, grain: usize) -> Grain {
        match self.started.last().map(|start| &start.opening) {
            Some(Opening::Deal(deal)) => deal.grains[grain],
            _ => Grain::Paddy,
        }
    }

    fn sort(&mut self, player: i64, grain: usize) -> Result<(), ErrorCode> {
        self.ask(player, Action::Play(MatchAction::Sort { grain, basket: self.basket(grain) }))
    }

    /// Takes what one player has been told since the last call.
    fn events(&mut self, player: i64) -> Vec<Event> {
        let mut events = Vec::new();
        for (to, event) in &mut self.heard {
            events.extend(to.extract_if(.., |account| account.0 == player).map(|_| event.clone()));
        }
        events
    }
}
