//! Groups, such as a class, and making their accounts from a list.

use serde::{Deserialize, Serialize};

/// The names in one class list.
pub const MOST_IMPORTED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GroupList {
    /// By name.
    pub groups: Vec<GroupSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GroupSummary {
    pub name: String,
    pub members: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Group {
    pub name: String,
    /// By given name, as a class is listed.
    pub members: Vec<String>,
}

/// The people of a class list, who are to have accounts in a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Import {
    /// It is made if there is none of that name.
    pub group: String,
    pub names: Vec<String>,
    /// Makes nothing, and only says what would be made.
    #[serde(default)]
    pub preview: bool,
}

/// The accounts that an import or a new password is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Enrolment {
    pub pupils: Vec<Pupil>,
    /// If there are passwords, an HTML page to print and cut up, in the language of `Accept-Language`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slips: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Pupil {
    /// The account's. It has a number after it if the listed name was taken.
    pub name: String,
    /// Whether an import makes the account. It does not if the group has this person already.
    pub new: bool,
    /// The hall shows it only this once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
}
