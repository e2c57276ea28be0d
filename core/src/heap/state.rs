//! The state of one interpreter. It sits at the start of the memory that it was given.

use core::cell::{Cell, RefCell, RefMut};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut, Range};
use core::sync::atomic::AtomicBool;
#[cfg(feature = "one-interpreter")]
use core::sync::atomic::Ordering;

use super::identity::Identities;
use super::{Arena, Field, Root, WORD};
use crate::object::cache::CacheHome;
use crate::outer::Outer;
use crate::platform::Platform;

/// How an interpreter is set up.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Raise it, from any thread or interrupt, to cause a `KeyboardInterrupt`.
    /// A platform may raise it for events too: see [`Platform::take_keyboard_interrupt`].
    pub interrupt: &'static AtomicBool,
    /// The lowest address that the native stack should reach. Leave 2 KB (on a PC, 256 KB) to spare below it.
    pub native_stack_limit: usize,
    /// Collect, and move every object, at each allocation.
    pub stress: bool,
}

const DEFAULT_RECURSION_LIMIT: usize = 1000;

/// An interpreter, in the scope `'s` that its new handles belong to.
///
/// With the feature `one-interpreter` the state is a static and this is only the right to use it.
/// Nothing is then passed from function to function, which is worth a tenth of the code on Thumb-1.
#[repr(transparent)]
pub struct Vm<'s> {
    #[cfg(not(feature = "one-interpreter"))]
    state: State,
    scope: PhantomData<fn(&'s ()) -> &'s ()>,
}

// What the dispatch loop reads comes first, where Thumb's short loads reach it.
#[repr(C)]
pub struct State {
    /// The registers of the innermost Python frame, or null.
    pub(crate) frame: *mut usize,
    pub(crate) calls_left: isize,
    /// The flag that loops test: the embedder's, or one that is always raised while other work is due.
    pub(crate) attention: Cell<&'static AtomicBool>,
    pub(crate) arena: Arena,
    pub(crate) native_stack_limit: usize,
    pub(crate) hash_seed: usize,
    pub(crate) drain: crate::vm::Drain,
    /// Whether the pending exception has yet to be given its context.
    pub(crate) pending_is_new: bool,
    /// Whether it has been through the running frame before, and so needs no traceback entry there.
    pub(crate) pending_is_noted: bool,
    /// No frame above this address is handling an exception, which keeps raising cheap at any depth.
    pub(crate) outermost_handler: Cell<usize>,
    /// The first method of the operator that is being tried has run already, and gave `NotImplemented`.
    pub(crate) operator_has_declined: bool,
    pub(super) roots: [Field; Root::Count as usize],
    pub(super) interrupt: &'static AtomicBool,
    pub(super) recursion_limit: usize,
    platform: RefCell<&'static mut dyn Platform>,
    pub(super) watchers: usize,
    pub(super) newest_class: usize,
    pub(super) interned_slots_used: usize,
    pub(super) identities: Identities,
    /// Plain data that other parts of the core keep for each interpreter.
    pub(crate) notes: crate::notes::Notes,
    pub(crate) outer: &'static Outer,
    pub(crate) cache: CacheHome,
}

#[cfg(feature = "one-interpreter")]
static mut STATE: MaybeUninit<State> = MaybeUninit::uninit();
#[cfg(feature = "one-interpreter")]
static STATE_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Returns whether it was taken already.
#[cfg(feature = "one-interpreter")]
fn take_state() -> bool {
    cfg_select! {
        target_has_atomic = "8" => STATE_IS_TAKEN.swap(true, Ordering::Acquire),
        _ => critical_section::with(|_| {
            let was_taken = STATE_IS_TAKEN.load(Ordering::Acquire);
            STATE_IS_TAKEN.store(true, Ordering::Relaxed);
            was_taken
        }),
    }
}

impl Deref for Vm<'_> {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        cfg_select! {
            // SAFETY: there is one `Vm` at a time, and it has set the state up.
            feature = "one-interpreter" => unsafe { &*(&raw const STATE).cast() },
            _ => &self.state,
        }
    }
}

impl DerefMut for Vm<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State {
        cfg_select! {
            // SAFETY: as above.
            feature = "one-interpreter" => unsafe { &mut *(&raw mut STATE).cast() },
            _ => &mut self.state,
        }
    }
}

impl<'s> Vm<'s> {
    /// The part of an interpreter's memory that objects and frames never get.
    pub const OVERHEAD: usize = size_of::<Vm>() + Arena::HELD_BACK;

    /// Sets up an empty interpreter in `memory`. `None` if that is too small.
    pub(crate) fn new(
        memory: &'s mut [MaybeUninit<u8>],
        platform: &'s mut dyn Platform,
        settings: Settings,
        outer: &'static Outer,
    ) -> Option<&'s mut Vm<'s>> {
        // SAFETY: uninitialised bytes are uninitialised words.
        let (_, words, _) = unsafe { memory.align_to_mut::<MaybeUninit<usize>>() };
        const { assert!(align_of::<State>() == WORD) };
        let (state, arena) = words.split_at_mut_checked(size_of::<Vm>() / WORD)?;
        if size_of_val(arena) < Arena::SMALLEST {
            return None;
        }
        let (vm, this) = (Self::claim_state(state)?, state.as_mut_ptr().cast::<Vm<'s>>());
        // SAFETY: the fields that are not written here start as zeros, which keeps the cache off the
        // native stack. The platform outlives the VM, which never lends it out for longer than itself.
        unsafe {
            vm.write_bytes(0, 1);
            (*vm).cache.reset();
            (&raw mut (*vm).hash_seed).write(platform.entropy() as usize);
            (&raw mut (*vm).calls_left).write(DEFAULT_RECURSION_LIMIT as isize);
            (&raw mut (*vm).recursion_limit).write(DEFAULT_RECURSION_LIMIT);
            (&raw mut (*vm).attention).write(Cell::new(settings.interrupt));
            (&raw mut (*vm).interrupt).write(settings.interrupt);
            (&raw mut (*vm).native_stack_limit).write(settings.native_stack_limit);
            (&raw mut (*vm).arena).write(Arena::new(arena, settings.stress));
            (&raw mut (*vm).notes).write(Default::default());
            (&raw mut (*vm).outer).write(outer);
            let platform = core::mem::transmute::<&'s mut dyn Platform, &'static mut dyn Platform>(platform);
            (&raw mut (*vm).platform).write(RefCell::new(platform));
            Some(&mut *this)
        }
    }

    /// Where the state goes. `None` if there can be only one interpreter, and there is one.
    fn claim_state(_reserved: &mut [MaybeUninit<usize>]) -> Option<*mut State> {
        cfg_select! {
            feature = "one-interpreter" => (!take_state()).then_some((&raw mut STATE).cast()),
            _ => Some(_reserved.as_mut_ptr().cast()),
        }
    }

    /// Lets another interpreter start.
    ///
    /// # Safety
    /// This one must not be used again.
    pub(crate) unsafe fn release(&mut self) {
        #[cfg(feature = "one-interpreter")]
        STATE_IS_TAKEN.store(false, Ordering::Release);
    }

    /// The same VM. Use it for an indirect call: if the state is a static, the caller then need not be given `self`.
    #[inline(always)]
    pub fn again(&mut self) -> &mut Vm<'s> {
        cfg_select! {
            // SAFETY: the type has no size, and `self` stays borrowed.
            feature = "one-interpreter" => unsafe { core::ptr::NonNull::dangling().as_mut() },
            _ => self,
        }
    }

    pub fn platform(&self) -> RefMut<'_, dyn Platform> {
        RefMut::map(self.platform.borrow_mut(), |platform| &mut **platform)
    }

    pub(super) fn root_slots(&mut self) -> Range<usize> {
        let Range { start, end } = self.roots.as_mut_ptr_range();
        start as usize..end as usize
    }
}
