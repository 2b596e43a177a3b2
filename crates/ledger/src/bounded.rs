//! Reading lists from strangers.

use serde::Deserialize;

/// Reads a list, but stops at `LIMIT` elements, since one byte on the wire can be many in memory.
pub fn list<'de, D, T, const LIMIT: usize>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de>,
{
    struct Bounded<T, const LIMIT: usize>(Vec<T>);

    impl<'de, T: Deserialize<'de>, const LIMIT: usize> serde::de::Visitor<'de> for Bounded<T, LIMIT> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(formatter, "at most {LIMIT} elements")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<T>, A::Error> {
            while let Some(element) = list.next_element()? {
                if self.0.len() == LIMIT {
                    return Err(serde::de::Error::invalid_length(LIMIT + 1, &self));
                }
                self.0.push(element);
            }
            Ok(self.0)
        }
    }

    deserializer.deserialize_seq(Bounded::<T, LIMIT>(Vec::new()))
}
