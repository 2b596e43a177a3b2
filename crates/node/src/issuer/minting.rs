//! Answering players' requests for packs.

use std::path::Path;

use freehold_ledger::{BundleReader, BundleWriter, Checked, Entry, Id, PackRequest};
use freehold_store::{Selection, Tx};

use super::terms;
use crate::home::{self, Home};
use crate::{Node, Result, refuse};

const REQUESTS_PER_BUNDLE: usize = 100;

impl Node {
    /// Writes a bundle with a pack for each request in a file, and returns how many there were.
    pub fn answer_request_file(&self, request: &Path, path: &Path) -> Result<u32> {
        let ((file, _), destination) =
            (home::open_file(self.outside_home(request)?)?, self.destination(path)?);
        let packs = self.sign(|tx| {
            let requests = tx.import(file, |_| ())?.requests;
            mint_all(tx, &self.home, &requests)
        })?;
        let count = packs.len() as u32;
        destination.write(&self.bundle(&Selection { subjects: packs, ..Selection::default() })?)?;
        Ok(count)
    }

    /// Answers a peer that has just synced: the answer holds only the packs, and nothing else that it sent is kept.
    pub fn answer_requests(&self, bundle: &[u8]) -> Result<Vec<u8>> {
        let mut requests = Vec::new();
        for entry in BundleReader::new(bundle)? {
            if let entry @ Entry::Request { .. } = entry?
                && requests.len() <= REQUESTS_PER_BUNDLE
                && let Checked::Request(request) = entry.check()?
            {
                requests.push(request);
            }
        }
        self.sign(|tx| {
            let mut answer = BundleWriter::new(Vec::new())?;
            for pack in mint_all(tx, &self.home, &requests)? {
                tx.record(&pack)?
                    .iter()
                    .try_for_each(|mint| answer.add(&Entry::Record(mint.bytes().to_vec())))?;
                answer.add(&Entry::Subject(pack))?;
            }
            Ok(answer.finish()?)
        })
    }
}

fn mint_all(tx: &mut Tx<'_>, home: &Home, requests: &[PackRequest]) -> Result<Vec<Id>> {
    if requests.is_empty() {
        refuse!(
            "That bundle holds no request for a pack; the player makes one with `freehold booster request`."
        );
    } else if requests.len() > REQUESTS_PER_BUNDLE {
        refuse!("One bundle may ask for at most {REQUESTS_PER_BUNDLE} packs; send them in several.");
    }
    let mint = |request: &PackRequest| {
        // A request that was answered before has been paid for, and gets the same pack again.
        if tx.record(&request.record.id())?.is_none() {
            terms::charge(tx, home, request)?;
        }
        Ok(tx.mint(&request.record)?)
    };
    requests.iter().map(mint).collect()
}
