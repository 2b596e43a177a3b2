use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

use freehold_ledger::*;
use freehold_store::{Changes, Error, Secrets, Selection, Store, SyncReport, SyncSession, Tx, View};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use tempfile::TempDir;

use crate::story;

/// A home whose keys follow from its name, so that two of one name are copies.
pub(crate) struct Home {
    pub(crate) store: Store,
    pub(crate) folder: TempDir,
    requests: AtomicU32,
}

impl Deref for Home {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

pub(crate) fn secrets(name: &str) -> Secrets {
    Secrets::generate(&mut ChaCha20Rng::from_seed(Id::of(name.as_bytes()).0))
}

impl Home {
    pub(crate) fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: Store::with_secrets(folder.path(), secrets(name)).unwrap(), folder, requests: 0.into() }
    }

    pub(crate) fn protected(passphrase: &str) -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: Store::create(folder.path(), passphrase).unwrap(), folder, requests: 0.into() }
    }

    pub(crate) fn ask<T>(&self, job: impl FnOnce(&View<'_>) -> Result<T, Error>) -> T {
        self.read(job).unwrap()
    }

    pub(crate) fn change<T>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T, Error>) -> T {
        self.write(job).unwrap()
    }

    /// A second connection, as another program would have.
    pub(crate) fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("home.sqlite")).unwrap()
    }

    pub(crate) fn sign(&self, body: impl Into<Body>) -> Verified {
        Record::sign(self.secrets().identity(), body).unwrap()
    }

    pub(crate) fn keep(&self, body: impl Into<Body>) -> Id {
        let record = self.sign(body);
        self.change(|tx| tx.add(&record));
        record.id()
    }

    pub(crate) fn publish(&self, change: impl FnOnce(&mut Set)) -> Id {
        let mut set = story::set(self.secrets().draw_secret(&self.key()).key());
        change(&mut set);
        self.keep(set)
    }

    pub(crate) fn request(&self, set: Id, pack: &str) -> Verified {
        self.sign(story::request(set, pack, self.requests.fetch_add(1, Ordering::Relaxed)))
    }

    /// Gets three cards of the issuer's set, by file.
    pub(crate) fn open_booster(&self, issuer: &Home) -> Vec<CardId> {
        let request = self.request(issuer.publish(|_| {}), "booster");
        let pack = issuer.change(|tx| tx.mint(&request));
        issuer.send(pack, self);
        self.ask(|view| view.pack(&pack)).unwrap().cards.iter().map(|card| card.id).collect()
    }

    pub(crate) fn export(&self, subject: Id) -> Vec<u8> {
        let mut file = Vec::new();
        self.ask(|view| {
            view.export(&Selection { subjects: vec![subject], ..Selection::default() }, &mut file)
        });
        file
    }

    pub(crate) fn export_all(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.ask(|view| view.export_all(&mut file));
        file
    }

    pub(crate) fn import(&self, file: &[u8]) -> Result<Changes, Error> {
        self.write(|tx| tx.import(file, |_| {}).and_then(|_| tx.sign_due()).map(|_| tx.changes()))
    }

    pub(crate) fn send(&self, subject: Id, to: &Home) -> Changes {
        to.import(&self.export(subject)).unwrap()
    }

    /// A whole trade by file: offer, acceptance, confirmation.
    pub(crate) fn trade(&self, partner: &Home, give: &[CardId], want: &[CardId]) -> Id {
        let offer = self.change(|tx| tx.offer(&partner.key(), give, want, 10));
        self.send(offer, partner);
        partner.change(|tx| tx.answer(&offer, Reply::Accept));
        partner.send(offer, self);
        self.send(offer, partner);
        offer
    }

    pub(crate) fn trust(&self, issuer: Key) {
        self.change(|tx| tx.set_trusted(&issuer, true));
    }

    pub(crate) fn status(&self, trade: Id) -> Option<Status> {
        self.ask(|view| view.trade(&trade)).map(|trade| trade.status)
    }

    pub(crate) fn owner(&self, card: CardId) -> Option<Key> {
        self.ask(|view| view.card(&card)).unwrap().owner
    }

    pub(crate) fn cheaters(&self) -> Vec<Key> {
        self.ask(|view| view.cheats()).iter().map(|cheat| cheat.who).collect()
    }

    pub(crate) fn assert_sound(&self) {
        self.check(|_, _| {}).unwrap();
    }

    pub(crate) fn sync(&self, peer: &Home) -> SyncReport {
        self.sync_for(peer, usize::MAX).unwrap()
    }

    /// Syncs until done, or until the connection drops after so many messages.
    pub(crate) fn sync_for(&self, peer: &Home, messages: usize) -> Result<SyncReport, Error> {
        let (ours, mut message) = SyncSession::start(&self.store, peer.key(), &[])?;
        let mut sides = [(SyncSession::accept(&peer.store, self.key(), &[])?, peer), (ours, self)];
        for turn in 0..messages {
            let (session, home) = &mut sides[turn % 2];
            let Some(reply) = session.step(&home.store, &message)? else {
                assert!(sides.iter().all(|(session, _)| session.is_done()));
                break;
            };
            message = reply;
        }
        Ok(sides[1].0.report())
    }
}

pub(crate) fn bundle(entries: impl IntoIterator<Item = impl Into<Entry>>) -> Vec<u8> {
    let mut writer = BundleWriter::new(Vec::new()).unwrap();
    entries.into_iter().for_each(|entry| writer.add(&entry.into()).unwrap());
    writer.finish().unwrap()
}

pub(crate) fn profile(name: &str, revision: u32) -> Profile {
    Profile { time: 5, revision, name: name.into(), icon: None, address: None }
}
