//! How a part tells a front end of its events.

use std::sync::Arc;

use parking_lot::RwLock;

type Listener<E> = Box<dyn Fn(&E) + Send + Sync>;

/// Clones share the listeners.
pub(crate) struct Listeners<E>(Arc<RwLock<Vec<Listener<E>>>>);

impl<E> Listeners<E> {
    pub(crate) fn add(&self, listener: impl Fn(&E) + Send + Sync + 'static) {
        self.0.write().push(Box::new(listener));
    }

    /// Calls every listener, on this thread.
    pub(crate) fn tell(&self, event: E) {
        self.0.read().iter().for_each(|listener| listener(&event));
    }
}

impl<E> Default for Listeners<E> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<E> Clone for Listeners<E> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
