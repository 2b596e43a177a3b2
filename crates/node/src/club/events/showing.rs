//! An event as the front end sees it.

use freehold_club::event::{
    Basis, Bout, Decks, Entrant, Listed, Log, Notice, Organiser, Pairing, Part, Pod, PodState, Score, Stage,
    Standing, System, token,
};
use freehold_engine::Fixture;
use freehold_ledger::Key;
use freehold_net::Ticket;

use super::*;
use crate::games::{DealerInfo, GameOrigin};
use crate::matches::now;

/// A log, and who looks at it.
pub(super) struct Onlooker<'a> {
    pub(super) log: &'a Log,
    pub(super) me: Option<Key>,
}

pub(super) fn of_organiser(
    services: &Services,
    organiser: &Organiser,
    is_running: bool,
) -> Result<EventView> {
    let ticket = services.peers.presence().current_ticket().filter(|_| is_running);
    let mut view = view(services, organiser.log(), ticket, &organiser.notice(now()))?;
    for standing in &mut view.standings {
        standing.connected =
            standing.player.key.parse().ok().filter(|_| is_running).map(|key| organiser.is_connected(&key));
    }
    (view.summary.part, view.connected, view.collected) =
        (EventPart::Organising, view.summary.ticket.is_some(), true);
    Ok(view)
}

pub(super) fn of_entrant(services: &Services, entrant: &Entrant, organiser: &Ticket) -> Result<EventView> {
    let (log, tables) = (entrant.log().ok_or(ClubError::Unanswered)?, &services.tables);
    let mut view = view(services, log, Some(organiser.clone()), &entrant.notice(now()))?;
    if log.stage().is_open() {
        services.decks.offer(&view.summary.id, log.game());
    }
    let table_of = |fixture: &Fixture| RefereedTables::id_of(&entrant.organiser(), fixture);
    view.summary.my_table = entrant.my_table().map(|fixture @ Fixture { round, table, .. }| {
        let id = table_of(&fixture);
        EventSeat { round, table, match_id: tables.is_open(id).then(|| id.to_string()) }
    });
    view.summary.part = entrant.part().into();
    let mine = log.tables_of(&services.home.key());
    let contested = mine.into_iter().find(|fixture| tables.is_contested(table_of(fixture)).unwrap_or(false));
    let contested =
        contested.map(|it| freehold_club::event::Trouble::FalseResult { round: it.round }.to_string());
    view.trouble = entrant.trouble().map(ToString::to_string).or(contested);
    view.pool =
        log.pool().map(|pool| pool.id).filter(|pool| tables.has_pool(*pool)).map(|pool| pool.to_string());
    (view.connected, view.collected) = (entrant.is_caught_up(), !entrant.has_prizes_to_collect());
    Ok(view)
}

pub(super) fn summary(
    Listed { id, terms, stage, entered, round }: &Listed,
    organiser: Person,
    ticket: Option<Ticket>,
) -> EventSummary {
    let plan = &terms.plan;
    let is_a_stranger = organiser.name == format!("{:.8}", terms.organiser);
    let name = if is_a_stranger { terms.organiser_name.clone() } else { organiser.name.clone() };
    EventSummary {
        id: id.to_string(),
        name: plan.name.clone(),
        organiser: Person { name, ..organiser },
        ticket: ticket.map(|ticket| ticket.for_table(id.token()).to_string()),
        created: terms.created,
        game: terms.game_name.clone(),
        format: terms.format.clone(),
        system: plan.system.into(),
        decks: (&plan.decks).into(),
        best_of: plan.best_of,
        clock_seconds: plan.clock_seconds,
        places: plan.players,
        entered: *entered,
        prizes: plan
            .prizes
            .iter()
            .map(|it| EventPrize { first: it.first, last: it.last, label: it.label.clone() })
            .collect(),
        stage: (*stage).into(),
        round: *round,
        part: EventPart::Watching,
        my_table: None,
    }
}

fn view(services: &Services, log: &Log, ticket: Option<Ticket>, notice: &Notice) -> Result<EventView> {
    let (terms, onlooker) = (log.terms(), Onlooker { log, me: Some(services.home.key()) });
    let mut rounds = onlooker.rounds();
    for (fixture, _) in log.open_tables() {
        let pairings = usize::from(fixture.round).checked_sub(1).and_then(|round| rounds.get_mut(round));
        if let Some(pairing) = pairings.into_iter().flatten().find(|pairing| pairing.table == fixture.table) {
            let table = RefereedTables::id_of(&terms.organiser, &fixture);
            pairing.ticket = ticket.clone().map(|ticket| ticket.for_table(token(&fixture)).to_string());
            pairing.match_id = services.tables.is_open(table).then(|| table.to_string());
        }
    }
    let pod = |Pod { table, players, state, .. }: &Pod| EventPod {
        table: *table,
        players: players.iter().map(|key| onlooker.player(key)).collect(),
        drafting: *state == PodState::Drafting,
    };
    let bout = |Bout { table, players, winner }: Bout| EventBout {
        table,
        players: players.map(|key| key.map(|key| onlooker.player(&key))),
        winner: (0..)
            .zip(players)
            .find_map(|(side, key)| (winner.is_some() && key == winner).then_some(side)),
    };
    let origin =
        if terms.organiser == services.home.key() { GameOrigin::Folder } else { GameOrigin::Unknown };
    Ok(EventView {
        summary: summary(&log.listed(), services.peers.directory().person(terms.organiser), ticket),
        game: services.games.describe_game(log.game(), origin)?,
        dealer: DealerInfo::new(terms.plan.dealer, vec![2]),
        lists: terms.plan.lists,
        options: terms.plan.options.clone(),
        takes_a_deck: log.takes_a_deck(),
        starts_when_full: terms.plan.starts_when_full,
        rounds_planned: log.planned_rounds(),
        connected: false,
        trouble: None,
        seconds_left: notice.seconds_left,
        can_advance: log.is_round_complete(),
        standings: onlooker.standings(&notice.ready),
        pods: log.pods().iter().filter(|pod| pod.state != PodState::Broken).map(pod).collect(),
        rounds,
        bracket: log.bracket().into_iter().map(|round| round.into_iter().map(bout).collect()).collect(),
        pool: None,
        awards: onlooker.awards(),
        collected: false,
    })
}

impl Onlooker<'_> {
    pub(super) fn standings(&self, ready: &[Key]) -> Vec<EventStanding> {
        let show = |standing @ Standing { place, key, points, wins, losses, draws, left, .. }: Standing| {
            EventStanding {
                player: self.player(&key),
                opponents_match_share: standing.opponents_match_share.fraction(),
                game_share: standing.game_share.fraction(),
                opponents_game_share: standing.opponents_game_share.fraction(),
                dropped: left.is_some(),
                ready: ready.contains(&key),
                connected: None,
                place,
                points,
                wins,
                losses,
                draws,
            }
        };
        self.log.standings().into_iter().map(show).collect()
    }

    pub(super) fn rounds(&self) -> Vec<Vec<EventPairing>> {
        let show = |pairing: &Pairing| EventPairing {
            table: pairing.table,
            players: pairing.players().iter().map(|key| self.player(key)).collect(),
            result: pairing.result.map(|(score, basis)| EventResult {
                score: score.into(),
                winner: score.winner().map(|side| side as u8),
                basis: basis.into(),
            }),
            reports: pairing.reports.map(|report| report.map(Into::into)),
            rulings: pairing
                .rulings
                .iter()
                .map(|it| EventRuling { score: it.score.into(), note: it.note.clone() })
                .collect(),
            needs_ruling: pairing.needs_ruling(),
            ticket: None,
            match_id: None,
        };
        self.log.rounds().iter().map(|round| round.iter().map(show).collect()).collect()
    }

    pub(super) fn awards(&self) -> Vec<EventAward> {
        let awards = self.log.awards().iter();
        awards
            .map(|it| EventAward {
                player: self.player(&it.to),
                place: it.place,
                label: it.prize.label.clone(),
            })
            .collect()
    }

    fn player(&self, key: &Key) -> EventPlayer {
        let name = self.log.player(key).map(|player| player.name.clone()).unwrap_or_default();
        EventPlayer { key: key.to_string(), name, me: self.me == Some(*key) }
    }
}

impl From<Score> for EventScore {
    fn from(Score { wins, draws }: Score) -> Self {
        Self { wins, draws }
    }
}

impl From<EventScore> for Score {
    fn from(EventScore { wins, draws }: EventScore) -> Self {
        Self { wins, draws }
    }
}

impl From<System> for EventSystem {
    fn from(system: System) -> Self {
        match system {
            System::Swiss => Self::Swiss,
            System::RoundRobin => Self::RoundRobin,
            System::Knockout => Self::Knockout,
        }
    }
}

impl From<EventSystem> for System {
    fn from(system: EventSystem) -> Self {
        match system {
            EventSystem::Swiss => Self::Swiss,
            EventSystem::RoundRobin => Self::RoundRobin,
            EventSystem::Knockout => Self::Knockout,
        }
    }
}

impl std::str::FromStr for EventSystem {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<System>().map(Into::into)
    }
}

impl From<&Decks> for EventDecks {
    fn from(decks: &Decks) -> Self {
        match decks {
            Decks::Constructed => Self::Constructed,
            Decks::Proxies => Self::Proxies,
            Decks::Sealed => Self::Sealed,
            Decks::Drafted { .. } => Self::Drafted,
        }
    }
}

impl From<Stage> for EventStage {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Entering => Self::Entering,
            Stage::Drafting => Self::Drafting,
            Stage::Building => Self::Building,
            Stage::Playing => Self::Playing,
            Stage::Finished => Self::Finished,
            Stage::Cancelled => Self::Cancelled,
        }
    }
}

impl From<Basis> for EventBasis {
    fn from(basis: Basis) -> Self {
        match basis {
            Basis::Bye => Self::Bye,
            Basis::Played => Self::Played,
            Basis::Forfeit => Self::Forfeit,
            Basis::Reported => Self::Reported,
            Basis::Ruled => Self::Ruled,
        }
    }
}

impl From<Part> for EventPart {
    fn from(part: Part) -> Self {
        match part {
            Part::Watching => Self::Watching,
            Part::Applying => Self::Applying,
            Part::Refused(reason) => Self::Refused { reason },
            Part::Entered => Self::Entered,
            Part::Leaving => Self::Leaving,
            Part::Left => Self::Left,
        }
    }
}
