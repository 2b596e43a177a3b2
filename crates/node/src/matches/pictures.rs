//! Cards' pictures, which travel by themselves and behind all else.
//!
//! A home asks for the pictures of every face in the match that it lacks, in the order of their hashes. So neither
//! what it asks for nor when depends on what it has seen.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use freehold_ledger::{Id, Key, bounded};
use freehold_net::{Connection, Service, Stream};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tokio::sync::watch;

use crate::Result;
use crate::home::Home;
use crate::online::work_for;
use crate::runtime::RUNTIME;
use crate::wallet::Wallet;

/// As many as a match has faces.
const PER_REQUEST: usize = 512;
/// A host may still be fetching what its guests want, so they ask again, ever more slowly.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// It is answered with an `Option` of bytes for each, in order.
#[derive(Serialize, Deserialize)]
struct Wanted(#[serde(deserialize_with = "bounded::list::<_, _, PER_REQUEST>")] Vec<Id>);

pub(crate) struct Gallery {
    home: Home,
    wallet: Wallet,
}

impl Gallery {
    pub(super) fn new(home: &Home, wallet: &Wallet) -> Arc<Self> {
        Arc::new(Self { home: home.clone(), wallet: wallet.clone() })
    }

    pub(crate) fn serve(self: &Arc<Self>, stream: Stream) {
        let (gallery, peer) = (Arc::clone(self), stream.peer());
        RUNTIME.spawn(async move {
            if let Err(error) = gallery.answer(stream).await {
                tracing::info!(%peer, %error, "a request for pictures ended early");
            }
        });
    }

    async fn answer(self: Arc<Self>, mut stream: Stream) -> Result<()> {
        let Wanted(hashes) = stream.receive().await?;
        for hash in hashes {
            let picture =
                work_for(&self, stream.connection(), move |gallery| gallery.wallet.picture(&hash)).await?;
            // One that is too large to send is too large to be shown.
            let picture = picture.filter(|bytes| bytes.len() + 16 <= stream.max_message_bytes());
            stream.send(&picture.map(ByteBuf::from)).await?;
        }
        stream.finish().await;
        Ok(())
    }

    /// Fetches from `sources`, as they come and go, until none is lacking. `tell` hears what still is.
    pub(super) async fn fetch(
        self: Arc<Self>,
        mut lacking: BTreeSet<Id>,
        sources: watch::Receiver<Vec<Connection>>,
        tell: impl Fn(&BTreeSet<Id>) + Send + Sync,
    ) {
        let (mut pause, mut refused) = (FIRST_PAUSE, BTreeSet::new());
        while !lacking.is_empty() {
            let connections = sources.borrow().clone();
            for source in connections.iter().filter(|source| source.offers(Service::Pictures)) {
                if !refused.contains(&source.peer()) {
                    match self.fetch_from(source, &mut lacking, &tell).await {
                        Ok(())
                        | Err(crate::Error::Net(_) | crate::Error::Store(freehold_store::Error::Busy)) => {}
                        Err(error) => {
                            tracing::warn!(peer = %source.peer(), %error, "no more pictures are taken from a peer");
                            refused.insert(source.peer());
                        }
                    }
                }
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    async fn fetch_from(
        self: &Arc<Self>,
        source: &Connection,
        lacking: &mut BTreeSet<Id>,
        tell: &(impl Fn(&BTreeSet<Id>) + Send + Sync),
    ) -> Result<()> {
        let before: Vec<Id> = lacking.iter().copied().collect();
        let (still, wanted) = work_for(self, source, move |gallery| gallery.sort_out(&before)).await?;
        *lacking = still;
        tell(lacking);
        if wanted.is_empty() {
            return Ok(());
        }
        let (mut stream, peer) = (source.open(Service::Pictures).await?, Key(source.peer().0));
        stream.send(&Wanted(wanted.clone())).await?;
        for hash in wanted {
            if let Some(picture) = stream.receive::<Option<ByteBuf>>().await? {
                let keep =
                    move |gallery: &Self| gallery.wallet.keep_picture(&peer, &hash, picture.into_vec());
                work_for(self, source, keep).await?;
                lacking.remove(&hash);
                tell(lacking);
            }
        }
        Ok(())
    }

    /// The pictures that are still lacking, and those of them that can be kept, because a kept record names them.
    fn sort_out(&self, hashes: &[Id]) -> Result<(BTreeSet<Id>, Vec<Id>)> {
        let lacking = self.wallet.lacking_pictures(hashes)?;
        let wanted = self.home.store().read(|view| {
            let named =
                |hash: &Id| view.is_mentioned(hash).map(|is_named| is_named.then_some(*hash)).transpose();
            lacking.iter().filter_map(named).take(PER_REQUEST).collect::<Result<_, _>>()
        })?;
        Ok((lacking.into_iter().collect(), wanted))
    }
}
