//! Backups that happen by themselves, into a folder that the player has named.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{BackupStatus, SPACE};
use crate::Result;
use crate::error::HomeError;
use crate::home::{self, Home, HomeEvent};

const PLAN: &[u8] = b"backups";
const KEPT: usize = 5;
/// The least time between two backups, if records have come since the first, and if none has.
const AFTER_NEWS_SECONDS: u64 = 60 * 60;
const AFTER_QUIET_SECONDS: u64 = 24 * 60 * 60;
const LOOK_EVERY: Duration = Duration::from_secs(5 * 60);
/// What follows the key in a backup's name.
const STAMP: &str = "%Y-%m-%d-%H%M%S.freehold-backup";

#[derive(Serialize, Deserialize)]
struct Plan {
    folder: PathBuf,
    /// The ledger's, at the last backup.
    generation: i64,
}

pub struct Backups {
    maker: Maker,
    /// Dropping it ends the thread that keeps watch.
    watch: OnceLock<mpsc::Sender<()>>,
}

#[derive(Clone)]
struct Maker {
    home: Home,
    /// Held while a backup is made.
    turn: Arc<Mutex<()>>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Backups {
    pub(super) fn new(home: &Home) -> Self {
        let maker = Maker { home: home.clone(), turn: Arc::default(), failure: Arc::default() };
        Self { maker, watch: OnceLock::new() }
    }

    pub fn status(&self) -> Result<Option<BackupStatus>> {
        Ok(self.maker.plan()?.map(|Plan { folder, .. }| {
            let (times, files): (Vec<_>, _) = self.maker.kept_in(&folder).into_iter().unzip();
            BackupStatus {
                folder,
                files,
                latest: times.first().copied(),
                failure: self.maker.failure.lock().clone(),
            }
        }))
    }

    /// Makes a backup there at once, and keeps to the folder only if that succeeds. `None` ends automatic backups.
    pub fn set_backup_folder(&self, folder: Option<PathBuf>) -> Result<()> {
        let Maker { home, turn, failure } = &self.maker;
        let _turn = turn.lock();
        let (folder, earlier) =
            (folder.map(|folder| self.maker.usable(&folder)).transpose()?, self.maker.plan()?);
        // The plan comes first, so that a home which is restored from this backup has it too.
        self.maker.adopt(folder.clone().map(|folder| Plan { folder, generation: 0 }))?;
        if let Some(Err(error)) = folder.map(|folder| self.maker.back_up(folder, home::now())) {
            return self.maker.adopt(earlier).and(Err(error));
        }
        *failure.lock() = None;
        home.events().tell(HomeEvent::LedgerChanged);
        Ok(())
    }

    /// Makes a backup if one is due. A failure shows in [`Backups::status`].
    pub fn catch_up(&self) {
        self.catch_up_at(home::now());
    }

    pub(super) fn catch_up_at(&self, now: u64) {
        self.maker.catch_up(now);
    }

    /// Catches up on a thread of its own, now and every few minutes, for as long as the home is open.
    pub fn keep_watch(&self) {
        self.watch.get_or_init(|| {
            let (maker, (alive, ended)) = (self.maker.clone(), mpsc::channel());
            std::thread::spawn(move || {
                let mut pause = Duration::ZERO;
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    maker.catch_up(home::now());
                    pause = LOOK_EVERY;
                }
            });
            alive
        });
    }
}

impl Maker {
    fn plan(&self) -> Result<Option<Plan>> {
        self.home.store().read(|view| home::load(view, SPACE, PLAN))
    }

    fn adopt(&self, plan: Option<Plan>) -> Result<()> {
        self.home.store().write(|tx| match &plan {
            Some(plan) => home::keep(tx, SPACE, PLAN, plan),
            None => Ok(tx.delete(SPACE, PLAN).map(drop)?),
        })
    }

    fn catch_up(&self, now: u64) {
        let _turn = self.turn.lock();
        let outcome = self.due(now).and_then(|due| due.map(|folder| self.back_up(folder, now)).transpose());
        let failure = home::if_writable(outcome.map(drop)).err().map(|error| error.to_string());
        if std::mem::replace(&mut *self.failure.lock(), failure.clone()) != failure {
            tracing::warn!(failure, "automatic backups have begun or ceased to fail");
            self.home.events().tell(HomeEvent::LedgerChanged);
        }
    }

    /// A home on hold may know less than its backups do, and must not push those out.
    fn due(&self, now: u64) -> Result<Option<PathBuf>> {
        let Some(Plan { folder, generation }) = self.plan()? else { return Ok(None) };
        let (is_held, has_news) = self
            .home
            .store()
            .read(|view| Ok::<_, crate::Error>((view.is_held()?, view.generation()? != generation)))?;
        let pause = if has_news { AFTER_NEWS_SECONDS } else { AFTER_QUIET_SECONDS };
        let has_recent = self.kept_in(&folder).iter().any(|(time, _)| time.abs_diff(now) < pause);
        Ok((!is_held && !has_recent).then_some(folder))
    }

    /// The folder is never made, since one that is missing may be on a disk that is not plugged in.
    fn back_up(&self, folder: PathBuf, now: u64) -> Result<()> {
        let (store, time) =
            (self.home.store(), Timestamp::from_second(now.cast_signed()).unwrap_or_default());
        let path = folder.join(format!("{}{}", self.prefix(), time.strftime(STAMP)));
        let generation = store.read(|view| view.generation())?;
        self.home.write_backup(&path)?;
        let older = self.kept_in(&folder).into_iter().filter(|(_, other)| *other != path);
        // One that stays does no harm, and is tried again next time.
        older.skip(KEPT - 1).for_each(|(_, old)| drop(fs::remove_file(old)));
        self.adopt(Some(Plan { folder, generation }))
    }

    fn usable(&self, folder: &Path) -> Result<PathBuf> {
        let found = fs::canonicalize(folder).ok().filter(|found| found.is_dir() && found.to_str().is_some());
        let found = found.ok_or_else(|| HomeError::NoBackupFolder(folder.to_owned()))?;
        if fs::canonicalize(self.home.folder()).is_ok_and(|home| found.starts_with(home)) {
            return Err(HomeError::BackupFolderInHome.into());
        }
        Ok(dunce::simplified(&found).to_owned())
    }

    /// This key's automatic backups with their times, the newest first. No other file is ever deleted.
    fn kept_in(&self, folder: &Path) -> Vec<(u64, PathBuf)> {
        let prefix = self.prefix();
        let dated = |entry: fs::DirEntry| {
            let time = DateTime::strptime(STAMP, entry.file_name().to_str()?.strip_prefix(&prefix)?).ok()?;
            Some((TimeZone::UTC.to_timestamp(time).ok()?.as_second().try_into().ok()?, entry.path()))
        };
        let mut kept = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().filter_map(dated));
        kept.sort_by(|one, other| other.cmp(one));
        kept
    }

    /// Linked computers may share a folder, and neither may count or delete the other's.
    fn prefix(&self) -> String {
        let devices = self.home.store().device().devices().into_iter().flat_map(|devices| devices.all);
        let this =
            devices.filter(|device| device.is_this).map(|device| format!("{:.8}-", device.id.to_string()));
        format!("freehold-{:.12}-{}", self.home.key(), String::from_iter(this))
    }
}
