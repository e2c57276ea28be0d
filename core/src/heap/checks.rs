//! What long or deep work must keep checking: the two stacks, and whether something wants attention.

use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicBool, Ordering};

use super::Vm;
use crate::error::Result;
use crate::error::classes::RecursionError;

static ALWAYS_RAISED: AtomicBool = AtomicBool::new(true);

impl Vm<'_> {
    /// Call this before recursing in Rust. `doing` ends the message, as in " in comparison".
    #[inline(always)]
    pub fn check_stack(&mut self, doing: &str) -> Result<()> {
        if self.is_native_stack_low() || self.arena.stack_pointer.get() < self.arena.stack_limit {
            self.stack_is_low(doing)?;
        }
        Ok(())
    }

    /// Call this before something that takes so many `bytes` more of the native stack than its margin allows for.
    pub fn check_stack_for(&mut self, bytes: usize) -> Result<()> {
        self.native_stack_limit += bytes;
        let result = self.check_stack("");
        self.native_stack_limit -= bytes;
        result
    }

    #[inline(always)]
    pub(crate) fn is_native_stack_low(&self) -> bool {
        let marker = MaybeUninit::<u8>::uninit();
        (&raw const marker).addr() < self.native_stack_limit
    }

    #[cold]
    fn stack_is_low(&mut self, doing: &str) -> Result<()> {
        if self.is_native_stack_low() { self.too_deep(doing) } else { self.reserve_stack(0) }
    }

    #[cold]
    pub(crate) fn too_deep(&mut self, doing: &str) -> Result<()> {
        crate::raise!(self, RecursionError, "maximum recursion depth exceeded{}", doing)
    }

    pub fn recursion_limit(&self) -> usize {
        self.recursion_limit
    }

    /// How many Python frames are running.
    pub fn recursion_depth(&self) -> usize {
        (self.recursion_limit as isize - self.calls_left) as usize
    }

    pub fn set_recursion_limit(&mut self, limit: usize) {
        let limit = limit.min(isize::MAX as usize);
        self.calls_left = limit as isize - self.recursion_depth() as isize;
        self.recursion_limit = limit;
    }

    pub(crate) fn request_attention(&self) {
        self.attention.set(&ALWAYS_RAISED);
    }

    #[inline(always)]
    pub(crate) fn needs_attention(&self) -> bool {
        self.attention.get().load(Ordering::Relaxed)
    }

    /// Lets Ctrl-C, finalizers and handlers in, so it may run Python. Any loop that can be long calls this.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<()> {
        if self.needs_attention() { self.attend() } else { Ok(()) }
    }

    #[cold]
    fn attend(&mut self) -> Result<()> {
        self.attention.set(self.interrupt);
        self.run_due_watchers()?;
        let was_raised = self.interrupt.load(Ordering::Relaxed);
        if was_raised {
            self.interrupt.store(false, Ordering::Relaxed);
            self.notes.embedding.interrupt.inspect(|interrupt| interrupt.renew());
        }
        self.handle_events(was_raised)
    }
}
