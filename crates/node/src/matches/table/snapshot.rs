//! The table as the front end sees it.

use std::time::Instant;

use freehold_engine::View;

use super::play::Play;
use super::{Stage, Table};
use crate::matches::wire::Seated;
use crate::matches::{Clock, DealerInfo, MatchStage, MatchView, PlayView, PlayerView};

pub(super) struct Snapshot {
    view: MatchView,
    waiting_since: Option<Instant>,
}

impl Snapshot {
    /// The view, with its clock read now.
    pub(super) fn view(&self) -> MatchView {
        let mut view = self.view.clone();
        if let Some((clock, since)) =
            view.play.as_mut().and_then(|play| play.clock.as_mut()).zip(self.waiting_since)
        {
            clock.seconds_left = seconds_left(clock.limit_seconds, since);
        }
        view
    }
}

pub(super) fn seconds_left(limit_seconds: u32, since: Instant) -> u32 {
    limit_seconds.saturating_sub(since.elapsed().as_secs().try_into().unwrap_or(u32::MAX))
}

impl Table {
    pub(super) fn snapshot(&self) -> Snapshot {
        let room = &self.room;
        let (stage, play) = match &self.stage {
            Stage::Lobby(lobby) => (lobby.stage(room), None),
            Stage::Play(play) if play.is_over() => {
                (MatchStage::Over { settled: play.is_settled(room) }, Some(play))
            }
            Stage::Play(play) => (MatchStage::Playing, Some(play)),
            Stage::Closed(reason) => (MatchStage::Closed { reason: reason.clone() }, None),
        };
        let view = MatchView {
            id: room.id.clone(),
            game: room.info.clone(),
            dealer: DealerInfo::new(room.settings.dealer, vec![room.settings.seats]),
            options: room.settings.options.clone(),
            sealed: room.settings.sealed,
            seats: room.settings.seats,
            clock_seconds: room.settings.clock_seconds,
            hosting: room.is_host(),
            ticket: room
                .takes_guests()
                .then(|| room.tables.peers.presence().current_ticket())
                .flatten()
                .map(|ticket| ticket.to_string()),
            players: room.roster.players.iter().map(|player| self.player_view(player)).collect(),
            spectators: room.roster.spectators,
            connected: room.is_host() || room.links.ids().next().is_some(),
            stage,
            chat: room.talk.iter().cloned().collect(),
            play: play.map(|play| self.play_view(play)),
        };
        Snapshot { view, waiting_since: play.map(|play| play.waiting_since()) }
    }

    fn player_view(&self, player: &Seated) -> PlayerView {
        let Seated { key, name, bot, connected } = player.clone();
        PlayerView { key: key.to_string(), name, bot, me: key == self.room.tables.home.key(), connected }
    }

    fn play_view(&self, play: &Play) -> PlayView {
        let limit = self.room.settings.clock_seconds.filter(|_| !play.is_over());
        PlayView {
            table: View { outcome: play.outcome(), ..play.mine().view() },
            faces: play.faces.clone(),
            step: play.mine().step(),
            clock: limit.map(|limit| Clock {
                awaited: play.awaited(),
                limit_seconds: limit,
                seconds_left: limit,
            }),
        }
    }
}
