//! The forms of a map that one kernel reads under different rules: built when first needed, and shared among threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Result;

/// A search with breaks reads three tile maps. One more lets two sets of rules take turns.
const KEPT: usize = 4;

pub struct Shelf<T>(Mutex<Vec<Arc<T>>>);

impl<T: Clone> Shelf<T> {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, suits: impl Fn(&T) -> bool, build: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut forms = self.lock();
        if let Some(form) = forms.iter().find(|form| suits(form)) {
            return Ok(Arc::clone(form));
        }
        if forms.len() == KEPT {
            forms.remove(0);
        }
        let form = Arc::new(build()?);
        forms.push(Arc::clone(&form));
        Ok(form)
    }

    pub fn patch(&mut self, patch: impl Fn(&mut T)) {
        self.lock().iter_mut().map(Arc::make_mut).for_each(patch);
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
