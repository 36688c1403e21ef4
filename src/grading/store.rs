//! The SQLite file in the output folder, from which a run carries on and a mark is explained.

use super::error::{GradingError, Result};
use crate::disk;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Statement};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

const FILE: &str = "grades.sqlite";
const LOCK: &str = ".judge-lock";
/// The tables and the JSON in them are a format that later releases must read. A new field needs
/// `#[serde(default)]`; any other change needs the next version, and a way up from this one.
const SCHEMA_VERSION: i32 = 1;

/// Each holds deflated JSON by a text key, and has its variant's name in the file.
#[derive(Debug, Clone, Copy)]
pub enum Table {
    /// What there is only one of.
    Meta,
    /// By submission: what running it showed, and under which conditions.
    Findings,
    /// By submission: its findings with today's points.
    Results,
    /// By submission: its tidied source files.
    Sources,
    /// By student: the mark that was last written out.
    Marks,
    /// By upload: its files' names and digests. Release 0.1 lacks this table and those below.
    Uploads,
    /// By digest: a file's bytes, which are not JSON.
    Files,
    /// By submission: the cases on which one that a decision made was last run.
    Reruns,
    /// By submission: what the search for its fix found.
    Searches,
    /// By a program's text: what is left of it without names, comments and layout.
    Shapes,
}

const TABLES: [Table; 10] = [
    Table::Meta,
    Table::Findings,
    Table::Results,
    Table::Sources,
    Table::Marks,
    Table::Uploads,
    Table::Files,
    Table::Reruns,
    Table::Searches,
    Table::Shapes,
];

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// Held by the one run that may write. It is released after the connection closes.
    lock: Option<File>,
    /// These are kept, since making them for each value fragments glibc's heap without bound.
    deflater: RefCell<DeflateEncoder<Vec<u8>>>,
    inflater: RefCell<DeflateDecoder<Cursor<Vec<u8>>>>,
}

impl Store {
    /// Makes the folder and the store if need be.
    pub fn open_to_write(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(disk::at(folder))?;
        let lock_path = folder.join(LOCK);
        let lock = File::create(&lock_path).map_err(disk::at(&lock_path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(GradingError::InUse(folder.into())),
            // Some cluster file systems have no such locks. SQLite's own then stands alone.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let store = Self::connect(folder, OpenFlags::SQLITE_OPEN_CREATE, Some(lock))?;
        store.version()?;
        // The log makes a commit cheap enough for every submission to have its own.
        store.run("PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL")?;
        store.atomically(|| {
            for table in TABLES {
                store.run(&format!(
                    "CREATE TABLE IF NOT EXISTS {table:?} (key TEXT PRIMARY KEY, body BLOB NOT NULL)"
                ))?;
            }
            store.run(&format!("PRAGMA user_version = {SCHEMA_VERSION}"))
        })?;
        Ok(store)
    }

    /// `None` if no run has got as far as making it.
    pub fn open_to_read(folder: &Path) -> Result<Option<Self>> {
        if !folder.join(FILE).is_file() {
            return Ok(None);
        }
        let store = Self::connect(folder, OpenFlags::empty(), None)?;
        Ok((store.version()? > 0).then_some(store))
    }

    /// The lock's file stays when a damaged store is deleted.
    pub fn was_ever_in(folder: &Path) -> bool {
        [FILE, LOCK].iter().any(|name| folder.join(name).exists())
    }

    /// The file and its log, one of which changes with every write.
    pub fn files(folder: &Path) -> [PathBuf; 2] {
        [folder.join(FILE), folder.join(format!("{FILE}-wal"))]
    }

    pub fn can_write(&self) -> bool {
        self.lock.is_some()
    }

    fn connect(folder: &Path, flags: OpenFlags, lock: Option<File>) -> Result<Self> {
        // SQLite would read a relative path that starts with `file:` as an address.
        let path = std::path::absolute(folder.join(FILE))?;
        let connection =
            Connection::open_with_flags(&path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE);
        let connection = connection.map_err(|error| failure(&path, error))?;
        let store = Self {
            connection,
            path,
            lock,
            deflater: DeflateEncoder::new(Vec::new(), Compression::fast()).into(),
            inflater: DeflateDecoder::new(Cursor::default()).into(),
        };
        // Held exclusively, the log needs no shared memory, which NFS does not have.
        store.run("PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE")?;
        Ok(store)
    }

    fn version(&self) -> Result<i32> {
        match self.query("PRAGMA user_version", |sql| {
            sql.query_row([], |row| row.get(0))
        })? {
            version @ (0 | SCHEMA_VERSION) => Ok(version),
            newer => Err(GradingError::NewerFormat(
                self.path.clone(),
                newer,
                SCHEMA_VERSION,
            )),
        }
    }

    /// Keeps all of the changes that `work` makes, or none.
    pub fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let failed = |error| failure(&self.path, error);
        let transaction = self.connection.unchecked_transaction().map_err(failed)?;
        let value = work()?;
        transaction.commit().map_err(failed)?;
        Ok(value)
    }

    pub fn get<T: DeserializeOwned>(&self, table: Table, key: &str) -> Result<Option<T>> {
        let value = self.body(table, key)?.map(|body| self.decode(body));
        value.transpose().map_err(|error| self.damaged(error))
    }

    /// For what can be made again: a value that cannot be read is as good as none.
    pub fn get_if_readable<T: DeserializeOwned>(
        &self,
        table: Table,
        key: &str,
    ) -> Result<Option<T>> {
        Ok(self
            .body(table, key)?
            .and_then(|body| self.decode(body).ok()))
    }

    /// For what another entry says must be there.
    pub fn require<T: DeserializeOwned>(&self, table: Table, key: &str) -> Result<T> {
        let value = self.get(table, key)?;
        value.ok_or_else(|| self.damaged(format!("{table:?} lacks {key}")))
    }

    /// Gives what was there before, if it differs and can be read.
    pub fn replace<T: Serialize + DeserializeOwned>(
        &self,
        table: Table,
        key: &str,
        value: &T,
    ) -> Result<Option<T>> {
        let old = self.write(table, key, value)?;
        Ok(old.and_then(|old| serde_json::from_slice(&old).ok()))
    }

    pub fn put(&self, table: Table, key: &str, value: &impl Serialize) -> Result<()> {
        self.write(table, key, value).map(drop)
    }

    /// For a key that is a digest of the bytes, so that they are written only once.
    pub fn add_bytes(&self, table: Table, key: &str, bytes: &[u8]) -> Result<()> {
        let sql = format!("SELECT 1 FROM {table:?} WHERE key = ?1");
        match self.query(&sql, |sql| sql.exists([key]))? {
            true => Ok(()),
            false => self.deflate_into(table, key, bytes),
        }
    }

    pub fn bytes(&self, table: Table, key: &str) -> Result<Option<Vec<u8>>> {
        let bytes = self.body(table, key)?.map(|body| self.inflate(body));
        bytes.transpose().map_err(|error| self.damaged(error))
    }

    pub fn require_bytes(&self, table: Table, key: &str) -> Result<Vec<u8>> {
        let bytes = self.bytes(table, key)?;
        bytes.ok_or_else(|| self.damaged(format!("{table:?} lacks {key}")))
    }

    pub fn remove(&self, table: Table, key: &str) -> Result<()> {
        let sql = format!("DELETE FROM {table:?} WHERE key = ?1");
        self.query(&sql, |sql| sql.execute([key]).map(drop))
    }

    /// Passes over the values that cannot be read.
    pub fn for_each<T: DeserializeOwned>(
        &self,
        table: Table,
        mut each: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut visit = |key: &String| self.get_if_readable(table, key)?.map_or(Ok(()), &mut each);
        self.keys(table)?.iter().try_for_each(&mut visit)
    }

    pub fn keys(&self, table: Table) -> Result<Vec<String>> {
        let sql = format!("SELECT key FROM {table:?} ORDER BY key");
        self.query(&sql, |sql| sql.query_map([], |row| row.get(0))?.collect())
    }

    pub fn copy_from(&self, other: &Self, table: Table, key: &str) -> Result<()> {
        let lacking = || other.damaged(format!("{table:?} lacks {key}"));
        self.set_body(table, key, &other.body(table, key)?.ok_or_else(lacking)?)
    }

    /// Gives the JSON that it replaced with another.
    fn write(&self, table: Table, key: &str, value: &impl Serialize) -> Result<Option<Vec<u8>>> {
        let json = serde_json::to_vec(value).map_err(io::Error::from)?;
        let old = self.body(table, key)?;
        let old = old.and_then(|body| self.inflate(body).ok());
        if old.as_ref() == Some(&json) {
            return Ok(None);
        }
        self.deflate_into(table, key, &json)?;
        Ok(old)
    }

    fn deflate_into(&self, table: Table, key: &str, bytes: &[u8]) -> Result<()> {
        let mut deflater = self.deflater.borrow_mut();
        deflater.write_all(bytes)?;
        self.set_body(table, key, &deflater.reset(Vec::new())?)
    }

    fn decode<T: DeserializeOwned>(&self, body: Vec<u8>) -> io::Result<T> {
        Ok(serde_json::from_slice(&self.inflate(body)?)?)
    }

    fn inflate(&self, body: Vec<u8>) -> io::Result<Vec<u8>> {
        let mut json = Vec::with_capacity(8 * body.len());
        let mut inflater = self.inflater.borrow_mut();
        inflater.reset(Cursor::new(body));
        inflater.read_to_end(&mut json).map(|_| json)
    }

    fn body(&self, table: Table, key: &str) -> Result<Option<Vec<u8>>> {
        let sql = format!("SELECT body FROM {table:?} WHERE key = ?1");
        self.query(&sql, |sql| {
            sql.query_row([key], |row| row.get(0)).optional()
        })
    }

    fn set_body(&self, table: Table, key: &str, body: &[u8]) -> Result<()> {
        let sql = format!("INSERT OR REPLACE INTO {table:?} VALUES (?1, ?2)");
        self.query(&sql, |sql| sql.execute((key, body)).map(drop))
    }

    fn query<T>(
        &self,
        sql: &str,
        ask: impl FnOnce(&mut Statement) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let statement = self.connection.prepare_cached(sql);
        let answer = statement.and_then(|mut statement| ask(&mut statement));
        answer.map_err(|error| failure(&self.path, error))
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.connection
            .execute_batch(sql)
            .map_err(|error| failure(&self.path, error))
    }

    fn damaged(&self, cause: impl ToString) -> GradingError {
        GradingError::Damaged(self.path.clone(), cause.to_string())
    }
}

impl Drop for Store {
    /// Folds the log in, to leave one file that can be copied. If that fails, the log stays valid.
    fn drop(&mut self) {
        if self.lock.is_some() && self.version().is_ok() {
            let _ = self.run("PRAGMA journal_mode = DELETE");
        }
    }
}

fn failure(path: &Path, error: rusqlite::Error) -> GradingError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => GradingError::InUse(path.into()),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            GradingError::Damaged(path.into(), error.to_string())
        }
        _ => io::Error::other(format!("{}: {error}", path.display())).into(),
    }
}
