//! A home on disk: SQLite, the encrypted key file and backups.
//!
//! All reading happens in a [`View`] and all writing in a [`Tx`], which is on disk before
//! [`Store::write`] returns. Whatever could fork is signed inside a `Tx`, by the store itself.

mod aside;
mod backup;
mod cache;
mod check;
mod cipher;
pub mod clock;
mod database;
mod device;
mod disk;
mod drafts;
mod error;
mod graph;
mod hold;
mod local;
mod matches;
mod news;
mod place;
mod press;
mod read;
mod secrets;
mod sheet;
mod signatures;
mod space;
mod store;
mod sync;
mod write;

pub use aside::Occupant;
pub use backup::{Opener, read_backup_rows};
pub use cache::Cache;
pub use check::Checkup;
pub use device::{
    Callee, Caller, DEVICE_NAME_CHARS, Device, DeviceError, DeviceId, Devices, Invitation, Joiner,
    KnownDevice, LETTER_BYTES, Letter, LinkSecret, Sharer, Standing, VISIT_MESSAGE_BYTES,
};
pub use disk::put_in_place;
pub use drafts::draft_in;
pub use error::{Error, Result};
pub use hold::Hold;
pub use local::Contact;
pub use matches::{KeptMatch, MatchError, MatchStatus, Matches, NoteKey, OpenMatch, PoolKey};
pub use press::is_same_set;
pub use read::{Audit, Card, Move, OpenedPack, Published, Selection, Trade, View};
pub use secrets::Secrets;
pub use space::Space;
pub use store::Store;
pub use sync::{Keeper, SyncReport, SyncSession};
pub use write::{Changes, Imported, StatusChange, Tx};
