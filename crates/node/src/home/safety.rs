//! Passphrases, backups and checking.

use std::path::Path;

use freehold_store::Checkup;

use super::{Home, HomeCheck};
use crate::Result;
use crate::error::HomeError;

impl Home {
    pub fn change_passphrase(&self, old: &str, new: &str) -> Result<()> {
        require_passphrase(new)?;
        Ok(self.store.change_passphrase(old, new)?)
    }

    /// Writes everything to one file, encrypted under `passphrase`, which must be the home's.
    pub fn backup(&self, path: &Path, passphrase: &str) -> Result<()> {
        self.destination(path)?.fill(|file| Ok(self.store.backup(passphrase, file)?))
    }

    /// Lets a restored home sign again. What has fallen due is signed at the next import or sync.
    pub fn confirm_restore(&self) -> Result<()> {
        self.change(|tx| Ok(tx.release_hold()?))
    }

    pub fn check(&self) -> Result<HomeCheck> {
        const LABEL: &str = "Checking every record";
        let outcome = self.store.check(|done, total| self.report_progress(LABEL, done, total));
        self.report_progress(LABEL, 1, 1);
        match outcome {
            Ok(Checkup { records, .. }) => {
                Ok(HomeCheck { records, is_empty: records == 0, problems: Vec::new() })
            }
            Err(freehold_store::Error::Damaged(problem)) => {
                Ok(HomeCheck { records: 0, is_empty: false, problems: vec![problem] })
            }
            Err(error) => Err(error.into()),
        }
    }
}

pub(super) fn require_passphrase(passphrase: &str) -> Result<()> {
    if passphrase.is_empty() {
        return Err(HomeError::EmptyPassphrase.into());
    }
    Ok(())
}
