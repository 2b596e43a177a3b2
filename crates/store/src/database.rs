//! Opening the SQLite file, and the few ways in which the rest of the crate talks to it.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row, TransactionBehavior};

use crate::disk::create_private;
use crate::error::{Error, Result};

pub(crate) const DATABASE_FILE: &str = "home.sqlite";
pub(crate) const LOG_FILE: &str = "home.sqlite-wal";

const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/001_ledger.sql"),
    include_str!("../../../migrations/002_home.sql"),
    include_str!("../../../migrations/003_second_mints.sql"),
];

pub(crate) const VERSION: u32 = MIGRATIONS.len() as u32;

/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);

/// Opens a connection for writing, and brings the schema up to date.
pub(crate) fn open(path: &Path) -> Result<Connection> {
    create_private(path)?;
    let mut connection = connect(path)?;
    let is_current = pending_migrations(&connection)?.is_empty();
    connection.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON;
         PRAGMA journal_size_limit = 16777216;
         PRAGMA cache_size = -131072;",
    )?;
    if !is_current {
        migrate(&mut connection, VERSION)?;
    }
    Ok(connection)
}

/// Fails for a database from a newer version.
pub(crate) fn pending_migrations(connection: &Connection) -> Result<&'static [&'static str]> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    MIGRATIONS.get(version as usize..).ok_or(Error::Newer("home"))
}

/// Reads the version under the write lock, since another process may be opening the home at the same moment.
pub(crate) fn migrate(connection: &mut Connection, version: u32) -> Result<()> {
    let later = VERSION.checked_sub(version).ok_or(Error::Newer("home"))? as usize;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let pending = pending_migrations(&transaction)?;
    for migration in &pending[..pending.len().saturating_sub(later)] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", version)?;
    Ok(transaction.commit()?)
}

/// Opens a file that is there already. The file may have come in a backup, so it is not trusted.
pub(crate) fn connect(path: &Path) -> Result<Connection> {
    // An absolute path is never taken for a `file:` URI.
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    configured(Connection::open_with_flags(std::path::absolute(path)?, flags)?)
}

/// Opens a file on a disk that is full or read-only.
///
/// Readers share an index of the log, in a file that they may have to make. If that fails, no program has the
/// database open, and this one reads it with an index in memory and without locks.
pub(crate) fn connect_to_read(path: &Path) -> Result<Connection> {
    let path = std::path::absolute(path)?;
    let flags =
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let open = |name: &Path, locking| {
        let connection = configured(Connection::open_with_flags(name, flags)?)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.pragma_update(None, "locking_mode", locking)?;
        pending_migrations(&connection).map(|_| connection)
    };
    open(&path, "NORMAL").or_else(|_| {
        let has_log = path.with_file_name(LOG_FILE).metadata().is_ok_and(|log| log.len() > 0);
        let unlocked = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
        let escaped =
            String::from_iter(path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")));
        open(
            format!("file:{escaped}?{}", if has_log { unlocked } else { "immutable=1" }).as_ref(),
            "EXCLUSIVE",
        )
    })
}

/// An empty home that takes no room once it is closed, even by a crash. It spills into the system's scratch folder.
pub(crate) fn scratch() -> Result<Connection> {
    let mut connection = configured(Connection::open("")?)?;
    connection.execute_batch(
        "PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = ON; PRAGMA cache_size = -131072;",
    )?;
    migrate(&mut connection, VERSION).map(|()| connection)
}

fn configured(connection: Connection) -> Result<Connection> {
    connection.busy_timeout(PATIENCE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    // Otherwise SQLite plans some statements afresh for each value bound to them.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(96);
    Ok(connection)
}

/// Statements that are prepared once for each connection.
pub(crate) trait Sql {
    /// Returns the number of rows changed.
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>>;

    fn each(&self, sql: &str, params: impl Params, visit: impl FnMut(&Row<'_>) -> Result<()>) -> Result<()>;

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        mut read: impl FnMut(&Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, params, |row| read(row).map(|value| all.push(value)))?;
        Ok(all)
    }

    /// The first column of the first row.
    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        self.first(sql, params, |row| row.get(0))
    }

    /// The first column of every row.
    fn column<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.all(sql, params, |row| Ok(row.get(0)?))
    }

    fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.first(sql, params, |_| Ok(()))?.is_some())
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn each(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }
}
