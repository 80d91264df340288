//! Three nodes write at random about the same few accounts. SQLite has one hall and two admins' commands instead.

use std::{cell::RefCell, collections::BTreeSet};

use futures_util::future::join_all;
use hoilang_common::{ContestFormat, ContestStatus, ErrorCode, Refusal, api::NewContest};
use hoilang_core::{AccountId, TableId, contest::Contest};

use super::*;
use crate::db::texts;

const WRITERS_A_NODE: usize = 4;
const STEPS: usize = 40;
const REGULARS: usize = 8;
const ENTRANTS: usize = 6;

struct Trial {
    nodes: Vec<Store>,
    /// Whoever has been made, deleted or not. The contest's entrants are not among them.
    accounts: RefCell<Vec<AccountId>>,
    ended: RefCell<Vec<String>>,
    contest: i64,
}

async fn three_nodes(location: &Location, threads: &[StoreThread]) -> Vec<Store> {
    let mut nodes = Vec::new();
    for thread in threads {
        let options = options(location, TimeZone::UTC);
        let store = match location {
            Location::Postgres(_) => Store::join(options, 1, thread).await,
            Location::Sqlite(_) if nodes.is_empty() => Store::open(options, thread).await,
            Location::Sqlite(_) => Store::visit(options, thread).await,
        };
        nodes.push(store.unwrap());
    }
    nodes
}

impl Trial {
    fn node(&self, rng: &mut SmallRng) -> &Store {
        self.nodes.choose(rng).unwrap()
    }

    async fn identities(&self, accounts: Vec<AccountId>) -> Option<Vec<Identity>> {
        let mut found = Vec::new();
        for account in accounts {
            found.push(self.nodes[0].accounts.with_id(account).await.unwrap()?.identity);
        }
        Some(found)
    }

    async fn some(&self, count: usize, rng: &mut SmallRng) -> Option<Vec<Identity>> {
        let accounts = self.accounts.borrow().sample(rng, count).copied().collect();
        self.identities(accounts).await
    }

    async fn step(&self, rng: &mut SmallRng) -> Option<()> {
        let store = self.node(rng);
        // Many of these pass for one another.
        let name =
            format!("{} {}", ["Lan", "LAN", "Ian", "lan"].choose(rng)?, rng.random_range(0..12)).parse().unwrap();
        let one = self.some(1, rng).await?.remove(0);
        match rng.random_range(0..30) {
            0..16 => {
                let (game, seats) = *[(Game::Caro, 2), (Game::NhatThoc, 3)].choose(rng)?;
                let id = self.play(game, self.some(seats, rng).await?, None, rng).await?;
                self.ended.borrow_mut().push(id);
            }
            16..20 => self.advance_contest(rng).await?,
            20..22 => {
                let id = self.ended.borrow().choose(rng)?.clone();
                store.matches.annul(id).await.unwrap();
            }
            22..24 => {
                store.accounts.set_banned(one.id, Some(Term::ForGood)).await.unwrap();
                self.node(rng).accounts.set_banned(one.id, None).await.unwrap();
            }
            24..26 => {
                let renamed = store.accounts.rename(one.id, name).await;
                assert!(matches!(renamed, Ok(_) | Err(StoreError::StalePlayer)), "{renamed:?}");
            }
            26..28 => {
                let new = || NewAccount { name: name.clone(), password_hash: None, profile: None };
                let made = join_all(self.nodes.iter().map(|node| node.accounts.create(new(), None))).await;
                let made = made.into_iter().filter_map(Result::unwrap);
                self.accounts.borrow_mut().extend(made.map(|account| account.identity.id));
            }
            28 if self.accounts.borrow().len() > REGULARS => {
                self.accounts.borrow_mut().retain(|&account| account != one.id);
                store.accounts.delete(one.id, Asker::Admin).await.unwrap();
            }
            _ => assert_eq!(store.standings.rebuild().await.unwrap(), 0),
        }
        Some(())
    }

    /// Every node is given the ending at once. At a table, the account that was made first wins.
    async fn play(&self, game: Game, who: Vec<Identity>, table: Option<TableId>, rng: &mut SmallRng) -> Option<String> {
        let is_race = game == Game::NhatThoc;
        let start = MatchStart {
            table: table.map(|table| (table, "123456".parse().unwrap())),
            watching_host: None,
            day: None,
            game,
            settings: if is_race { RaceSettings::new(Some(4), Some(60)).to_map() } else { Default::default() },
            entrants: who
                .iter()
                .map(|one| Entrant { name: one.name.clone(), kind: SeatKind::Person(one.id) })
                .collect(),
            opening: Opening::Board(None),
            resumable_in: None,
        };
        let id = Uuid::now_v7().to_string();
        if let Err(error) = self.node(rng).queue.start_match(&id, start, Ranking::default()).await {
            let cause = error.to_string();
            let is_second_try = table.is_some() && cause.to_lowercase().contains("unique");
            assert!(is_second_try || Refusal::from(error).code == ErrorCode::PlayerChanged, "{cause}");
            return None;
        }
        let winner = if table.is_some() { who.iter().map(|one| one.id.0).min()? } else { who[0].id.0 };
        let result = |one: &Identity| {
            let outcome = if one.id.0 == winner { Outcome::Win } else { Outcome::Loss };
            let points = outcome.points();
            SeatResult {
                outcome,
                points,
                left: false,
                score: None,
                time: None,
                place: is_race.then_some(1),
                played: None,
            }
        };
        let end = MatchEnd {
            id: id.clone(),
            reason: Reason::Finished,
            began: true,
            results: who.iter().map(result).collect(),
            trace: if is_race { Trace::Sorts(Vec::new()) } else { Trace::Entries(0) },
        };
        for ending in join_all(self.nodes.iter().map(|node| node.queue.end_match(end.clone()))).await {
            assert!(matches!(ending.unwrap(), Ending::Result(_)));
        }
        self.node(rng).queue.mark_told(&id, who[0].id).await.unwrap();
        Some(id)
    }

    async fn advance_contest(&self, rng: &mut SmallRng) -> Option<()> {
        let contests = &self.node(rng).contests;
        // It is refused while a round is on.
        let _ = contests.change(self.contest, |contest| contest.start_round(1)).await.unwrap();
        let tables = contests.get(self.contest).await.unwrap()?.contest.unfinished_tables(self.contest);
        let (table, players) = tables.choose(rng)?.clone();
        self.play(Game::Caro, self.identities(players?).await?, Some(table), rng).await.map(drop)
    }
}

/// Renews the leases, and reads the news and the notices by rising number as a hall does.
async fn follow(nodes: &[Store], seen: &mut [BTreeSet<i64>; 2]) {
    for lease in nodes.iter().filter_map(Store::lease) {
        lease.renew(true).await.unwrap();
    }
    for (table, seen) in ["news", "notices"].into_iter().zip(seen) {
        let newer = format!("SELECT CAST(id AS text) FROM {table} WHERE id > {}", seen.last().unwrap_or(&0));
        seen.extend(texts(&nodes[0].db.readers, &newer).await.unwrap().iter().map(|id| id.parse::<i64>().unwrap()));
    }
}

async fn trial(seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let threads = [(); 3].map(|()| StoreThread::start().unwrap());
    let nodes = three_nodes(&new_database(&folder).await, &threads).await;
    let mut people = Vec::new();
    for number in 0..REGULARS + ENTRANTS {
        people.push(account(&nodes[0], &format!("P{number}"), None).await.id);
    }
    let entrants = people.split_off(REGULARS);
    let format = ContestFormat::RoundRobin;
    let terms =
        NewContest { name: "Hội".into(), game: Game::Caro, format, settings: None, options: Default::default() };
    let founder = entrants[0];
    let contest = nodes[0].contests.create(Contest::new(terms, founder).unwrap(), founder).await.unwrap().unwrap();
    let entering = entrants.iter().zip(nodes.iter().cycle());
    let entering =
        entering.map(|(&account, node)| node.contests.change(contest, move |contest| contest.admit(account)));
    assert!(join_all(entering).await.into_iter().all(|entered| entered.unwrap().is_ok()));

    let trial = &Trial { nodes, accounts: people.into(), ended: RefCell::default(), contest };
    let store = &trial.nodes[0];
    let writing = async {
        let write = async |writer: usize| {
            let mut rng = SmallRng::seed_from_u64(seed * 100 + writer as u64);
            for _ in 0..STEPS {
                trial.step(&mut rng).await;
            }
            while store.contests.get(contest).await.unwrap().unwrap().contest.status() != ContestStatus::Ended {
                trial.advance_contest(&mut rng).await;
            }
        };
        join_all((0..3 * WRITERS_A_NODE).map(write)).await
    };
    let mut seen = Default::default();
    tokio::select! {
        _ = writing => {}
        _ = async { loop { follow(&trial.nodes, &mut seen).await } } => {}
    }
    follow(&trial.nodes, &mut seen).await;

    let rows =
        async |query: &str| texts(&store.db.readers, &format!("SELECT 'a row' FROM {query}")).await.unwrap().len();
    assert_eq!([rows("news").await, rows("notices").await], seen.map(|seen| seen.len()), "a reader missed one");
    assert!(rows("ledger").await > 100);
    for fault in [
        "ledger WHERE wins + losses > 0 GROUP BY match_id, account_id HAVING COUNT(*) > 1",
        "accounts GROUP BY likeness HAVING COUNT(*) > 1",
        "participants JOIN accounts ON accounts.id = account_id WHERE participants.name <> accounts.name",
        "(SELECT board, points, wins, players FROM tallies WHERE width = 1 UNION ALL SELECT board, points, wins, -1 FROM standings)
         AS counts GROUP BY board, points, wins HAVING SUM(players) <> 0",
    ] {
        assert_eq!(rows(fault).await, 0, "seed {seed}: {fault}");
    }
    assert_eq!((store.standings.rebuild().await.unwrap(), store.ratings.rebuild().await.unwrap()), (0, 0));

    let stored = store.contests.get(contest).await.unwrap().unwrap();
    let standings = stored.contest.view(contest, stored.created_at, &|account| account.0.to_string()).standings;
    let by_wins = entrants.iter().zip((0..ENTRANTS).rev()).map(|(account, wins)| (account.0.to_string(), wins as f64));
    assert_eq!(Vec::from_iter(standings.into_iter().map(|line| (line.name, line.score))), Vec::from_iter(by_wins));
    assert_eq!(rows("contest_matches").await, ENTRANTS * (ENTRANTS - 1) / 2);
}

#[tokio::test]
async fn what_is_derived_equals_a_rebuild_from_the_facts() {
    trial(1).await;
}

#[tokio::test]
#[ignore = "for make soak"]
async fn it_does_so_for_twenty_more_seeds() {
    for seed in 2..22 {
        trial(seed).await;
    }
}
