//! From what a player typed to the one key, set, card or trade that it means.
//!
//! Strangers choose their own names, so a name never outranks the start of an id: if both match, that is refused.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use freehold_ledger::{CardId, Key};
use freehold_store::{Card, Trade};

use super::{KnownSet, Reader, is_of_prizes};
use crate::Result;
use crate::error::LookupError;

impl Reader<'_> {
    pub(crate) fn find_key(&self, text: &str) -> Result<Key> {
        if let Ok(key) = text.parse() {
            return Ok(key);
        }
        let profiles = self.profiles()?.into_iter().map(|(key, profile)| (key, profile.name));
        let contacts = self.contacts()?.into_iter().map(|contact| (contact.key, contact.name));
        let named = profiles.chain(contacts).filter(|(key, name)| starts(key, text) || is_named(name, text));
        let found = Vec::from_iter(BTreeMap::from_iter(named));
        only(found, text, LookupError::Person, |(key, name)| Ok(format!("{name} ({key:.12})")))
            .map(|(key, _)| key)
    }

    /// Where several sets match, only those that are `preferred` count, if there are any.
    pub(crate) fn find_set(&self, text: &str, preferred: impl Fn(&KnownSet) -> bool) -> Result<Rc<KnownSet>> {
        let mut found = self.sets_called(text)?;
        if found.iter().any(|set| preferred(set)) {
            found.retain(|set| preferred(set));
        }
        only(found, text, LookupError::Set, |set| {
            Ok(format!("{:.12} ({} by {})", set.id, set.name, self.person(&set.issuer)?.name))
        })
    }

    pub(crate) fn sets_called(&self, text: &str) -> Result<Vec<Rc<KnownSet>>> {
        let mut sets = self.known_sets()?;
        if let Ok(id) = text.parse() {
            sets.retain(|set| set.id == id);
        } else {
            sets.retain(|set| {
                // Prizes carry the edition of the set that they come from.
                let is_edition = is_named(&set.edition, text) && !is_of_prizes(set);
                starts(&set.id, text) || is_named(&set.name, text) || is_edition
            });
        }
        self.latest_printings(sets)
    }

    pub(crate) fn find_trade(&self, text: &str) -> Result<Trade> {
        only(self.trades_with_prefix(text)?, text, LookupError::Trade, |trade| {
            Ok(format!("{:.12}", trade.id))
        })
    }

    /// Any known card. A name means one of mine if I have one, and otherwise anybody's.
    pub(crate) fn find_card(&self, text: &str) -> Result<Card> {
        let mut found = self.cards_called(&[text], &self.me)?.concat();
        if found.is_empty() {
            for (key, _) in self.profiles()? {
                found.extend(self.cards_called(&[text], &key)?.concat());
            }
        }
        only(found, text, LookupError::Card, |card| self.choice(card))
    }

    /// The cards that `owner` is to give. A name takes any copy that is still free.
    pub(crate) fn find_cards_of(&self, owner: &Key, texts: &[String]) -> Result<Vec<Card>> {
        let missing = if *owner == self.me { LookupError::MyCard } else { LookupError::TheirCard };
        let mut choices: Vec<_> = texts.iter().zip(self.cards_called(texts, owner)?).collect();
        // Whatever means one card goes first, so that a name cannot take that card from it.
        choices.sort_by_key(|(_, cards)| cards.len() > 1);
        let mut taken = BTreeSet::new();
        let take = |(text, mut cards): (&String, Vec<Card>)| {
            let same_design = self.are_copies_named(&cards, text)?;
            if same_design {
                cards.sort_by_key(|card| (taken.contains(&card.id), card.locked_by.is_some()));
                cards.truncate(1);
            }
            let card = only(cards, text, missing, |card| self.choice(card))?;
            if !taken.insert(card.id) {
                return Err(LookupError::TooFewCopies(text.clone()).into());
            }
            Ok(card)
        };
        choices.into_iter().map(take).collect()
    }

    /// For each text, any card whose id starts with it, and those of `owner` that it names.
    fn cards_called(&self, texts: &[impl AsRef<str>], owner: &Key) -> Result<Vec<Vec<Card>>> {
        let is_id = |text: &str| text.parse::<CardId>().is_ok();
        let owned =
            if texts.iter().all(|text| is_id(text.as_ref())) { Vec::new() } else { self.cards_of(owner)? };
        let called = |text: &str| {
            let mut found = self.cards_with_prefix(text)?;
            for card in owned.iter().filter(|_| !is_id(text)) {
                if self.is_card_named(card, text)? && !starts(&card.id, text) {
                    found.push(card.clone());
                }
            }
            Ok(found)
        };
        texts.iter().map(|text| called(text.as_ref())).collect()
    }

    fn is_card_named(&self, card: &Card, text: &str) -> Result<bool> {
        let design = self.design_of(card)?;
        let name = &design.content().name;
        let numbered = text.rsplit_once('#').filter(|(_, serial)| serial.trim().parse() == Ok(card.serial));
        Ok(is_named(name, text) || numbered.is_some_and(|(text, _)| is_named(name, text)))
    }

    fn are_copies_named(&self, cards: &[Card], text: &str) -> Result<bool> {
        let designs =
            cards.iter().map(|card| Ok(self.design_of(card)?.id())).collect::<Result<BTreeSet<_>>>()?;
        Ok(designs.len() == 1 && !cards.iter().any(|card| starts(&card.id, text)))
    }

    fn choice(&self, card: &Card) -> Result<String> {
        Ok(format!("{:.12} ({} by {})", card.id, self.card_name(card)?, self.person(&card.issuer)?.name))
    }
}

fn only<T>(
    mut found: Vec<T>,
    text: &str,
    missing: fn(String) -> LookupError,
    describe: impl Fn(&T) -> Result<String>,
) -> Result<T> {
    if found.len() > 1 {
        let choices = found.iter().map(describe).collect::<Result<Vec<_>>>()?;
        return Err(LookupError::Ambiguous { text: text.to_owned(), choices }.into());
    }
    found.pop().ok_or_else(|| missing(text.to_owned()).into())
}

fn starts(id: &impl ToString, text: &str) -> bool {
    let text = text.trim();
    !text.is_empty() && id.to_string().starts_with(&text.to_ascii_lowercase())
}

/// Sets aside capitals, spacing, hyphens and the kind of apostrophe.
pub(crate) fn is_named(name: &str, text: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let kept =
            text.chars().filter(|&letter| !letter.is_whitespace() && !matches!(letter, '-' | '\'' | '’'));
        kept.flat_map(char::to_lowercase)
    }
    !text.trim().is_empty() && letters(name).eq(letters(text))
}
