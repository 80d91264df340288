//! The hall's routes for ratings, contests, groups and keepers. Every call blocks.

use std::time::Duration;

use hoilang_common::api::{
    AdminAction, AdminLog, Contest, ContestOptions, ContestPage, Enrolment, EntrantChange, EntrantState, Group,
    GroupList, Import, NewContest, NewEntrants, NewOrganiser, PageQuery, RatingPage, RatingQuery, Ruling,
    RunningBoards,
};
use hoilang_model::Failure;
use reqwest::{Method, blocking::RequestBuilder};

use super::api::Api;

/// Each new password takes the hall a moment to hash.
const MAKING_PASSWORDS: Duration = Duration::from_secs(180);

/// What a player asks of a contest.
#[derive(Clone)]
pub enum ContestChange {
    Enter(NewEntrants),
    SetState(String, EntrantState),
    StartRound,
    Rule(Ruling),
    SetOptions(ContestOptions),
    AddOrganiser(String),
    End,
}

impl Api {
    fn signed(&self, token: &str, method: Method, segments: &[&str]) -> Result<RequestBuilder, Failure> {
        Ok(self.request(method, segments)?.bearer_auth(token))
    }

    fn at_contest(&self, token: &str, method: Method, id: i64, rest: &[&str]) -> Result<RequestBuilder, Failure> {
        self.signed(token, method, &[&["contests", &id.to_string()], rest].concat())
    }

    pub fn ratings(&self, token: &str, query: &RatingQuery) -> Result<RatingPage, Failure> {
        self.fetch(self.signed(token, Method::GET, &["ratings"])?.query(query))
    }

    pub fn contests(&self, token: &str, query: &PageQuery) -> Result<ContestPage, Failure> {
        self.fetch(self.signed(token, Method::GET, &["contests"])?.query(query))
    }

    pub fn contest(&self, token: &str, id: i64) -> Result<Contest, Failure> {
        self.fetch(self.at_contest(token, Method::GET, id, &[])?)
    }

    pub fn running_boards(&self, token: &str, id: i64) -> Result<RunningBoards, Failure> {
        self.fetch(self.at_contest(token, Method::GET, id, &["boards"])?)
    }

    /// `file` is `results.xlsx` or `results.html`.
    pub fn contest_file(&self, token: &str, id: i64, file: &str, language: &str) -> Result<Vec<u8>, Failure> {
        let response = self.send(self.at_contest(token, Method::GET, id, &[file])?.query(&[("lang", language)]))?;
        response.bytes().map(Into::into).map_err(|error| self.unreachable(&error))
    }

    pub fn create_contest(&self, token: &str, new: &NewContest) -> Result<Contest, Failure> {
        self.fetch(self.signed(token, Method::POST, &["contests"])?.json(new))
    }

    pub fn delete_contest(&self, token: &str, id: i64) -> Result<(), Failure> {
        self.send(self.at_contest(token, Method::DELETE, id, &[])?).map(drop)
    }

    pub fn change_contest(&self, token: &str, id: i64, change: ContestChange) -> Result<Contest, Failure> {
        let at = |method, rest: &[&str]| self.at_contest(token, method, id, rest);
        self.fetch(match change {
            ContestChange::Enter(entrants) => at(Method::POST, &["entrants"])?.json(&entrants),
            ContestChange::SetState(name, state) => {
                at(Method::PUT, &["entrants", &name])?.json(&EntrantChange { state })
            }
            ContestChange::StartRound => at(Method::POST, &["rounds"])?,
            ContestChange::Rule(ruling) => at(Method::POST, &["rulings"])?.json(&ruling),
            ContestChange::SetOptions(options) => at(Method::PUT, &["options"])?.json(&options),
            ContestChange::AddOrganiser(name) => at(Method::POST, &["organisers"])?.json(&NewOrganiser { name }),
            ContestChange::End => at(Method::POST, &["end"])?,
        })
    }

    pub fn groups(&self, token: &str) -> Result<GroupList, Failure> {
        self.fetch(self.signed(token, Method::GET, &["groups"])?)
    }

    pub fn group(&self, token: &str, name: &str) -> Result<Group, Failure> {
        self.fetch(self.signed(token, Method::GET, &["groups", name])?)
    }

    pub fn admin_log(&self, token: &str) -> Result<AdminLog, Failure> {
        self.fetch(self.signed(token, Method::GET, &["admin", "actions"])?.query(&[("limit", 200)]))
    }

    pub fn act(&self, token: &str, action: &AdminAction, language: &str) -> Result<Enrolment, Failure> {
        let request = self.signed(token, Method::POST, &["admin", "actions"])?.query(&[("lang", language)]);
        self.fetch(request.json(action).timeout(MAKING_PASSWORDS))
    }

    pub fn import(&self, token: &str, import: &Import, language: &str) -> Result<Enrolment, Failure> {
        let request = self.signed(token, Method::POST, &["admin", "imports"])?.query(&[("lang", language)]);
        self.fetch(request.json(import).timeout(MAKING_PASSWORDS))
    }
}
