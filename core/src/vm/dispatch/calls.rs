//! Calls and returns.

use anthill_compiler::isa::Op;

use super::machine::Operand::{A, B, C};
use super::machine::{Machine, Tried};
use crate::features::SPEED_OVER_SIZE;
use crate::heap::words::cold_path;
use crate::object::cache::{Question, topic};
use crate::object::protocol::quick_len;
use crate::object::{Native, Returned};
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::generator::{Generator, is_send};
use crate::types::list::APPEND;
use crate::types::memo;
use crate::types::method::{BOUND_NATIVE, Method};
use crate::types::native_function::{BUILTIN_FUNCTION, CLASS_METHOD_DESCRIPTOR, METHOD_DESCRIPTOR};
use crate::types::range::RANGE;
use crate::vm::construct::construction;
use crate::vm::frame::Exit;
use crate::vm::instructions::start_counting;

#[inline(always)]
fn try_append([list, item]: &[Value; 2]) -> bool {
    list.view_exact::<List>().is_some_and(|list| list.try_push(*item))
}

/// Such as `items.append`, kept in a variable. Binding it has checked that it applies.
#[inline(always)]
fn bound_built_in(callee: Value<'_>) -> Option<&Method> {
    if callee.is_exactly(&BOUND_NATIVE) { callee.view_as() } else { None }
}

/// The `__call__` of an object, such as a pin, if that is in Python or is a method of exactly the object's type.
/// On a PC it may be a base's, as that of a `partial` is.
#[inline(never)]
fn call_method_of<'v>(callee: Value<'v>, vm: &'v Vm) -> Option<Value<'v>> {
    let method = vm.special(callee, names::__call__)?;
    if method.is_exactly(Function::native()) {
        return Some(method);
    }
    let has_own_way = callee.is::<Type>() || callee.is::<Native>() || memo::redirects(callee);
    let applies = |native: &Native| {
        let is_base = |owner: &'static NativeType| callee.class_inline().is_subtype_of(owner.value());
        native.is_owned_by_type_of(callee) || SPEED_OVER_SIZE && native.owner_type().is_some_and(is_base)
    };
    let is_own = method.is_exactly(&METHOD_DESCRIPTOR) && applies(method.as_native_function()?);
    if is_own && !has_own_way { Some(method) } else { None }
}

impl Machine<'_> {
    /// Where the callee is, and how many arguments follow it. `of_method` is the opcode that follows a `LoadMethod`.
    #[inline(always)]
    fn callee_and_count(&self, of_method: Op) -> (*mut usize, usize) {
        match (self.address(B), self.number(C)) {
            (callee, count) if self.op() != of_method => (callee, count),
            (unbound, count) if !self.slot(B).is_set() => (unbound.wrapping_add(1), count),
            (method, count) => (method, count + 1),
        }
    }

    #[inline(always)]
    pub fn call(&mut self, vm: &mut Vm) -> Result<Tried> {
        let (slot, mut count) = self.callee_and_count(Op::CallMethod);
        // SAFETY: the arguments follow the callee, nothing below the frame is needed, and a plan says what its target is.
        unsafe {
            let (callee, mut first, mut native) = (Value::<Any>::from_word(*slot), slot.add(1), 0);
            if let Some(function) = callee.view_exact::<Function>() {
                return Ok(self.call_function(function, first, count, vm));
            } else if callee.is_exactly(&METHOD_DESCRIPTOR) {
                if callee == APPEND.value() && count == 2 && try_append(&*first.cast()) {
                    return Ok(self.finish(Value::NONE));
                }
                native = callee.word();
            } else if callee.is_exactly(&BUILTIN_FUNCTION) {
                if callee == vm.outer.len.value()
                    && count == 1
                    && let Some(length) = quick_len(Value::from_word(*first))
                {
                    return Ok(self.finish(Value::wrapping_small(length as isize)));
                }
                native = callee.word();
            } else if let Some(method) = seldom!(callee.view_exact::<Method>()) {
                self.note_place();
                let pushed = vm.try_enter_bound(method, slot, count + 1, self.frame().floor());
                return Ok(self.enter(pushed, Exit::Assign, vm));
            } else if let Some(method) = seldom!(bound_built_in(callee)) {
                *slot = method.receiver.word();
                (first, count, native) = (slot, count + 1, method.function.word());
            } else if seldom!(self.starts_counting(callee, core::slice::from_raw_parts(first.cast(), count))) {
                self.fuse();
                return Ok(self.jump());
            } else if let Some(plan) = vm.cache.find(Question::OnClass, callee.word(), topic::construction(vm)) {
                (first, count, native) = (slot, count + 1, plan.target);
                if plan.action == construction::INITIALISE {
                    self.note_place();
                    let pushed = vm.try_construct(plan.target as *const Function, first, count, self.frame().floor());
                    return Ok(self.enter(pushed, Exit::Assign, vm));
                }
            } else if callee.is_exactly(&CLASS_METHOD_DESCRIPTOR) {
                native = callee.word();
            } else if let Some(method) = call_method_of(callee, vm).map(Value::word) {
                (first, count, native) = (slot, count + 1, method);
                if let Some(function) = Value::<Any>::from_word(method).view_exact::<Function>() {
                    self.note_place();
                    let pushed = vm.try_enter(function, first, count, self.frame().floor());
                    return Ok(self.enter(pushed, Exit::Assign, vm));
                }
            }
            let Some(native) = (native as *const Native).as_ref() else { return Ok(None) };
            // Resuming may be left to the general handler, so the callee must still be in its slot.
            if is_send(native) && first != slot && count == 2 && native.is_owned_by_type_of(Value::from_word(*first)) {
                cold_path();
                return Ok(self.resume(
                    &*(*first as *const Generator),
                    Value::from_word(*first.add(1)),
                    Exit::Send,
                    vm,
                ));
            }
            let arguments = Handles::from_slots(core::slice::from_raw_parts(first.cast(), count));
            self.step_out(vm);
            // Only a function that was found to apply to the first argument comes with one more than was written.
            let is_known_to_apply = count != self.number(C);
            let result = native.invoke_knowing(is_known_to_apply, arguments.into(), vm)?;
            Ok(self.finish_native_call(result, vm))
        }
    }

    /// # Safety
    /// There must be `count` arguments from `first` on.
    #[inline(always)]
    unsafe fn call_function(&mut self, function: &Function, first: *mut usize, count: usize, vm: &mut Vm) -> Tried {
        self.note_place();
        // SAFETY: the caller's promise. Only linked code has an arity.
        unsafe {
            if usize::from(function.view_code().arity.get()) == count {
                let pushed = vm.try_push_inline(function, first, count, self.frame().floor());
                return self.enter(pushed, Exit::Assign, vm);
            }
            cold_path();
            let pushed = vm.try_bind(function, first, count, &[], self.frame().floor());
            self.enter(pushed, Exit::Assign, vm)
        }
    }

    /// Sets up a loop over `range(...)` in place of the call, since nothing else would ever see the range.
    #[inline(always)]
    fn starts_counting(&self, callee: Value, arguments: &[Field]) -> bool {
        let state = self.number(A) as u8;
        callee == RANGE.value()
            // SAFETY: instructions are aligned.
            && unsafe { *self.following().as_ptr().cast::<u32>() } == u32::from_le_bytes([Op::ForPrepare as u8, state, state, 0])
            && start_counting(self.slots(A), arguments)
    }

    #[inline(always)]
    pub fn finish_native_call(&mut self, result: Returned, vm: &Vm) -> Tried {
        let result = result.value(vm);
        self.switch_to(self.registers);
        self.finish(result)
    }

    #[inline(always)]
    pub fn call_with_keywords(&mut self, vm: &mut Vm) -> Tried {
        let (slot, count) = self.callee_and_count(Op::CallMethodWithKeywords);
        // SAFETY: the arguments follow the callee, and the tuple of names follows them.
        let pushed = unsafe {
            let function = Value::<Any>::from_word(*slot).view_exact::<Function>()?;
            let names = (**slot.add(1 + count).cast::<*const Tuple>()).items();
            self.note_place();
            vm.try_bind(function, slot.add(1), count - names.len(), names, self.frame().floor())
        };
        self.enter(pushed, Exit::Assign, vm)
    }

    #[inline(always)]
    fn go_back(&mut self, vm: &mut Vm) {
        vm.calls_left += 1;
        vm.frame = self.frame().header().caller;
        self.switch_to(vm.frame);
    }

    /// Hands the result to Rust, if that is who called.
    #[inline(always)]
    pub fn leave(&self, vm: &mut Vm) -> bool {
        let is_called_by_rust = self.frame().header().exit.get() == Exit::Leave;
        if is_called_by_rust {
            vm[Root::Result].set(self.register(A));
            vm.pop_frame();
        }
        is_called_by_rust
    }

    #[inline(always)]
    pub fn return_value(&mut self, vm: &mut Vm) -> Tried {
        let (exit, result) = (self.frame().header().exit.get(), self.register(A));
        if exit != Exit::Assign {
            cold_path();
            if exit != Exit::Operator || Handle::NOT_IMPLEMENTED == result {
                return None;
            }
        }
        self.go_back(vm);
        self.finish(result)
    }

    #[inline(always)]
    pub fn return_none(&mut self, vm: &mut Vm) -> Tried {
        let header = self.frame().header();
        let result = match header.exit.get() {
            Exit::Assign => Value::NONE.word(),
            Exit::Construct => header.held.word(),
            Exit::Discard => {
                self.go_back(vm);
                return self.next();
            }
            _ => return None,
        };
        self.go_back(vm);
        self.finish_with_word(result)
    }
}
