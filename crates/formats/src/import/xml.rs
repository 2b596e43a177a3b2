//! Telling which program's set an XML file holds, and what the readers of those share.

use quick_xml::events::Event;
use roxmltree::Node;

use super::draft::Draft;
use super::{cockatrice, octgn};
use crate::error::{Error, Result, refuse};
use crate::text::{MEGABYTE, excerpt};
use crate::xml::{has_many_namespaces, is_named, parse};

pub(super) const MAX_BYTES: usize = 32 * MEGABYTE;
const MAX_NODES: u32 = 1_500_000;
const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 64;

/// `None` if it holds something other than cards.
pub(super) fn read(text: &str, name: &str) -> Result<Option<Draft>> {
    let xml = text.trim_start();
    check_shape(xml)?;
    let document = parse(xml, MAX_NODES).map_err(damaged)?;
    let root = document.root_element();
    if is_named(root, "cockatrice_carddatabase") {
        cockatrice::read(root, name).map(Some)
    } else if is_named(root, "set") {
        octgn::read(root, name).map(Some)
    } else {
        Ok(None)
    }
}

/// The parser's work grows with the square of the attributes in a tag, and no set nests deeply.
fn check_shape(xml: &str) -> Result<()> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(xml), 0usize);
    loop {
        let (tag, opens) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::DocType(_) => {
                refuse!("the XML declares a document type, which no set has; remove <!DOCTYPE>")
            }
            Event::Eof => break,
            _ => continue,
        };
        depth += usize::from(opens);
        if depth > MAX_DEPTH || tag.attributes().with_checks(false).nth(MAX_ATTRIBUTES).is_some() {
            refuse!("the XML nests deeper, or has more attributes, than a set needs; export it again");
        }
    }
    if has_many_namespaces(xml) {
        refuse!("the XML has more namespaces than a set needs; export it again");
    }
    Ok(())
}

fn damaged(cause: impl ToString) -> Error {
    Error::new(format_args!(
        "the XML is damaged ({}); mend it, or export it again",
        excerpt(&cause.to_string())
    ))
}

pub(super) fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| is_named(*child, name))
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    crate::xml::attribute(node, &[name]).unwrap_or_default()
}

/// All the text inside, without its markup. OCTGN writes a symbol as `<s value="…"/>`.
pub(super) fn text(node: Node) -> String {
    let mut text = String::new();
    for part in node.descendants() {
        if part.is_text() {
            text += part.text().unwrap_or_default();
        } else if is_named(part, "br") {
            text.push('\n');
        } else if is_named(part, "s") && !part.has_children() {
            text.extend(["{", attribute(part, "value"), "}"]);
        }
    }
    without_html(&text)
}

/// Both programs show a little HTML that is written out in the text.
pub(super) fn without_html(text: &str) -> String {
    let text = html_escape::decode_html_entities(text).into_owned();
    if !text.contains('<') {
        return text;
    }
    let broken = ["<br>", "<br/>", "<br />"].iter().fold(text, |text, tag| text.replace(tag, "\n"));
    let styles = ["<i>", "</i>", "<b>", "</b>", "<u>", "</u>", "<em>", "</em>", "<strong>", "</strong>"];
    styles.iter().fold(broken, |text, tag| text.replace(tag, ""))
}
