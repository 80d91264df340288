//! What neither an opponent, a host nor the network may do to a player.

use hoilang_common::{
    ErrorCode::*,
    Outcome::*,
    Reason,
    protocol::{OfferKind, SetPosition},
};
use serde_json::json;

use super::{
    board_games::{caro, room},
    *,
};
use crate::{matches::Entry, room::io::Measure};

const RESIGN: MatchAction = MatchAction::Resign { name: None };
const REMATCH: MatchAction = MatchAction::Offer(OfferKind::Rematch);

fn started(mut bench: Bench) -> Bench {
    bench.ask(1, Action::Start).unwrap();
    bench.store(true);
    bench
}

fn at_one_screen(game: Game, settings: serde_json::Value, moves: &[&str]) -> Bench {
    let mut bench = room(game, settings, &[1]);
    bench.ask(1, Action::ShareScreen { name: None }).unwrap();
    bench.board_stored(1, set(moves)).unwrap();
    bench
}

fn set(moves: &[&str]) -> MatchAction {
    MatchAction::SetPosition(SetPosition::new(moves.iter().map(|&text| text.into()).collect(), name(1)))
}

fn reserve() -> Action {
    Action::Reserve { inviters: vec![AccountId(1)] }
}

#[test]
fn a_game_counts_only_once_each_side_has_moved() {
    for (moves, points) in [(0, 0), (1, 0), (2, 5)] {
        let (mut bench, x, o) = caro();
        for (player, text) in [(x, "1,1"), (o, "2,2")].into_iter().take(moves) {
            bench.play(player, text).unwrap();
        }
        bench.wait(100_000);
        let end = bench.offered.last().unwrap();
        assert_eq!((end.began, end.results.iter().map(|result| result.points).sum::<u32>()), (points > 0, points));
    }
}

#[test]
fn with_no_clock_whoever_does_not_move_can_be_claimed_against_and_both_see_when() {
    let mut bench = started(room(Game::Caro, json!({}), &[1, 2]));
    let x = bench.log().first as i64 + 1;
    bench.begin(x);
    bench.wait(599_999);
    assert_eq!([1, 2].map(|player| bench.state(player).countdowns.claimable_in_ms), [Some(1); 2]);
    assert_eq!(bench.board(3 - x, MatchAction::Claim), Err(CannotClaim));
    bench.wait(1);
    assert_eq!(bench.board(x, MatchAction::Claim), Err(CannotClaim));
    bench.board(3 - x, MatchAction::Claim).unwrap();
    assert_eq!(bench.ending(3 - x), (Reason::Claimed, Win, 5));
}

#[test]
fn a_long_think_on_a_clock_is_no_stall() {
    let mut bench = started(room(Game::Caro, json!({"base_seconds": 3600}), &[1, 2]));
    bench.wait(1_000_000);
    assert_eq!([1, 2].map(|player| bench.board(player, MatchAction::Claim)), [Err(CannotClaim); 2]);
}

#[test]
fn a_takeback_takes_back_the_increments_but_brings_no_flag_down() {
    for (thought_ms, wanted) in [(5000, [55_000, 60_000]), (61_500, [500, 60_000]), (60_500, [1000, 60_000])] {
        let (mut bench, x, o) = caro();
        bench.begin(x);
        bench.wait(thought_ms);
        bench.board(x, MatchAction::Offer(OfferKind::Takeback)).unwrap();
        bench.board_stored(o, MatchAction::Answer(OfferKind::Takeback, true)).unwrap();
        assert_eq!(bench.clocks(x), wanted);
    }
}

#[test]
fn one_kind_of_offer_does_not_cancel_another() {
    let (mut bench, x, o) = caro();
    bench.begin(x);
    bench.board(x, MatchAction::Offer(OfferKind::Draw)).unwrap();
    bench.board(x, MatchAction::Offer(OfferKind::Takeback)).unwrap();
    bench.board(o, MatchAction::Offer(OfferKind::Takeback)).unwrap();
    bench.board(o, MatchAction::Answer(OfferKind::Takeback, false)).unwrap();
    bench.events(o);
    bench.ask(o, Action::Return).unwrap();
    assert_eq!(bench.events(o).iter().filter(|event| matches!(event, Event::Offered(_))).count(), 2);
    bench.board(o, MatchAction::Answer(OfferKind::Draw, true)).unwrap();
    assert_eq!(bench.ending(o), (Reason::Agreed, Draw, 1));
}

#[test]
fn a_declined_rematch_waits_for_a_minute_or_for_the_other_side() {
    let (mut bench, x, o) = caro();
    let decline = MatchAction::Answer(OfferKind::Rematch, false);
    bench.board_stored(o, RESIGN).unwrap();
    bench.events(o);
    for _ in 0..3 {
        bench.board(x, REMATCH).unwrap();
    }
    assert_eq!(bench.events(o).len(), 1);
    bench.board(o, decline.clone()).unwrap();
    bench.wait(59_999);
    assert_eq!(bench.board(x, REMATCH), Err(CannotOffer));
    bench.wait(1);
    bench.board(x, REMATCH).unwrap();

    bench.board(o, decline.clone()).unwrap();
    bench.board(o, REMATCH).unwrap();
    bench.board(x, decline).unwrap();
    bench.board(x, REMATCH).unwrap();
}

#[test]
fn no_offer_reaches_a_player_who_has_blocked_its_maker() {
    let (mut bench, x, o) = caro();
    bench.ask(o, Action::Block([AccountId(x)].into())).unwrap();
    assert_eq!(bench.board(x, MatchAction::Offer(OfferKind::Draw)), Err(Blocked));
    bench.board_stored(o, RESIGN).unwrap();
    bench.drop_connection(o);
    assert_eq!(bench.board(x, REMATCH), Err(Blocked));
}

#[test]
fn a_host_cannot_start_a_board_game_on_someone_who_has_blocked_them() {
    let mut bench = room(Game::Caro, json!({}), &[1, 2]);
    bench.ask(2, Action::Block([AccountId(1)].into())).unwrap();
    assert_eq!(bench.ask(1, Action::Start), Err(Blocked));
}

#[test]
fn setting_the_position_that_stands_is_told_to_no_spectator() {
    let mut bench = room(Game::Caro, json!({}), &[1]);
    bench.ask(1, Action::ShareScreen { name: None }).unwrap();
    bench.ask(3, Action::Spectate).unwrap();
    bench.board_stored(1, set(&["1,1"])).unwrap();
    bench.heard.clear();
    bench.board(1, set(&["1,1"])).unwrap();
    assert_eq!([1, 3].map(|player| bench.events(player).len()), [1, 0]);
}

#[test]
fn a_flag_is_a_draw_against_a_side_with_nothing_to_attack_with() {
    for (black, outcome) in [("3k5/4a4/4b4/9/9", Draw), ("3k5/9/9/8p/9", Loss)] {
        let settings = json!({"base_seconds": 5, "fen": format!("{black}/9/9/9/9/1N2K4 w")});
        let mut bench = at_one_screen(Game::CoTuong, settings, &[]);
        bench.wait(5000);
        assert_eq!(bench.ending(1), (Reason::Timeout, outcome, 0));
    }
}

#[test]
fn a_clock_waits_while_the_sowing_is_shown() {
    let mut bench = at_one_screen(Game::OAnQuan, json!({"base_seconds": 5}), &[]);
    // Two pickups of two beats, ten stones of one, and a capture of four.
    let shown_ms = 18 * 110;
    bench.play(1, "2+").unwrap();
    assert_eq!(bench.state(1).countdowns.clock_starts_in_ms, Some(shown_ms));
    bench.wait(shown_ms);
    assert_eq!(bench.clocks(1), [5000, 5000]);
    bench.wait(4999);
    assert!(bench.offered.is_empty());
    bench.wait(1);
    assert_eq!(bench.ending(1), (Reason::Timeout, Win, 0));
}

#[test]
fn only_a_local_game_can_be_paused_and_either_of_its_players_can_resign() {
    let (mut between_people, x, o) = caro();
    assert_eq!(between_people.board(x, MatchAction::Pause(true)), Err(NotALocalGame));
    assert_eq!(between_people.board(x, MatchAction::Resign { name: Some(name(o)) }), Err(NoSuchPlayer));

    let mut bench = at_one_screen(Game::Caro, json!({"base_seconds": 10}), &["1,1"]);
    bench.wait(1000);
    bench.board(1, MatchAction::Pause(true)).unwrap();
    bench.wait(600_000);
    assert!(bench.state(1).paused || bench.clocks(1) == [10_000, 9000]);
    bench.board(1, MatchAction::Pause(false)).unwrap();
    bench.wait(1000);
    assert_eq!(bench.clocks(1), [10_000, 8000]);
    bench.board(1, MatchAction::Resign { name: Some(name(1)) }).unwrap();
    assert_eq!(bench.ending(1), (Reason::Resigned, Loss, 0));
}

#[test]
fn a_position_stores_only_the_moves_that_are_new() {
    let mut bench = at_one_screen(Game::Caro, json!({}), &["1,1", "2,2", "3,3"]);
    bench.board_stored(1, set(&["1,1", "2,2", "3,3"])).unwrap();
    assert_eq!(bench.journal.len(), 1);
    bench.board_stored(1, set(&["1,1", "2,2", "4,4"])).unwrap();
    assert!(matches!(&bench.journal[1], Entry::Position { kept: 2, moves, .. } if *moves == ["4,4"]));
    assert_eq!(bench.state(1).moves, ["1,1", "2,2", "4,4"]);
}

#[test]
fn a_request_that_changes_nothing_is_told_only_to_its_sender() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.ask(3, Action::Spectate).unwrap();
    bench.heard.clear();
    for (player, action) in
        [(1, configure()), (1, Action::SetPrivate(false)), (1, Action::SitOut(false)), (3, Action::Spectate)]
    {
        bench.ask(player, action).unwrap();
        assert_eq!(bench.events(player).len(), 1);
    }
    assert_eq!(bench.events(2), []);
}

#[test]
fn a_race_is_void_if_everyone_in_it_is_cut_off_at_its_end() {
    for (cut_off, is_void) in [(&[2, 3][..], true), (&[2], false)] {
        let mut bench = Bench::seating(&[1, 2, 3]);
        bench.ask(1, Action::SitOut(true)).unwrap();
        let mut bench = started(bench);
        for &player in cut_off {
            bench.drop_connection(player);
        }
        bench.wait(COUNTDOWN_MS + LENGTH_MS);
        assert_eq!((bench.voided.len(), bench.offered.len()), if is_void { (1, 0) } else { (0, 1) });
        let is_told = |event: &Event| matches!(event, Event::Voided(voided) if voided.reason == Reason::CutOff);
        assert_eq!(bench.events(1).iter().any(is_told), is_void);
    }
}

#[test]
fn a_race_ends_when_its_last_racer_leaves_though_the_host_watches_on() {
    let mut bench = Bench::seating(&[1, 2, 3]);
    bench.ask(1, Action::SitOut(true)).unwrap();
    let mut bench = started(bench);
    bench.ask(2, Action::Leave).unwrap();
    assert!(bench.offered.is_empty());
    bench.ask(3, Action::Leave).unwrap();
    assert_eq!(bench.offered[0].reason, Reason::Abandoned);
}

#[test]
fn whoever_is_kicked_out_comes_back_only_at_the_hosts_invite() {
    let mut bench = Bench::seating(&[1, 2, 3]);
    let kick = |player| Action::Moderate(Measure::Kick(Some(AccountId(player))));
    let invited_by = |inviter| Action::Join { name: name(3), inviters: vec![AccountId(inviter)] };
    bench.ask(4, Action::Spectate).unwrap();
    assert_eq!(bench.ask(2, kick(3)), Err(NotHost));
    assert_eq!([1, 9].map(|player| bench.ask(1, kick(player))), [Err(NoSuchPlayer); 2]);
    for player in [3, 4] {
        bench.ask(1, kick(player)).unwrap();
        assert!(matches!(bench.events(player).last(), Some(Event::Left { .. })));
        assert_eq!([bench.join(player), bench.ask(player, Action::Spectate)], [Err(Blocked); 2]);
    }
    assert_eq!(bench.ask(3, invited_by(2)), Err(Blocked));
    bench.ask(3, invited_by(1)).unwrap();
    assert_eq!(started(bench).ask(1, kick(3)), Err(MatchInProgress));
}

#[test]
fn a_kept_seat_outlasts_a_start_a_rival_and_the_hosts_leaving() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.ask(3, reserve()).unwrap();
    bench.ask(1, Action::Start).unwrap();
    bench.join(3).unwrap();
    bench.store(true);
    assert_eq!(bench.started[0].entrants.len(), 3);

    let mut bench = room(Game::Caro, json!({}), &[1]);
    bench.ask(2, reserve()).unwrap();
    assert_eq!(bench.join(3), Err(RoomFull));
    bench.ask(1, Action::Leave).unwrap();
    bench.join(2).unwrap();
    assert!(!bench.closed);
}

#[test]
fn a_kept_seat_that_nobody_takes_holds_the_room_up_only_briefly() {
    let mut bench = Bench::seating(&[1, 2]);
    bench.ask(3, reserve()).unwrap();
    bench.ask(1, Action::Start).unwrap();
    bench.wait(4999);
    assert!(bench.job.is_none());
    bench.wait(1);
    assert!(bench.job.is_some());
}
