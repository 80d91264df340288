//! A player's stay in one hall, kept in step with the hall's events.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use hoilang_common::{
    Game, RoomCode,
    api::Player,
    protocol::{
        Event, GameState, Invitation, InviteEnd, InviteEnded, MatchResult, OfferKind, Phase, Request, Room, Throwing,
        Voided,
    },
    race::Settings,
    record::Record,
};

use super::{BoardGame, PlayerList, Race, Standings};

pub struct Visit {
    /// `None` for the hall on this computer.
    pub hall_name: Option<String>,
    pub me: Player,
    pub link: Link,
    pub room: Option<Room>,
    pub race: Option<Race>,
    pub game: Option<BoardGame>,
    /// When the absent opponent in a board game can be claimed against.
    pub claim_at: Option<Instant>,
    /// The board game is over, and the hall is having trouble storing it.
    pub result_delayed: bool,
    /// Who has offered a rematch. It is shown in the room too, once the board has been put away.
    pub rematch_from: Option<String>,
    /// The game kept for Continue, whose undone moves the hall does not know.
    pub kept: Option<Record>,
    /// How a race ended, or a board game that is not on the screen.
    pub ending: Option<Ending>,
    /// Invites to answer, oldest first.
    pub invites: Vec<Invitation>,
    /// Those whom this player has invited, and who have yet to answer.
    pub invited: HashSet<String>,
    pub players: PlayerList,
    pub standings: Standings,
    /// The room that the player has walked out of, until the hall has heard so.
    leaving: Option<RoomCode>,
    /// The hall repeats an ending when it cannot be sure that it arrived.
    last_ended: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Online,
    Lost,
    Replaced,
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    Result(MatchResult),
    Voided,
}

/// Something to mention in passing.
#[derive(Debug, PartialEq)]
pub enum Notice {
    InviteDeclined(String),
    InviteExpired(String),
    OfferDeclined,
    NowHost,
    SeatLost,
}

/// What an event asks of the app.
#[derive(Debug, Default, PartialEq)]
pub struct Reaction {
    pub requests: Vec<Request>,
    pub notice: Option<Notice>,
}

/// Why "Bắt đầu" cannot be pressed.
#[derive(Debug, PartialEq)]
pub enum StartBlocker {
    Offline,
    NotHost(String),
    Players,
    Grains,
    Time,
    GrainsAndTime,
}

impl Visit {
    pub fn new(hall_name: Option<String>, me: Player) -> Self {
        Self {
            hall_name,
            me,
            link: Link::Online,
            room: None,
            race: None,
            game: None,
            claim_at: None,
            result_delayed: false,
            rematch_from: None,
            kept: None,
            ending: None,
            invites: Vec::new(),
            invited: HashSet::new(),
            players: PlayerList::default(),
            standings: Standings::default(),
            leaving: None,
            last_ended: None,
        }
    }

    /// A socket has opened, and the hall holds this `seat` for the player.
    pub fn connected(&mut self, me: Player, seat: Option<RoomCode>, now: Instant) -> Reaction {
        (self.me, self.link) = (me, Link::Online);
        self.invites.clear();
        self.invited.clear();
        // The hall repeats whatever offer is still open.
        self.rematch_from = None;
        self.game.iter_mut().for_each(|game| game.offer = None);
        self.leaving = self.leaving.filter(|&code| Some(code) == seat);
        let mut reaction = Reaction { requests: vec![Request::WatchPlayers(self.players.query())], notice: None };
        reaction.requests.extend(self.leaving.map(|_| Request::LeaveRoom));
        if let Some(game) = self.game.as_mut().filter(|game| game.live) {
            game.stale = true;
            if seat.is_none() {
                game.halt(now);
            }
        }
        self.kept.take_if(|_| seat.is_none());
        if self.room.take_if(|room| Some(room.code) != seat).is_some() && self.game.is_none() {
            // A race's own ending is on its way, and says more.
            reaction.notice = (self.race.take().is_none() && self.ending.is_none()).then_some(Notice::SeatLost);
        }
        reaction
    }

    pub fn apply(&mut self, event: Event, now: Instant) -> Reaction {
        let mut reaction = Reaction::default();
        match event {
            Event::Left { code } => {
                self.leaving.take_if(|leaving| *leaving == code);
                self.room.take_if(|room| room.code == code);
            }
            Event::Room(_) | Event::Deal(_) | Event::Position(_) | Event::Moved(_) if self.leaving.is_some() => {}
            Event::Room(room) => reaction.notice = self.enter(room, now),
            Event::Deal(dealt) => {
                let (race, missed) = Race::dealt(dealt, self.race.take(), now);
                (self.race, self.ending, self.game, reaction.requests) = (Some(race), None, None, missed);
            }
            Event::Progress { players } => {
                if let Some(race) = &mut self.race {
                    race.progress.extend(players.into_iter().map(|player| (player.name, player.sorted)));
                }
            }
            Event::ResultDelayed { .. } => {
                self.result_delayed = true;
                self.race.iter_mut().for_each(|race| race.delayed = true);
            }
            Event::Result(result) => self.end(result.match_id.clone(), Ending::Result(result), now),
            Event::Voided(Voided { match_id, .. }) => self.end(match_id, Ending::Voided, now),
            Event::Invited(invitation) => {
                self.invites.retain(|held| held.invite != invitation.invite);
                self.invites.push(invitation);
            }
            Event::InviteEnded(ended) => reaction.notice = self.end_invite(ended),
            Event::Players(page) => self.players.page = Some(page),
            // The seat is the other window's now, and nothing done here may give it up.
            Event::Replaced => {
                (self.link, self.race, self.room) = (Link::Replaced, None, None);
                self.game.take_if(|game| game.live);
            }
            event => reaction = self.apply_to_game(event, now),
        }
        reaction
    }

    fn apply_to_game(&mut self, event: Event, now: Instant) -> Reaction {
        let (mut reaction, Some(room)) = (Reaction::default(), &self.room) else { return Reaction::default() };
        if let Event::Throwing(Throwing { match_id, .. }) | Event::Position(GameState { match_id, .. }) = &event {
            self.game = BoardGame::for_match(self.game.take(), match_id, room);
            (self.ending, self.result_delayed) = (None, false);
        }
        match &event {
            Event::Offered(offer) if offer.kind == OfferKind::Rematch => self.rematch_from = Some(offer.from.clone()),
            Event::OfferEnded(_) => self.rematch_from = None,
            _ => {}
        }
        let Some(game) = &mut self.game else { return reaction };
        match event {
            Event::Throwing(throwing) => game.throwing(throwing, now),
            Event::Thrown { hands } => game.throw.iter_mut().for_each(|throw| throw.hands.clone_from(&hands)),
            Event::Position(state) => {
                let same = |kept: &Record| {
                    kept.settings == game.record.settings && kept.moves.get(..kept.ply) == Some(&state.moves)
                };
                if let Some(kept) = self.kept.take().filter(same).filter(|_| game.is_local()) {
                    (game.record, game.saved) = (kept, false);
                }
                reaction.requests.extend(game.sync(state, room, &self.me.name, now));
            }
            Event::Moved(moved) => game.moved(moved, now),
            Event::Offered(offer) => game.offer = Some(offer),
            Event::OfferEnded(ended) => {
                game.offer = None;
                reaction.notice = (ended.declined && ended.offer.from == self.me.name).then_some(Notice::OfferDeclined);
            }
            _ => {}
        }
        reaction
    }

    fn enter(&mut self, room: Room, now: Instant) -> Option<Notice> {
        let handed_over = self.room.as_ref().is_some_and(|old| old.code == room.code && old.host != room.host);
        let waiting = room.phase == Phase::Waiting;
        if waiting {
            (self.race, self.kept, self.result_delayed) = (None, None, false);
            self.game.iter_mut().filter(|game| game.live).for_each(|game| game.halt(now));
        }
        self.claim_at =
            room.players.iter().find_map(|player| player.claimable_in_ms).map(|ms| now + Duration::from_millis(ms));
        self.room = Some(room);
        (handed_over && waiting && self.is_host()).then_some(Notice::NowHost)
    }

    fn end(&mut self, match_id: String, ending: Ending, now: Instant) {
        if self.last_ended.replace(match_id.clone()).as_ref() == Some(&match_id) {
            return;
        }
        self.race.take_if(|race| race.id == match_id);
        let is_shown = |game: &BoardGame| game.id.as_ref() == Some(&match_id);
        match (&mut self.game, ending) {
            (Some(game), Ending::Result(result)) if is_shown(game) && game.has_begun() => {
                game.end(&result, &self.me.name, now)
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
        (self.race, self.claim_at, self.rematch_from) = (None, None, None);
        self.leaving = Some(self.room.take()?.code);
        Some(Request::LeaveRoom)
    }

    /// The hall has answered a `leave_room`, one way or the other.
    pub fn has_left(&mut self) {
        self.leaving = None;
    }

    pub fn is_online(&self) -> bool {
        self.link == Link::Online
    }

    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.host == self.me.name)
    }

    /// Whether another match could start without waiting for another person.
    pub fn can_restart_alone(&self) -> bool {
        let people = self
            .room
            .iter()
            .flat_map(|room| &room.players)
            .filter(|player| player.computer.is_none() && !player.shared);
        people.count() == 1 && self.start_blocker().is_none()
    }

    pub fn start_blocker(&self) -> Option<StartBlocker> {
        let room = self.room.as_ref()?;
        let settings = Settings::default().merged(&room.settings).unwrap_or_default();
        Some(match (settings.grains, settings.seconds) {
            _ if !self.is_online() => StartBlocker::Offline,
            _ if !self.is_host() => StartBlocker::NotHost(room.host.clone()),
            _ if room.players.iter().filter(|player| player.connected).count() < 2 => StartBlocker::Players,
            _ if room.game != Game::NhatThoc => return None,
            (None, None) => StartBlocker::GrainsAndTime,
            (None, _) => StartBlocker::Grains,
            (_, None) => StartBlocker::Time,
            _ => return None,
        })
    }
}
