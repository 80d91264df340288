//! Rooms that no player's socket has asked for.

use hoilang_common::games::race::Deal;

use super::*;
use crate::{
    matches::Opening,
    play::RoomTimeouts,
    room::{RESERVED_FOR, RoomSpec, Start},
};

fn for_two(deal: &Deal) -> RoomSpec {
    RoomSpec {
        settings: RaceSettings::new(None, Some(60)).to_map(),
        deal: Some(deal.clone()),
        start: Start::WhenPaired,
        reserved: vec![AccountId(1), AccountId(2)],
        ..RoomSpec::new(Game::NhatThoc)
    }
}

#[test]
fn a_room_starts_by_itself_on_its_deal_once_its_reserved_seats_are_taken() {
    let deal = Deal::random(7, &mut SmallRng::seed_from_u64(3));
    let mut bench = Bench::of(for_two(&deal));
    bench.join(2).unwrap();
    assert!(bench.job.is_none());
    bench.join(1).unwrap();
    bench.store(true);
    assert!(matches!(&bench.started[0].opening, Opening::Deal(dealt) if *dealt == deal));
    assert_eq!(bench.started[0].settings["grains"], 7);
}

#[test]
fn reserved_seats_keep_others_out_and_the_room_closes_if_nobody_takes_them() {
    let mut bench = Bench::of(RoomSpec { reserved: vec![AccountId(1), AccountId(2)], ..RoomSpec::new(Game::Caro) });
    assert_eq!(bench.join(3), Err(ErrorCode::RoomFull));
    assert!(!bench.closed);
    bench.wait(RESERVED_FOR.as_millis() as u64);
    assert!(bench.closed);
}

#[test]
fn a_spec_whose_settings_do_not_fit_its_deal_makes_no_room() {
    let deal = Deal::random(7, &mut SmallRng::seed_from_u64(3));
    let spec = RoomSpec { settings: RaceSettings::new(Some(8), Some(60)).to_map(), ..for_two(&deal) };
    let made = Machine::new(
        "123456".parse().unwrap(),
        spec,
        Instant::now(),
        RoomTimeouts::default(),
        SmallRng::seed_from_u64(1),
    );
    assert_eq!(made.unwrap_err().code, ErrorCode::InvalidSettings);
}

fn table_for(players: [i64; 2]) -> Bench {
    let table = crate::TableId { contest: 1, round: 0, table: 0, attempt: 0 };
    Bench::of(RoomSpec::new(Game::OAnQuan).at_table(table, players.map(AccountId).into()))
}

#[test]
fn a_contests_table_starts_with_its_first_mover_has_no_host_and_closes_after_its_match() {
    let mut bench = table_for([2, 1]);
    bench.join(1).unwrap();
    assert_eq!(bench.ask(1, Action::AddComputer { level: 1 }), Err(ErrorCode::NotHost));
    bench.join(2).unwrap();
    bench.store(true);
    assert_eq!(bench.started[0].entrants[0].name, name(2));
    assert!(matches!(bench.started[0].opening, Opening::Board(Some(Entry::Position { first: 0, .. }))));
    bench.ask(1, Action::Play(MatchAction::Resign { name: None })).unwrap();
    bench.store(true);
    assert!(bench.closed && matches!(bench.events(2).last(), Some(Event::Left { .. })));
}

#[test]
fn a_contests_table_closes_with_no_match_if_a_player_does_not_come() {
    let mut bench = table_for([1, 2]);
    bench.join(1).unwrap();
    bench.wait(RESERVED_FOR.as_millis() as u64);
    assert!(bench.closed && bench.job.is_none());
}
