//! The pen on disk.
//!
//! Its state is a row of the database, so that it changes in one transaction with what it guards. But a database
//! can be restored or put back, so a mark beside the keys, which no backup holds, repeats the device's id and the
//! state's serial. A database that the mark does not vouch for becomes a new device, on hold.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use freehold_ledger::{Key, Record};
use serde::{Deserialize, Serialize};

use super::pen::{Pen, Standing};
use super::roster::DeviceId;
use super::{Device, DeviceError, decode, encode};
use crate::disk::{patiently, put_in_place, sync_folder, unless_missing};
use crate::error::{Error, Result, damaged};
use crate::{Hold, Tx, View, draft_in};

pub(crate) const MARK_FILE: &str = "device";
const MAGIC: &[u8] = b"freehold mark\n";
const SPACE: &str = "device";
const PEN: &[u8] = b"pen";

#[derive(Serialize, Deserialize)]
pub(super) struct Mark {
    owner: Key,
    device: DeviceId,
    serial: u64,
}

enum Verdict {
    Sound,
    MarkIsBehind(Mark),
    NotVouchedFor,
}

impl Mark {
    /// One that vouches for no database.
    pub(super) fn blank(owner: Key) -> Self {
        Self { owner, device: DeviceId(rand::random()), serial: 1 }
    }

    /// Another key's mark was left by an earlier home in the same folder.
    fn read(folder: &Path, owner: Key) -> Result<Option<Self>> {
        // A new mark stays locked for a moment after it has its name.
        let read = patiently(|| {
            let mut bytes = Vec::new();
            File::open(folder.join(MARK_FILE))?.take(4096).read_to_end(&mut bytes).map(|_| bytes)
        });
        let Some(bytes) = unless_missing(read)? else { return Ok(None) };
        match bytes.strip_prefix(MAGIC).map(decode::<Self>) {
            Some(Ok(mark)) => Ok(Some(mark).filter(|mark| mark.owner == owner)),
            Some(Err(DeviceError::Newer)) => Err(Error::Newer("home")),
            _ => Ok(Some(Self::blank(owner))),
        }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let mut file = draft_in(folder)?;
        file.write_all(&[MAGIC, &encode(self)].concat())?;
        file.as_file().sync_all()?;
        put_in_place(file, &folder.join(MARK_FILE))?;
        sync_folder(folder)
    }
}

impl Device<'_> {
    /// Makes this home a new device that lacks the pen.
    pub fn start_afresh(self) -> Result<()> {
        self.0.write(|tx| self.renew(tx))?;
        self.relent()
    }

    /// Runs `job` as one transaction. When this returns, putting the database back cannot undo it.
    pub(super) fn change<T, E: From<Error>>(
        self,
        job: impl FnOnce(&mut Tx<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let outcome = self.0.write(|tx| {
            if pen_of(tx)?.is_none() {
                self.begin(tx)?;
            }
            job(tx)
        })?;
        if !self.0.read(|view| self.is_reconciled(view))? {
            self.0.write(|tx| self.reconcile(tx))?;
        }
        Ok(outcome)
    }

    pub(super) fn update<T>(self, job: impl FnOnce(&mut Pen) -> T) -> Result<T> {
        self.change(|tx| update(tx, job))
    }

    pub(crate) fn is_reconciled(self, view: &View<'_>) -> Result<bool> {
        Ok(matches!(self.judge(view)?, Verdict::Sound))
    }

    /// Holds the database to the mark, or brings the mark up to date. That is written only under the database's
    /// lock, so it never goes back.
    pub(crate) fn reconcile(self, tx: &mut Tx<'_>) -> Result<()> {
        match self.judge(tx)? {
            Verdict::Sound => Ok(()),
            Verdict::MarkIsBehind(mark) => mark.write(&self.0.folder),
            Verdict::NotVouchedFor => self.renew(tx),
        }
    }

    /// A copy of a linked home must not pass for the device that it was copied from.
    pub(crate) fn note_copied(self, tx: &mut Tx<'_>) -> Result<()> {
        if pen_of(tx)?.is_some() { self.renew(tx) } else { Ok(()) }
    }

    /// A backup from before its home was linked must still know of the other devices.
    pub(crate) fn inherit(self, earlier: &View<'_>) -> Result<()> {
        let (None, Some(pen)) = (self.0.read(pen_of)?, pen_of(earlier)?) else { return Ok(()) };
        self.0.write(|tx| keep(tx, &pen).and_then(|()| self.renew(tx)))
    }

    fn judge(self, view: &View<'_>) -> Result<Verdict> {
        Ok(match (pen_of(view)?, Mark::read(&self.0.folder, view.me)?) {
            (None, None | Some(Mark { serial: 0, .. })) => Verdict::Sound,
            (Some(pen), Some(mark)) if pen.device == mark.device && pen.serial == mark.serial => {
                Verdict::Sound
            }
            (Some(pen), Some(mark)) if pen.device == mark.device && pen.serial > mark.serial => {
                Verdict::MarkIsBehind(Mark { serial: pen.serial, ..mark })
            }
            _ => Verdict::NotVouchedFor,
        })
    }

    /// A home that has never been linked has held a pen of its own all along, unless it is on hold.
    fn begin(self, tx: &mut Tx<'_>) -> Result<()> {
        let mark = Mark { serial: 0, ..Mark::blank(tx.me) };
        mark.write(&self.0.folder)?;
        let mut pen = Pen::newcomer(mark.device, None);
        if tx.is_held()? {
            hold(tx)?;
        } else {
            pen.found(rand::random());
        }
        keep(tx, &pen)
    }

    fn renew(self, tx: &mut Tx<'_>) -> Result<()> {
        let mark = Mark::blank(tx.me);
        mark.write(&self.0.folder)?;
        let pen = Pen::newcomer(mark.device, pen_of(tx)?);
        keep(tx, &pen)?;
        hold(tx)
    }
}

/// None for a home that has never been linked.
pub(crate) fn pen_of(view: &View<'_>) -> Result<Option<Pen>> {
    view.get(SPACE, PEN)?.map(|bytes| decode(&bytes)).transpose().map_err(|error| match error {
        DeviceError::Newer => Error::Newer("home"),
        _ => damaged("its list of devices is unreadable"),
    })
}

pub(super) fn linked_pen(view: &View<'_>) -> Result<Pen> {
    pen_of(view)?.ok_or_else(|| damaged("its list of devices has gone"))
}

/// Changes the pen's state, and keeps the hold in step with it.
pub(super) fn update<T>(tx: &mut Tx<'_>, job: impl FnOnce(&mut Pen) -> T) -> Result<T> {
    let before = linked_pen(tx)?;
    let mut pen = before.clone();
    let outcome = job(&mut pen);
    if pen != before {
        pen.serial += u64::from(pen.differs_for_good(&before));
        keep(tx, &pen)?;
    }
    match [before.standing, pen.standing].map(Standing::awaits_the_player) {
        [false, true] => hold(tx)?,
        [true, false] => tx.write_off_signatures().and_then(|()| tx.lift_hold())?,
        _ => {}
    }
    Ok(outcome)
}

/// The player has said that this home is up to date, and is the one to sign.
pub(crate) fn on_release(tx: &mut Tx<'_>) -> Result<()> {
    if pen_of(tx)?.is_some_and(|pen| pen.standing.awaits_the_player()) {
        update(tx, |pen| pen.found(rand::random()))?;
    }
    Ok(())
}

/// A holder has all that its keys ever signed. If such a record is news to it, another device has been signing.
pub(crate) fn note_arrival(tx: &mut Tx<'_>, record: &Record) -> Result<()> {
    if tx.own_keys().contains(&record.signer())
        && pen_of(tx)?.is_some_and(|pen| pen.standing == Standing::Holds)
    {
        hold(tx)?;
    }
    Ok(())
}

fn keep(tx: &mut Tx<'_>, pen: &Pen) -> Result<()> {
    tx.put(SPACE, PEN, &encode(pen))
}

/// An earlier reason says more, unless it is only a question.
fn hold(tx: &mut Tx<'_>) -> Result<()> {
    if matches!(tx.held_for()?, None | Some(Hold::Elsewhere)) { tx.hold(Hold::Devices) } else { Ok(()) }
}
