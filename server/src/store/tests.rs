//! The store against a real SQLite file.

use std::time::Duration;

use hoilang_common::{
    Game, Outcome,
    protocol::Reason,
    race::{Deal, Settings},
};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use sea_orm::{EntityTrait, sea_query::Expr};
use tempfile::TempDir;

use super::{entities::*, tokens::DAY_MS, *};
use crate::{
    accounts::TokenHash,
    identity::Identity,
    paging,
    record::{Entrant, Fate, MatchEnd, MatchStart, Opening, Who},
};

async fn open() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("hall.db"), TimeZone::UTC).await.unwrap();
    (folder, store)
}

async fn account(store: &Store, name: &str, password_hash: Option<&str>) -> Identity {
    let new = NewAccount { name: name.parse().unwrap(), password_hash: password_hash.map(Into::into), profile: None };
    store.create_account(new, &TokenHash::of(name)).await.unwrap().unwrap().identity
}

/// Starts a race, and gives the end in which its winner takes `seconds`.
async fn race(store: &Store, grains: u32, seconds: u64, players: &[(&Identity, Outcome)]) -> MatchEnd {
    let start = MatchStart {
        game: Game::NhatThoc,
        settings: Settings::new(Some(grains), Some(60)).to_map(),
        entrants: players.iter().map(|(who, _)| Entrant { name: who.name.clone(), who: Who::Person(who.id) }).collect(),
        opening: Opening::Deal(Deal::random(grains, &mut SmallRng::seed_from_u64(1))),
    };
    let fate = |&(_, outcome): &(_, Outcome)| {
        let time = (outcome == Outcome::Win).then_some(Duration::from_secs(seconds));
        Fate { outcome, points: outcome.points(), left: false, score: Some(grains as i32), time }
    };
    let id = store.start_match(&start).await.unwrap();
    MatchEnd { id, reason: Reason::Finished, fates: players.iter().map(fate).collect(), sorts: None }
}

#[actix::test]
async fn a_result_stored_twice_counts_once() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    let end = race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
    assert_eq!(store.end_match(&end).await.unwrap(), store.end_match(&end).await.unwrap());
    assert_eq!(store.standing(an.id).await.unwrap().0.points, 5);
    assert_eq!(ledger::Entity::find().all(&store.readers).await.unwrap().len(), 2);
}

#[actix::test]
async fn a_best_time_comes_from_earlier_races_of_the_same_size() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    for (grains, seconds, best_ms) in [(10, 9, None), (4, 2, None), (10, 7, Some(9000)), (10, 8, Some(7000))] {
        let end = race(&store, grains, seconds, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
        let players = store.end_match(&end).await.unwrap().players;
        assert_eq!((players[0].best_ms, players[1].best_ms), (best_ms, None));
    }
}

#[actix::test]
async fn every_way_to_page_the_leaderboard_agrees_with_the_ledger() {
    let (_folder, store) = open().await;
    let mut rng = SmallRng::seed_from_u64(2);
    let mut players = Vec::new();
    for number in 0..23 {
        players.push(account(&store, &format!("P{number}"), None).await);
    }
    for _ in 0..50 {
        let outcomes = if rng.random_bool(0.6) { [Outcome::Draw; 2] } else { [Outcome::Win, Outcome::Loss] };
        let pair: Vec<_> = players.sample(&mut rng, 2).zip(outcomes).collect();
        store.end_match(&race(&store, 4, 5, &pair).await).await.unwrap();
    }

    let ledger = ledger::Entity::find().all(&store.readers).await.unwrap();
    let score = |who: &Identity| {
        let rows = ledger.iter().filter(|row| row.account_id == who.id.0);
        rows.map(|row| (row.points, row.wins)).reduce(|sum, row| (sum.0 + row.0, sum.1 + row.1))
    };
    players.retain(|who| score(who).is_some());
    players.sort_by_key(|who| std::cmp::Reverse(score(who)));
    let rank = |who: &Identity| players.iter().filter(|other| score(other) > score(who)).count() as u64 + 1;
    let wanted: Vec<_> = players.iter().map(|who| (rank(who), who.name.clone(), score(who).unwrap())).collect();
    let page = async |start, limit| {
        let page = store.leaderboard(Board::default(), start, limit).await.unwrap();
        assert_eq!(page.total, wanted.len() as u64);
        let rows: Vec<_> =
            page.entries.into_iter().map(|row| (row.rank, row.name, (row.totals.points, row.totals.wins))).collect();
        (rows, paging::place(page.next_cursor.as_deref()).unwrap())
    };

    assert!(wanted.windows(2).any(|pair| pair[0].0 == pair[1].0), "the test needs a tie");
    assert_eq!(page(PageStart::Top, None).await.0, wanted);
    for limit in [1, 4, wanted.len()] {
        let (mut rows, mut next) = page(PageStart::Top, Some(limit)).await;
        while let Some(place) = next {
            let more = page(PageStart::After(place), Some(limit)).await;
            assert!(!more.0.is_empty());
            rows.extend(more.0);
            next = more.1;
        }
        assert_eq!(rows, wanted);
    }
    for (position, who) in players.iter().enumerate() {
        let first = position.saturating_sub(2).min(wanted.len() - 5);
        assert_eq!(page(PageStart::Around(who.id), Some(5)).await.0, wanted[first..first + 5]);
        assert_eq!(store.standing(who.id).await.unwrap().1, Some(wanted[position].0));
    }
}

#[actix::test]
async fn an_unused_token_expires_unless_it_is_a_guests() {
    let (_folder, store) = open().await;
    account(&store, "Guest", None).await;
    account(&store, "Member", Some("hash")).await;
    let age = async |days: i64| {
        let aged = token::Entity::update_many().col_expr(token::Column::UsedAt, Expr::value(now_ms() - days * DAY_MS));
        aged.exec(&store.writer).await.unwrap();
    };
    let works = async |name| store.account_with_token(&TokenHash::of(name)).await.unwrap().is_some();
    age(179).await;
    assert!(works("Member").await);
    age(181).await;
    assert!(works("Guest").await && !works("Member").await);
}
