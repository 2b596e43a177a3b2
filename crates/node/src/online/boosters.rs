//! Packs from an issuer who is online: each request and each answer is the bundle that would go by file.

use std::sync::atomic::Ordering;

use freehold_ledger::{Body, BundleReader, Entry, Key, Record};
use freehold_net::{Connection, PeerKey, Service, Stream};
use serde_bytes::ByteBuf;

use super::sync::{Turn, refusal};
use crate::wallet::{OpenedPack, listed};
use crate::{Error, Node, RUNTIME, Result, refuse};

const MAX_PACKS_AT_ONCE: u32 = 1000;
const MAX_REQUEST_BYTES: usize = 64 << 10;
const MAX_SETS_SUGGESTED: usize = 10;
/// The built-in sets are free and unlimited, yet their player never chose to issue them to the world. Every pack
/// stays in the home for good, so those who are not contacts share this many each time that it is unlocked.
const BUILT_IN_PACKS_FOR_STRANGERS: u32 = 200;

impl Node {
    /// Syncs with an issuer, which also fetches its sets, and then opens `count` packs of `set`.
    pub fn open_packs_from(
        &self,
        from: &str,
        set: &str,
        starter: Option<String>,
        count: u32,
        code: Option<String>,
    ) -> Result<Vec<OpenedPack>> {
        if !(1..=MAX_PACKS_AT_ONCE).contains(&count) {
            refuse!("You can open 1 to {MAX_PACKS_AT_ONCE} packs at a time; choose a count in that range.");
        }
        let issuer = self.meet(from)?;
        let its_keys: Vec<Key> =
            [Key(issuer.peer().0)].into_iter().chain(self.local_issuer_of(issuer.peer())).collect();
        let synced = RUNTIME.block_on(self.sync_keeping(&issuer, its_keys.clone()));
        // Even a sync that ran into the day's quota has usually brought the set.
        let set = self
            .set_issued_by(&its_keys, set)
            .or_else(|unknown| synced.map_or_else(Err, |_| Err(unknown)))?;
        let mut stream = RUNTIME.block_on(issuer.open(Service::Booster))?;
        let mut packs = Vec::new();
        let outcome = (0..count).try_for_each(|opened| {
            self.report_progress("Opening packs", opened.into(), count.into());
            let request = self.pack_request(&set, starter.as_deref(), code.as_deref())?;
            packs.push(self.fetch_pack(&mut stream, request)?);
            Ok(())
        });
        self.report_progress("Opening packs", count.into(), count.into());
        match outcome {
            Ok(()) => Ok(packs),
            Err(error) if packs.is_empty() => Err(error),
            Err(error) => {
                refuse!("Only {} of {count} packs were opened, and you keep those. {error}", packs.len())
            }
        }
    }

    /// The id of the set that `wanted` names among those of `issuers`, of whom the first is preferred.
    fn set_issued_by(&self, issuers: &[Key], wanted: &str) -> Result<String> {
        self.read(|reader| {
            let called = reader.sets_called(wanted)?;
            if let Some(issuer) =
                issuers.iter().find(|issuer| called.iter().any(|set| set.issuer == **issuer))
            {
                return Ok(reader.find_set(wanted, |set| set.issuer == *issuer)?.id.to_string());
            }
            let theirs = reader.known_sets()?.into_iter().filter(|set| issuers.contains(&set.issuer));
            let names: Vec<_> =
                theirs.take(MAX_SETS_SUGGESTED).map(|set| format!("{:?}", set.name)).collect();
            if names.is_empty() {
                refuse!("That home issues no sets; check that you have the issuer's ticket.");
            }
            refuse!("That home issues no set {wanted:?}; choose {}.", listed(&names, "or"))
        })
    }

    fn fetch_pack(&self, stream: &mut Stream, request: Vec<u8>) -> Result<OpenedPack> {
        let answer: Turn = RUNTIME.block_on(stream.ask(&ByteBuf::from(request)))?;
        let bundle = answer.map_err(|why| refusal("The issuer refused", &why))?;
        let pack = self.import_bytes(&bundle)?.packs.pop();
        pack.ok_or_else(|| Error::new("The issuer answered with no pack for you; ask them what went wrong."))
    }

    pub(super) async fn serve_boosters(&self, mut stream: Stream) -> Result<()> {
        if !self.is_listening() {
            return Ok(stream.refuse(freehold_net::Error::NotOffered)?);
        }
        loop {
            let request: ByteBuf = stream.receive().await?;
            let answer = self.answer_in_turn(stream.connection(), request).await;
            stream.send::<Turn>(&answer.map(ByteBuf::from).map_err(|error| error.message)).await?;
        }
    }

    async fn answer_in_turn(&self, customer: &Connection, request: ByteBuf) -> Result<Vec<u8>> {
        // Both come before the queue, in which thousands of requests may wait.
        if request.len() > MAX_REQUEST_BYTES {
            refuse!("That is too large to be a request for a pack.");
        }
        let (mut memory, peer) = (customer.reserve(), customer.peer());
        memory.raise_to(request.len())?;
        let answer =
            move |node: &Node| node.ration(peer, &request).and_then(|()| node.answer_requests(&request));
        self.work_for(customer, answer).await
    }

    /// Checks that a bundle is one request, and counts it if it is a stranger's for a built-in set.
    fn ration(&self, peer: PeerKey, bundle: &[u8]) -> Result<()> {
        let entries: Vec<Entry> = BundleReader::new(bundle)?.collect::<Result<_, _>>()?;
        let mut requests = entries.into_iter().filter(|entry| matches!(entry, Entry::Request { .. }));
        let body = match (requests.next(), requests.next()) {
            (Some(Entry::Request { record, .. }), None) => Some(Record::decode(record)?.into_body()),
            _ => None,
        };
        let Some(Body::Request(request)) = body else { refuse!("Ask for one pack at a time.") };
        let built_in = self
            .home
            .store()
            .read(|view| view.set(&request.set))?
            .is_some_and(|set| set.publisher == self.home.issuer_key());
        let count_one = |given: u32| (given < BUILT_IN_PACKS_FOR_STRANGERS).then_some(given + 1);
        if built_in
            && self.contacts()?.get(&peer).is_none_or(|contact| contact.name.is_none())
            && self
                .online
                .built_in_packs_given
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_one)
                .is_err()
        {
            refuse!("This player gives further packs only to their contacts.");
        }
        Ok(())
    }
}
