//! All that the client knows of the hall that it is in, kept in step with the hall's events.

mod challenge;
mod seat;

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use challenge::Challenge;
use hoilang_common::{
    RatingChange, Reason, RoomCode, SettingsMap, Unranked,
    api::{GroupSummary, Player, Shared},
    protocol::{
        Event, GameState, Invitation, InviteEnd, InviteEnded, ListedRoom, MatchResult, OfferKind, Phase, Request, Room,
        Throwing, Voided,
    },
};
pub use seat::{Call, StartBlocker};

use crate::{
    Kept,
    board_game::BoardGame,
    chat::ChatLog,
    contests::ContestPages,
    history::{ProfilePage, Replay},
    keeping::KeeperPages,
    lists::{LeaderboardState, PlayerList, RatingList},
    race::Race,
    watching::Watched,
};

pub struct HallState {
    /// `None` for the hall on this computer.
    pub hall_name: Option<String>,
    /// What others type to join another's hall.
    pub address: Option<String>,
    pub me: Player,
    pub connection: ConnectionState,
    /// The hall has said that it will stop, and has not been reached again since.
    pub stopping: bool,
    pub room: Option<Room>,
    pub race: Option<Race>,
    pub game: Option<BoardGame>,
    pub challenge: Option<Challenge>,
    /// The settings of the game that the player has asked for, or has agreed to.
    agreed_terms: Option<SettingsMap>,
    /// When the absent opponent in a board game can be claimed against.
    pub claim_at: Option<Instant>,
    /// The board game is over, and the hall is having trouble storing it.
    pub result_delayed: bool,
    /// Who has offered a rematch. It is shown in the room too, once the board has been put away.
    pub rematch_from: Option<String>,
    /// The game kept for Continue, whose undone moves and guide the hall does not know.
    pub kept: Option<Kept>,
    /// How a race ended, or a board game that is not on the screen.
    pub ending: Option<Ending>,
    /// That race was the player's first win against a computer so fast.
    pub is_first_win: bool,
    /// The player has asked to show their room on a projector.
    pub wants_projector: bool,
    /// Invites to answer, oldest first.
    pub invites: Vec<Invitation>,
    /// Those whom this player has invited, and who have yet to answer.
    pub invited: HashSet<String>,
    pub players: PlayerList,
    pub leaderboard: LeaderboardState,
    pub rating_list: Option<RatingList>,
    /// Those in the player's room, by name, as far as their ratings have been asked for.
    pub known_players: HashMap<String, Player>,
    /// What the last ranked board game did to each player's rating, with its match.
    pub rating_changes: Option<(String, Vec<(String, RatingChange)>)>,
    pub contests: ContestPages,
    pub groups: Vec<GroupSummary>,
    pub keeping: KeeperPages,
    /// A keeper's notice and who sent it, until the player has read it.
    pub notice: Option<(String, String)>,
    pub rooms: Vec<ListedRoom>,
    pub chat: ChatLog,
    pub profile_page: ProfilePage,
    pub replay: Option<Replay>,
    /// How the hall on this computer is open to the network, while it is.
    pub shared: Option<Shared>,
    /// When the last quick match was asked for.
    pub waiting_since: Option<Instant>,
    /// The room that the player has walked out of, until the hall has heard so.
    leaving: Option<RoomCode>,
    /// What this socket has asked for.
    pub(crate) watched: Watched,
    /// The hall repeats an ending when it cannot be sure that it arrived.
    last_ended: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Online,
    Lost,
    Replaced,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Result(MatchResult),
    Voided(Reason),
}

/// Something to mention in passing.
#[derive(Debug, PartialEq)]
pub enum Notice {
    InviteDeclined(String),
    InviteExpired(String),
    OfferDeclined,
    NowHost,
    SeatLost,
    /// The room being watched has closed, or become private.
    ShownOut,
    Kicked,
    /// A match has begun unranked before the room could say so.
    Unranked(Unranked),
}

/// What an event asks of the app.
#[derive(Debug, Default, PartialEq)]
pub struct Reaction {
    pub requests: Vec<Request>,
    pub notice: Option<Notice>,
}

impl HallState {
    /// After this long with nobody, a quick match offers the computer.
    pub const SHORT_WAIT: Duration = Duration::from_secs(8);

    pub fn new(hall_name: Option<String>, me: Player) -> Self {
        Self {
            hall_name,
            address: None,
            me,
            connection: ConnectionState::Online,
            stopping: false,
            room: None,
            race: None,
            game: None,
            challenge: None,
            agreed_terms: None,
            claim_at: None,
            result_delayed: false,
            rematch_from: None,
            kept: None,
            ending: None,
            is_first_win: false,
            wants_projector: false,
            invites: Vec::new(),
            invited: HashSet::new(),
            players: PlayerList::default(),
            leaderboard: LeaderboardState::default(),
            rating_list: None,
            known_players: HashMap::new(),
            rating_changes: None,
            contests: ContestPages::default(),
            groups: Vec::new(),
            keeping: KeeperPages::default(),
            notice: None,
            rooms: Vec::new(),
            chat: ChatLog::default(),
            profile_page: ProfilePage::default(),
            replay: None,
            shared: None,
            waiting_since: None,
            leaving: None,
            watched: Watched::default(),
            last_ended: None,
        }
    }

    /// A socket has opened, and the hall holds this `seat` for the player.
    pub fn connected(&mut self, me: Player, seat: Option<RoomCode>, now: Instant) -> Reaction {
        self.me = me;
        self.connection = ConnectionState::Online;
        self.stopping = false;
        self.invites.clear();
        self.invited.clear();
        // The hall repeats whatever offer is still open.
        self.rematch_from = None;
        self.challenge = None;
        if let Some(game) = &mut self.game {
            game.offers.clear();
        }
        self.leaving = self.leaving.filter(|&code| Some(code) == seat);
        self.watched = Watched::default();
        let mut reaction = Reaction::default();
        reaction.requests.extend(self.leaving.map(|_| Request::LeaveRoom));
        // A spectator's place is not kept, so it is asked for again.
        let watched = self.room.as_ref().filter(|_| self.is_spectator() && seat.is_none()).map(|room| room.code);
        reaction.requests.extend(watched.map(|code| match self.is_queued() {
            true => Request::JoinRoom { code: code.to_string(), queue: true },
            false => Request::Spectate { code: code.to_string() },
        }));
        if let Some(game) = self.game.as_mut().filter(|game| game.live) {
            game.stale = true;
            if seat.is_none() {
                game.halt(now);
            }
        }
        self.kept.take_if(|_| seat.is_none());
        if self.room.take_if(|room| Some(room.code) != seat).is_some() && self.game.is_none() {
            // A race's own ending is on its way, and says more.
            reaction.notice =
                (self.race.take().is_none() && self.ending.is_none() && watched.is_none()).then_some(Notice::SeatLost);
        }
        reaction
    }

    /// `has_page_open` says whether something lies over the room, such as a replay.
    pub fn apply(&mut self, event: Event, has_page_open: bool, now: Instant) -> Reaction {
        let mut reaction = Reaction::default();
        let Some(event) = self.hold_back(event, has_page_open, now) else { return reaction };
        match event {
            Event::Left { code, kicked } => reaction.notice = self.left(code, kicked),
            Event::Room(_) | Event::Deal(_) | Event::Position(_) | Event::Moved(_) if self.leaving.is_some() => {}
            Event::Room(room) => reaction.notice = self.enter(room, now),
            Event::Deal(dealt) => {
                let (race, missed) = Race::dealt(dealt, self.race.take(), now);
                self.race = Some(race);
                self.is_first_win = false;
                self.ending = None;
                self.game = None;
                reaction.requests = missed;
            }
            Event::Progress { players } => {
                if let Some(race) = &mut self.race {
                    race.progress.extend(players.into_iter().map(|player| (player.name.clone(), player)));
                }
            }
            Event::ResultDelayed { .. } => {
                self.result_delayed = true;
                if let Some(race) = &mut self.race {
                    race.delayed = true;
                }
            }
            Event::Result(result) => {
                let changes = result.players.iter().filter_map(|player| Some((player.name.clone(), player.rating?)));
                self.rating_changes = Some((result.match_id.clone(), changes.collect()));
                self.end(result.match_id.clone(), Ending::Result(result), now);
            }
            Event::Notice { from, .. } if from == self.me.name => {}
            Event::Notice { from, text } => self.notice = Some((from, text)),
            Event::ContestCall(call) => self.contests.hear_call(call, now),
            Event::Voided(Voided { match_id, reason, .. }) => self.end(match_id, Ending::Voided(reason), now),
            Event::Invited(invitation) => match self.invites.iter_mut().find(|held| held.invite == invitation.invite) {
                Some(held) => *held = invitation,
                None => self.invites.push(invitation),
            },
            Event::InviteEnded(ended) => reaction.notice = self.end_invite(ended),
            Event::Players(page) => self.players.page = Some(page),
            Event::Stopping { .. } => self.stopping = true,
            Event::Rooms { rooms } => self.rooms = rooms,
            Event::Chat(line) => self.chat.hear(line, self.channel()),
            // The seat is the other window's now, and nothing done here may give it up.
            Event::Replaced => {
                self.connection = ConnectionState::Replaced;
                self.race = None;
                self.room = None;
                self.challenge = None;
                self.game.take_if(|game| game.live);
            }
            event => reaction = self.apply_to_game(event, now),
        }
        reaction
    }

    fn left(&mut self, code: RoomCode, kicked: bool) -> Option<Notice> {
        self.leaving.take_if(|leaving| *leaving == code);
        let was_watching = self.is_spectator();
        let room = self.room.take_if(|room| room.code == code)?;
        self.challenge = None;
        self.agreed_terms = None;
        if was_watching {
            self.race = None;
            self.game.take_if(|game| game.live);
        }
        kicked.then_some(Notice::Kicked).or((was_watching && room.contest.is_none()).then_some(Notice::ShownOut))
    }

    fn apply_to_game(&mut self, event: Event, now: Instant) -> Reaction {
        let mut reaction = Reaction::default();
        let Some(room) = &self.room else { return Reaction::default() };
        if let Event::Throwing(Throwing { match_id, .. }) | Event::Position(GameState { match_id, .. }) = &event {
            self.game = BoardGame::for_match(self.game.take(), match_id, room, &self.me.name);
            self.ending = None;
            self.result_delayed = false;
            self.agreed_terms = None;
        }
        match &event {
            Event::Offered(offer) if offer.kind == OfferKind::Rematch => self.rematch_from = Some(offer.from.clone()),
            Event::OfferEnded(ended) => {
                self.rematch_from = None;
                self.agreed_terms.take_if(|_| ended.declined);
            }
            _ => {}
        }
        let Some(game) = &mut self.game else { return reaction };
        match event {
            Event::Throwing(throwing) => game.throwing(throwing, now),
            Event::Thrown { hands } => {
                if let Some(throw) = &mut game.throw {
                    throw.hands.clone_from(&hands);
                }
            }
            Event::Position(state) => {
                if let Some(kept) = self.kept.take() {
                    game.take_up(kept, &state.moves);
                }
                reaction.requests.extend(game.sync(state, room, &self.me.name, now));
            }
            Event::Moved(moved) => game.moved(moved, now),

            Event::Offered(offer) if !game.offers.contains(&offer) => game.offers.push(offer),
            Event::OfferEnded(ended) => {
                game.offers.retain(|open| *open != ended.offer);
                reaction.notice = (ended.declined && ended.offer.from == self.me.name).then_some(Notice::OfferDeclined);
            }
            _ => {}
        }
        reaction
    }

    fn enter(&mut self, room: Room, now: Instant) -> Option<Notice> {
        let handed_over = self.room.as_ref().is_some_and(|old| old.code == room.code && old.host != room.host);
        let waiting = room.phase == Phase::Waiting;
        let unwarned =
            room.unranked.filter(|_| !waiting && self.room.as_ref().is_none_or(|old| old.unranked.is_none()));
        if self.room.as_ref().is_none_or(|old| old.code != room.code) {
            self.chat.forget_room();
            self.wants_projector = room.contest.is_some() && self.contests.is_projected;
            self.contests.returns_to = room.contest;
        }
        if room.contest.is_some() && room.players.iter().any(|player| player.name == self.me.name) {
            self.contests.call = None;
        }
        if waiting {
            self.race = None;
            self.kept = None;
            self.challenge = None;
            self.result_delayed = false;
            for game in self.game.iter_mut().filter(|game| game.live) {
                game.halt(now);
            }
        }
        self.claim_at =
            room.players.iter().find_map(|player| player.claimable_in_ms).map(|ms| now + Duration::from_millis(ms));
        if room.quick || room.contest.is_some() {
            self.agreed_terms = Some(room.settings.clone());
        }
        self.room = Some(room);
        (handed_over && waiting && self.is_host()).then_some(Notice::NowHost).or(unwarned.map(Notice::Unranked))
    }

    fn end(&mut self, match_id: String, ending: Ending, now: Instant) {
        if self.last_ended.replace(match_id.clone()).as_ref() == Some(&match_id) {
            return;
        }
        if self.challenge.take_if(|challenge| challenge.match_id == match_id).is_some() {
            return;
        }
        self.race.take_if(|race| race.id == match_id);
        let is_shown = |game: &BoardGame| game.id.as_ref() == Some(&match_id);
        match (&mut self.game, ending) {
            (Some(game), Ending::Result(result)) if is_shown(game) && game.has_begun() => {
                game.end(&result, &self.me.name, now);
                // In a contest it counts all the same.
                game.never_began &= self.contests.returns_to.is_none();
            }
            (game, ending) => {
                game.take_if(|game| is_shown(game));
                self.ending = Some(ending);
            }
        }
    }

    fn end_invite(&mut self, ended: InviteEnded) -> Option<Notice> {
        self.invites.retain(|held| held.invite != ended.invite);
        match (self.invited.take(&ended.name)?, ended.reason) {
            (name, InviteEnd::Declined) => Some(Notice::InviteDeclined(name)),
            (name, InviteEnd::Expired) => Some(Notice::InviteExpired(name)),
            _ => None,
        }
    }

    /// Walks out of the room at once. With no socket, the hall is told by the next one.
    pub fn leave_room(&mut self) -> Option<Request> {
        self.race = None;
        self.claim_at = None;
        self.rematch_from = None;
        self.challenge = None;
        self.agreed_terms = None;
        self.contests.returns_to = None;
        self.leaving = Some(self.room.take()?.code);
        Some(Request::LeaveRoom)
    }

    /// The hall has answered a `leave_room`, one way or the other.
    pub fn has_left(&mut self) {
        self.leaving = None;
    }
}
