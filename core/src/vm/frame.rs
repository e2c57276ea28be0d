//! Frames, which lie on the VM's stack among the handles.
//!
//! ```text
//!   lower addresses   | pc | caller | exit | held | function | code | register 0 | register 1 | ...
//!                                                                    ^ what `Vm::frame` points at
//! ```
//!
//! The collector scans the whole stack as values. Every word of a header passes for one, except
//! `pc`, which points into an image and so is turned into an offset while the collector runs.
//! A frame's `pc` stays on an instruction until that instruction has finished.

#![allow(unsafe_code)]

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::offset_of;
use core::ptr::NonNull;

use anthill_compiler::image::CodeFlags;
use anthill_compiler::isa::Op;

use super::step::{NEXT, Step};
use crate::heap::WORD;
use crate::heap::words::{copy_and_zero, opaque};
use crate::prelude::*;
use crate::types::code::Code;
use crate::types::exception::Exception as ExceptionObject;
use crate::types::function::Function;
use crate::types::generator::Generator;

/// What becomes of the value that a frame returns or yields. The numbers pass for small ints.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
pub(super) enum Exit {
    /// It goes in operand `a` of the caller's instruction, which is one word long.
    Assign = 1,
    /// It is dropped, as a setter's is.
    Discard = 3,
    /// It must be `None`, and the instance that the frame holds is assigned in its place.
    Construct = 5,
    /// It goes back to Rust.
    Leave = 7,
    /// The frame holds its generator, and was resumed from Rust, by `ForNext` or by `YieldFrom`.
    LeaveGenerator = 9,
    NextItem = 11,
    Delegate = 13,
    /// It is the result of the caller's operator, unless it is `NotImplemented`.
    Operator = 15,
    /// The frame holds its generator, and was resumed by a call of its `send`.
    Send = 17,
    /// The same as `Operator`, for a comparison that decides a jump.
    Condition = 19,
    /// The frame is a `__next__` that `ForNext` called, so a `StopIteration` ends the loop.
    Iterate = 21,
}

#[repr(C)]
pub(super) struct Header {
    pub pc: Cell<*const u8>,
    pub caller: *mut usize,
    pub exit: Cell<Exit>,
    pub held: Field,
    pub function: Field<Function>,
    pub code: Field<Code>,
}

pub(super) const HEADER_WORDS: usize = size_of::<Header>() / WORD;

impl Function {
    #[inline(always)]
    pub(super) fn view_code(&self) -> &Code {
        // SAFETY: a function always has its code.
        unsafe { &*(self.code.word() as *const Code) }
    }
}

/// A running Python function.
#[derive(Clone, Copy)]
pub struct Frame<'v>(NonNull<usize>, PhantomData<&'v ()>);

impl<'v> Frame<'v> {
    /// # Safety
    /// `registers` must be those of a frame that is on the stack for all of `'v`.
    #[inline(always)]
    pub(super) unsafe fn at(registers: *mut usize) -> Self {
        // SAFETY: a frame has an address.
        Frame(unsafe { NonNull::new_unchecked(registers) }, PhantomData)
    }

    #[inline(always)]
    pub(super) fn address(self) -> *mut usize {
        self.0.as_ptr()
    }

    /// The stack pointer while this frame runs.
    #[inline(always)]
    pub(super) fn floor(self) -> usize {
        self.address() as usize - size_of::<Header>()
    }

    #[inline(always)]
    pub(super) fn header(self) -> &'v Header {
        // SAFETY: the header lies below the registers.
        unsafe { &*(self.floor() as *const Header) }
    }

    #[inline(always)]
    pub fn code(self) -> &'v Code {
        // SAFETY: a frame always has its code.
        unsafe { &*(self.header().code.word() as *const Code) }
    }

    /// The address of the code's first constant.
    #[inline(always)]
    pub(super) fn constants(self) -> *const usize {
        opaque(self.header().code.word() + size_of::<Code>()) as *const usize
    }

    #[inline(always)]
    pub fn function(self) -> &'v Function {
        // SAFETY: a frame always has its function.
        unsafe { &*(self.header().function.word() as *const Function) }
    }

    #[inline(always)]
    pub fn globals(self) -> Value<'v, Dict> {
        // SAFETY: a function always has its globals.
        unsafe { Value::from_word(self.function().globals.word()) }
    }

    pub fn caller(self) -> Option<Frame<'v>> {
        NonNull::new(self.header().caller).map(|registers| Frame(registers, PhantomData))
    }

    #[inline(always)]
    pub fn registers(self) -> &'v [Field] {
        // SAFETY: the code says how many there are.
        unsafe { core::slice::from_raw_parts(self.address().cast(), self.code().registers.get().into()) }
    }

    /// # Safety
    /// The frame must have that many.
    #[inline(always)]
    pub(super) unsafe fn register(self, index: usize) -> &'v Field {
        // SAFETY: the caller's promise.
        unsafe { &*self.address().add(index).cast() }
    }

    /// The mapping that a module or class body keeps its names in.
    pub fn namespace(self) -> Option<Value<'v>> {
        self.registers().first().filter(|_| self.code().flags().contains(CodeFlags::NAMESPACE))?.find()
    }

    /// What tells this call from every other: its generator, the instance that it initialises or its frame object.
    pub(crate) fn token(self) -> &'v Field {
        &self.header().held
    }

    /// The generator or coroutine whose frame this is.
    pub fn generator(self) -> Option<Value<'v, Generator>> {
        self.header().held.get().cast()
    }

    /// The exception that this frame is handling.
    #[inline]
    pub(super) fn handled_exception(self) -> Option<Value<'v, ExceptionObject>> {
        let mut registers = self.code().record().handling_at(self.offset());
        registers.find_map(|register| self.registers().get(register as usize)?.get().cast())
    }

    /// Where the running instruction starts.
    #[inline(always)]
    pub fn offset(self) -> u32 {
        (self.header().pc.get() as usize - self.code().first_instruction() as usize) as u32
    }

    #[inline(always)]
    pub(super) fn set_offset(self, offset: u32) {
        self.header().pc.set(self.code().first_instruction().wrapping_add(offset as usize));
    }

    /// Clears the temporaries above a call in progress, so that what they last held can be collected.
    fn clear_dead_registers(self) {
        let Step { op, b, c, .. } = Step::whole(self);
        let live = match op {
            Op::Call => 1,
            Op::CallMethod | Op::CallWithKeywords | Op::CallUnpacked => 2,
            Op::CallMethodWithKeywords => 3,
            _ => return,
        };
        self.registers().iter().skip(b / NEXT + c + live).for_each(Field::clear);
    }
}

impl<'s> Vm<'s> {
    /// The innermost Python function that is running. Built-in functions have no frames.
    #[inline(always)]
    pub fn current_frame(&self) -> Option<Frame<'_>> {
        NonNull::new(self.frame).map(|registers| Frame(registers, PhantomData))
    }

    /// From the innermost outward.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        core::iter::successors(self.current_frame(), |frame| frame.caller())
    }

    /// The builtins of the running function, or else the module.
    pub fn current_builtins(&self) -> &Field {
        self.current_frame().map_or(&self[Root::Builtins], |frame| &frame.function().builtins)
    }

    /// Whether the running code was written for MicroPython, and so gets its behaviour where the two clash.
    pub fn in_micropython_module(&self) -> bool {
        self.current_frame().is_some_and(|frame| frame.code().flags().contains(CodeFlags::MICROPYTHON))
    }

    /// `sys.exception()`. Nothing records it: each frame's code says which register holds it, if any.
    pub fn handled_exception(&self) -> Option<Value<'_, ExceptionObject>> {
        let outermost = self.outermost_handler.get();
        let found = self
            .frames()
            .take_while(|frame| frame.address() as usize <= outermost)
            .filter(|frame| frame.code().flags().contains(CodeFlags::HAS_HANDLERS))
            .find_map(Frame::handled_exception);
        if found.is_none() {
            self.outermost_handler.set(0);
        }
        found
    }

    /// Call this when the frame with these registers may have gone into an `except` or `finally` body.
    #[inline(always)]
    pub(super) fn note_possible_handler(&self, registers: *mut usize) {
        self.outermost_handler.set(self.outermost_handler.get().max(registers as usize));
    }

    /// Where the registers of a frame for `code` can go below `floor`, unless something must be seen to first.
    #[inline(always)]
    pub(super) fn place_for_frame(&self, floor: usize, code: &Code) -> Option<*mut usize> {
        let registers = opaque(floor - usize::from(code.registers.get()) * WORD);
        let is_clear =
            registers - size_of::<Header>() >= self.arena.stack_limit && self.calls_left > 0 && !self.needs_attention();
        if is_clear { Some(registers as *mut usize) } else { None }
    }

    /// Sees to whatever made `place_for_frame` refuse. It may run Python.
    #[cold]
    pub(super) fn clear_way_for_frame(&mut self, registers: usize) -> Result<()> {
        self.poll()?;
        let bytes = (HEADER_WORDS + registers) * WORD;
        let has_room = self.arena.stack_pointer.get() - bytes >= self.arena.stack_limit;
        if self.calls_left > 0 && (has_room || self.try_make_room(0, bytes)) {
            return Ok(());
        }
        if self.calls_left > 0 && !self.is_recursion_to_blame() {
            return self.out_of_memory();
        }
        self.arena.release_reserve();
        self.too_deep("")
    }

    /// Makes a frame the running one, `offset` bytes into its code. The stack pointer is left for `claim_frame` to set.
    ///
    /// # Safety
    /// `registers` must come from `place_for_frame`, and be set before anything is collected.
    #[inline(always)]
    pub(super) unsafe fn push_frame<'f>(
        &mut self,
        registers: *mut usize,
        [function, held]: [usize; 2],
        code: &Field<Code>,
        offset: usize,
    ) -> Frame<'f> {
        // SAFETY: the caller's promise. Writing the words one by one keeps few of them in registers at a time.
        unsafe {
            let header = opaque(registers.sub(HEADER_WORDS) as usize) as *mut Header;
            let put = |field: usize, word: usize| header.byte_add(field).cast::<usize>().write_volatile(word);
            put(offset_of!(Header, function), function);
            put(offset_of!(Header, held), held);
            put(offset_of!(Header, exit), Exit::Assign as usize);
            let code = code.word();
            put(offset_of!(Header, code), code);
            (*header).pc.set((*(code as *const Code)).first_instruction().add(offset));
            put(offset_of!(Header, caller), core::mem::replace(&mut self.frame, registers) as usize);
            self.calls_left -= 1;
            Frame::at(registers)
        }
    }

    /// Pushes a frame below `floor` for `function`, with `count` arguments in its first registers and the rest unset.
    /// `None` if something must be seen to first.
    ///
    /// # Safety
    /// The code must be linked and take that many, and nothing below `floor` may be needed.
    #[inline(always)]
    pub(super) unsafe fn try_push_inline<'f>(
        &mut self,
        function: *const Function,
        arguments: *const usize,
        count: usize,
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: the caller's promise.
        unsafe {
            let registers = self.place_for_frame(floor, (*function).view_code())?;
            copy_and_zero(registers, floor as *mut usize, arguments, count);
            Some(self.push_frame(registers, [function as usize, 0], &(*function).code, 0))
        }
    }

    /// # Safety
    /// As for `try_push_inline`.
    #[inline(never)]
    #[hot]
    pub(super) unsafe fn try_push<'f>(
        &mut self,
        function: *const Function,
        arguments: *const usize,
        count: usize,
        floor: usize,
    ) -> Option<Frame<'f>> {
        // SAFETY: the caller's promise.
        unsafe { self.try_push_inline(function, arguments, count, floor) }
    }

    /// Puts the stack pointer below the running frame. Do this before making a handle.
    #[inline(always)]
    pub(super) fn claim_frame(&self, frame: Frame) {
        self.arena.stack_pointer.set(frame.floor());
        #[cfg(debug_assertions)]
        self.arena.scope_start.set(frame.floor());
    }

    /// Makes the caller of the running frame the running one, and says what the frame's exit was.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self) -> Exit {
        // SAFETY: instructions run only in a frame.
        let header = unsafe { Frame::at(self.frame) }.header();
        // The frame's slots stay on the stack for now, and the collector would take this for an object.
        header.pc.set(core::ptr::null());
        self.frame = header.caller;
        self.calls_left += 1;
        header.exit.get()
    }

    /// The frame of the instruction that is running.
    #[inline(always)]
    pub(super) fn running(&self) -> Frame<'_> {
        debug_assert!(!self.frame.is_null());
        // SAFETY: this module's users call it only from instructions.
        unsafe { Frame::at(self.frame) }
    }

    /// Readies the frames for a collection.
    pub(crate) fn park_frames(&self) {
        for frame in self.frames() {
            frame.clear_dead_registers();
            // What a running generator saved at its last `yield` is out of date.
            frame.generator().inspect(|generator| generator.view().items().iter().for_each(Field::clear));
            frame.header().pc.set((frame.offset() as usize | 1) as *const u8);
        }
    }

    pub(crate) fn unpark_frames(&self) {
        self.frames().for_each(|frame| frame.set_offset(frame.header().pc.get() as u32 & !1));
    }
}
