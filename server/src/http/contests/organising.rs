//! Making, entering and running a contest. Each answer is the contest as it then stands.

use std::sync::Arc;

use actix_web::{
    FromRequest, HttpRequest, HttpResponse,
    dev::Payload,
    http::StatusCode,
    web::{Bytes, Data, Json, Path},
};
use futures_util::future::LocalBoxFuture;
use hoilang_common::{
    ContestStatus, ErrorCode, Refusal, api,
    api::{ContestOptions, EntrantChange, NewContest, NewEntrants, NewOrganiser, Ruling},
};
use hoilang_core::{AccountId, contest::Contest};
use hoilang_store::Store;

use super::{id_of, load};
use crate::{
    accounts::Players,
    bus::Bus,
    http::{auth::Caller, groups, problem::Problem},
    runtime::limits::Limits,
};

type Answer = Result<HttpResponse, Problem>;

/// A signed-in caller at the contest that the path names.
pub struct Asking {
    id: i64,
    caller: AccountId,
    is_keeper: bool,
    store: Arc<Store>,
    players: Arc<Players>,
    bus: Arc<Bus>,
}

fn part<T: 'static>(request: &HttpRequest) -> Result<Arc<T>, ErrorCode> {
    request.app_data::<Data<T>>().map(|data| data.clone().into_inner()).ok_or(ErrorCode::Internal)
}

impl FromRequest for Asking {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let caller = Caller::extract(&request).await?;
            part::<Limits>(&request)?.contest_changes.take(caller.id(), "changes to contests")?;
            let players = part::<Players>(&request)?;
            Ok(Self {
                id: id_of(request.match_info().query("id"))?,
                caller: caller.id(),
                is_keeper: players.is_keeper(&caller.account),
                store: part(&request)?,
                players,
                bus: part(&request)?,
            })
        })
    }
}

impl Asking {
    async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Contest) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Problem> {
        let answer = self.store.contests.change(self.id, change).await??;
        self.bus.contest_changed(self.id);
        Ok(answer)
    }

    async fn as_organiser(
        &self,
        status: StatusCode,
        change: impl FnOnce(&mut Contest) -> Result<(), Refusal> + Send + 'static,
    ) -> Answer {
        let caller = self.caller;
        self.change(move |contest| contest.check_organiser(caller).map_err(Into::into).and_then(|()| change(contest)))
            .await?;
        self.answer(status).await
    }

    async fn answer(&self, status: StatusCode) -> Answer {
        Ok(HttpResponse::build(status).json(load(&self.store, self.id).await?))
    }

    async fn named(&self, name: &str) -> Result<AccountId, Problem> {
        Ok(self.players.named(name).await?.identity.id)
    }

    async fn enter_by_asking(&self) -> Answer {
        let caller = self.caller;
        let has_time = self.store.contests.may_enter(caller).await?;
        let applying = self.change(move |contest| match has_time || contest.people().any(|one| one == caller) {
            true => contest.apply(caller),
            false => Err(ErrorCode::TooManyContests.into()),
        });
        self.answer(if applying.await? { StatusCode::CREATED } else { StatusCode::ACCEPTED }).await
    }

    /// An entrant is taken to their matches, so a stranger cannot enter them unasked.
    async fn enter_player(&self, name: &str) -> Answer {
        let player = self.named(name).await?;
        let own_groups = self.store.groups.list(Some(self.caller)).await?;
        let shares_a_group = self.store.groups.list(Some(player)).await?.iter().any(|group| own_groups.contains(group));
        let is_trusted = self.is_keeper || shares_a_group || player == self.caller;
        let entering = move |contest: &mut Contest| match is_trusted || contest.has_heard_from(player) {
            true => contest.admit(player),
            false => Err(ErrorCode::NotAsked.into()),
        };
        self.as_organiser(StatusCode::CREATED, entering).await
    }

    async fn enter_group(&self, name: &str) -> Answer {
        let mut members = self.store.groups.members(&groups::named(&self.store, name).await?).await?;
        let is_trusted = self.is_keeper || members.iter().any(|member| member.identity.id == self.caller);
        members.retain(|member| member.banned.is_none());
        let entering = move |contest: &mut Contest| match is_trusted {
            true => members.iter().try_for_each(|member| contest.admit(member.identity.id)),
            false => Err(ErrorCode::NotAsked.into()),
        };
        self.as_organiser(StatusCode::CREATED, entering).await
    }
}

/// Makes a contest, whose organiser is the caller.
#[utoipa::path(post, path = "/api/v1/contests", operation_id = "create_contest", request_body = NewContest, security(("bearer" = [])), responses(
    (status = 201, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`banned`"),
    (status = 409, description = "`too_many_contests`"),
    (status = 422, description = "`invalid_settings`"),
))]
pub async fn create(caller: Caller, limits: Data<Limits>, store: Data<Store>, Json(asked): Json<NewContest>) -> Answer {
    let contest = Contest::new(asked, caller.id())?;
    limits.new_contests.take(caller.id(), "new contests")?;
    let id = store.contests.create(contest, caller.id()).await??;
    Ok(HttpResponse::Created().json(load(&store, id).await?))
}

/// Deletes a contest. Its organiser can until its first round, and a keeper at any time. Its matches stay.
#[utoipa::path(delete, path = "/api/v1/contests/{id}", operation_id = "delete_contest", params(("id" = i64, Path)), security(("bearer" = [])), responses(
    (status = 204, description = "It is gone"),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`"),
    (status = 409, description = "`contest_begun`"),
))]
pub async fn delete(asking: Asking) -> Answer {
    let Store { contests, audit, .. } = &*asking.store;
    let contest = contests.get(asking.id).await?.ok_or(ErrorCode::NoSuchContest)?.contest;
    let is_own = contest.check_organiser(asking.caller).and(match contest.status() {
        ContestStatus::Open => Ok(()),
        ContestStatus::Running | ContestStatus::Ended => Err(ErrorCode::ContestBegun),
    });
    if !asking.is_keeper {
        is_own?;
    }
    contests.delete(asking.id).await?;
    asking.bus.contest_changed(asking.id);
    if is_own.is_err() {
        audit.record(Some(asking.caller), "delete_contest", None, contest.name).await?;
    }
    Ok(HttpResponse::NoContent().finish())
}

/// Enters the caller. An organiser can enter a player or a group instead.
#[utoipa::path(post, path = "/api/v1/contests/{id}/entrants", params(("id" = i64, Path)), request_body = Option<NewEntrants>, security(("bearer" = [])), responses(
    (status = 201, description = "They are entered", body = api::Contest),
    (status = 202, description = "The caller is among the applicants, for an organiser to enter", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser`, `not_asked` or `banned`"),
    (status = 404, description = "`no_such_contest`, `no_such_player` or `no_such_group`"),
    (status = 409, description = "`contest_full`, `too_many_contests`, `contest_begun` or `contest_ended`"),
))]
pub async fn enter(asking: Asking, body: Bytes) -> Answer {
    let asked = if body.is_empty() { Ok(None) } else { serde_json::from_slice::<Option<NewEntrants>>(&body) };
    match asked.map_err(|cause| Problem::bad_request(format!("The body is not valid: {cause}")))?.unwrap_or_default() {
        NewEntrants { name: None, group: None } => asking.enter_by_asking().await,
        NewEntrants { name: Some(name), group: None } => asking.enter_player(&name).await,
        NewEntrants { name: None, group: Some(group) } => asking.enter_group(&group).await,
        NewEntrants { .. } => Err(Problem::bad_request("Give a name or a group, and not both.")),
    }
}

/// Excuses or withdraws an entrant, or has them play again. It is for that entrant or an organiser.
#[utoipa::path(put, path = "/api/v1/contests/{id}/entrants/{name}", params(("id" = i64, Path), ("name" = String, Path)), request_body = EntrantChange, security(("bearer" = [])), responses(
    (status = 200, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`, `no_such_player` or `not_entered`"),
    (status = 409, description = "`contest_ended`"),
))]
pub async fn change_entrant(asking: Asking, path: Path<(String, String)>, Json(change): Json<EntrantChange>) -> Answer {
    let caller = asking.caller;
    let player = asking.named(&path.1).await?;
    let changing = asking.change(move |contest| match contest.check_organiser(caller) {
        Ok(()) => contest.set_state(player, change.state),
        Err(_) if player == caller => contest.set_own_state(player, change.state),
        Err(code) => Err(code.into()),
    });
    changing.await?;
    asking.answer(StatusCode::OK).await
}

/// Pairs the next round, seats its players and starts their matches.
#[utoipa::path(post, path = "/api/v1/contests/{id}/rounds", params(("id" = i64, Path)), security(("bearer" = [])), responses(
    (status = 201, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`"),
    (status = 409, description = "`round_running`, `not_enough_players`, `too_many_rounds`, `cannot_pair` or `contest_ended`"),
))]
pub async fn start_round(asking: Asking) -> Answer {
    asking.as_organiser(StatusCode::CREATED, |contest| contest.start_round(rand::random())).await
}

/// Enters or corrects a result. It changes no match, points or rating.
#[utoipa::path(post, path = "/api/v1/contests/{id}/rulings", params(("id" = i64, Path)), request_body = Ruling, security(("bearer" = [])), responses(
    (status = 200, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`, `no_such_player` or `not_entered`"),
    (status = 409, description = "`contest_begun` once a knockout has built on the result, or `round_running` during a heat"),
))]
pub async fn rule(asking: Asking, Json(ruling): Json<Ruling>) -> Answer {
    let player = asking.named(&ruling.name).await?;
    asking.as_organiser(StatusCode::OK, move |contest| contest.rule(player, &ruling)).await
}

/// Changes the options that are given.
#[utoipa::path(put, path = "/api/v1/contests/{id}/options", params(("id" = i64, Path)), request_body = ContestOptions, security(("bearer" = [])), responses(
    (status = 200, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`"),
    (status = 409, description = "`too_many_rounds` or `contest_ended`"),
    (status = 422, description = "`invalid_settings`"),
))]
pub async fn set_options(asking: Asking, Json(options): Json<ContestOptions>) -> Answer {
    asking.as_organiser(StatusCode::OK, move |contest| contest.set_options(options)).await
}

/// Names another organiser.
#[utoipa::path(post, path = "/api/v1/contests/{id}/organisers", params(("id" = i64, Path)), request_body = NewOrganiser, security(("bearer" = [])), responses(
    (status = 201, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest` or `no_such_player`"),
    (status = 409, description = "`contest_full`"),
))]
pub async fn add_organiser(asking: Asking, Json(new): Json<NewOrganiser>) -> Answer {
    let organiser = asking.named(&new.name).await?;
    asking.as_organiser(StatusCode::CREATED, move |contest| contest.add_organiser(organiser)).await
}

/// Ends a contest with the standings that it has. Its running matches are called off.
#[utoipa::path(post, path = "/api/v1/contests/{id}/end", params(("id" = i64, Path)), security(("bearer" = [])), responses(
    (status = 200, description = "The contest", body = api::Contest),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_organiser` or `banned`"),
    (status = 404, description = "`no_such_contest`"),
    (status = 409, description = "`contest_ended`"),
))]
pub async fn end(asking: Asking) -> Answer {
    asking.as_organiser(StatusCode::OK, Contest::end_early).await
}
