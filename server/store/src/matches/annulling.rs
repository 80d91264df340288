//! Taking back the result of a match that has ended.

use hoilang_common::Reason;
use hoilang_core::AccountId;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, NotSet, QueryFilter, Set, sea_query::Expr};

use super::{Matches, history};
use crate::{
    accounts::post_notice,
    daily,
    db::{
        Result,
        entities::{ENDED, RUNNING, VOID, game_match, ledger, participant},
        text,
    },
    standings::derive,
};
#[derive(Debug, PartialEq)]
pub enum Annulled {
    Done,
    Already,
    Running,
    NoSuchMatch,
}

impl Matches {
    /// Voids an ended match, and takes back its points on the day that they were earned.
    pub async fn annul(&self, id: String) -> Result<Annulled> {
        self.db
            .write(async move |transaction| {
                let id = id.as_str();
                let mut row = match history::find(transaction, id).await? {
                    Some(row) if row.status == ENDED => row.into_active_model(),
                    Some(row) if row.status == RUNNING => return Ok(Annulled::Running),
                    Some(_) => return Ok(Annulled::Already),
                    None => return Ok(Annulled::NoSuchMatch),
                };
                row.status = Set(VOID.to_owned());
                row.reason = Set(Some(text(Reason::Annulled)));
                game_match::ActiveModel::update(row, transaction).await?;
                participant::Entity::update_many()
                    .col_expr(participant::Column::Told, Expr::value(true))
                    .col_expr(participant::Column::Audience, Expr::value(participant::NOBODY))
                    .filter(participant::Column::MatchId.eq(id))
                    .exec(transaction)
                    .await?;

                daily::set_time(transaction, id, None).await?;
                let earned = ledger::Entity::find().filter(ledger::Column::MatchId.eq(id)).all(transaction).await?;
                for row in &earned {
                    let points = -row.points;
                    let wins = -row.wins;
                    let draws = -row.draws;
                    let losses = -row.losses;
                    let opposite = ledger::Model { points, wins, draws, losses, ..row.clone() }.into_active_model();
                    let opposite = ledger::ActiveModel { id: NotSet, ..opposite.reset_all() };
                    ledger::Entity::insert(opposite).exec_without_returning(transaction).await?;
                    post_notice(transaction, AccountId(row.account_id), false).await?;
                }
                derive(transaction, &earned.iter().map(|row| row.account_id).collect::<Vec<_>>()).await?;
                Ok(Annulled::Done)
            })
            .await
    }
}
