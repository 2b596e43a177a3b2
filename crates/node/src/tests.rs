//! Homes and sets for the tests of every part.

use std::fs;
use std::ops::Deref;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use freehold_ledger::{BundleReader, CardId, Entry, Id, Key};
use tempfile::TempDir;

use crate::Node;
use crate::wallet::{OfferDraft, OpenedPack};

pub(crate) const PASSPHRASE: &str = "a passphrase for a test";

pub(crate) struct TestHome {
    node: Node,
    folder: TempDir,
}

impl Deref for TestHome {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

impl TestHome {
    pub(crate) fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        Self { node: Node::create(&folder.path().join("home"), name, PASSPHRASE).unwrap(), folder }
    }

    /// A second home with the same key, which knows all that this one does.
    pub(crate) fn twin(&self) -> Self {
        let (folder, backup) = (TempDir::new().unwrap(), self.path("backup"));
        self.home().backup(&backup, PASSPHRASE).unwrap();
        let node = Node::restore(&folder.path().join("home"), &backup, PASSPHRASE).unwrap();
        node.home().confirm_restore().unwrap();
        Self { node, folder }
    }

    pub(crate) fn unlocked_again(self) -> Self {
        drop(self.node);
        Self {
            node: Node::unlock(&self.folder.path().join("home"), PASSPHRASE).unwrap(),
            folder: self.folder,
        }
    }

    pub(crate) fn key(&self) -> Key {
        self.home().key()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Grows whenever a record is kept.
    pub(crate) fn generation(&self) -> i64 {
        self.home().store().read(|view| view.generation()).unwrap()
    }

    /// Publishes a set in packs of two, in which every design has this text and a picture of its own.
    pub(crate) fn publish(&self, name: &str, designs: u8, text: &str, issue: &str) {
        let (folder, mut sheet) = (self.path(name), "id,name,rarity,text,image\n".to_owned());
        fs::create_dir_all(&folder).unwrap();
        for design in 0..designs {
            fs::write(folder.join(format!("{design}.png")), picture(design)).unwrap();
            sheet += &format!("d{design},Card {design},common,{text},{design}.png\n");
        }
        let booster = "[[booster.slots]]\ncount = 2\nweights = { common = 1 }";
        let manifest = format!("name = {name:?}\nedition = \"T\"\n{booster}\n[issue]\n{issue}");
        fs::write(folder.join("set.toml"), manifest)
            .and_then(|()| fs::write(folder.join("cards.csv"), sheet))
            .unwrap();
        self.issuer().publish(&folder).unwrap();
    }

    pub(crate) fn import_set(&self, issuer: &Self, set: &str) {
        self.wallet().import_bytes(&issuer.issuer().set_bundle(set).unwrap()).unwrap();
    }

    /// The cards of one new pack.
    pub(crate) fn buy(&self, issuer: &Self, set: &str) -> Vec<CardId> {
        self.import_set(issuer, set);
        let request = self.wallet().pack_request(set, None, None).unwrap();
        let answer = issuer.issuer().answer_peer(self.key(), &request).unwrap();
        cards_of(&self.wallet().import_bytes(&answer).unwrap().packs[0])
    }

    /// Signs an offer of a gift, and gives its id.
    pub(crate) fn offer(&self, to: &Self, card: CardId) -> String {
        let draft = gift(to, card);
        self.wallet().offer(&draft, &self.wallet().offer_risks(&draft).unwrap().consent).unwrap().id
    }

    pub(crate) fn give(&self, to: &Self, card: CardId) -> String {
        let trade = self.offer(to, card);
        to.learn_from(self);
        to.wallet().accept(&trade, &to.wallet().trade(&trade).unwrap().risks.consent).unwrap();
        self.learn_from(to);
        trade
    }

    pub(crate) fn everything(&self) -> Vec<u8> {
        let mut bundle = Vec::new();
        self.home().store().read(|view| view.export_all(&mut bundle)).unwrap();
        bundle
    }

    pub(crate) fn learn_from(&self, other: &Self) {
        self.wallet().import_bytes(&other.everything()).unwrap();
    }

    pub(crate) fn ticket(&self) -> String {
        self.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap().to_string()
    }
}

pub(crate) fn gift(to: &TestHome, card: CardId) -> OfferDraft {
    OfferDraft { to: to.key().to_string(), give: vec![card.to_string()], want: Vec::new() }
}

pub(crate) fn cards_of(pack: &OpenedPack) -> Vec<CardId> {
    pack.cards.iter().map(|drawn| drawn.card.id.parse().unwrap()).collect()
}

pub(crate) const PICTURE_BYTES: usize = 4000;

/// The header of a PNG of one pixel, and filling that differs for each number.
pub(crate) fn picture(number: u8) -> Vec<u8> {
    let mut bytes = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01".to_vec();
    bytes.resize(PICTURE_BYTES, number);
    bytes
}

pub(crate) fn pictures_in(bundle: &[u8]) -> Vec<Id> {
    let hash = |entry: Result<Entry, _>| {
        if let Ok(Entry::Image(bytes)) = entry { Some(Id::of(&bytes)) } else { None }
    };
    BundleReader::new(bundle).unwrap().filter_map(hash).collect()
}

/// Until it finds what it looks for, `look` says what it sees instead.
#[track_caller]
pub(crate) fn wait_for<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        match look() {
            Ok(found) => return found,
            Err(state) => assert!(Instant::now() < deadline, "stuck at {state}"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    wait_for(|| look().ok_or_else(|| "nothing".into()))
}

#[track_caller]
pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
    eventually(|| holds().then_some(()));
}
