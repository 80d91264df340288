//! Every error as an RFC 9457 problem document.

use actix_web::{
    HttpRequest, HttpResponse, ResponseError,
    error::JsonPayloadError,
    http::{StatusCode, header},
};
use hoilang_common::{ErrorCode, Refusal, api};
use hoilang_store::StoreError;

pub const CONTENT_TYPE: &str = "application/problem+json";

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Problem(#[from] Refusal);

impl From<ErrorCode> for Problem {
    fn from(code: ErrorCode) -> Self {
        Self(code.into())
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self(error.into())
    }
}

impl Problem {
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        Self(Refusal::new(ErrorCode::BadRequest, cause.to_string()))
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        match self.0.code {
            ErrorCode::BadRequest => StatusCode::BAD_REQUEST,
            ErrorCode::BadCredentials | ErrorCode::BadToken => StatusCode::UNAUTHORIZED,
            ErrorCode::ForeignOrigin
            | ErrorCode::Forbidden
            | ErrorCode::Banned
            | ErrorCode::RegistrationClosed
            | ErrorCode::BadInviteCode
            | ErrorCode::NotKeeper
            | ErrorCode::IsKeeper
            | ErrorCode::NotOrganiser
            | ErrorCode::NotAsked
            | ErrorCode::GuestsOff => StatusCode::FORBIDDEN,
            ErrorCode::NoSuchGroup
            | ErrorCode::NoSuchContest
            | ErrorCode::NotEntered
            | ErrorCode::NotFound
            | ErrorCode::NoSuchPlayer
            | ErrorCode::NoSuchMatch => StatusCode::NOT_FOUND,
            ErrorCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            ErrorCode::TooSlow => StatusCode::REQUEST_TIMEOUT,
            ErrorCode::NameTaken
            | ErrorCode::PlayerBusy
            | ErrorCode::PlayerChanged
            | ErrorCode::GroupFull
            | ErrorCode::ContestFull
            | ErrorCode::TooManyContests
            | ErrorCode::ContestBegun
            | ErrorCode::ContestEnded
            | ErrorCode::RoundRunning
            | ErrorCode::NotEnoughPlayers
            | ErrorCode::TooManyRounds
            | ErrorCode::CannotPair => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::InvalidName | ErrorCode::WeakPassword | ErrorCode::InvalidSettings => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::StorageUnavailable
            | ErrorCode::HallStopping
            | ErrorCode::HallFull
            | ErrorCode::NodeUnreachable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let status = self.status_code();
        let mut response = HttpResponse::build(status);
        if status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        if let Some(seconds) = self.0.retry_after {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        let title = status.canonical_reason().unwrap_or_default().to_owned();
        response.content_type(CONTENT_TYPE).json(api::Problem::new(
            status.as_u16(),
            title,
            self.0.message.clone(),
            self.0.code,
        ))
    }
}

pub fn bad_body(error: JsonPayloadError, _: &HttpRequest) -> actix_web::Error {
    match error {
        JsonPayloadError::Deserialize(cause) => Problem::bad_request(format!("The body is not valid: {cause}")),
        other => Problem::bad_request(other),
    }
    .into()
}
