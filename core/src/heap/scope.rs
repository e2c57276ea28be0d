//! Making handles, and releasing them a scope at a time.

use anthill_macros::hot;

use super::{Any, AsValue, Field, Handle, Handles, Local, Value, Vm, WORD};
use crate::error::Result;

impl<'s> Vm<'s> {
    /// Gives `value` a slot in the current scope. It never collects and never fails, so a scope may
    /// make only a bounded number: the body of a loop needs a scope of its own.
    #[inline(always)]
    pub fn root<T>(&self, value: Value<'_, T>) -> Handle<'s, T> {
        // SAFETY: the slot lasts until the scope ends.
        unsafe { Handle::from_slot(self.arena.push(value.word())) }
    }

    /// The same without a call, for a path that is hot and makes only a few.
    #[inline(always)]
    pub(crate) fn root_inline<T>(&self, value: Value<'_, T>) -> Handle<'s, T> {
        // SAFETY: the slot lasts until the scope ends.
        unsafe { Handle::from_slot(self.arena.push_unchecked(value.word())) }
    }

    /// A run of a few slots, on the same terms.
    #[inline(always)]
    pub(crate) fn root_few<const N: usize>(&self, values: [Value<'_>; N]) -> Handles<'s> {
        let first = self.arena.stack_pointer.get() - N * WORD;
        self.arena.stack_pointer.set(first);
        // SAFETY: the slots lie in the slack, and last until the scope ends.
        unsafe {
            (first as *mut [Value; N]).write(values);
            Handles::from_slots(core::slice::from_raw_parts(first as *const Field, N))
        }
    }

    /// Roots the value of a field, if it has one.
    #[inline]
    pub fn root_field<T>(&self, field: &Field<T>) -> Option<Handle<'s, T>> {
        field.find().map(|value| self.root(value))
    }

    /// Roots the value of a field, which is `None` if it is unset.
    #[inline(always)]
    pub fn load<T>(&self, field: &Field<T>) -> Handle<'s> {
        self.root_or_none(field.find().map(Value::any))
    }

    #[anthill_macros::outlined]
    pub fn root_or_none(&self, value: Option<Value>) -> Handle<'s> {
        self.root(value.unwrap_or(Value::NONE))
    }

    #[inline(always)]
    pub fn local<T>(&self, value: Value<'_, T>) -> Local<'s, T> {
        Local(self.root(value))
    }

    /// Makes a run of `count` slots of any length, for `fill` to set.
    #[inline(always)]
    pub fn root_many(&mut self, count: usize, fill: impl FnOnce(&[Field], &Vm<'s>)) -> Result<Handles<'s>> {
        let slots = self.push_slots(count)?;
        fill(slots, self);
        // SAFETY: the slots are on the stack until the scope ends.
        Ok(unsafe { Handles::from_slots(slots) })
    }

    #[hot]
    fn push_slots(&mut self, count: usize) -> Result<&'s [Field]> {
        self.reserve_stack(if count > usize::MAX / WORD { usize::MAX } else { count * WORD })?;
        let first = self.arena.stack_pointer.get() - count * WORD;
        self.arena.stack_pointer.set(first);
        #[cfg(debug_assertions)]
        self.arena.scope_start.set(self.arena.scope_start.get() - count * WORD);
        // SAFETY: the slots were just reserved, and last until the scope ends.
        unsafe {
            super::words::zero_words(first as *mut usize, (first + count * WORD) as *mut usize);
            Ok(core::slice::from_raw_parts(first as *const Field, count))
        }
    }

    /// Runs `body`, and then releases the slots that it made.
    #[inline(always)]
    pub fn scope<R>(&mut self, body: impl for<'i> FnOnce(&mut Vm<'i>) -> R) -> R {
        let start = self.arena.stack_pointer.get();
        #[cfg(debug_assertions)]
        let outer = self.arena.scope_start.replace(start);
        let result = body(self.again());
        #[cfg(debug_assertions)]
        self.arena.scope_start.set(outer);
        self.arena.stack_pointer.set(start);
        result
    }

    /// A scope whose result is a handle.
    #[inline(always)]
    pub fn escape<T: 'static>(
        &mut self,
        body: impl for<'i> FnOnce(&mut Vm<'i>) -> Result<Handle<'i, T>>,
    ) -> Result<Handle<'s, T>> {
        let word = self.scope(|vm| body(vm).map(|result| AsValue::<Any>::bits(&result)))?;
        // SAFETY: nothing has allocated since the word was read.
        Ok(self.root(unsafe { Value::from_word(word.get()) }))
    }

    /// A scope whose result may be a handle.
    #[inline(always)]
    pub fn escape_option<T: 'static>(
        &mut self,
        body: impl for<'i> FnOnce(&mut Vm<'i>) -> Result<Option<Handle<'i, T>>>,
    ) -> Result<Option<Handle<'s, T>>> {
        let word = self.scope(|vm| body(vm).map(|result| result.map(|result| AsValue::<Any>::bits(&result))))?;
        // SAFETY: nothing has allocated since the word was read.
        Ok(word.map(|word| self.root(unsafe { Value::from_word(word.get()) })))
    }
}
