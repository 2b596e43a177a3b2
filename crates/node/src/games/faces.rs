//! How a game's cards are drawn.

use freehold_engine::FaceView;
use freehold_formats::{Face, Look, SetFolder};
use freehold_ledger::Id;
use freehold_table::Game;

use super::catalogue::look_of;
use crate::cards::COVER_FACES;

/// The basics whose pictures go with a pool.
const PICTURED_BASICS: usize = 64;

fn look(game: &Game) -> Option<Look> {
    game.set.as_ref().map(|set| Look::from_stored(&set.look))
}

/// The back of every face-down card at the game's tables, whichever set the card is from.
pub(crate) fn back_of(game: &Game) -> Option<Id> {
    look(game)?.back()?.parse().ok()
}

/// The column that gives the cards their colours.
pub(crate) fn theme_column(game: &Game) -> Option<String> {
    look(game)?.theme_column().map(str::to_owned)
}

/// The pictures of the cards at these places in the game's set.
pub(crate) fn pictures_at<'a>(game: &'a Game, places: &'a [u32]) -> impl Iterator<Item = Id> + 'a {
    places.iter().filter_map(|&place| game.set_designs().get(place as usize)?.image)
}

pub(crate) fn pictures_of_basics(game: &Game) -> Vec<Id> {
    let legality = game.legality(true);
    let designs = game.set_designs().iter().zip(game.designs());
    let basics = designs.filter(|(_, design)| legality.is_basic(design));
    basics.filter_map(|(printed, _)| printed.image).take(PICTURED_BASICS).collect()
}

/// A folder's cards as they will look once it is published.
pub(crate) fn faces_in_folder(set: &SetFolder) -> Vec<Face> {
    let look = look_of(set);
    let faces = set.cards.iter().map(|card| {
        let picture = card.image.as_deref().map(|image| Id::of(image).to_string());
        look.face(&card.name, &card.rarity, &card.text, &set.published_values(card), picture)
    });
    faces.collect()
}

/// The faces at these places in the game's set.
pub(crate) fn faces_at(game: &Game, places: &[u32]) -> Vec<Face> {
    let look = look(game).unwrap_or_default();
    let designs = places.iter().filter_map(|&place| game.set_designs().get(place as usize));
    designs
        .map(|card| {
            let picture = card.image.map(|hash| hash.to_string());
            look.face(&card.name, &card.rarity, &card.text, &card.values, picture)
        })
        .collect()
}

pub(crate) fn faces_in_play(
    game: &Game,
    faces: &[FaceView],
    picture: impl Fn(&FaceView) -> Option<Id>,
) -> Vec<Face> {
    let look = look(game);
    let face = |face: &FaceView| match &look {
        Some(look) => {
            let picture = picture(face).map(|hash| hash.to_string());
            look.face(&face.name, &face.rarity, &face.text, &face.values, picture)
        }
        None => Face { text: face.text.clone(), ..Face::declared(&face.name, &face.values) },
    };
    faces.iter().map(face).collect()
}

/// Faces from across the game, each the last of its stretch, where sets and suits keep their best.
pub(crate) fn cover(game: &Game) -> Vec<Face> {
    let faces = match &game.set {
        Some(set) => {
            let before_expansion = game.charter().base.map_or(0, |base| base.designs);
            faces_at(game, &(before_expansion as u32..set.designs.len() as u32).collect::<Vec<_>>())
        }
        None => faces_in_play(game, &game.ruleset.own_faces(), |_| None),
    };
    let stretches = faces.chunks(faces.len().div_ceil(COVER_FACES).max(1));
    stretches.filter_map(|stretch| stretch.last().cloned()).collect()
}
