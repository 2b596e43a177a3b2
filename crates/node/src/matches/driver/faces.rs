//! The faces of a match, whose pictures arrive while it is played.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use freehold_engine::FaceView;
use freehold_formats::Face;
use freehold_ledger::Id;
use freehold_net::Connection;
use freehold_table::Table;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::Services;
use super::handle::Mailbox;
use crate::games::faces_in_play;
use crate::runtime::RUNTIME;

pub(super) struct Faces {
    faces: Vec<Face>,
    lacking: watch::Receiver<BTreeSet<Id>>,
    sources: watch::Sender<Vec<Connection>>,
    fetching: AbortHandle,
}

impl Faces {
    /// `None` until the match has begun.
    pub(super) fn of(table: &Table, services: &Services, mailbox: &Mailbox) -> Option<Self> {
        let (board, designs) = (table.board()?, table.game().set_designs());
        let of_the_set: BTreeMap<_, _> =
            designs.iter().filter_map(|design| Some((&design.id, design.image?))).collect();
        let picture =
            |face: &FaceView| board.pictures.get(&face.design).or(of_the_set.get(&face.design)).copied();
        let wanted: Vec<Id> = board.view.faces.iter().filter_map(picture).collect();
        let lacking = BTreeSet::from_iter(services.wallet.lacking_pictures(&wanted).unwrap_or(wanted));

        let ((tell, told), (sources, followed)) =
            (watch::channel(lacking.clone()), watch::channel(Vec::new()));
        let mailbox = mailbox.clone();
        let fetch = Arc::clone(&services.gallery).fetch(lacking, followed, move |still| {
            if tell.send_replace(still.clone()) != *still {
                mailbox.nudge();
            }
        });
        let faces = faces_in_play(table.game(), &board.view.faces, picture);
        Some(Self { faces, lacking: told, sources, fetching: RUNTIME.spawn(fetch).abort_handle() })
    }

    pub(super) fn fetch_from(&self, company: &[Connection]) {
        self.sources.send_replace(company.to_vec());
    }

    /// A face whose picture has not come yet shows its name and text.
    pub(super) fn as_they_stand(&self) -> Vec<Face> {
        let lacking = self.lacking.borrow();
        let is_here = |hash: &String| hash.parse().is_ok_and(|hash: Id| !lacking.contains(&hash));
        self.faces
            .iter()
            .map(|face| Face { image: face.image.clone().filter(is_here), ..face.clone() })
            .collect()
    }

    pub(super) fn pictures_awaited(&self) -> u32 {
        self.lacking.borrow().len() as u32
    }
}

impl Drop for Faces {
    fn drop(&mut self) {
        self.fetching.abort();
    }
}
