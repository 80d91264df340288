//! A contest as clients are told it.

use hoilang_common::{ContestFormat, ContestSummary, RoomCode, SettingsMap, api};
use jiff::Timestamp;

use super::{
    Contest, series,
    standings::Tally,
    table::{Round, Table, TableState},
};
use crate::ids::AccountId;

type Names<'a> = &'a dyn Fn(AccountId) -> String;

fn points(halves: u32) -> f64 {
    f64::from(halves) / 2.0
}

impl Contest {
    pub fn settings(&self) -> &SettingsMap {
        &self.settings
    }

    pub fn summary(&self, id: i64, created_at: Timestamp) -> ContestSummary {
        ContestSummary {
            id,
            name: self.name.clone(),
            game: self.game,
            format: self.format,
            status: self.status(),
            entrants: self.field(),
            round: self.rounds.len(),
            planned_rounds: self.planned_rounds(),
            created_at: created_at.to_string(),
        }
    }

    pub fn view(&self, id: i64, created_at: Timestamp, name: Names<'_>) -> api::Contest {
        api::Contest {
            summary: self.summary(id, created_at),
            settings: self.settings.clone(),
            organisers: self.organisers.iter().copied().map(name).collect(),
            open_entry: self.open_entry,
            applicants: self.applicants.iter().copied().map(name).collect(),
            auto_rounds: self.auto_rounds,
            grace_seconds: self.grace_seconds,
            rounds: self.rounds.iter().map(|round| self.round_view(round, name)).collect(),
            standings: self.standings().iter().map(|line| standing(line, name)).collect(),
        }
    }

    fn round_view(&self, round: &Round, name: Names<'_>) -> api::Round {
        let mut view =
            api::Round { finished: round.is_finished(), pairings: Vec::new(), heats: Vec::new(), runs: Vec::new() };
        if self.format != ContestFormat::Series {
            view.pairings
                .extend(round.tables.iter().zip(1..).filter_map(|(table, number)| pairing(table, number, name)));
            return view;
        }
        view.heats.extend(round.tables.iter().map(|heat| api::Heat {
            racers: heat.players.iter().copied().map(name).collect(),
            match_id: heat.match_id.clone(),
            room: room_of(heat),
        }));
        view.runs.extend(series::placings(round).into_iter().map(|placed| api::Run {
            name: name(placed.run.account),
            place: placed.place,
            score: placed.score as f64,
            time_ms: placed.run.time_ms,
            sorted: placed.run.sorted,
        }));
        view
    }
}

fn room_of(table: &Table) -> Option<RoomCode> {
    if let TableState::Playing(room) = table.state { Some(room) } else { None }
}

fn pairing(table: &Table, number: usize, name: Names<'_>) -> Option<api::Pairing> {
    let (scores, forfeit) = match table.state {
        TableState::Decided { halves, forfeit } => (Some(halves.map(points)), forfeit),
        _ => (None, false),
    };
    Some(api::Pairing {
        table: number,
        first: name(*table.players.first()?),
        second: table.players.get(1).copied().map(name),
        scores,
        forfeit,
        match_id: table.match_id.clone(),
        room: room_of(table),
    })
}

fn standing(line: &Tally, name: Names<'_>) -> api::Standing {
    api::Standing {
        rank: line.rank,
        name: name(line.account),
        score: points(line.halves),
        buchholz: line.buchholz.map(points),
        total_ms: line.total_ms,
        rating: line.rating,
        state: line.state,
    }
}
