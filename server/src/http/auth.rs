//! Who is calling, from the `Authorization: Bearer` header.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header, web::Data};
use futures_util::future::LocalBoxFuture;
use hoilang_common::ErrorCode;

use super::Problem;
use crate::{accounts::TokenHash, identity::AccountId, services::Services, store::Account};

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
        let (services, token) = (request.app_data::<Data<Services>>().cloned(), bearer(request));
        Box::pin(async move {
            let token = token.ok_or(ErrorCode::BadToken)?;
            let account = services.ok_or(ErrorCode::Internal)?.store.account_with_token(&token).await?;
            match account.ok_or(ErrorCode::BadToken)? {
                Account { banned: true, .. } => Err(ErrorCode::Banned.into()),
                account => Ok(Self { account, token }),
            }
        })
    }
}

/// The desktop user whose embedded hall this is, calling from that computer.
pub struct Owner;

impl FromRequest for Owner {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let key = request.app_data::<Data<Services>>().and_then(|services| services.config.owner_key.clone());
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
