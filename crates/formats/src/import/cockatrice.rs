//! Cockatrice's card databases. Version 4 gathers under `<prop>` what version 3 has in the card itself.

use roxmltree::Node;

use super::draft::{Draft, Origin, Row};
use super::xml::{attribute, children, text};
use crate::error::Result;
use crate::xml::is_named;

/// What only Cockatrice has a use for.
const UNUSED: [&str; 9] = [
    "prop",
    "set",
    "tablerow",
    "cipt",
    "upsidedown",
    "landscapeorientation",
    "related",
    "reverse-related",
    "muid",
];

pub(super) fn read(root: Node, file: &str) -> Result<Draft> {
    let mut draft = Draft::new(Origin::Table, file);
    let sets: Vec<_> = children(root, "sets").flat_map(|sets| children(sets, "set")).collect();
    if let [only] = sets[..] {
        let part = |name| children(only, name).map(text).find(|text| !text.trim().is_empty());
        draft.edition = part("name").unwrap_or_default();
        draft.name = part("longname").or_else(|| part("name")).unwrap_or(draft.name);
    }
    for card in children(root, "cards").flat_map(|cards| children(cards, "card")) {
        draft.add(row(card, sets.len() > 1))?;
    }
    Ok(draft)
}

fn row(card: Node, names_its_set: bool) -> Row {
    let mut row = Row::default();
    let properties = children(card, "prop").flat_map(|properties| properties.children());
    for field in card.children().chain(properties).filter(Node::is_element) {
        let name = field.tag_name().name();
        if !name.starts_with("format-")
            && !UNUSED.iter().chain(&["color"]).any(|unused| is_named(field, unused))
        {
            row.fill(name, &text(field));
        }
    }
    row.fill("colors", &children(card, "color").map(text).collect::<String>());
    for printing in children(card, "set") {
        row.fill("rarity", attribute(printing, "rarity"));
        row.fill("image", attribute(printing, "picurl"));
        row.fill("number", attribute(printing, "num"));
        if names_its_set {
            row.fill("set", &text(printing));
        }
    }
    row
}
