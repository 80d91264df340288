//! The leases of a hall's nodes, the lease that each match is played under, and the rooms that a node has handed over.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for column in [big_integer_null("epoch"), boolean_null("listed")] {
            manager.alter_table(Table::alter().table("matches").add_column(column).take()).await?;
        }
        let leases = Table::create()
            .table("leases")
            .col(big_integer("epoch").auto_increment().primary_key())
            .col(big_integer("expires_at"))
            .col(integer("dialect"))
            .col(boolean("on_nats"))
            .take();
        manager.create_table(leases).await?;
        let parked = Table::create()
            .table("parked_rooms")
            .col(big_integer("id").auto_increment().primary_key())
            .col(big_integer("epoch"))
            .col(big_integer("parked_at"))
            .col(text("data"))
            .take();
        manager.create_table(parked).await
    }
}
