//! Which automatic moves give nothing away.
//!
//! A move that comes at once tells the others that the seat had no other. That is harmless only if they can work
//! it out for themselves, from the open table and from what the move itself proves.

use freehold_dealer::FaceSet;

use super::Game;
use crate::Seat;
use crate::action::{Action, Pick};
use crate::tableau::CardId;
use crate::view::Choice;

/// So many of these cards must have one of the faces beside them, which are all that they publicly could have.
struct Requirement {
    cards: Vec<(CardId, FaceSet)>,
    count: usize,
}

impl Requirement {
    fn is_impossible(&self) -> bool {
        self.cards.len() < self.count
    }

    /// Whether no card can serve both, and there are too few to serve each.
    fn excludes(&self, other: &Self) -> bool {
        let mut shared = 0;
        for (card, faces) in &self.cards {
            if let Some((_, others)) = other.cards.iter().find(|(other, _)| other == card) {
                if faces.intersection(others) != FaceSet::default() {
                    return false;
                }
                shared += 1;
            }
        }
        self.cards.len() + other.cards.len() - shared < self.count + other.count
    }
}

impl Game {
    /// The seat's [automatic](Self::automatic) move, if its being automatic does not depend on hidden cards.
    pub(crate) fn harmless_automatic(&self, seat: Seat) -> Option<Choice> {
        let choice = self.automatic(seat)?;
        let (actions, taken) = (self.offered(seat), usize::from(choice.action));
        let proved = self.requirements(&actions[taken]);
        let is_forced = |pick| {
            let Requirement { cards, count } = self.requirement_of(pick);
            cards.len() == count
        };
        let is_ruled_out = |action| {
            let fails = |needed: &Requirement| {
                needed.is_impossible() || proved.iter().any(|own| own.excludes(needed))
            };
            self.requirements(action).iter().any(fails)
        };
        let mut others = actions[..taken].iter().chain(&actions[taken + 1..]);
        (actions[taken].picks.iter().all(is_forced) && others.all(is_ruled_out)).then_some(choice)
    }

    fn requirements(&self, action: &Action) -> Vec<Requirement> {
        let claims = action.claims.iter();
        let claims = claims.map(|claim| {
            self.requirement(&claim.cards, &claim.faces, claim.at_least.unwrap_or(claim.cards.len()))
        });
        action.picks.iter().map(|pick| self.requirement_of(pick)).chain(claims).collect()
    }

    fn requirement_of(&self, pick: &Pick) -> Requirement {
        let any_face = FaceSet::default().complement();
        self.requirement(&pick.cards, &pick.only.unwrap_or(any_face), pick.bounds().0)
    }

    fn requirement(&self, cards: &[CardId], faces: &FaceSet, count: usize) -> Requirement {
        let fitting = |&id: &CardId| {
            let faces = self.dealer.possible(self.table.card(id)?.slot).intersection(faces);
            (faces != FaceSet::default()).then_some((id, faces))
        };
        Requirement { cards: cards.iter().filter_map(fitting).collect(), count }
    }
}
