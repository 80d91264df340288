//! The tables of matches and contests.

/// A match, stored from its start.
pub mod game_match {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "matches")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: String,
        pub game: String,
        /// JSON.
        pub settings: String,
        pub ranked: bool,
        /// Shown only to those who played it.
        pub private: bool,
        pub status: String,
        pub reason: Option<String>,
        pub started_at: i64,
        pub ended_at: Option<i64>,
        /// The lease that it is played under, in a hall of several nodes.
        pub epoch: Option<i64>,
        /// Whether a board game's room is public.
        pub listed: Option<bool>,
        /// Whether it can go on after a restart. Any other is then void.
        pub resumable: bool,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// One seat in a match, or a host who only watched it. Ids rise with time.
pub mod participant {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "participants")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub match_id: String,
        pub seat: i32,
        pub account_id: Option<i64>,
        pub name: String,
        pub kind: String,
        /// A computer's level.
        pub computer: Option<i32>,
        pub outcome: Option<String>,
        pub points: i32,
        /// In a race the grains sorted, and in Ô ăn quan the score.
        pub score: Option<i32>,
        /// In a race, a finisher's time.
        pub time_ms: Option<i64>,
        /// In a race, from 1.
        pub place: Option<i32>,
        /// In a board game, 0 for the first mover and 1 for the second.
        pub side: Option<i32>,
        /// How many moves that side made.
        pub moves: Option<i32>,
        pub left_early: bool,
        /// Whether the player is known to have heard how the match ended.
        pub told: bool,
        /// Who is shown the match in this seat's history. It repeats the match's own row, so that an index can follow it.
        pub audience: i32,
    }

    /// The `seat` of a host who only watched. That row has no result.
    pub const WATCHING_HOST: i32 = -1;

    /// While the match is running, and if it is void.
    pub const NOBODY: i32 = 0;
    pub const OWNER: i32 = 1;
    pub const ANYONE: i32 = 2;

    /// The seats that their owner is shown, or else those that anyone is. It is written as the indexes have it.
    pub fn seen_by(owner: bool) -> Expr {
        Expr::cust(format!("audience > {}", if owner { NOBODY } else { OWNER }))
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {
        #[sea_orm(
            belongs_to = "super::game_match::Entity",
            from = "Column::MatchId",
            to = "super::game_match::Column::Id"
        )]
        Match,
    }

    impl Related<super::game_match::Entity> for Entity {
        fn to() -> RelationDef {
            Relation::Match.def()
        }
    }

    impl ActiveModelBehavior for ActiveModel {}
}

/// What happened in a match, in order.
pub mod match_event {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "match_events")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub match_id: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub seq: i32,
        pub kind: String,
        /// JSON.
        pub data: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A public match's ending, or its being made void afterwards. Ids rise in the order in which they were stored.
pub mod news {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "news")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub match_id: String,
        pub game: String,
        pub is_void: bool,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A day's deal, drawn when it is first asked for.
pub mod daily_deal {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "daily_deals")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub day: String,
        /// JSON.
        pub deal: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A player's first try at a day's deal.
pub mod daily_try {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "daily_tries")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub account_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub day: String,
        pub match_id: String,
        /// If it was finished, and has not been voided.
        pub ms: Option<i64>,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A contest. Its `status` and `summary` follow from its `state`, and are kept for listing.
pub mod contest {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
    #[sea_orm(table_name = "contests")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub status: String,
        pub created_at: i64,
        /// These two are JSON.
        pub summary: String,
        pub state: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Each account that a contest's state names, for as long as the account exists.
pub mod contest_person {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
    #[sea_orm(table_name = "contest_people")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub contest_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub account_id: i64,
        /// Whether they made the contest.
        pub founder: bool,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// The one match of one try at a contest's table.
pub mod contest_match {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
    #[sea_orm(table_name = "contest_matches")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub match_id: String,
        pub contest_id: i64,
        pub room: String,
        pub round: i32,
        pub table_no: i32,
        pub attempt: i32,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}
