//! Pictures, which travel apart from the records that name them.

use freehold_ledger::{Checked, Entry, Id, Key};

use super::Wallet;
use crate::Result;
use crate::error::{LookupError, WalletError};

impl Wallet {
    /// The media type and the bytes of a picture, once they have been found to be one.
    pub fn image(&self, hash: &str) -> Result<(&'static str, Vec<u8>)> {
        let image = self.picture(&hash.parse()?)?.ok_or(LookupError::Picture)?;
        Ok((freehold_formats::image_media_type(&image)?, image))
    }

    pub fn picture(&self, hash: &Id) -> Result<Option<Vec<u8>>> {
        Ok(self.home.store().read(|view| view.image(hash))?)
    }

    /// Those of `hashes` whose pictures this home does not hold, in the same order.
    pub fn lacking_pictures(&self, hashes: &[Id]) -> Result<Vec<Id>> {
        self.home.store().read(|view| {
            let lacking = |hash: &Id| Ok((!view.has_image(hash)?).then_some(*hash));
            hashes.iter().filter_map(|hash| lacking(hash).transpose()).collect()
        })
    }

    /// Keeps a peer's answer to a request for `hash`, if it is that picture, a kept record names it, and the
    /// peer has quota left.
    pub fn keep_picture(&self, from: &Key, hash: &Id, bytes: Vec<u8>) -> Result<()> {
        let picture = Entry::Image(bytes).check()?;
        match &picture {
            Checked::Image { id, bytes } if id == hash => freehold_formats::image_media_type(bytes)?,
            _ => return Err(WalletError::WrongPicture.into()),
        };
        self.home.store().write(|tx| {
            if !tx.is_mentioned(hash)? {
                return Err(WalletError::StrayPicture.into());
            }
            if tx.add_within_quota(from, vec![picture])? {
                Ok(())
            } else {
                Err(freehold_store::Error::Quota.into())
            }
        })
    }
}
