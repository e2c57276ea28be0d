//! Remembering where globals and builtins are.
//!
//! Beside each global name, code keeps the address of the dict entry's value where it last found
//! it, so assigning to a global or patching a builtin takes effect at once and invalidates nothing.
//! The addresses are forgotten when a key comes to or goes from a dict that they point into, and
//! before a collection. Code that has any is on a list, so that only it need be visited.

#![allow(unsafe_code)]

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::code::Code;

impl Code {
    fn global_pairs(&self) -> &[[Field; 2]] {
        self.globals.view().map_or(&[], |globals| globals.items().as_chunks().0)
    }

    pub(super) fn global_name(&self, index: usize) -> Value<'_, Str> {
        self.global_pairs()[index][0].get().cast().unwrap_or(Str::ascii(0))
    }

    /// Forgets the interned `name`, or else all.
    pub(crate) fn forget_globals(&self, name: Option<Value>) {
        for [own, place] in self.global_pairs() {
            if name.is_none_or(|name| own.word() == name.word()) {
                place.clear();
            }
        }
    }
}

impl Vm<'_> {
    /// Has the running code remember that its global number `index` is `place`, in `holder`.
    pub(super) fn remember_global(&self, index: usize, holder: &Dict, place: &Field) {
        let frame = self.running();
        let code = frame.code();
        let has_own_namespace = frame.namespace().is_some_and(|namespace| namespace != frame.globals());
        let is_in_other_builtins =
            holder.value() != frame.globals() && self.usual_builtins().map(Dict::value) != Some(holder.value());
        if code.is_shared()
            || has_own_namespace
            || self.cache.is_off.get()
            || !frame.globals().is_exactly(Dict::native())
            || is_in_other_builtins && !SPEED_OVER_SIZE
        {
            return;
        }
        if is_in_other_builtins {
            self.notes.remembers_other_builtins.set(true);
        }
        frame.globals().view().watch();
        holder.watch();
        if !code.next_warm.is_set() {
            code.next_warm.set(self[Root::WarmCode].get());
            self[Root::WarmCode].set(code.value());
        }
        // SAFETY: only the dispatch loop reads the word, and `forget_addresses` clears it before a collection.
        unsafe { code.global_pairs()[index][1].set_word(place.address()) };
    }

    fn usual_builtins(&self) -> Option<&Dict> {
        self[Root::Builtins].get().existing_dict()
    }

    /// `key` has come to a watched dict. That matters only if it hides a builtin, and knowing so keeps the cost of
    /// defining a module's names linear. While places in any other builtins are remembered, any key may.
    #[inline(never)]
    pub(crate) fn note_new_global(&self, key: Value) {
        let name = key.cast::<Str>().filter(|name| key.is_exactly(Str::native()) && name.view().is_interned());
        if SPEED_OVER_SIZE && self.notes.remembers_other_builtins.get()
            || name.zip(self.usual_builtins()).is_none_or(|(name, builtins)| builtins.find_name(name, self).is_some())
        {
            self.forget_globals(Some(key));
        }
    }

    /// `key` has come to or gone from a watched dict. Without one, anything may have.
    #[inline(never)]
    pub(crate) fn forget_globals(&self, key: Option<Value>) {
        let name = key.filter(|key| key.view_exact::<Str>().is_some_and(Str::is_interned));
        let mut next = self[Root::WarmCode].get();
        while let Some(code) = next.view_exact::<Code>() {
            code.forget_globals(name);
            next = code.next_warm.get();
            if name.is_none() {
                code.next_warm.clear();
            }
        }
        if name.is_none() {
            self[Root::WarmCode].clear();
            self.notes.remembers_other_builtins.set(false);
        }
    }

    /// Empties every cache.
    pub(crate) fn forget_addresses(&self) {
        self.cache.clear();
        self.forget_places();
    }

    /// Empties all but the attribute cache.
    pub(crate) fn forget_places(&self) {
        self.forget_globals(None);
        self[Root::TextIndexes].clear();
    }
}
