//! Who is calling, from the `Authorization: Bearer` header.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header, web::Data};
use futures_util::future::LocalBoxFuture;
use hoilang_common::{ErrorCode, Refusal, api::Readers};
use hoilang_core::{AccountId, Identity};
use hoilang_store::{Account, Store, TokenHash};
use serde::Deserialize;

use super::{access::AccessRules, parameters::Query, problem::Problem};
use crate::accounts::Players;

/// A signed-in caller. As an `Option`, it lets anyone else through too.
pub struct Caller {
    pub account: Account,
    pub token: TokenHash,
}

impl Caller {
    pub fn id(&self) -> AccountId {
        self.account.identity.id
    }
}

impl FromRequest for Caller {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let store = request.app_data::<Data<Store>>().cloned();
        let token = bearer(request);
        Box::pin(async move {
            let token = token.ok_or(ErrorCode::BadToken)?;
            let account = store.ok_or(ErrorCode::Internal)?.accounts.with_token(&token).await?;
            match account.ok_or(ErrorCode::BadToken)? {
                Account { banned: Some(_), .. } => Err(ErrorCode::Banned.into()),
                account => Ok(Self { account, token }),
            }
        })
    }
}

/// A caller who keeps the hall.
pub struct Keeper(pub Identity);

impl FromRequest for Keeper {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let Caller { account, .. } = Caller::extract(&request).await?;
            let players = request.app_data::<Data<Players>>().ok_or(ErrorCode::Internal)?;
            if players.is_keeper(&account) { Ok(Self(account.identity)) } else { Err(ErrorCode::NotKeeper.into()) }
        })
    }
}

/// A caller who may read what names a player.
pub struct Reader {
    /// A reading token that came in the query, which a page's links have to pass on.
    pub token_in_query: Option<String>,
}

#[derive(Deserialize)]
struct TokenQuery {
    token: String,
}

impl FromRequest for Reader {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let access = request.app_data::<Data<AccessRules>>().ok_or(ErrorCode::Internal)?;
            if access.readers == Readers::Anyone {
                return Ok(Self { token_in_query: None });
            }
            // A browser's address bar can send no header. No player's token is taken there, since addresses get about.
            let in_query = Query::<TokenQuery>::of(&request).ok().map(|query| query.0.token);
            let Some(token) = in_query.as_deref().map(TokenHash::of).or(bearer(&request)) else {
                return Err(
                    Refusal::new(ErrorCode::BadToken, "This hall shows its players only to its members.").into()
                );
            };
            let store = request.app_data::<Data<Store>>().ok_or(ErrorCode::Internal)?;
            if !store.accounts.is_reading_token(&token).await? {
                return Caller::extract(&request).await.map(|_| Self { token_in_query: None });
            }
            Ok(Self { token_in_query: in_query })
        })
    }
}

/// The desktop user whose embedded hall this is, calling from that computer.
pub struct Owner;

impl FromRequest for Owner {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let key = request.app_data::<Data<AccessRules>>().and_then(|access| access.owner_key.clone());
        let is_here = request.peer_addr().is_some_and(|peer| peer.ip().is_loopback());
        ready(if is_here && key.is_some() && key == bearer(request) {
            Ok(Self)
        } else {
            Err(ErrorCode::BadToken.into())
        })
    }
}

fn bearer(request: &HttpRequest) -> Option<TokenHash> {
    let (scheme, token) = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| TokenHash::of(token.trim()))
}
