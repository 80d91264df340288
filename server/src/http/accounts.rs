//! Accounts and their tokens.

use actix_web::{
    HttpResponse,
    http::header::{CacheControl, CacheDirective},
    web::{Data, Json},
};
use hoilang_common::{
    Password,
    api::{AccountDeletion, Credentials, NewAccount, PasswordChange, ProfileClaim, SignedIn},
};

use super::{
    address::Address,
    auth::{Caller, Owner},
    problem::Problem,
};
use crate::accounts::AccountManager;

/// Makes an account. Without a password it is a guest, whose token is its only key.
#[utoipa::path(post, path = "/api/v1/accounts", request_body = NewAccount, responses(
    (status = 201, description = "The account and its first token", body = SignedIn),
    (status = 403, description = "`registration_closed`, `bad_invite_code` or `guests_off`"),
    (status = 409, description = "`name_taken`"),
    (status = 422, description = "`invalid_name` or `weak_password`"),
))]
pub async fn register(
    from: Address,
    accounts: Data<AccountManager>,
    Json(new): Json<NewAccount>,
) -> Result<HttpResponse, Problem> {
    Ok(created(accounts.register(new, from.ip).await?))
}

/// Signs in with a password.
#[utoipa::path(post, path = "/api/v1/tokens", request_body = Credentials, responses(
    (status = 201, description = "A new token", body = SignedIn),
    (status = 401, description = "`bad_credentials`"),
    (status = 403, description = "`banned`"),
))]
pub async fn sign_in(
    from: Address,
    accounts: Data<AccountManager>,
    Json(given): Json<Credentials>,
) -> Result<HttpResponse, Problem> {
    Ok(created(accounts.sign_in(&given.name, Password::new(&given.password), from.ip).await?))
}

/// Signs a desktop profile in to the hall embedded in its client. The bearer is that hall's owner key.
#[utoipa::path(post, path = "/api/v1/profile-tokens", request_body = ProfileClaim, security(("bearer" = [])), responses(
    (status = 201, description = "A new token", body = SignedIn),
    (status = 401, description = "`bad_token`, which a hall that is not embedded always answers"),
    (status = 403, description = "`banned`"),
    (status = 409, description = "`name_taken` by someone other than this profile"),
    (status = 422, description = "`invalid_name`"),
))]
pub async fn claim(
    _: Owner,
    accounts: Data<AccountManager>,
    Json(claim): Json<ProfileClaim>,
) -> Result<HttpResponse, Problem> {
    Ok(created(accounts.claim(&claim.name, claim.profile).await?))
}

/// Signs out: revokes the token, and closes its socket. A guest's account is then out of reach.
#[utoipa::path(delete, path = "/api/v1/tokens/current", security(("bearer" = [])), responses(
    (status = 204, description = "The token is revoked"),
    (status = 401, description = "`bad_token`"),
    (status = 403, description = "`banned`"),
))]
pub async fn sign_out(caller: Caller, accounts: Data<AccountManager>) -> Result<HttpResponse, Problem> {
    accounts.sign_out(&caller.account, caller.token).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Sets or changes the password, and revokes the account's other tokens.
#[utoipa::path(put, path = "/api/v1/account/password", request_body = PasswordChange, security(("bearer" = [])), responses(
    (status = 204, description = "The password is set"),
    (status = 401, description = "`bad_token` or `bad_credentials`"),
    (status = 422, description = "`weak_password`"),
    (status = 403, description = "`banned`"),
))]
pub async fn change_password(
    from: Address,
    caller: Caller,
    accounts: Data<AccountManager>,
    Json(change): Json<PasswordChange>,
) -> Result<HttpResponse, Problem> {
    let current = Password::new(&change.current_password.unwrap_or_default());
    accounts.change_password(&caller.account, &caller.token, current, Password::new(&change.password), from.ip).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Deletes the account and its points for good. Other players keep their matches against it.
#[utoipa::path(delete, path = "/api/v1/account", operation_id = "delete_account", request_body = AccountDeletion, security(("bearer" = [])), responses(
    (status = 204, description = "The account is deleted"),
    (status = 401, description = "`bad_token` or `bad_credentials`"),
    (status = 403, description = "`banned`"),
))]
pub async fn delete(
    from: Address,
    caller: Caller,
    accounts: Data<AccountManager>,
    Json(given): Json<AccountDeletion>,
) -> Result<HttpResponse, Problem> {
    accounts
        .delete(&caller.account, &caller.token, Password::new(&given.password.unwrap_or_default()), from.ip)
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

fn created(signed_in: SignedIn) -> HttpResponse {
    HttpResponse::Created().insert_header(CacheControl(vec![CacheDirective::NoStore])).json(signed_in)
}
