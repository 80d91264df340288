//! The sentence that names the cause of each failure.

use hoilang_class_list::ListError;
use hoilang_common::{
    ErrorCode, NameError, Refusal,
    api::MOST_IMPORTED,
    games::co_tuong::FenError,
    record,
    record::Cause,
    rules::{Gait, Illegal, MoveError},
};
use hoilang_engines::protocols::EngineFault;
use hoilang_model::Failure;
use hoilang_tls::Flaw;

use crate::i18n::tr;

pub trait Explain {
    fn text(&self) -> String;
}

impl Explain for Failure {
    fn text(&self) -> String {
        match self.clone() {
            Self::Refused(refusal) => refusal_text(refusal),
            Self::BadName(NameError::Start) => tr!("error-name-start"),
            Self::BadName(NameError::Character(character)) => {
                tr!("error-name-character", character = character.to_string())
            }
            Self::BadName(NameError::Length) => tr!("error-name-length"),
            Self::PasswordsDiffer => tr!("error-passwords-differ"),
            Self::BadAddress => tr!("error-address"),
            Self::BadRoomCode => tr!("error-room-code"),
            Self::UnknownHost { address } => tr!("error-unknown-host", address = address),
            Self::NothingListening { address } => tr!("error-nothing-listening", address = address),
            Self::NoAnswer { address } => tr!("error-no-answer", address = address),
            Self::Unreachable { address, cause } => tr!("error-unreachable", address = address, cause = cause),
            Self::NotAHall { address } => tr!("error-not-a-hall", address = address),
            Self::Certificate { address, flaw } => tr!("error-certificate", address = address, why = flaw_text(flaw)),
            Self::Gateway { address, status } => tr!("error-gateway", address = address, status = status),
            Self::Proxy { cause } => tr!("error-proxy", cause = cause),
            Self::UnknownFile { file } => tr!("error-unknown-file", file = file),
            Self::File { file, cause } => format!("{file}: {cause}"),
            Self::DamagedFile { file, error } => match (error.line, damage_text(error.cause)) {
                (Some(line), cause) => tr!("error-file-line", file = file, line = line, cause = cause),
                (None, cause) => format!("{file}: {cause}"),
            },
            Self::Original { file } => tr!("error-original", file = file),
            Self::ReadOnlyFormat => tr!("error-read-only-format"),
            Self::ClassList(error) => list_text(error),
            Self::ChatTooFast => tr!("error-chat-too-fast"),
            Self::Engine(EngineFault::CannotStart(cause)) => tr!("engine-cannot-start", cause = cause),
            Self::Engine(EngineFault::NotAnEngine) => tr!("engine-not-one"),
            Self::Engine(EngineFault::Hung) => tr!("engine-hung"),
            Self::Engine(EngineFault::Died) => tr!("engine-died"),
            Self::Engine(EngineFault::Illegal(text)) => tr!("engine-illegal", text = text),
            Self::NotForPsq => tr!("error-not-for-psq"),
            Self::Disconnected => tr!("error-disconnected"),
            Self::LocalHall { cause } => tr!("error-local-hall", cause = cause),
            Self::ProfileNotSaved { path, cause } => tr!("error-profile-not-saved", path = path, cause = cause),
            Self::ProfileSetAside { path } => tr!("error-profile-set-aside", path = path),
        }
    }
}

fn list_text(error: ListError) -> String {
    match error {
        ListError::TooLarge => tr!("list-too-large"),
        ListError::Unreadable(_) => tr!("list-unreadable"),
        ListError::NoNames => tr!("list-no-names"),
        ListError::TooMany(count) => tr!("list-too-many", count = count, most = MOST_IMPORTED),
        ListError::UnclearColumns => tr!("list-unclear"),
        ListError::SeveralSheets(sheets) => tr!("list-sheets", sheets = sheets.join(", ")),
        ListError::BadName { row, text, cause } => {
            tr!("list-bad-name", row = row, text = text, cause = Failure::BadName(cause).text())
        }
        ListError::MissingName { row, .. } => tr!("list-missing-name", row = row),
    }
}

fn refusal_text(refusal: Refusal) -> String {
    match refusal.code {
        ErrorCode::NameTaken => tr!("error-name-taken"),
        ErrorCode::WeakPassword => tr!("error-weak-password"),
        ErrorCode::BadCredentials => tr!("error-bad-credentials"),
        ErrorCode::BadToken => tr!("error-bad-token"),
        ErrorCode::RateLimited => tr!("error-rate-limited", seconds = refusal.retry_after.unwrap_or(30)),
        ErrorCode::HallFull => tr!("error-hall-full"),
        ErrorCode::Banned => tr!("error-banned"),
        ErrorCode::RegistrationClosed => tr!("registration-closed"),
        ErrorCode::BadInviteCode => tr!("error-invite-code"),
        ErrorCode::GuestsOff => tr!("error-guests-off"),
        ErrorCode::StorageUnavailable => tr!("error-storage"),
        ErrorCode::HallStopping => tr!("error-hall-stopping"),
        ErrorCode::NodeUnreachable => tr!("error-node-unreachable"),
        ErrorCode::UnsupportedProtocol => tr!("error-protocol"),
        ErrorCode::NoSuchRoom => tr!("error-no-such-room"),
        ErrorCode::RoomFull => tr!("error-room-full"),
        ErrorCode::MatchInProgress => tr!("error-match-in-progress"),
        ErrorCode::AlreadyInRoom => tr!("error-already-in-room"),
        ErrorCode::NotInRoom => tr!("error-not-in-room"),
        ErrorCode::NotHost => tr!("error-not-host"),
        ErrorCode::PlayerOffline => tr!("error-player-offline"),
        ErrorCode::PlayerBusy => tr!("error-player-busy"),
        ErrorCode::AlreadySeated => tr!("error-already-seated"),
        ErrorCode::NoSuchInvite => tr!("error-no-such-invite"),
        ErrorCode::CannotOffer => tr!("error-cannot-offer"),
        ErrorCode::NoSuchOffer => tr!("error-no-such-offer"),
        ErrorCode::ChatOff => tr!("error-chat-off"),
        ErrorCode::Muted => tr!("error-muted"),
        ErrorCode::RoomLocked => tr!("error-room-locked"),
        ErrorCode::CannotCallOff => tr!("error-cannot-call-off"),
        ErrorCode::Blocked => tr!("error-blocked"),
        ErrorCode::Spectating => tr!("you-are-watching"),
        ErrorCode::CannotClaim => tr!("error-cannot-claim"),
        ErrorCode::NotEnoughPlayers => tr!("start-needs-players"),
        ErrorCode::SettingsMissing => tr!("start-needs-settings"),
        ErrorCode::PlayerChanged => tr!("error-player-changed"),
        ErrorCode::TooManyBlocked => tr!("error-too-many-blocked"),
        ErrorCode::ForeignOrigin => tr!("error-foreign-origin"),
        ErrorCode::Internal => tr!("error-internal"),
        ErrorCode::TooSlow => tr!("error-too-slow"),
        ErrorCode::InvalidName => tr!("error-invalid-name"),
        ErrorCode::InvalidSettings => tr!("error-invalid-settings"),
        ErrorCode::NoSuchPlayer => tr!("error-no-such-player"),
        ErrorCode::NoSuchMatch => tr!("error-no-such-match"),
        ErrorCode::NotPlaying => tr!("error-not-playing"),
        ErrorCode::NotYourTurn | ErrorCode::StalePly => tr!("error-not-your-turn"),
        ErrorCode::IllegalMove => tr!("error-illegal-move"),
        ErrorCode::NotALocalGame => tr!("error-not-a-local-game"),
        ErrorCode::NotKeeper => tr!("error-not-keeper"),
        ErrorCode::IsKeeper => tr!("error-is-keeper"),
        ErrorCode::NoSuchGroup => tr!("error-no-such-group"),
        ErrorCode::GroupFull => tr!("error-group-full"),
        ErrorCode::NoSuchContest => tr!("error-no-such-contest"),
        ErrorCode::NotOrganiser => tr!("error-not-organiser"),
        ErrorCode::NotAsked => tr!("error-not-asked"),
        ErrorCode::NotEntered => tr!("error-not-entered"),
        ErrorCode::ContestFull => tr!("error-contest-full"),
        ErrorCode::TooManyContests => tr!("error-too-many-contests"),
        ErrorCode::ContestBegun => tr!("error-contest-begun"),
        ErrorCode::ContestEnded => tr!("error-contest-ended"),
        ErrorCode::RoundRunning => tr!("error-round-running"),
        ErrorCode::TooManyRounds => tr!("error-too-many-rounds"),
        ErrorCode::CannotPair => tr!("error-cannot-pair"),
        _ => tr!("error-other", message = refusal.message),
    }
}

fn flaw_text(flaw: Flaw) -> String {
    match flaw {
        Flaw::UnknownSigner | Flaw::MarkedAsAuthority => tr!("certificate-unknown"),
        Flaw::WrongName => tr!("certificate-wrong-name"),
        Flaw::OutOfDate => tr!("certificate-out-of-date"),
        Flaw::FirstVersion | Flaw::Other => tr!("certificate-invalid"),
    }
}

fn damage_text(cause: Cause) -> String {
    match cause {
        Cause::TooLarge => tr!("damage-too-large"),
        Cause::TooMany => tr!("damage-too-many", count = record::MOST_GAMES),
        Cause::Cancelled => tr!("damage-cancelled"),
        Cause::Malformed => tr!("damage-xml"),
        Cause::MoveOrRemark(text) => tr!("damage-move-or-remark", text = text),
        Cause::TooLong => tr!("damage-too-long", count = record::LONGEST_GAME),
        Cause::OpenVariation => tr!("damage-open-variation"),
        Cause::CutShort => tr!("damage-cut-short"),
        Cause::XqfVersion(version) => tr!("damage-xqf-version", version = version),
        Cause::Start(error) => tr!("damage-start", why = fen_error(error)),
        Cause::NoGame => tr!("damage-no-game"),
        Cause::BrokenTag => tr!("damage-broken-tag"),
        Cause::OpenComment => tr!("damage-open-comment"),
        Cause::Tag { name, value } => tr!("damage-tag", name = name, value = value),
        Cause::PsqHeader => tr!("damage-psq-header"),
        Cause::Move { number, text, error } => {
            let why = match error {
                MoveError::GameOver => tr!("move-game-over"),
                MoveError::OffBoard => tr!("move-off-board"),
                MoveError::Taken => tr!("move-taken"),
                MoveError::NotYourPit => tr!("move-not-your-pit"),
                MoveError::EmptyPit => tr!("move-empty-pit"),
                MoveError::Misnumbered => tr!("move-misnumbered"),
                MoveError::Ambiguous => tr!("move-ambiguous"),
                MoveError::CoTuong(why) => illegal_move(why),
                MoveError::Notation => tr!("move-notation"),
            };
            tr!("damage-move", number = number, text = text, why = why)
        }
    }
}

pub fn illegal_move(why: Illegal) -> String {
    match why {
        Illegal::NoPiece => tr!("illegal-no-piece"),
        Illegal::OwnPiece => tr!("illegal-own-piece"),
        Illegal::Shape(Gait::General) => tr!("illegal-general"),
        Illegal::Shape(Gait::Advisor) => tr!("illegal-advisor"),
        Illegal::Shape(Gait::Elephant) => tr!("illegal-elephant"),
        Illegal::Shape(Gait::Horse) => tr!("illegal-horse"),
        Illegal::Shape(Gait::Straight) => tr!("illegal-straight"),
        Illegal::Shape(Gait::Soldier) => tr!("illegal-soldier"),
        Illegal::Path => tr!("illegal-path"),
        Illegal::Leg => tr!("illegal-leg"),
        Illegal::Eye => tr!("illegal-eye"),
        Illegal::Screen => tr!("illegal-screen"),
        Illegal::Palace => tr!("illegal-palace"),
        Illegal::River => tr!("illegal-river"),
        Illegal::NotAcross => tr!("illegal-not-across"),
        Illegal::StillInCheck => tr!("illegal-still-in-check"),
        Illegal::IntoCheck => tr!("illegal-into-check"),
        Illegal::Facing => tr!("illegal-facing"),
        Illegal::Diagram => tr!("illegal-diagram"),
    }
}

pub fn fen_error(error: FenError) -> String {
    match error {
        FenError::Count => tr!("fen-count"),
        FenError::Bounds => tr!("fen-bounds"),
        FenError::Facing => tr!("fen-facing"),
        FenError::Shape => tr!("fen-shape"),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_refusal_that_a_player_can_meet_has_its_own_sentence() {
        use ErrorCode::*;
        let own_faults = [BadRequest, NotFound, MethodNotAllowed, TooLarge, Forbidden, HelloRequired, Unknown];
        let never_shown = [WrongBasket, GrainsLeft, TooFast];
        crate::i18n::activate(hoilang_model::Language::En);
        for &code in ErrorCode::VARIANTS.iter().filter(|code| !own_faults.contains(code) && !never_shown.contains(code))
        {
            assert!(!refusal_text(Refusal::new(code, "untranslated")).contains("untranslated"), "{code:?}");
        }
    }
}
