//! Homes that are moved, copied, wound back, restored or recovered.

use std::fs;
use std::path::Path;
use std::sync::Barrier;

use freehold_ledger::*;
use freehold_store::{Error, Hold, Occupant, Opener, Secrets, Store};
use tempfile::TempDir;

use crate::story;
use crate::support::{Home, secrets};

fn hold(store: &Store) -> Option<Hold> {
    store.read(|view| view.held_for()).unwrap()
}

fn missing(store: &Store) -> u64 {
    store.read(|view| view.missing_signatures()).unwrap()
}

fn copy(names: &[&str], from: &Path, to: &Path) {
    names.iter().try_for_each(|name| fs::copy(from.join(name), to.join(name)).map(drop)).unwrap();
}

/// Closes the home, lets `accident` at its folder, and opens it again.
fn after(mut home: Home, accident: impl FnOnce(&Path)) -> Home {
    let (secrets, scratch) = (home.secrets().clone(), TempDir::new().unwrap());
    home.store = Store::with_secrets(scratch.path(), secrets.clone()).unwrap();
    accident(home.folder.path());
    home.store = Store::with_secrets(home.folder.path(), secrets).unwrap();
    home
}

fn backup_of(home: &Home) -> Vec<u8> {
    let mut backup = Vec::new();
    home.write_backup(&mut backup).map(|()| backup).unwrap()
}

#[test]
fn an_older_database_is_on_hold_and_counts_what_comes_back() {
    let ([issuer, ada, bob], older) = (["issuer", "ada", "bob"].map(Home::new), TempDir::new().unwrap());
    let cards = ada.open_booster(&issuer);
    let ada = after(ada, |home| copy(&["home.sqlite"], home, older.path()));
    assert_eq!(hold(&ada), None);
    ada.trade(&bob, &cards[..1], &[]);
    ada.change(|tx| tx.offer(&bob.key(), &cards[1..2], &[], 1));

    let ada = after(ada, |home| copy(&["home.sqlite"], older.path(), home));
    assert_eq!((hold(&ada), missing(&ada)), (Some(Hold::Forgot), 3));
    assert!(matches!(ada.write(|tx| tx.offer(&issuer.key(), &cards[..1], &[], 2)), Err(Error::Held)));
    ada.sync(&bob);
    let ada = after(ada, |_| ());
    assert_eq!((hold(&ada), missing(&ada)), (Some(Hold::Forgot), 1), "Bob never saw the second offer");
    ada.settle_as_moved().unwrap();
    assert_eq!(hold(&ada), Some(Hold::Forgot));

    ada.settle_as_up_to_date().unwrap();
    let ada = after(ada, |home| copy(&["home.sqlite"], home, older.path()));
    assert_eq!((hold(&ada), ada.owner(cards[0])), (None, Some(bob.key())));
    ada.change(|tx| tx.offer(&bob.key(), &cards[2..], &[], 3));
    let ada = after(ada, |home| copy(&["home.sqlite"], older.path(), home));
    assert_eq!((hold(&ada), missing(&ada)), (Some(Hold::Forgot), 1));
}

#[test]
fn a_count_that_is_lost_or_spoilt_is_written_again_and_holds_nobody() {
    let mut ada = Home::new("ada");
    ada.publish(|_| {});
    let frozen = include_bytes!("../data/signatures");
    for spoilt in [&b""[..], &frozen[..40], &[0xff; 61]] {
        ada = after(ada, |home| fs::write(home.join("signatures"), spoilt).unwrap());
        assert_eq!(hold(&ada), None);
        assert_eq!(fs::read(ada.folder.path().join("signatures")).unwrap(), frozen);
    }
    let [anew, bob] = ["ada", "bob"]
        .map(|name| after(Home::new(name), |home| fs::write(home.join("signatures"), frozen).unwrap()));
    assert_eq!([hold(&anew), hold(&bob)], [Some(Hold::Forgot), None]);
}

#[test]
fn a_home_knows_when_it_is_in_another_folder_even_of_the_same_name() {
    let ada = after(Home::new("ada"), |_| ());
    assert_eq!(ada.former_place().unwrap(), None);
    drop(ada.matches().create("m1", 7, "{}", b"").unwrap());
    let elsewhere = TempDir::new().unwrap();
    let ada = after(ada, |home| {
        let old = elsewhere.path().join("old");
        fs::rename(home, &old).and_then(|()| fs::create_dir(home)).unwrap();
        ["home.sqlite", "matches", "playing"]
            .iter()
            .for_each(|name| fs::rename(old.join(name), home.join(name)).unwrap());
    });
    assert_eq!(ada.former_place().unwrap(), Some(dunce::canonicalize(ada.folder.path()).unwrap()));

    ada.change(|tx| tx.hold(Hold::Elsewhere));
    ada.settle_as_moved().unwrap();
    assert_eq!((ada.former_place().unwrap(), hold(&ada)), (None, None));
    assert!(ada.ask(|view| view.printing()).is_nil() && ada.matches().open("m1").is_ok());

    ada.settle_as_copied().unwrap();
    ada.change(|tx| tx.hold(Hold::Elsewhere));
    ada.settle_as_moved().unwrap();
    assert_eq!(hold(&ada), Some(Hold::Copied));
    assert!(ada.matches().open("m1").is_err());
}

#[test]
fn a_press_mints_only_its_present_printing() {
    let [ada, bob] = ["ada", "bob"].map(Home::new);
    let press = ada.secrets().local_issuer();
    let print = || {
        let mut set = story::set(ada.secrets().draw_secret(&press.into()).key());
        set.uuid = ada.ask(|view| view.press_uuid(set.uuid));
        let record = Record::sign(press, set).unwrap();
        ada.change(|tx| tx.add(&record).map(|_| record.id()))
    };
    let mint = |request: &Verified| ada.write(|tx| tx.mint(request));
    let first = print();
    let answered = bob.request(first, "booster");
    mint(&answered).unwrap();
    ada.settle_as_up_to_date().unwrap();
    assert_eq!(print(), first, "a home that was not on hold has forgotten nothing");

    ada.change(|tx| tx.hold(Hold::Restored).and_then(|()| tx.release_hold()));
    assert!(matches!(mint(&bob.request(first, "booster")), Err(Error::PrintingEnded(_))));
    assert_eq!(mint(&answered).unwrap(), answered.id());
    let pack = mint(&bob.request(print(), "booster")).unwrap();
    assert_eq!(ada.ask(|view| view.pack(&pack)).unwrap().mint.number, 1);

    // Nor does the home that was left behind mint a printing that it has only heard of.
    let left_behind = Home::new("ada");
    left_behind.import(&ada.export_all()).unwrap();
    let request = bob.request(print(), "booster");
    assert!(matches!(left_behind.write(|tx| tx.mint(&request)), Err(Error::PrintingEnded(_))));
}

#[test]
fn of_two_changes_of_the_passphrase_at_once_one_is_refused() {
    let (home, start) = (Home::protected("old"), Barrier::new(2));
    let change = |new| (start.wait(), home.change_passphrase("old", new).map(|()| new)).1;
    let outcomes = std::thread::scope(|scope| {
        ["one", "two"].map(|new| scope.spawn(move || change(new))).map(|it| it.join().unwrap())
    });
    let ([Ok(new), Err(Error::WrongPassphrase)] | [Err(Error::WrongPassphrase), Ok(new)]) = outcomes else {
        panic!("{outcomes:?}")
    };
    home.require_passphrase(new).unwrap();
}

#[test]
fn a_backup_opens_with_its_own_passphrase_its_sheet_or_the_home_that_it_replaces() {
    let (ada, [issuer, bob]) = (Home::protected("then"), ["issuer", "bob"].map(Home::new));
    let cards = ada.open_booster(&issuer);
    let backup = backup_of(&ada);
    ada.change_passphrase("then", "today").unwrap();
    ada.trade(&bob, &cards[..1], &[]);

    let elsewhere = TempDir::new().unwrap();
    let restore =
        |folder: &Path, opener| Store::restore_with(folder, opener, &backup[..], Occupant::SetAside);
    assert!(matches!(
        restore(elsewhere.path(), Opener::Passphrase("today")),
        Err(Error::WrongBackupPassphrase)
    ));
    let (keys, strangers) = (ada.secrets().clone(), secrets("bob"));
    let sheet = |secrets| Opener::Sheet { secrets, new_passphrase: "new" };
    assert!(matches!(restore(elsewhere.path(), sheet(&strangers)), Err(Error::OtherBackup)));
    let restored = restore(elsewhere.path(), sheet(&keys)).unwrap();
    assert_eq!((hold(&restored), restored.former_place().unwrap()), (Some(Hold::Restored), None));
    restored.require_passphrase("new").unwrap();

    let Home { store, folder, .. } = ada;
    drop(store);
    let restored = restore(folder.path(), Opener::Passphrase("today")).unwrap();
    let owner = restored.read(|view| view.card(&cards[0])).unwrap().unwrap().owner;
    assert_eq!((owner, missing(&restored)), (Some(bob.key()), 0), "the earlier home knew of the trade");
    let [earlier] = &Store::homes_set_aside(folder.path())[..] else { panic!("not one is set aside") };
    assert_eq!(Store::open(earlier, "today").unwrap().check(|_, _| {}).unwrap().trades, 1);
}

#[test]
fn a_home_stays_where_it_is_if_the_backup_is_bad_or_another_program_has_it_open() {
    let ada = Home::protected("sample");
    let (backup, folder) = (backup_of(&ada), ada.folder.path());
    let restore =
        |backup: &[u8]| Store::restore_with(folder, Opener::Passphrase("sample"), backup, Occupant::SetAside);
    assert!(matches!(restore(&backup[..backup.len() - 1]), Err(Error::DamagedBackup)));
    assert!(matches!(restore(&backup), Err(Error::InUse)));
    assert_eq!((Store::homes_set_aside(folder), hold(&ada)), (vec![], None));
}

#[test]
fn a_sheet_opens_its_own_home_and_sets_no_other_aside_unasked() {
    let Home { store, folder, .. } = Home::protected("forgotten");
    let (keys, folder) = (Secrets::from_sheet(&store.secrets().to_sheet()).unwrap(), folder.path());
    drop(store);
    let recover = |secrets: &Secrets, occupant| Store::recover(folder, secrets.clone(), "new", occupant);
    assert!(matches!(recover(&secrets("bob"), Occupant::Refuse), Err(Error::OtherHome(_))));

    fs::remove_file(folder.join("keys")).unwrap();
    assert!(matches!(Store::open(folder, "forgotten"), Err(Error::NoKeys(_))));
    assert!(matches!(Store::create(folder, "other"), Err(Error::NoKeys(_))));
    assert_eq!(hold(&recover(&keys, Occupant::Refuse).unwrap()), None);
    Store::open(folder, "new").unwrap();

    fs::write(folder.join("home.sqlite"), [7; 4096]).unwrap();
    assert!(matches!(recover(&keys, Occupant::Refuse), Err(Error::HomeBeyondSheet(_))));
    assert_eq!(hold(&recover(&keys, Occupant::SetAside).unwrap()), Some(Hold::Recovered));
    assert_eq!(fs::read(Store::homes_set_aside(folder)[0].join("home.sqlite")).unwrap(), [7; 4096]);
}

#[test]
fn a_move_to_a_new_key_that_stops_between_the_two_homes_is_finished_at_the_next_opening() {
    for moved in [&[][..], &["home.sqlite"]] {
        let folder = TempDir::new().unwrap();
        let (place, successor) = (folder.path(), Store::successor_folder(folder.path()));
        drop(Store::create(place, "old").unwrap());
        let heir = Store::create(&successor, "new").unwrap().key();
        Store::set_aside(place).unwrap();
        moved.iter().for_each(|name| fs::rename(successor.join(name), place.join(name)).unwrap());
        assert!(Store::exists(place));
        let store = Store::open(place, "new").unwrap();
        assert_eq!((store.key(), hold(&store)), (heir, None));
    }
}

#[test]
fn a_copy_that_could_not_be_put_on_hold_is_so_before_it_next_writes() {
    let (folder, secrets) = (TempDir::new().unwrap(), secrets("A"));
    let store = Store::with_secrets(folder.path(), secrets).unwrap();
    let database = rusqlite::Connection::open(folder.path().join("home.sqlite")).unwrap();
    database
        .execute_batch("CREATE TRIGGER full BEFORE UPDATE ON home BEGIN SELECT RAISE(ABORT, 'full'); END")
        .unwrap();
    assert!(store.hold_as_elsewhere().is_err() && hold(&store).is_none());
    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(store.write(|tx| tx.held_for()).unwrap(), Some(Hold::Elsewhere));
}
