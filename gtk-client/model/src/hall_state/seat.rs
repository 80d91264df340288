//! What the player's place in a room allows.

use std::time::{Duration, Instant};

use hoilang_common::{
    Game, PlayerKind, Rating, RatingChange,
    api::{Player, Status},
    games::race::{DAILY_KEY, RaceSettings, Until},
    given_name::class_order,
    protocol::{Channel, Event, Offer, Phase, Progress, Room, RoomPlayer},
};

use crate::{
    hall_state::{ConnectionState, HallState},
    standings::Standing,
};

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

/// Why a player who is looking at another window should come back.
#[derive(Debug, PartialEq)]
pub enum Call {
    Invite {
        from: String,
        game: Game,
    },
    Start(Game),
    /// The contest of that name is waiting for the player.
    Contest(String),
    Notice(String),
    Turn(Game),
}

impl HallState {
    /// Where a phone's browser plays, with this query. `None` if only this computer can reach the hall.
    pub fn play_link(&self, query: &str) -> Option<String> {
        let address = self.address.as_ref().or_else(|| self.shared.as_ref()?.addresses.first())?;
        let scheme = if address.contains("://") { "" } else { "http://" };
        Some(format!("{scheme}{address}/play{query}"))
    }

    /// What an event that has just come asks of the player.
    pub fn call_for(&self, event: &Event) -> Option<Call> {
        let room = self.room.as_ref().filter(|_| !self.is_spectator());
        match event {
            Event::Invited(invite) if self.invites.iter().all(|held| held.invite != invite.invite) => {
                Some(Call::Invite { from: invite.from.clone(), game: invite.game })
            }
            Event::Room(now) if room?.phase == Phase::Waiting && now.phase != Phase::Waiting => {
                Some(Call::Start(now.game))
            }
            Event::ContestCall(call) if call.busy => Some(Call::Contest(call.name.clone())),
            Event::Notice { text, .. } => Some(Call::Notice(text.clone())),
            Event::Moved(moved) if moved.to_move == self.me.name => Some(Call::Turn(room?.game)),
            Event::Position(state) if state.to_move == self.me.name && self.people_seated() > 1 => {
                Some(Call::Turn(room?.game))
            }
            _ => None,
        }
    }

    /// The other player's, oldest first.
    pub fn offers_to_answer(&self) -> impl Iterator<Item = &Offer> {
        self.game.iter().flat_map(|game| &game.offers).filter(|offer| offer.from != self.me.name)
    }

    /// Whether the opponent has been gone, or has not moved, for long enough.
    pub fn can_claim(&self, now: Instant) -> bool {
        let Some(game) = self.game.as_ref().filter(|game| game.is_binding()) else { return false };
        let has_stalled = game.stall_countdown(now) == Some(Duration::ZERO) && game.my_side() != Some(game.mover());
        has_stalled || self.claim_at.is_some_and(|at| at <= now)
    }

    pub fn is_spectator(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.players.iter().all(|player| player.name != self.me.name))
    }

    /// A spectator, or a host who sits the race out.
    pub fn only_watches(&self) -> bool {
        self.room
            .as_ref()
            .is_some_and(|room| room.players.iter().all(|player| player.name != self.me.name || player.sits_out))
    }

    /// Who hears what the player says.
    pub fn channel(&self) -> Channel {
        if self.room.as_ref().is_some_and(|room| !room.quick) { Channel::Room } else { Channel::Lobby }
    }

    /// Whether a quick match has found nobody for long enough to offer the computer.
    pub fn has_waited(&self, now: Instant) -> bool {
        self.is_host()
            && self.room.as_ref().is_some_and(|room| room.quick)
            && self.waiting_since.is_none_or(|since| now >= since + Self::SHORT_WAIT)
    }

    /// The race's field, the leader first. The player's own grains count before the hall has heard of them.
    pub fn race_standings(&self) -> Vec<Standing> {
        let Some((race, room)) = self.race.as_ref().zip(self.room.as_ref()) else { return Vec::new() };
        let progress = |player: &RoomPlayer| {
            let told = race.progress.get(&player.name).cloned();
            let mut progress = told.unwrap_or_else(|| Progress::new(player.name.clone(), 0, None));
            if player.name == self.me.name {
                progress.sorted = race.sorting.count();
            }
            progress
        };
        Standing::ranking(room.players.iter().filter(|player| !player.sits_out).map(progress).collect())
    }

    /// Those who would be in the room's next race, as a class is listed.
    pub fn class_list(&self) -> Vec<&RoomPlayer> {
        let mut racers =
            Vec::from_iter(self.room.iter().flat_map(|room| &room.players).filter(|player| !player.sits_out));
        racers.sort_by_cached_key(|player| class_order(&player.name));
        racers
    }

    /// Those who would lose their seats if the match started now.
    pub fn absentees(&self) -> Vec<&str> {
        self.class_list().into_iter().filter(|player| !player.connected).map(|player| player.name.as_str()).collect()
    }

    /// How many of the other people want the next match, and how many of them there are.
    pub fn readiness(&self) -> (usize, usize) {
        let Some(room) = &self.room else { return (0, 0) };
        let others =
            room.players.iter().filter(|player| player.kind() == PlayerKind::Person && player.name != room.host);
        (others.clone().filter(|player| player.ready).count(), others.count())
    }

    /// Whether the player will have a seat once the race has ended.
    pub fn is_queued(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.queued.contains(&self.me.name))
    }

    pub fn can_project(&self) -> bool {
        let is_open_race = self.room.as_ref().is_some_and(|room| room.game == Game::NhatThoc && !room.quick);
        is_open_race && !self.is_solitary() && (self.only_watches() || (self.is_host() && self.race.is_none()))
    }

    /// A contest's page follows its race on and off the projector.
    pub fn set_projecting(&mut self, on: bool) {
        self.wants_projector = on;
        self.contests.is_projected = on && self.contests.returns_to.is_some();
    }

    pub fn is_projecting(&self) -> bool {
        self.wants_projector && self.room.is_some() && self.only_watches()
    }

    /// Whether the room is one player's own: against the computer, at one screen, or for the day's deal.
    pub fn is_solitary(&self) -> bool {
        let has_its_players = |room: &Room| room.players.len() > 1 || room.settings.contains_key(DAILY_KEY);
        self.people_seated() == 1
            && !self.only_watches()
            && self.room.as_ref().is_some_and(|room| room.private && has_its_players(room))
    }

    /// Whether the player list shows nobody else who could play.
    pub fn is_alone(&self) -> bool {
        let is_company = |player: &Player| player.status != Status::Offline && player.name != self.me.name;
        self.players.is_at_the_top()
            && self.players.page.as_ref().is_some_and(|page| !page.players.iter().any(is_company))
    }

    /// `None` until the host of a race has chosen.
    pub fn race_until(&self) -> Option<Until> {
        RaceSettings::default().merged(&self.room.as_ref()?.settings).ok()?.until
    }

    /// Whether the player has finished a race that goes on for the others.
    pub fn waits_for_racers(&self) -> bool {
        self.race.as_ref().is_some_and(|race| race.finished) && self.race_until() == Some(Until::All)
    }

    pub fn is_in_a_match(&self) -> bool {
        self.race.is_some() || self.game.as_ref().is_some_and(|game| game.live)
    }

    pub fn is_online(&self) -> bool {
        self.connection == ConnectionState::Online
    }

    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.host == self.me.name && room.contest.is_none())
    }

    /// In the match that is on the board or in the room: a player's rating, and what that match has done to it.
    pub fn rating_of(&self, name: &str, game: Game) -> (Option<Rating>, Option<RatingChange>) {
        let shown = self.game.as_ref().and_then(|game| game.id.as_ref());
        let changes = self.rating_changes.iter().filter(|(id, _)| Some(id) == shown).flat_map(|(_, changes)| changes);
        let change = changes.into_iter().find(|(player, _)| player == name).map(|&(_, change)| change);
        (self.known_players.get(name).and_then(|player| player.rating_in(game)), change)
    }

    /// How many people have seats in the player's room.
    pub fn people_seated(&self) -> usize {
        let players = self.room.iter().flat_map(|room| &room.players);
        players.filter(|player| player.kind() == PlayerKind::Person).count()
    }

    /// Whether another match could start without waiting for another person.
    pub fn can_restart_alone(&self) -> bool {
        self.people_seated() == 1 && self.start_blocker().is_none()
    }

    pub fn start_blocker(&self) -> Option<StartBlocker> {
        let room = self.room.as_ref()?;
        let settings = RaceSettings::default().merged(&room.settings).unwrap_or_default();
        Some(match (settings.grains, settings.seconds) {
            _ if !self.is_online() => StartBlocker::Offline,
            _ if !self.is_host() => StartBlocker::NotHost(room.host.clone()),
            _ if room.settings.contains_key(DAILY_KEY) => return None,
            _ if room.players.iter().filter(|player| player.connected && !player.sits_out).count() < 2 => {
                StartBlocker::Players
            }
            _ if room.game != Game::NhatThoc => return None,
            (None, None) => StartBlocker::GrainsAndTime,
            (None, _) => StartBlocker::Grains,
            (_, None) => StartBlocker::Time,
            _ => return None,
        })
    }
}
