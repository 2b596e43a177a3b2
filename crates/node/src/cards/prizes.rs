//! Knowing the set in which an issuer gives single cards of another set.

use freehold_ledger::Set;
use freehold_ledger::limits::NAME_BYTES;
use freehold_store::is_same_set;
use uuid::Uuid;

const ENDING: &str = " prizes";
/// No folder's set has a UUID of this namespace.
const NAMESPACE: Uuid = Uuid::max();

pub(crate) fn prizes_name(set: &str) -> String {
    format!("{}{ENDING}", &set[..set.floor_char_boundary(NAME_BYTES - ENDING.len())])
}

pub(crate) fn prizes_uuid(name: &str) -> Uuid {
    Uuid::new_v5(&NAMESPACE, name.to_lowercase().as_bytes())
}

pub(crate) fn is_of_prizes(set: &Set) -> bool {
    is_same_set(set.uuid, prizes_uuid(&set.name))
}
