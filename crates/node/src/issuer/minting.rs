//! Answering players' requests for packs.

use std::path::Path;

use freehold_ledger::{BundleReader, BundleWriter, Checked, Entry, Id, PackRequest};
use freehold_store::{Selection, Tx};

use super::{Issuer, terms};
use crate::Result;
use crate::error::{IssuerError, PackRefusal};
use crate::home::{self, Home};

const REQUESTS_PER_BUNDLE: usize = 100;

impl Issuer {
    /// Writes a bundle with a pack for each request in a file, and returns how many there were.
    pub fn answer_request_file(&self, request: &Path, path: &Path) -> Result<u32> {
        let ((file, _), destination) =
            (home::open_file(self.home.outside_home(request)?)?, self.home.destination(path)?);
        let packs = self.home.sign(|tx| {
            let requests = tx.import(file, |_| ())?.requests;
            mint_all(tx, &self.home, &requests)
        })?;
        let count = packs.len() as u32;
        destination.write(&self.home.bundle(&Selection { subjects: packs, ..Selection::default() })?)?;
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
        self.home.sign(|tx| {
            let packs = mint_all(tx, &self.home, &requests)?;
            Ok(bare_answer(tx, &packs)?)
        })
    }
}

fn mint_all(tx: &mut Tx<'_>, home: &Home, requests: &[PackRequest]) -> Result<Vec<Id>> {
    if requests.is_empty() {
        return Err(IssuerError::NoRequest.into());
    } else if requests.len() > REQUESTS_PER_BUNDLE {
        return Err(PackRefusal::TooMany { most: REQUESTS_PER_BUNDLE }.into());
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

fn bare_answer(tx: &Tx<'_>, packs: &[Id]) -> freehold_store::Result<Vec<u8>> {
    let mut answer = BundleWriter::new(Vec::new())?;
    for pack in packs {
        tx.record(pack)?.iter().try_for_each(|mint| answer.add(&Entry::Record(mint.bytes().to_vec())))?;
        answer.add(&Entry::Subject(*pack))?;
    }
    Ok(answer.finish()?)
}
