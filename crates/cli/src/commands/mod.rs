//! The commands, one module for each group.

mod audit;
mod booster;
mod cards;
mod club;
mod deck;
mod demo;
mod designer;
mod device;
mod exchange;
mod home;
mod issuer;
mod online;
mod play;
mod publish;
mod recovery;
mod reference;
mod set;
mod space;
mod trade;

use anyhow::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// See boosters, a trade, a double spend caught, a match and an audit, between throwaway homes
    Demo,
    #[command(flatten)]
    Home(home::Command),
    /// Guard against a lost passphrase, computer or key
    #[command(subcommand)]
    Recovery(recovery::Command),
    /// Show what takes the room in this home, or clear it
    Space(space::Space),
    /// Use one collection on several computers
    #[command(subcommand)]
    Device(device::Command),
    /// Open packs of cards
    #[command(subcommand)]
    Booster(booster::Command),
    #[command(flatten)]
    Cards(cards::Command),
    /// Show where a card came from, checking every signature and its pack's draw afresh
    Audit(audit::Command),
    /// Offer, accept and decline trades
    #[command(subcommand)]
    Trade(trade::Command),
    /// List every known trade
    Trades(trade::List),
    #[command(flatten)]
    Exchange(exchange::Command),
    /// Read, save and export deck lists
    #[command(subcommand)]
    Deck(deck::Command),
    /// List, check and pass on sets of cards
    #[command(subcommand)]
    Set(set::Command),
    /// Publish sets and hand out their packs
    #[command(subcommand)]
    Issuer(issuer::Command),
    #[command(flatten)]
    Trust(issuer::Trust),
    #[command(flatten)]
    Online(online::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Club(club::Command),
    #[command(flatten)]
    Designer(designer::Command),
    #[command(flatten)]
    Reference(reference::Command),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Demo => demo::run(context),
            Self::Home(command) => command.run(context),
            Self::Recovery(command) => command.run(context),
            Self::Space(command) => command.run(context),
            Self::Device(command) => command.run(context),
            Self::Booster(command) => command.run(context),
            Self::Cards(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Trade(command) => command.run(context),
            Self::Trades(command) => command.run(context),
            Self::Exchange(command) => command.run(context),
            Self::Deck(command) => command.run(context),
            Self::Set(command) => command.run(context),
            Self::Issuer(command) => command.run(context),
            Self::Trust(command) => command.run(context),
            Self::Online(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Club(command) => command.run(context),
            Self::Designer(command) => command.run(context),
            Self::Reference(command) => command.run(),
        }
    }
}
