//! Bots think on threads of their own, so that the table keeps answering meanwhile.

use std::thread;
use std::time::{Duration, Instant};

use freehold_engine::{Bot, Choice, Match, Position};

use super::{Mailbox, Stage};
use crate::matches::BotStyle;
use crate::matches::refusal;
use crate::runtime::RUNTIME;

pub(super) struct BotSeat {
    style: BotStyle,
    /// The last step for which it was asked to move.
    asked_at: Option<u32>,
}

impl BotSeat {
    pub(super) fn new(style: BotStyle) -> Self {
        Self { style, asked_at: None }
    }

    /// Sets the bot thinking, if local seat `index` has a move to make.
    pub(super) fn consider(&mut self, engine: &Match, index: usize, mailbox: &Mailbox) {
        let step = engine.step();
        let Some(position) = (self.asked_at != Some(step)).then(|| engine.position()).flatten() else {
            return;
        };
        self.asked_at = Some(step);
        let (style, mailbox) = (self.style, mailbox.clone());
        thread::spawn(move || {
            let choice = think(&position, style);
            RUNTIME.block_on(mailbox.post_vital(move |table| match &mut table.stage {
                Stage::Play(play) if play.mine().outcome().is_none() => play.act(
                    index,
                    step,
                    &choice.ok_or_else(|| refusal("The game has left a bot with no move."))?,
                ),
                _ => Ok(()),
            }));
        });
    }
}

fn think(position: &Position, style: BotStyle) -> Option<Choice> {
    let began = Instant::now();
    let budget = Duration::from_millis(style.think_ms.into());
    let rng = &mut rand::rng();
    let choice = if budget.is_zero() {
        position.choose(Bot::Hinted, rng)
    } else {
        position.search(rng, |_| began.elapsed() >= budget)
    };
    thread::sleep(Duration::from_millis(style.pace_ms.into()).saturating_sub(began.elapsed()));
    choice
}
