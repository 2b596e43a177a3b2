//! What follows a ticket's first checksum, where a reader of release 0.1.0 does not look.

use serde_bytes::ByteBuf;

use super::{HostName, Place, Ticket};

const TABLE: u8 = 1;
const HOME_NAME: u8 = 2;
const HUB_NAME: u8 = 3;

/// Kinds, in rising order, each with its value.
pub(super) type Tail = Vec<(u8, ByteBuf)>;

pub(super) fn of(ticket: &Ticket) -> Tail {
    let name = |place: &Place| place.name.as_ref().map(|name| name.to_string().into_bytes());
    let entries = [
        (TABLE, ticket.table.map(Vec::from)),
        (HOME_NAME, name(&ticket.home)),
        (HUB_NAME, ticket.hub.as_ref().and_then(name)),
    ];
    entries.into_iter().filter_map(|(kind, value)| Some((kind, value?.into()))).collect()
}

/// Skips the kinds of later releases.
pub(super) fn apply(tail: Tail, mut ticket: Ticket) -> Option<Ticket> {
    if !tail.is_sorted_by(|earlier, later| earlier.0 < later.0) {
        return None;
    }
    let name = |value: &[u8]| str::from_utf8(value).ok()?.parse::<HostName>().ok();
    for (kind, value) in tail {
        match kind {
            TABLE => ticket.table = Some(value[..].try_into().ok()?),
            HOME_NAME => ticket.home.name = Some(name(&value)?),
            HUB_NAME => ticket.hub.as_mut()?.name = Some(name(&value)?),
            _ => {}
        }
    }
    Some(ticket)
}
