//! The hall's HTTP routes. Every call blocks.

use std::{error::Error, io, iter, time::Duration};

use hoilang_common::{
    ErrorCode, Refusal,
    api::{
        AccountDeletion, Achievements, Credentials, DailyBoard, HallInfo, HistoryQuery, Leaderboard, LeaderboardQuery,
        MatchPage, MatchRecord, NewAccount, PasswordChange, Player, Problem, ProfileClaim, Share, Shared, SignedIn,
    },
};
use hoilang_model::Failure;
use reqwest::{
    Method, StatusCode,
    blocking::{RequestBuilder, Response},
    header::{HeaderMap, RETRY_AFTER},
};
use serde::de::DeserializeOwned;
use url::Url;

use super::{
    address::display,
    http_clients::{self, CONNECT_TIMEOUT},
};

/// Long enough to queue behind a whole class that signs in at once.
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Api {
    pub address: Url,
}

impl Api {
    pub fn new(address: Url) -> Self {
        Self { address }
    }

    pub fn hall(&self) -> Result<HallInfo, Failure> {
        // Only here, to tell a mistyped name from a hall that is down.
        let host = self.address.host_str().unwrap_or_default().to_owned();
        if !http_clients::is_proxied(&self.address) {
            self.address.socket_addrs(|| None).map_err(|_| Failure::UnknownHost { address: host })?;
        }
        let hall = self.fetch(self.request(Method::GET, &["hall"])?.timeout(2 * CONNECT_TIMEOUT));
        hall.map_err(|failure| if failure.is(ErrorCode::NotFound) { self.not_a_hall() } else { failure })
    }

    pub fn register(&self, account: &NewAccount) -> Result<SignedIn, Failure> {
        self.fetch(self.request(Method::POST, &["accounts"])?.json(account))
    }

    pub fn sign_in(&self, credentials: &Credentials) -> Result<SignedIn, Failure> {
        self.fetch(self.request(Method::POST, &["tokens"])?.json(credentials))
    }

    pub fn claim(&self, owner_key: &str, claim: &ProfileClaim) -> Result<SignedIn, Failure> {
        self.fetch(self.request(Method::POST, &["profile-tokens"])?.bearer_auth(owner_key).json(claim))
    }

    pub fn sign_out(&self, token: &str) -> Result<(), Failure> {
        self.send(self.request(Method::DELETE, &["tokens", "current"])?.bearer_auth(token)).map(drop)
    }

    pub fn change_password(&self, token: &str, change: &PasswordChange) -> Result<(), Failure> {
        self.send(self.request(Method::PUT, &["account", "password"])?.bearer_auth(token).json(change)).map(drop)
    }

    /// As it comes, so that nothing which a later hall adds is left out.
    pub fn export(&self, token: &str) -> Result<serde_json::Value, Failure> {
        self.fetch(self.request(Method::GET, &["account", "export"])?.bearer_auth(token).timeout(6 * TIMEOUT))
    }

    pub fn delete_account(&self, token: &str, deletion: &AccountDeletion) -> Result<(), Failure> {
        self.send(self.request(Method::DELETE, &["account"])?.bearer_auth(token).json(deletion)).map(drop)
    }

    pub fn player(&self, token: &str, name: &str) -> Result<Player, Failure> {
        self.fetch(self.request(Method::GET, &["players", name])?.bearer_auth(token))
    }

    pub fn match_record(&self, token: &str, id: &str) -> Result<MatchRecord, Failure> {
        self.fetch(self.request(Method::GET, &["matches", id])?.bearer_auth(token))
    }

    pub fn achievements(&self, token: &str, name: &str) -> Result<Achievements, Failure> {
        self.fetch(self.request(Method::GET, &["players", name, "achievements"])?.bearer_auth(token))
    }

    pub fn matches(&self, token: &str, name: &str, query: &HistoryQuery) -> Result<MatchPage, Failure> {
        self.fetch(self.request(Method::GET, &["players", name, "matches"])?.bearer_auth(token).query(query))
    }

    /// The top of today's.
    pub fn daily(&self, token: Option<&str>) -> Result<DailyBoard, Failure> {
        let request = self.request(Method::GET, &["daily"])?;
        self.fetch(token.into_iter().fold(request, RequestBuilder::bearer_auth))
    }

    pub fn sharing(&self, owner_key: &str) -> Result<Shared, Failure> {
        self.fetch(self.request(Method::GET, &["sharing"])?.bearer_auth(owner_key))
    }

    pub fn share(&self, owner_key: &str, terms: &Share) -> Result<Shared, Failure> {
        self.fetch(self.request(Method::PUT, &["sharing"])?.bearer_auth(owner_key).json(terms))
    }

    pub fn stop_sharing(&self, owner_key: &str) -> Result<(), Failure> {
        self.send(self.request(Method::DELETE, &["sharing"])?.bearer_auth(owner_key)).map(drop)
    }

    pub fn leaderboard(&self, token: &str, query: &LeaderboardQuery) -> Result<Leaderboard, Failure> {
        self.fetch(self.request(Method::GET, &["leaderboard"])?.bearer_auth(token).query(query))
    }

    pub(super) fn route(&self, segments: &[&str]) -> Result<Url, Failure> {
        let mut url = self.address.clone();
        url.path_segments_mut()
            .map_err(|()| Failure::BadAddress)?
            .pop_if_empty()
            .extend(["api", "v1"])
            .extend(segments);
        Ok(url)
    }

    pub(super) fn request(&self, method: Method, segments: &[&str]) -> Result<RequestBuilder, Failure> {
        let client = http_clients::shared(&self.address).map_err(|error| self.unreachable(&error))?;
        Ok(client.request(method, self.route(segments)?).timeout(TIMEOUT))
    }

    pub(super) fn fetch<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, Failure> {
        self.send(request)?.json().map_err(|_| self.not_a_hall())
    }

    pub(super) fn send(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let response = request.send().map_err(|error| self.unreachable(&error))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let status = response.status();
        let headers = response.headers().clone();
        Err(self.refusal(status, &headers, &response.bytes().unwrap_or_default()))
    }

    /// What an answer other than a success means.
    pub(super) fn refusal(&self, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Failure {
        let address = display(&self.address);
        match (serde_json::from_slice::<Problem>(body), status) {
            (Ok(problem), _) => {
                let mut refusal = Refusal::new(problem.code, problem.detail);
                refusal.retry_after = retry_after(headers);
                Failure::Refused(refusal)
            }
            (_, StatusCode::BAD_GATEWAY) => Failure::NothingListening { address },
            (_, StatusCode::NOT_FOUND) => self.not_a_hall(),
            _ => Failure::Gateway { address, status: status.to_string() },
        }
    }

    fn not_a_hall(&self) -> Failure {
        Failure::NotAHall { address: display(&self.address) }
    }

    pub(super) fn unreachable(&self, error: &(dyn Error + 'static)) -> Failure {
        let address = display(&self.address);
        let root = iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        let request = error.downcast_ref::<reqwest::Error>();
        match (hoilang_tls::flaw_in(error), root.downcast_ref::<io::Error>().map(io::Error::kind)) {
            (Some(flaw), _) => {
                http_clients::forget_certificates();
                Failure::Certificate { address, flaw }
            }
            _ if request.is_some_and(reqwest::Error::is_connect) && http_clients::is_proxied(&self.address) => {
                Failure::Proxy { cause: root.to_string() }
            }
            (_, Some(io::ErrorKind::ConnectionRefused)) => Failure::NothingListening { address },
            (_, Some(io::ErrorKind::TimedOut)) => Failure::NoAnswer { address },
            _ if request.is_some_and(reqwest::Error::is_timeout) => Failure::NoAnswer { address },
            _ => Failure::Unreachable { address, cause: root.to_string() },
        }
    }
}

/// In seconds.
pub(super) fn retry_after(headers: &HeaderMap) -> Option<u32> {
    headers.get(RETRY_AFTER)?.to_str().ok()?.parse().ok()
}
