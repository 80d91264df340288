//! Reading the groups.

use actix_web::web::{Data, Json, Path};
use hoilang_common::{
    ErrorCode,
    api::{self, GroupList, GroupSummary},
};
use hoilang_store::{Group, Store};

use super::{
    auth::{Caller, Keeper, Reader},
    problem::Problem,
};

pub async fn named(store: &Store, name: &str) -> Result<Group, Problem> {
    Ok(store.groups.named(name).await?.ok_or(ErrorCode::NoSuchGroup)?)
}

/// Every group, and how many members it has.
#[utoipa::path(get, path = "/api/v1/groups", operation_id = "groups", security((), ("bearer" = [])), responses(
    (status = 200, description = "The groups", body = GroupList),
))]
pub async fn list(_: Reader, store: Data<Store>) -> Result<Json<GroupList>, Problem> {
    let groups = store.groups.list(None).await?.into_iter().map(|(name, members)| GroupSummary { name, members });
    Ok(Json(GroupList { groups: groups.collect() }))
}

/// A group's members, for a keeper or one of them.
#[utoipa::path(get, path = "/api/v1/groups/{name}", operation_id = "group", params(("name" = String, Path)), security(("bearer" = [])), responses(
    (status = 200, description = "The group", body = api::Group),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`not_keeper` or `banned`"),
    (status = 404, description = "`no_such_group`"),
))]
pub async fn one(
    caller: Caller,
    keeper: Option<Keeper>,
    store: Data<Store>,
    name: Path<String>,
) -> Result<Json<api::Group>, Problem> {
    let group = named(&store, &name).await?;
    let members = store.groups.members(&group).await?;
    if keeper.is_none() && members.iter().all(|member| member.identity.id != caller.id()) {
        return Err(ErrorCode::NotKeeper.into());
    }
    Ok(Json(api::Group { name: group.name, members: members.into_iter().map(|member| member.identity.name).collect() }))
}
