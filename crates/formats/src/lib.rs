//! Set folders, card sheets and deck lists.
