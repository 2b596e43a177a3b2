//! What the readers of deck files and of sets share, in opening a stranger's XML.

use roxmltree::{Document, Node, ParsingOptions};

const MAX_NAMESPACES: usize = 64;

/// With no document type allowed, there are no entities to expand or fetch.
pub(crate) fn parse(xml: &str, nodes_limit: u32) -> Result<Document<'_>, roxmltree::Error> {
    Document::parse_with_options(
        xml,
        ParsingOptions { allow_dtd: false, nodes_limit, ..ParsingOptions::default() },
    )
}

/// The parser's work grows with their square.
pub(crate) fn has_many_namespaces(xml: &str) -> bool {
    xml.matches("xmlns").count() > MAX_NAMESPACES
}

pub(crate) fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

/// The first that has one of these names, in any letter case.
pub(crate) fn attribute<'a>(node: Node<'a, '_>, names: &[&str]) -> Option<&'a str> {
    let wanted = |name: &str| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
    node.attributes().find(|attribute| wanted(attribute.name())).map(|attribute| attribute.value())
}
