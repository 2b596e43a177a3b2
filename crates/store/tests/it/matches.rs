use std::fs;
use std::path::{Path, PathBuf};

use freehold_store::{Error, KeptMatch, MatchError, MatchStatus, Matches, Store};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::durability::fail_each_write;
use crate::support::{Home, secrets};

fn path(home: &Path, id: &str) -> PathBuf {
    home.join(format!("matches/match-{id}.sqlite"))
}

fn bytes_in(folder: &Path) -> u64 {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
}

#[track_caller]
fn refusal<T>(result: Result<T, Error>) -> MatchError {
    match result.err() {
        Some(Error::Match(refusal)) => refusal,
        other => panic!("{other:?}"),
    }
}

fn statuses(matches: &Matches) -> Vec<(String, MatchStatus)> {
    matches.list().unwrap().into_iter().map(|kept| (kept.id, kept.status)).collect()
}

/// `a1` is under way, and `b2` is over.
fn two_matches(matches: &Matches) {
    matches.create("a1", 2, "playing", b"the hidden hand").unwrap().append(&[b"first move"]).unwrap();
    matches
        .create("b2", 1, "playing", b"set-up")
        .unwrap()
        .finish("won", b"the replay", Some(b"my own cards"))
        .unwrap();
    matches.put_note(&[7; 16], b"a short note").unwrap();
}

#[test]
fn a_match_is_kept_resumed_finished_and_deleted() {
    let home = Home::new("ada");
    let matches = home.matches();
    let mut open = matches.create("a1", 7, "new", b"set-up").unwrap();
    open.append(&[b"one", b"two"]).unwrap();
    open.set_summary("under way").unwrap();
    let kept =
        KeptMatch { id: "a1".into(), time: 7, status: MatchStatus::Playing, summary: "under way".into() };
    assert_eq!(matches.list().unwrap(), [kept]);
    assert_eq!(refusal(matches.open("a1")), MatchError::HeldElsewhere);
    assert_eq!(refusal(matches.delete("a1")), MatchError::HeldElsewhere);
    assert_eq!(refusal(matches.create("a1", 7, "", b"")), MatchError::Exists);
    assert_eq!(refusal(matches.replay("a1")), MatchError::NotOver);
    assert_eq!(refusal(matches.rewrite("a1", "", None)), MatchError::NotOver);
    drop(open);

    let mut open = matches.open("a1").unwrap();
    open.append(&[vec![3; 1 << 20]]).unwrap();
    assert_eq!(**open.setup().unwrap(), *b"set-up");
    assert_eq!(open.journal().unwrap(), [&b"one"[..], b"two", &[3; 1 << 20]]);
    open.finish("lost", b"replay", None).unwrap();
    let folder = home.folder.path().join("matches");
    assert!(bytes_in(&folder) < 100_000);
    assert_eq!(refusal(matches.open("a1")), MatchError::Over);
    assert_eq!(matches.replay("a1").unwrap(), b"replay");
    assert_eq!(matches.keepsake("a1").unwrap(), None);

    matches.rewrite("a1", "won", Some(b"longer")).unwrap();
    assert_eq!(matches.replay("a1").unwrap(), b"longer");
    assert_eq!(matches.get("a1").unwrap().map(|kept| (kept.time, kept.summary)), Some((7, "won".into())));
    matches.delete("a1").unwrap();
    assert_eq!((matches.list().unwrap(), bytes_in(&folder)), (vec![], 0));
    assert_eq!(refusal(matches.open("a1")), MatchError::Unknown);
}

#[test]
fn a_replay_of_several_rows_or_of_none_comes_back_whole() {
    let home = Home::new("ada");
    let matches = home.matches();
    two_matches(&matches);
    for replay in [[vec![1; 4 << 20], vec![2]].concat(), Vec::new()] {
        matches.rewrite("b2", "lost", Some(&replay)).unwrap();
        assert!(matches.replay("b2").unwrap() == replay);
    }
}

#[test]
fn a_keepsake_outlasts_a_longer_replay_and_a_set_up_is_never_taken_for_one() {
    let home = Home::new("ada");
    let matches = home.matches();
    two_matches(&matches);
    matches.rewrite("b2", "lost", Some(b"longer")).unwrap();
    assert_eq!(**matches.keepsake("b2").unwrap().unwrap(), *b"my own cards");
    assert_eq!(refusal(matches.keepsake("a1")), MatchError::NotOver);
}

#[test]
fn a_match_goes_on_while_the_ledger_is_being_written() {
    let home = Home::new("ada");
    home.change(|_| {
        home.move_matches_out()?;
        two_matches(&home.matches());
        Ok(())
    });
    assert_eq!(home.matches().list().unwrap().len(), 2);
}

#[test]
fn matches_can_be_listed_while_others_come_and_go() {
    let matches = Home::new("ada");
    let (reader, writer) = (matches.matches(), matches.matches());
    two_matches(&writer);
    let playing = std::thread::spawn(move || {
        for id in (0..20).map(|number| format!("c{number}")) {
            let mut open = writer.create(&id, 0, "", b"").unwrap();
            open.append(&[b"move"]).unwrap();
            open.finish("", b"", None).unwrap();
            writer.delete(&id).unwrap();
        }
    });
    while !playing.is_finished() {
        assert!((2..=3).contains(&reader.list().unwrap().len()));
    }
    playing.join().unwrap();
}

#[test]
fn an_id_never_becomes_another_path() {
    let home = Home::new("ada");
    for id in ["", "../keys", "A1", "a.b", &"a".repeat(65)] {
        assert_eq!(refusal(home.matches().create(id, 0, "", b"")), MatchError::BadId);
        assert_eq!(refusal(home.matches().delete(id)), MatchError::BadId);
    }
    home.sql().execute("INSERT INTO matches VALUES ('../x', 'over', 0, '', NULL)", []).unwrap();
    home.move_matches_out().unwrap();
    assert!(!home.folder.path().join("matches").exists());
}

#[test]
fn only_the_summary_lies_in_the_clear_and_only_its_owner_can_read_a_file() {
    let home = Home::new("ada");
    two_matches(&home.matches());
    for entry in fs::read_dir(home.folder.path().join("matches")).unwrap().map(Result::unwrap) {
        let bytes = fs::read(entry.path()).unwrap();
        for secret in ["the hidden hand", "first move", "the replay", "my own cards", "a short note"] {
            assert!(!bytes.windows(secret.len()).any(|window| window == secret.as_bytes()), "{secret}");
        }
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&entry.metadata().unwrap()) & 0o777, 0o600);
    }
}

#[test]
fn a_match_survives_the_failure_of_any_write() {
    let home = Home::new("ada");
    let matches = home.matches();
    matches.create("a1", 0, "new", b"set-up").unwrap().append(&[b"one"]).unwrap();
    let sql = Connection::open(path(home.folder.path(), "a1")).unwrap();
    let state = || match matches.open("a1") {
        Ok(open) => (open.setup().unwrap().to_vec(), open.journal().unwrap(), matches.list().unwrap()),
        Err(_) => (vec![], vec![matches.replay("a1").unwrap()], matches.list().unwrap()),
    };
    assert_eq!(fail_each_write(&sql, state, || matches.open("a1")?.append(&[b"two", b"six"])).1, 2);
    assert_eq!(state().1, [b"one", b"two", b"six"]);
    assert_eq!(fail_each_write(&sql, state, || matches.open("a1")?.finish("won", b"all", None)).1, 5);
    assert_eq!(fail_each_write(&sql, state, || matches.rewrite("a1", "lost", Some(b"more"))).1, 3);
    assert_eq!(matches.replay("a1").unwrap(), b"more");
}

#[test]
fn a_crash_in_the_middle_of_an_append_loses_only_that_append() {
    let (home, crashed) = (Home::new("ada"), Home::new("ada"));
    let mut open = home.matches().create("a1", 0, "", b"set-up").unwrap();
    let log = |home: &Home| path(home.folder.path(), "a1").with_extension("sqlite-wal");
    open.append(&[b"one"]).unwrap();
    let durable = fs::read(log(&home)).unwrap().len();
    open.append(&[[2; 9000], [3; 9000]]).unwrap();
    let whole = fs::read(log(&home)).unwrap();
    drop(crashed.matches().create("a1", 0, "", b"").unwrap());
    for length in (durable..whole.len()).step_by(3000) {
        fs::copy(path(home.folder.path(), "a1"), path(crashed.folder.path(), "a1")).unwrap();
        fs::write(log(&crashed), &whole[..length]).unwrap();
        assert_eq!(crashed.matches().open("a1").unwrap().journal().unwrap(), [b"one"]);
    }
}

#[test]
fn a_damaged_or_unfinished_file_hides_no_other_match() {
    let home = Home::protected("sample");
    two_matches(&home.matches());
    fs::write(path(home.folder.path(), "c3"), b"").unwrap();
    home.check(|_, _| {}).unwrap();
    fs::write(path(home.folder.path(), "d4"), [9; 5000]).unwrap();
    assert_eq!(home.matches().list().unwrap().len(), 2);
    assert!(
        matches!(home.check(|_, _| {}), Err(Error::DamagedMatch(file)) if file.ends_with("match-d4.sqlite"))
    );
    home.backup("sample", &mut Vec::new()).unwrap();
    home.matches().create("c3", 0, "", b"").unwrap();
}

#[test]
fn notes_outlive_their_match_until_there_are_too_many() {
    let home = Home::new("ada");
    let matches = home.matches();
    assert_eq!(matches.note(&[7; 16]).unwrap(), None);
    two_matches(&matches);
    matches.delete("b2").unwrap();
    matches.put_note(&[8; 16], b"old").unwrap();
    matches.put_note(&[7; 16], b"new").unwrap();
    assert_eq!(refusal(matches.put_note(&[7; 16], &[0; 8193])), MatchError::NoteTooLong);
    let fill = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 4094)
                INSERT INTO notes (key, note) SELECT CAST(i AS BLOB), x'' FROM n";
    Connection::open(home.folder.path().join("matches/notes.sqlite")).unwrap().execute(fill, []).unwrap();
    assert_eq!(matches.note(&[8; 16]).unwrap().unwrap(), b"old");
    matches.put_note(&[9; 16], b"").unwrap();
    assert_eq!([8, 7].map(|key| matches.note(&[key; 16]).unwrap()), [None, Some(b"new".to_vec())]);
}

#[test]
fn a_backup_holds_every_match_and_none_can_be_resumed() {
    let (home, folder) = (Home::protected("sample"), TempDir::new().unwrap());
    two_matches(&home.matches());
    let (_open, mut backup) = (home.matches().open("a1").unwrap(), Vec::new());
    home.backup("sample", &mut backup).unwrap();
    assert!(backup.starts_with(b"freehold backup\n\x02"));
    fs::create_dir(folder.path().join("playing")).unwrap();
    fs::write(folder.path().join("playing/a1"), b"").unwrap();

    let restored = Store::restore(folder.path(), "sample", &backup[..]).unwrap();
    restored.move_matches_out().unwrap();
    let matches = restored.matches();
    assert_eq!(statuses(&matches), [("a1".into(), MatchStatus::Restored), ("b2".into(), MatchStatus::Over)]);
    assert_eq!(refusal(matches.open("a1")), MatchError::FromBackup);
    assert_eq!(refusal(matches.create("a1", 0, "", b"")), MatchError::Exists);
    assert_eq!(matches.replay("b2").unwrap(), b"the replay");
    assert_eq!(**matches.keepsake("b2").unwrap().unwrap(), *b"my own cards");
    assert_eq!(matches.note(&[7; 16]).unwrap().unwrap(), b"a short note");
}

/// A home as the first release leaves it, with the [`two_matches`] and a long journal.
fn old_home() -> Home {
    let (home, source) = (Home::new("ada"), Home::new("ada"));
    two_matches(&source.matches());
    source.matches().open("a1").unwrap().append(&[vec![0; 2 << 20]]).unwrap();
    for id in ["a1", "b2"] {
        let sql = home.sql();
        sql.execute("ATTACH ? AS one", [path(source.folder.path(), id).to_str()]).unwrap();
        sql.execute_batch(
            "INSERT INTO matches SELECT * FROM one.matches;
             INSERT INTO match_messages SELECT * FROM one.match_messages;
             PRAGMA wal_checkpoint;",
        )
        .unwrap();
    }
    fs::rename(source.folder.path().join("playing"), home.folder.path().join("playing")).unwrap();
    home
}

#[test]
fn old_matches_move_out_whole_whichever_write_fails() {
    let home = old_home();
    let size = || fs::metadata(home.folder.path().join("home.sqlite")).unwrap().len();
    assert!(size() > 2 << 20);
    assert!(fail_each_write(&home.sql(), || (), || home.move_matches_out()).1 >= 3);
    let matches = home.matches();
    assert_eq!(statuses(&matches), [("a1".into(), MatchStatus::Playing), ("b2".into(), MatchStatus::Over)]);
    let open = matches.open("a1").unwrap();
    assert_eq!(**open.setup().unwrap(), *b"the hidden hand");
    assert_eq!(open.journal().unwrap(), [&b"first move"[..], &[0; 2 << 20]]);
    assert_eq!(matches.replay("b2").unwrap(), b"the replay");
    assert!(size() < 1 << 20);
}

#[test]
fn a_move_that_was_cut_short_never_takes_a_match_back() {
    let home = old_home();
    let fault = "CREATE TRIGGER fault BEFORE DELETE ON matches BEGIN SELECT raise(FAIL, 'injected'); END";
    home.sql().execute_batch(fault).unwrap();
    home.move_matches_out().unwrap_err();
    home.matches().open("a1").unwrap().append(&[b"signed since"]).unwrap();
    home.sql().execute_batch("DROP TRIGGER fault").unwrap();
    Store::with_secrets(home.folder.path(), secrets("ada")).unwrap().move_matches_out().unwrap();
    assert_eq!(home.matches().open("a1").unwrap().journal().unwrap().len(), 3);
}

#[test]
fn a_match_that_an_older_program_is_playing_stays_until_it_is_free() {
    let home = old_home();
    let lock = fs::File::open(home.folder.path().join("playing/a1")).unwrap();
    lock.lock().unwrap();
    home.move_matches_out().unwrap();
    assert_eq!(statuses(&home.matches()), [("b2".into(), MatchStatus::Over)]);
    drop(lock);
    home.move_matches_out().unwrap();
    assert_eq!(home.matches().list().unwrap().len(), 2);
}
