//! The Lobby's seats, with stand-ins for the rooms and the Sessions.

use hoilang_common::Rating;
use hoilang_core::{
    ConnectionId, Identity, NodeId,
    room::{Access, Action, Orphan, RoomSpec},
    sort_key,
};
use hoilang_store::TokenHash;
use parking_lot::Mutex;

use super::*;
use crate::bus::{
    lobby::*,
    testing::{self, Inbox},
    *,
};

/// Its rooms let anyone in but [`UNWANTED`], and report nothing of themselves.
struct FakeRooms {
    bus: Arc<Bus>,
    opened: Mutex<Vec<RoomSpec>>,
}

const UNWANTED: AccountId = AccountId(13);

impl RoomStarter for FakeRooms {
    fn open(&self, code: RoomCode, spec: RoomSpec) {
        self.opened.lock().push(spec);
        let (address, mut inbox) = testing::inbox();
        self.bus.registry.add_room(code, LocalRoom::new(address), false);
        let bus = self.bus.clone();
        actix::spawn(async move {
            while let Some(message) = inbox.next().await {
                let RoomMessage::Request(RoomRequest { from, action, answer, .. }) = message else { continue };
                if from == UNWANTED || matches!(action, Action::Leave) {
                    bus.tell_lobby(Vacated { account: from, code });
                }
                let _ = answer.send(if from == UNWANTED { Err(ErrorCode::Blocked.into()) } else { Ok(()) });
            }
        });
    }

    fn reopen(&self, _: Orphan) -> Option<RoomFound> {
        None
    }

    fn abandon(&self, _: Orphan) {}
}

struct TestHall {
    bus: Arc<Bus>,
    rooms: Arc<FakeRooms>,
}

struct Player {
    connection: ConnectionId,
    name: String,
    inbox: Inbox<SessionMessage>,
}

const MOST_ROOMS: usize = 3;

impl TestHall {
    /// Its Lobby has yet to be told which rooms there are.
    fn starting() -> Self {
        let context = Context::new();
        let bus = Arc::new(Bus::new(
            LobbyAddress::new(&context.address()),
            testing::inbox().0,
            testing::inbox().0,
            testing::inbox().0,
            Vec::new(),
            None,
        ));
        let rooms = Arc::new(FakeRooms { bus: bus.clone(), opened: Mutex::default() });
        let parts = LobbyParts {
            bus: bus.clone(),
            rooms: rooms.clone(),
            limits: Arc::new(Limits::new(Default::default())),
            terms: Arc::new(HallTerms::new(String::new(), true)),
            most_rooms: MOST_ROOMS,
            invite_lasts: Duration::from_hours(1),
        };
        let lobby = Lobby::new(parts, context.address());
        context.run(lobby);
        Self { bus, rooms }
    }

    fn open() -> Self {
        let hall = Self::starting();
        hall.take_over();
        hall
    }

    fn take_over(&self) {
        let nothing_left =
            TakeOver { live: vec![NodeId::ONLY], gone: Vec::new(), orphans: Vec::new(), banned: Vec::new() };
        self.bus.local_lobby.take_over.do_send(nothing_left);
    }

    async fn connect(&self, number: i64) -> Player {
        let name = format!("Player {number}");
        let identity =
            Identity { id: AccountId(number), sort_key: sort_key(&name.parse().unwrap()), name: name.clone() };
        let (session, inbox) = testing::session(identity.id);
        let connection = session.connection;
        let arrival = Arrival { identity, connection, since_ms: 0, blocked: HashSet::new() };
        self.bus.registry.add_socket(session, TokenHash::of(&name), arrival.clone()).unwrap();
        self.bus.ask_lobby(Connect(arrival)).await.unwrap().unwrap();
        Player { connection, name, inbox }
    }

    async fn create(&self, host: &Player) -> Result<RoomCode, AskError> {
        let spec = RoomSpec::for_host(host.connection, Game::Caro, Access::Public);
        self.sit(host, SeatRequest::Open(Box::new(spec))).await
    }

    async fn sit(&self, player: &Player, request: SeatRequest) -> Result<RoomCode, AskError> {
        Ok(self.bus.ask_lobby(TakeSeat(player.connection, request)).await??.code)
    }

    async fn invite(&self, from: &Player, to: &mut Player) -> Accept {
        self.bus.ask_lobby(Invite { from: from.connection.account, name: to.name.clone() }).await.unwrap().unwrap();
        let invite =
            to.inbox.event(|event| if let Event::Invited(invite) = event { Some(invite.invite) } else { None });
        Accept { account: to.connection.account, invite: invite.await, forfeit: false }
    }
}

#[actix::test]
async fn an_account_that_asks_for_two_seats_at_once_gets_one() {
    let hall = TestHall::open();
    let host = hall.connect(1).await;
    let player = hall.connect(2).await;
    let code = hall.create(&host).await.unwrap();
    let answers = tokio::join!(biased; hall.sit(&player, SeatRequest::Join(code)), hall.create(&player));
    assert_eq!(answers, (Ok(code), Err(ErrorCode::AlreadyInRoom.into())));
    assert_eq!(hall.rooms.opened.lock().len(), 1);
}

#[actix::test]
async fn a_seat_that_the_room_refuses_is_not_kept() {
    let hall = TestHall::open();
    let first = hall.create(&hall.connect(1).await).await.unwrap();
    let second = hall.create(&hall.connect(2).await).await.unwrap();
    let unwanted = hall.connect(UNWANTED.0).await;
    for code in [first, second] {
        assert_eq!(hall.sit(&unwanted, SeatRequest::Join(code)).await, Err(ErrorCode::Blocked.into()));
    }
}

#[actix::test]
async fn a_room_that_closes_frees_its_seats_and_its_code() {
    let hall = TestHall::open();
    let host = hall.connect(1).await;
    let code = hall.create(&host).await.unwrap();
    hall.bus.tell_lobby(RoomClosed(code));
    assert_eq!(hall.sit(&host, SeatRequest::Join(code)).await, Err(ErrorCode::NoSuchRoom.into()));
    assert!(hall.create(&host).await.is_ok());
}

#[actix::test]
async fn a_room_that_is_playing_or_full_takes_nobody() {
    let hall = TestHall::open();
    let code = hall.create(&hall.connect(1).await).await.unwrap();
    let player = hall.connect(2).await;
    let playing = Summary { playing: true, ..Summary::default() };
    let full = Summary { full: true, ..Summary::default() };
    for (summary, refusal) in [(playing, ErrorCode::MatchInProgress), (full, ErrorCode::RoomFull)] {
        hall.bus.tell_lobby(RoomChanged { code, summary, preview: RoomPreview::default() });
        assert_eq!(hall.sit(&player, SeatRequest::Join(code)).await, Err(refusal.into()));
    }
}

#[actix::test]
async fn quick_match_pairs_two_of_one_game_before_their_room_has_reported() {
    let hall = TestHall::open();
    let mut codes = Vec::new();
    for (number, game) in [(1, Game::Caro), (2, Game::CoTuong), (3, Game::Caro), (4, Game::Caro)] {
        codes.push(hall.sit(&hall.connect(number).await, SeatRequest::Quick(game, None)).await.unwrap());
    }
    assert_eq!(codes[0], codes[2]);
    assert_eq!(HashSet::<_>::from_iter(codes).len(), 3);
}

#[actix::test]
async fn quick_match_keeps_apart_two_of_whom_one_has_blocked_the_other() {
    let hall = TestHall::open();
    let waiting = hall.connect(1).await;
    let code = hall.sit(&waiting, SeatRequest::Quick(Game::Caro, None)).await.unwrap();
    hall.bus.tell_lobby(SetBlocked { account: AccountId(1), other: AccountId(2), blocked: true });
    assert_ne!(hall.sit(&hall.connect(2).await, SeatRequest::Quick(Game::Caro, None)).await.unwrap(), code);
}

#[actix::test]
async fn of_two_who_accept_each_other_only_the_first_moves() {
    let hall = TestHall::open();
    let mut first = hall.connect(1).await;
    let mut second = hall.connect(2).await;
    hall.create(&first).await.unwrap();
    let code = hall.create(&second).await.unwrap();
    let by_first = hall.invite(&second, &mut first).await;
    let by_second = hall.invite(&first, &mut second).await;
    assert_eq!(hall.bus.ask_lobby(by_first).await.flatten().unwrap().code, code);
    assert_eq!(hall.bus.ask_lobby(by_second).await.flatten(), Err(ErrorCode::NoSuchInvite.into()));
}

#[actix::test]
async fn a_quick_match_takes_the_nearest_rating_and_waits_for_one_that_is_far() {
    let hall = TestHall::open();
    let ask = async |number, rating| {
        let rating = Rating { rating, deviation: 50.0, provisional: false, games: 50 };
        hall.sit(&hall.connect(number).await, SeatRequest::Quick(Game::Caro, Some(rating))).await.unwrap()
    };
    let [weak, strong] = [ask(1, 400.0).await, ask(2, 9000.0).await];
    assert_ne!(weak, strong);
    assert_eq!([ask(3, 8900.0).await, ask(4, 500.0).await], [strong, weak]);
}

#[actix::test]
async fn no_more_rooms_are_opened_than_the_hall_allows() {
    let hall = TestHall::open();
    for number in 0..MOST_ROOMS {
        hall.create(&hall.connect(number as i64).await).await.unwrap();
    }
    let refused = hall.create(&hall.connect(9).await).await.unwrap_err();
    assert_eq!(refused.code(), Some(ErrorCode::HallFull));
}

#[actix::test]
async fn a_lobby_that_does_not_know_its_rooms_yet_seats_no_contest_and_can_be_asked_again() {
    let hall = TestHall::starting();
    let tables = || SeatTables { contest: 1, round: None, unfinished: Default::default() };
    let open = async || hall.bus.ask_lobby(tables()).await.flatten().map(drop);
    assert_eq!(open().await, Err(AskError::Unreachable));
    hall.take_over();
    assert!(open().await.is_ok());
}
