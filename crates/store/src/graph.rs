//! The rule's graph on disk, behind a cache that lives as long as one transaction.

use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::rc::Rc;

use freehold_ledger::rule::{Graph, GraphMut, Node, Seq};
use freehold_ledger::{Id, Reply, Status};

use crate::database::Sql;
use crate::error::{Error, Result, damaged};
use crate::{StatusChange, View};

/// The cache is measured in legs, since one node may have hundreds. Full, it takes about 130 MB.
const CACHED_LEGS: usize = if cfg!(test) { 4 } else { 600_000 };

#[derive(Default)]
pub(crate) struct Cache {
    nodes: HashMap<Seq, Rc<Node>>,
    names: HashMap<Id, Seq>,
    legs: usize,
    /// Nodes that differ from their rows, with the status that the row has, if there is a row.
    unwritten: BTreeMap<Seq, Option<Status>>,
    /// Offers from here on are new in this transaction.
    pub(crate) first_new: Seq,
    pub(crate) changes: BTreeMap<Seq, StatusChange>,
}

impl Graph for View<'_> {
    type Error = Error;

    fn find(&self, name: &Id) -> Result<Option<Seq>> {
        if let Some(&seq) = self.cache.borrow().names.get(name) {
            return Ok(Some(seq));
        }
        let sql = "SELECT seq FROM records JOIN nodes USING (seq) WHERE tag = ?";
        for seq in self.sql.column(sql, [name.tag()])? {
            if self.node(seq)?.name == *name {
                return Ok(Some(seq));
            }
        }
        Ok(None)
    }

    fn node(&self, seq: Seq) -> Result<Rc<Node>> {
        if let Some(node) = self.cache.borrow().nodes.get(&seq) {
            return Ok(Rc::clone(node));
        }
        let bytes: Option<Vec<u8>> = self.sql.value("SELECT node FROM nodes WHERE seq = ?", [seq])?;
        let node = Rc::new(decode_node(&bytes.unwrap_or_default())?);
        self.remember(seq, Rc::clone(&node))?;
        Ok(node)
    }
}

/// A view that a transaction may write through.
pub(crate) struct Writable<'v, 'a>(pub(crate) &'v View<'a>);

impl Graph for Writable<'_, '_> {
    type Error = Error;

    fn find(&self, name: &Id) -> Result<Option<Seq>> {
        self.0.find(name)
    }

    fn node(&self, seq: Seq) -> Result<Rc<Node>> {
        self.0.node(seq)
    }
}

impl GraphMut for Writable<'_, '_> {
    fn insert(&mut self, seq: Seq, node: Node) -> Result<()> {
        self.0.remember(seq, Rc::new(node))?;
        self.0.cache.borrow_mut().unwritten.insert(seq, None);
        Ok(())
    }

    fn update<T>(&mut self, seq: Seq, change: impl FnOnce(&mut Node) -> T) -> Result<T> {
        let loaded = self.0.node(seq)?;
        let mut cache = self.0.cache.borrow_mut();
        cache.unwritten.entry(seq).or_insert(Some(loaded.status()));
        Ok(change(Rc::make_mut(cache.nodes.entry(seq).or_insert(loaded))))
    }
}

impl View<'_> {
    pub(crate) fn write_nodes(&self) -> Result<()> {
        let cache = &mut *self.cache.borrow_mut();
        for (seq, before) in take(&mut cache.unwritten) {
            let node = &cache.nodes[&seq];
            let is_mine = !node.is_pack() && (node.proposer == self.me || node.partner == self.me);
            let (is_due, bytes) = (self.is_due(node), encode_node(node));
            match before {
                None => {
                    self.sql.run("INSERT INTO nodes VALUES (?, ?, ?, ?)", (seq, is_mine, is_due, bytes))?
                }
                Some(_) => self
                    .sql
                    .run("UPDATE nodes SET is_due = ?, node = ? WHERE seq = ?", (is_due, bytes, seq))?,
            };
            let after = node.status();
            if before != Some(after) && (is_mine || seq < cache.first_new) {
                cache.changes.entry(seq).or_insert(StatusChange { id: node.name, before, after }).after =
                    after;
            }
        }
        Ok(())
    }

    pub(crate) fn owes_confirmation(&self, node: &Node) -> bool {
        node.proposer == self.me
            && node.has(Reply::Accept)
            && !node.has(Reply::Confirm)
            && !node.has(Reply::Withdraw)
    }

    fn is_due(&self, node: &Node) -> bool {
        let unsealed = || node.legs.iter().any(|leg| !leg.sealed && self.own_keys().contains(&leg.issuer));
        self.owes_confirmation(node) || (node.status() == Status::Standing && unsealed())
    }

    fn remember(&self, seq: Seq, node: Rc<Node>) -> Result<()> {
        if self.cache.borrow().legs > CACHED_LEGS {
            self.write_nodes()?;
            let mut cache = self.cache.borrow_mut();
            cache.nodes.clear();
            cache.names.clear();
            cache.legs = 0;
        }
        let mut cache = self.cache.borrow_mut();
        cache.legs += node.legs.len() + 1;
        cache.names.insert(node.name, seq);
        cache.nodes.insert(seq, node);
        Ok(())
    }
}

/// Pads a node to the size that it will have once its cards are spent and sealed, because SQLite overwrites
/// a row of the same size in place, but must split a page to let one grow.
fn encode_node(node: &Node) -> Vec<u8> {
    let usual = 106 + 104 * node.legs.len();
    let mut bytes =
        postcard::to_extend(node, Vec::with_capacity(usual)).expect("a node holds only plain data");
    bytes.resize(bytes.len().max(usual), 0);
    bytes
}

pub(crate) fn decode_node(bytes: &[u8]) -> Result<Node> {
    postcard::from_bytes(bytes).map_err(|_| damaged("a stored verdict is unreadable"))
}

#[cfg(test)]
mod tests {
    use crate::Store;

    #[test]
    fn a_cache_that_keeps_overflowing_reaches_the_same_verdicts() {
        let (backup, folder) = (include_bytes!("../tests/data/sample.backup"), tempfile::tempdir().unwrap());
        let store = Store::restore(folder.path(), "sample", &backup[..]).unwrap();
        assert_eq!(store.check(|_, _| {}).unwrap().trades, 4);
    }
}
