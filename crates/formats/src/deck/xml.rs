//! The XML formats: Cockatrice (.cod), MTGO (.dek) and OCTGN (.o8d).

use std::collections::HashMap;

use roxmltree::Node;

use super::{Builder, Catalogue, Section, Source, entry, titles};
use crate::error::{Error, Result, refuse};
use crate::text::{excerpt, keyword};
use crate::xml::{attribute, has_many_namespaces, is_named, parse};

const MAX_NODES: u32 = 100_000;
const MAX_ATTRIBUTES: usize = 500;

pub(super) fn is_xml(text: &str, catalogue: &Catalogue) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let mut start = first_line.chars();
    start.next() == Some('<')
        && start.next().is_some_and(|c| c.is_alphabetic() || matches!(c, '?' | '!'))
        && catalogue.find(first_line).is_none()
}

pub(super) fn read(text: &str, deck: &mut Builder) -> Result<()> {
    let xml = text.trim_start();
    check_shape(xml)?;
    let document = parse(xml, MAX_NODES)
        .map_err(|cause| Error::new(format_args!("the deck file is damaged ({cause}); export it again")))?;
    let root = document.root_element();
    if !is_named(root, "cockatrice_deck") && !is_named(root, "deck") {
        let kind = excerpt(root.tag_name().name());
        refuse!("this XML file holds <{kind}>, not a deck; use one from Cockatrice, MTGO or OCTGN");
    }

    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let indent = text.len() - xml.len();
    let line_of = |node: Node| line_ends.partition_point(|&end| end < indent + node.range().start) + 1;
    let mut cards = Vec::new();
    for child in root.children() {
        if is_named(child, "deckname") {
            deck.set_name(child.text().unwrap_or_default());
        } else if !is_named(child, "sideboard_plan") {
            let is_card = |node: &Node| ["card", "cards", "unused"].iter().any(|tag| is_named(*node, tag));
            cards.extend(child.descendants().filter(is_card));
        }
    }
    // A group's title may be long and its cards many, so each is read once.
    let mut groups = HashMap::new();
    for card in cards {
        let group = card.parent().unwrap_or(root);
        let (by_group, title) = &*groups
            .entry(group.id())
            .or_insert_with(|| (group_section(group), attribute(group, &["name"]).and_then(titles::whole)));
        let own_titles = attribute(card, &["under"]).unwrap_or_default().split('|').filter_map(titles::whole);
        let titles = Vec::from_iter(own_titles.chain(title.clone()));
        let source = Source::at(line_of(card), xml.get(card.range()).unwrap_or_default()).under(&titles);
        let count = attribute(card, &["number", "quantity", "qty"]).unwrap_or("1");
        let name = attribute(card, &["name"]).or_else(|| card.text()).unwrap_or_default();
        if !is_named(card, "unused") {
            deck.add_written(source, own_section(card).as_ref().unwrap_or(by_group), count, name);
        } else if let Some((count, name)) = entry::count(count).zip(entry::name(name, deck.catalogue)) {
            deck.keep_unused(source, count, name);
        }
    }
    Ok(())
}

/// The parser's work grows with the square of the attributes in a tag.
fn check_shape(xml: &str) -> Result<()> {
    let is_crowded = |tag: &str| tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES;
    if has_many_namespaces(xml) || xml.split('<').any(is_crowded) {
        refuse!("the deck file has more namespaces or attributes than a deck needs; export it again");
    }
    Ok(())
}

/// MTGO marks each card.
fn own_section(card: Node) -> Option<Section> {
    let flag = keyword(attribute(card, &["sideboard"])?);
    Some(if matches!(flag.as_str(), "true" | "1") { Section::Side } else { Section::Main })
}

/// The others group cards under a title. In OCTGN each game chooses its own, such as "Identity" or "Plots",
/// and all are played but a sideboard and what the whole table shares.
fn group_section(group: Node) -> Section {
    let Some(title) = attribute(group, &["name"]) else { return Section::Main };
    let is_marked = |mark| attribute(group, &[mark]).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    if is_marked("section") && !excerpt(title).is_empty() {
        return Section::Named(excerpt(title));
    }
    if is_marked("shared") || keyword(title) == "tokens" {
        return Section::other(title);
    }
    let is_first = group.prev_sibling_element().is_none_or(|before| before.tag_name() != group.tag_name());
    let unknown = if is_first || is_named(group, "section") { Section::Main } else { Section::other(title) };
    let known = || Section::titled(title).filter(|section| *section == Section::Main);
    Section::aside(title).or_else(known).unwrap_or(unknown)
}
