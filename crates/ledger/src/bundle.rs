//! The `.freehold` file: a stream of entries, closed by a checksum of all before it.

use std::io::{self, ErrorKind, Read, Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::refusal::at_most;
use crate::{Body, Id, Record, Refusal, Verified, limits};

const MAGIC: &[u8] = b"freehold bundle\n";
const VERSION: u8 = 1;
/// The largest record or image, with room for its framing.
const ENTRY_BYTES: usize = limits::RECORD_BYTES + 1024;

/// One thing in a bundle, as it travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Record(#[serde(with = "serde_bytes")] Vec<u8>),
    Image(#[serde(with = "serde_bytes")] Vec<u8>),
    /// A request for a pack. The redeem code is a secret, so it travels beside the record and never in it.
    Request {
        #[serde(with = "serde_bytes")]
        record: Vec<u8>,
        code: Option<String>,
    },
    /// The set, pack or offer that the bundle was made to deliver. A hint, which nobody signed.
    Subject(Id),
}

/// An [`Entry`] that has passed every check that needs no other record.
#[derive(Clone, Debug)]
pub enum Checked {
    Record(Verified),
    Image { id: Id, bytes: Vec<u8> },
    Request(PackRequest),
    Subject(Id),
}

#[derive(Clone, Debug)]
pub struct PackRequest {
    pub record: Verified,
    pub code: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The bundle could not be read: {0}.")]
    Io(io::Error),
}

impl Entry {
    pub fn size(&self) -> usize {
        match self {
            Self::Record(bytes) | Self::Image(bytes) => bytes.len(),
            Self::Request { record, code } => record.len() + code.as_ref().map_or(0, String::len),
            Self::Subject(id) => id.0.len(),
        }
    }

    pub fn check(self) -> Result<Checked, Refusal> {
        match self {
            Self::Record(bytes) => Ok(Checked::Record(Record::decode(bytes)?.verify()?)),
            Self::Image(bytes) => {
                at_most("An image's size in bytes", bytes.len(), limits::IMAGE_BYTES)?;
                Ok(Checked::Image { id: Id::of(&bytes), bytes })
            }
            Self::Request { record, code } => {
                at_most("The length of a code", code.as_ref().map_or(0, String::len), limits::NAME_BYTES)?;
                let record = Record::decode(record)?.verify()?;
                let is_request = matches!(record.body(), Body::Request(_));
                is_request.then_some(Checked::Request(PackRequest { record, code })).ok_or(Refusal::Damaged)
            }
            Self::Subject(id) => Ok(Checked::Subject(id)),
        }
    }
}

impl From<&Verified> for Entry {
    fn from(record: &Verified) -> Self {
        Self::Record(record.bytes().to_vec())
    }
}

/// Writes in small pieces, so give it a buffered writer.
pub struct BundleWriter<W> {
    output: W,
    checksum: Sha256,
}

impl<W: Write> BundleWriter<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { output, checksum: Sha256::new() };
        writer.write(MAGIC)?;
        writer.write(&[VERSION])?;
        Ok(writer)
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let encoded = postcard::to_stdvec(entry).map_err(io::Error::other)?;
        self.write(&u32::try_from(encoded.len()).map_err(io::Error::other)?.to_be_bytes())?;
        self.write(&encoded)
    }

    /// Closes the bundle, which no reader accepts otherwise.
    pub fn finish(mut self) -> io::Result<W> {
        self.write(&[0; 4])?;
        self.output.write_all(&self.checksum.finalize())?;
        self.output.flush()?;
        Ok(self.output)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.output.write_all(bytes)
    }
}

/// Yields a bundle's entries. Damage may show only at the end, so nothing is certain before that.
pub struct BundleReader<R> {
    input: R,
    checksum: Sha256,
    position: u64,
    ended: bool,
}

impl<R: Read> BundleReader<R> {
    pub fn new(input: R) -> Result<Self, BundleError> {
        let mut reader = Self { input, checksum: Sha256::new(), position: 0, ended: false };
        match reader.read_array::<{ MAGIC.len() + 1 }>() {
            Ok([magic @ .., VERSION]) if magic == MAGIC => Ok(reader),
            Ok([magic @ .., version]) if magic == MAGIC && version > VERSION => Err(Refusal::Newer.into()),
            Ok(_) | Err(BundleError::Refused(_)) => Err(Refusal::NotABundle.into()),
            Err(error) => Err(error),
        }
    }

    /// The number of bytes read so far.
    pub fn position(&self) -> u64 {
        self.position
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, BundleError> {
        let size = u32::from_be_bytes(self.read_array()?) as usize;
        if size == 0 {
            let expected: [u8; 32] = self.checksum.clone().finalize().into();
            let whole = self.read_array()? == expected && self.read_array::<1>().is_err();
            return if whole { Ok(None) } else { Err(Refusal::Damaged.into()) };
        }
        if size > ENTRY_BYTES {
            return Err(Refusal::Damaged.into());
        }
        let mut encoded = vec![0; size];
        self.read(&mut encoded)?;
        match postcard::take_from_bytes(&encoded) {
            Ok((entry, [])) => Ok(Some(entry)),
            _ => Err(Refusal::Damaged.into()),
        }
    }

    fn read_array<const N: usize>(&mut self) -> Result<[u8; N], BundleError> {
        let mut bytes = [0; N];
        self.read(&mut bytes).map(|()| bytes)
    }

    fn read(&mut self, bytes: &mut [u8]) -> Result<(), BundleError> {
        self.input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => Refusal::Damaged.into(),
            _ => BundleError::Io(error),
        })?;
        self.checksum.update(&*bytes);
        self.position += bytes.len() as u64;
        Ok(())
    }
}

impl<R: Read> Iterator for BundleReader<R> {
    type Item = Result<Entry, BundleError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.read_entry().transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}
