//! One look at the store, which remembers the people and sets that it has met.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Deref;
use std::rc::Rc;

use freehold_ledger::{CardId, Id, Key};
use freehold_store::{Card, Contact, Selection, View};

use super::{CardView, KnownSet, Pending, Person};
use crate::Result;
use crate::home::{self, Home};

/// Turns what the store holds into what a front end shows. It reads as the [`View`] beneath it.
pub(crate) struct Reader<'a> {
    view: &'a View<'a>,
    pub(crate) home: &'a Home,
    pub(crate) me: Key,
    trusted: BTreeSet<Key>,
    contacts: HashMap<Key, Contact>,
    people: Memo<Key, Person>,
    pub(super) revisions: Memo<Id, Rc<KnownSet>>,
    /// By the id of any revision.
    pub(super) current_sets: Memo<Id, Rc<KnownSet>>,
    pub(crate) pending: Memo<Id, Pending>,
}

impl<'a> Reader<'a> {
    /// Runs `job` on one unchanging view of the home.
    pub(crate) fn with<T>(home: &Home, job: impl FnOnce(&Reader<'_>) -> Result<T>) -> Result<T> {
        home.store().read(|view| job(&Reader::new(view, home)?))
    }

    pub(crate) fn new(view: &'a View<'a>, home: &'a Home) -> Result<Self> {
        Ok(Self {
            view,
            home,
            me: home.key(),
            trusted: view.trusted()?,
            contacts: view.contacts()?.into_iter().map(|contact| (contact.key, contact)).collect(),
            people: Memo::default(),
            revisions: Memo::default(),
            current_sets: Memo::default(),
            pending: Memo::default(),
        })
    }

    pub(crate) fn person(&self, key: &Key) -> Result<Person> {
        self.people.get(*key, || {
            let (own_name, contact) = (home::name_of(self, key)?, self.contacts.get(key));
            let my_name = contact.map(|contact| &contact.name).filter(|name| !name.is_empty());
            Ok(Person {
                key: key.to_string(),
                name: my_name.unwrap_or(&own_name).clone(),
                own_name,
                me: *key == self.me,
                blocked: contact.is_some_and(|contact| contact.blocked),
                trusted: self.trusted.contains(key),
                cheater: !self.cheats_by(key)?.is_empty(),
            })
        })
    }

    pub(crate) fn persons<'k>(&self, keys: impl IntoIterator<Item = &'k Key>) -> Result<Vec<Person>> {
        keys.into_iter().map(|key| self.person(key)).collect()
    }

    pub(crate) fn bundle(&self, selection: &Selection) -> Result<Vec<u8>> {
        let mut bundle = Vec::new();
        self.export(selection, &mut bundle)?;
        Ok(bundle)
    }

    pub(crate) fn known_card(&self, id: &CardId) -> Result<Card> {
        Ok(self.card(id)?.ok_or(freehold_store::Error::UnknownCard(*id))?)
    }

    pub(crate) fn card_name(&self, card: &Card) -> Result<String> {
        Ok(format!("{} #{}", self.design_of(card)?.content().name, card.serial))
    }

    pub(crate) fn card_view(&self, card: &Card) -> Result<CardView> {
        let (design, set) = (self.design_of(card)?, self.current_set(&card.set)?);
        Ok(CardView {
            id: card.id.to_string(),
            design: design.id(),
            face: design.face(),
            serial: card.serial,
            set: set.id.to_string(),
            set_name: set.name.clone(),
            issuer: self.person(&card.issuer)?,
        })
    }

    pub(crate) fn card_views<'c>(&self, ids: impl IntoIterator<Item = &'c CardId>) -> Result<Vec<CardView>> {
        ids.into_iter().map(|id| self.card_view(&self.known_card(id)?)).collect()
    }
}

impl<'a> Deref for Reader<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        self.view
    }
}

pub(crate) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(crate) fn get(&self, key: K, find: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        find().inspect(|found| drop(self.0.borrow_mut().insert(key, found.clone())))
    }
}
