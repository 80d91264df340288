//! Tokens that only read, which an admin makes for a site or a screen.

use jiff::Timestamp;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, Set, sea_query::OnConflict};

use super::{Accounts, tokens::TokenHash};
use crate::db::{
    Result,
    entities::reading_token::{ActiveModel, Column, Entity},
    moment, now_ms,
};

impl Accounts {
    /// Says whether it was added. It is not if another has the name.
    pub async fn add_reading_token(&self, name: &str, hash: &TokenHash) -> Result<bool> {
        let row = ActiveModel { hash: Set(hash.0.clone()), name: Set(name.to_owned()), made_at: Set(now_ms()) };
        let adding = Entity::insert(row).on_conflict(OnConflict::column(Column::Name).do_nothing().to_owned());
        self.db.write(async move |transaction| Ok(adding.exec_without_returning(transaction).await? > 0)).await
    }

    /// Says whether there was one of that name.
    pub async fn revoke_reading_token(&self, name: &str) -> Result<bool> {
        let revoking = Entity::delete_many().filter(Column::Name.eq(name));
        self.db.write(async move |transaction| Ok(revoking.exec(transaction).await?.rows_affected > 0)).await
    }

    /// The name of each, and when it was made.
    pub async fn reading_tokens(&self) -> Result<Vec<(String, Timestamp)>> {
        let rows = Entity::find().order_by_asc(Column::MadeAt).all(&self.db.readers).await?;
        rows.into_iter().map(|row| Ok((row.name, moment(row.made_at)?))).collect()
    }

    pub async fn is_reading_token(&self, hash: &TokenHash) -> Result<bool> {
        Ok(Entity::find_by_id(&hash.0).one(&self.db.browsers).await?.is_some())
    }
}
