//! A player's stay in one hall, kept in step with the hall's events.

use std::{collections::HashSet, time::Instant};

use hoilang_common::{
    RoomCode,
    api::Player,
    protocol::{Event, Invitation, InviteEnd, InviteEnded, MatchResult, Phase, Request, Room, Voided},
    race::Settings,
};

use super::{PlayerList, Race, Standings};

pub struct Visit {
    /// `None` for the hall on this computer.
    pub hall_name: Option<String>,
    pub me: Player,
    pub link: Link,
    pub room: Option<Room>,
    pub race: Option<Race>,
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
    pub fn connected(&mut self, me: Player, seat: Option<RoomCode>) -> Reaction {
        (self.me, self.link) = (me, Link::Online);
        self.invites.clear();
        self.invited.clear();
        self.leaving = self.leaving.filter(|&code| Some(code) == seat);
        let mut reaction = Reaction { requests: vec![Request::WatchPlayers(self.players.query())], notice: None };
        reaction.requests.extend(self.leaving.map(|_| Request::LeaveRoom));
        if self.room.take_if(|room| Some(room.code) != seat).is_some() {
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
            Event::Room(_) | Event::Deal(_) if self.leaving.is_some() => {}
            Event::Room(room) => reaction.notice = self.enter(room),
            Event::Deal(dealt) => {
                let (race, missed) = Race::dealt(dealt, self.race.take(), now);
                (self.race, self.ending, reaction.requests) = (Some(race), None, missed);
            }
            Event::Progress { players } => {
                if let Some(race) = &mut self.race {
                    race.progress.extend(players.into_iter().map(|player| (player.name, player.sorted)));
                }
            }
            Event::ResultDelayed { .. } => self.race.iter_mut().for_each(|race| race.delayed = true),
            Event::Result(result) => self.end(result.match_id.clone(), Ending::Result(result)),
            Event::Voided(Voided { match_id, .. }) => self.end(match_id, Ending::Voided),
            Event::Invited(invitation) => {
                self.invites.retain(|held| held.invite != invitation.invite);
                self.invites.push(invitation);
            }
            Event::InviteEnded(ended) => reaction.notice = self.end_invite(ended),
            Event::Players(page) => self.players.page = Some(page),
            Event::Replaced => (self.link, self.race) = (Link::Replaced, None),
            _ => {}
        }
        reaction
    }

    fn enter(&mut self, room: Room) -> Option<Notice> {
        let handed_over = self.room.as_ref().is_some_and(|old| old.code == room.code && old.host != room.host);
        if room.phase == Phase::Waiting {
            self.race = None;
        }
        let waiting = room.phase == Phase::Waiting;
        self.room = Some(room);
        (handed_over && waiting && self.is_host()).then_some(Notice::NowHost)
    }

    fn end(&mut self, match_id: String, ending: Ending) {
        if self.last_ended.as_ref() != Some(&match_id) {
            self.race.take_if(|race| race.id == match_id);
            (self.last_ended, self.ending) = (Some(match_id), Some(ending));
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
        (self.race, self.ending) = (None, None);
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

    pub fn settings(&self) -> Settings {
        self.room.as_ref().and_then(|room| Settings::default().merged(&room.settings).ok()).unwrap_or_default()
    }

    pub fn start_blocker(&self) -> Option<StartBlocker> {
        let room = self.room.as_ref()?;
        let settings = self.settings();
        Some(match (settings.grains, settings.seconds) {
            _ if !self.is_online() => StartBlocker::Offline,
            _ if !self.is_host() => StartBlocker::NotHost(room.host.clone()),
            _ if room.players.iter().filter(|player| player.connected).count() < 2 => StartBlocker::Players,
            (None, None) => StartBlocker::GrainsAndTime,
            (None, _) => StartBlocker::Grains,
            (_, None) => StartBlocker::Time,
            _ => return None,
        })
    }
}
