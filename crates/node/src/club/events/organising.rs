//! What an organiser does: making an event from a plan, and giving it orders.

use std::path::Path;

use freehold_club::event::{Decks, Organiser, Plan, Prize};
use freehold_dealer::Kind;
use freehold_engine::Lists;
use freehold_table::Game;

use super::hosting::Hosting;
use super::kept::Label;
use super::{EventDecks, EventOrder, EventPlan, EventView, Events, PrizePlan, Running, orders};
use crate::error::ClubError;
use crate::games::theme_column;
use crate::home;
use crate::issuer::Gift;
use crate::words::clipped;
use crate::{Error, Result};

const SEATS: u8 = 2;
/// So that a label fits, whatever its letters.
const LABEL_CHARS: usize = 64;

pub struct Organising {
    events: Events,
}

impl Organising {
    pub(in crate::club) fn new(events: &Events) -> Self {
        Self { events: events.clone() }
    }

    /// Makes an event and runs it here. This goes online.
    pub fn organise_event(&self, plan: &EventPlan) -> Result<EventView> {
        self.run(plan, |_| ())
    }

    /// As `organise_event`, for a command that stays with it and writes its `file` at the end.
    pub fn host(&self, plan: &EventPlan, file: Option<&Path>) -> Result<EventView> {
        // A file that cannot be written is better found now than at the end.
        file.map(|file| self.events.services.home.destination(file)).transpose()?;
        let file = file.map(|file| std::path::absolute(file).unwrap_or_else(|_| file.to_owned()));
        self.run(plan, |label| (label.is_a_command_s, label.file) = (true, file))
    }

    /// Makes an event for this home's `serve` or window to take up.
    pub fn create(&self, plan: &EventPlan) -> Result<EventView> {
        let (_, label, _) = self.make(plan, |_| Ok(()))?;
        self.events.view(&label)
    }

    /// It reaches the event whichever process of this home runs it.
    pub fn order_event(&self, id: &str, order: EventOrder) -> Result<()> {
        let label = self.events.services.kept.find(id)?;
        match label.is_mine().then(|| self.events.start(&label, None)) {
            Some(Ok(Running::Hosting(worker, _))) => worker.ask(|it| it.obey(order))?,
            Some(Err(Error::Club(ClubError::HeldElsewhere))) => {
                orders::send(&self.events.services.home, &label.id, order)
            }
            Some(Err(error)) => Err(error),
            _ => Err(ClubError::NotOrganiser.into()),
        }
    }

    fn run(&self, plan: &EventPlan, note: impl FnOnce(&mut Label)) -> Result<EventView> {
        let services = &self.events.services;
        let (organiser, label, file) = self.make(plan, |label| {
            note(label);
            services.tables.listen(None).map(|address| label.address = Some(address))
        })?;
        self.events.start_with(label.id, || Ok(Hosting::start(organiser, file, services.clone())))?;
        self.events.view(&label)
    }

    fn make(
        &self,
        plan: &EventPlan,
        note: impl FnOnce(&mut Label) -> Result<()>,
    ) -> Result<(Organiser, Label, freehold_store::OpenMatch)> {
        let services = &self.events.services;
        services.home.store().read(home::require_up_to_date)?;
        self.events.require_room()?;
        let game = self.game_of(plan)?.in_format(plan.format.as_deref())?;
        let terms = Plan {
            prizes: plan.prizes.iter().map(|it| self.prize(it)).collect::<Result<_>>()?,
            ..settle(plan, &game)?
        };
        let name = services.home.whoami()?.name.replace(char::is_control, " ");
        let (organiser, first) =
            Organiser::new(services.kit(), &name, home::now(), terms, &game, &mut rand::rng())?;
        let mut label = Label::new(organiser.log().id(), &organiser.log().terms().plan.name, None);
        note(&mut label)?;
        services.games.accept_own_folder(&game)?;
        let file = services.kept.create(&label, &first)?;
        Ok((organiser, label, file))
    }

    fn game_of(&self, EventPlan { game, set, decks, .. }: &EventPlan) -> Result<Game> {
        let games = &self.events.services.games;
        let (EventDecks::Sealed | EventDecks::Drafted, Some(set)) = (decks, set) else {
            return games.game_to_play(game, set.as_deref(), Some(SEATS));
        };
        let wanted = games.find_game(game)?;
        if wanted.takes_a_set() {
            return games.find_set(set)?.to_open_packs_of(&wanted);
        }
        let its_game = games.game_to_draft(set)?;
        if its_game.ruleset.hash() == wanted.ruleset.hash() {
            return Ok(its_game);
        }
        let (set, its_game, game) = (set.clone(), its_game.name().to_owned(), wanted.name().to_owned());
        Err(ClubError::OtherGame { set, its_game, game }.into())
    }

    fn prize(&self, PrizePlan { first, last, set, packs, card }: &PrizePlan) -> Result<Prize> {
        let count = if card.is_some() { (*packs).max(1) } else { *packs };
        let gift = Gift { set: set.clone(), count, starter: None, card: card.clone() };
        let (gift, words) = self.events.services.gifts.giving.examine(gift)?;
        let gift = serde_json::to_vec(&gift).expect("a gift is plain data");
        Ok(Prize { first: *first, last: *last, label: clipped(&words, LABEL_CHARS), gift })
    }
}

/// What the plan leaves open takes its default. The dealer is the one that costs a referee the least.
fn settle(plan: &EventPlan, game: &Game) -> Result<Plan> {
    let name =
        Some(plan.name.trim()).filter(|name| !name.is_empty()).map_or_else(|| game.title(), str::to_owned);
    let usual = Plan::new(&name, plan.players, game);
    let lightest = game.ruleset.dealers(SEATS).contains(&Kind::Elgamal).then(|| Kind::Elgamal.name());
    let dealer = game.dealer_named(plan.dealer.as_deref().or(lightest), SEATS)?;
    let lists: Lists = plan.lists.unwrap_or(game.default_lists(dealer));
    let decks = match plan.decks {
        EventDecks::Constructed if plan.set.is_none() => Decks::Constructed,
        EventDecks::Constructed | EventDecks::Proxies => Decks::Proxies,
        EventDecks::Sealed => Decks::Sealed,
        EventDecks::Drafted => {
            let packs = plan
                .packs
                .or_else(|| crate::matches::packs_for_a_deck(game))
                .unwrap_or(freehold_table::USUAL_PACKS);
            if !crate::matches::can_fill_a_deck(game, packs) {
                return Err(ClubError::FewPacks(packs).into());
            }
            Decks::Drafted { packs, cube: None, group_column: theme_column(game) }
        }
    };
    Ok(Plan {
        starts_when_full: plan.starts_when_full,
        system: plan.system.into(),
        rounds: plan.rounds,
        best_of: plan.best_of.unwrap_or(usual.best_of),
        clock_seconds: plan.clock_seconds.unwrap_or(usual.clock_seconds),
        options: plan.options.clone(),
        building_seconds: plan.building_seconds.unwrap_or(usual.building_seconds),
        pause_seconds: plan.pause_seconds,
        decks,
        dealer,
        lists,
        ..usual
    })
}
