//! The inner loop.
//!
//! An arm either finishes its instruction, or changes nothing and leaves it to the general handler. Every arm is
//! paid for in the chip's RAM, so a case belongs here only if it is both common and a few instructions long.

#![allow(unsafe_code)]

/// Left to itself, the optimiser would share out the registers and the short branches among all arms alike.
macro_rules! seldom {
    ($arm:expr) => {{
        cold_path();
        $arm
    }};
}

mod attributes;
mod calls;
mod containers;
mod loops;
mod machine;
mod operators;
mod variables;

use anthill_compiler::isa::Op::*;
use machine::Machine;
use machine::Operand::{A, B, C};
use machine::Source::{Constant, Count, Register};

use crate::heap::words::cold_path;
use crate::prelude::*;

/// Runs until the frame that Rust called leaves, or something is raised.
///
/// # Safety
/// There must be a running frame, with nothing on the stack below it that is still needed.
#[inline(never)]
#[hot]
#[rustfmt::skip]
pub(super) unsafe fn run(vm: &mut Vm) -> Result<()> {
    // SAFETY: the caller's promise.
    let mut machine = unsafe { Machine::start(vm) };
    loop {
        let tried = match machine.op() {
            Move => machine.finish_with_word(machine.slot(B).word()),
            LoadConstant => machine.finish(machine.constant::<Any>(machine.long().into())),
            LoadInteger => machine.finish(Value::wrapping_small((machine.long() as i16).into())),
            LoadNone => seldom!(machine.finish(Value::NONE)),
            LoadBool => seldom!(machine.finish(Value::bool(machine.number(B) != 0))),
            Clear => seldom!(machine.finish_with_word(0)),
            CheckBound => seldom!(if machine.slot(A).is_set() { machine.next() } else { None }),

            LoadGlobal | LoadName => machine.load_global(),
            StoreGlobal | StoreName => machine.store_global(),
            LoadCell => seldom!(machine.load_from(machine.view(B))),
            LoadFree => machine.load_from(machine.free_cell()),
            StoreFree => seldom!(machine.store_in(machine.free_cell())),

            LoadAttribute => machine.load_attribute(vm),
            StoreAttribute => machine.store_attribute(vm),
            LoadMethod => machine.load_method(vm)?,
            LoadSuperMethod => seldom!(machine.load_super_method(vm)),

            GetItem => machine.get_item(Register, vm),
            GetItemConstant => seldom!(machine.get_item(Constant, vm)),
            SetItem => machine.set_item(Register, vm),
            SetItemConstant => seldom!(machine.set_item(Constant, vm)),
            In | NotIn => seldom!(machine.test_membership(vm)),
            BuildTuple => seldom!(machine.build_tuple(vm)),
            BuildList => seldom!(machine.build_list(vm)),
            BuildSlice => seldom!(machine.build_slice(vm)),
            ListAppend => seldom!(machine.append()),
            Unpack => seldom!(machine.unpack()),

            Add | AddInPlace => machine.arithmetic(BinaryOp::Add, Register, vm),
            AddConstant | AddInPlaceConstant => machine.arithmetic(BinaryOp::Add, Constant, vm),
            Subtract | SubtractInPlace => machine.arithmetic(BinaryOp::Subtract, Register, vm),
            SubtractConstant | SubtractInPlaceConstant => machine.arithmetic(BinaryOp::Subtract, Constant, vm),
            Multiply | MultiplyInPlace => machine.arithmetic(BinaryOp::Multiply, Register, vm),
            MultiplyConstant | MultiplyInPlaceConstant => machine.arithmetic(BinaryOp::Multiply, Constant, vm),
            FloorDivide | FloorDivideInPlace => seldom!(machine.arithmetic(BinaryOp::FloorDivide, Register, vm)),
            FloorDivideConstant | FloorDivideInPlaceConstant => seldom!(machine.arithmetic(BinaryOp::FloorDivide, Constant, vm)),
            Remainder | RemainderInPlace => seldom!(machine.arithmetic(BinaryOp::Remainder, Register, vm)),
            RemainderConstant | RemainderInPlaceConstant => machine.arithmetic(BinaryOp::Remainder, Constant, vm),
            ShiftLeft | ShiftLeftInPlace => seldom!(machine.arithmetic(BinaryOp::ShiftLeft, Register, vm)),
            ShiftLeftConstant | ShiftLeftInPlaceConstant => machine.arithmetic(BinaryOp::ShiftLeft, Count, vm),
            ShiftRight | ShiftRightInPlace => seldom!(machine.arithmetic(BinaryOp::ShiftRight, Register, vm)),
            ShiftRightConstant | ShiftRightInPlaceConstant => machine.arithmetic(BinaryOp::ShiftRight, Count, vm),
            And | AndInPlace => machine.arithmetic(BinaryOp::And, Register, vm),
            AndConstant | AndInPlaceConstant => machine.arithmetic(BinaryOp::And, Constant, vm),
            Or | OrInPlace => machine.arithmetic(BinaryOp::Or, Register, vm),
            OrConstant | OrInPlaceConstant => seldom!(machine.arithmetic(BinaryOp::Or, Constant, vm)),
            Xor | XorInPlace => machine.arithmetic(BinaryOp::Xor, Register, vm),
            XorConstant | XorInPlaceConstant => seldom!(machine.arithmetic(BinaryOp::Xor, Constant, vm)),
            Divide | DivideInPlace => seldom!(machine.arithmetic(BinaryOp::Divide, Register, vm)),
            DivideConstant | DivideInPlaceConstant => seldom!(machine.arithmetic(BinaryOp::Divide, Constant, vm)),
            Power => seldom!(machine.power(Register, vm)),
            PowerConstant => seldom!(machine.power(Constant, vm)),
            Negate | Invert => seldom!(machine.negate_or_invert()),
            Not => seldom!(machine.not(vm)),
            Less | LessEqual | Equal | NotEqual | Greater | GreaterEqual => seldom!(machine.compare(vm)),
            Is => seldom!(machine.finish(Value::bool(machine.register(B) == machine.register(C)))),
            IsNot => seldom!(machine.finish(Value::bool(machine.register(B) != machine.register(C)))),

            Jump => machine.jump(),
            Loop => if vm.needs_attention() { None } else { machine.jump() },
            JumpIfTrue => machine.jump_on_truth(true, vm),
            JumpIfFalse => machine.jump_on_truth(false, vm),
            JumpIfNone => machine.jump_if(machine.register(A).is_none()),
            JumpIfNotNone => machine.jump_if(!machine.register(A).is_none()),
            JumpIfLess | JumpUnlessGreaterEqual => machine.jump_on(CompareOp::Less, Register, vm),
            JumpIfLessConstant | JumpUnlessGreaterEqualConstant => machine.jump_on(CompareOp::Less, Constant, vm),
            JumpIfLessEqual | JumpUnlessGreater => machine.jump_on(CompareOp::LessEqual, Register, vm),
            JumpIfLessEqualConstant | JumpUnlessGreaterConstant => machine.jump_on(CompareOp::LessEqual, Constant, vm),
            JumpIfEqual | JumpUnlessNotEqual => machine.jump_on(CompareOp::Equal, Register, vm),
            JumpIfEqualConstant | JumpUnlessNotEqualConstant => machine.jump_on(CompareOp::Equal, Constant, vm),
            JumpIfNotEqual | JumpUnlessEqual => machine.jump_on(CompareOp::NotEqual, Register, vm),
            JumpIfNotEqualConstant | JumpUnlessEqualConstant => machine.jump_on(CompareOp::NotEqual, Constant, vm),
            JumpIfGreater | JumpUnlessLessEqual => machine.jump_on(CompareOp::Greater, Register, vm),
            JumpIfGreaterConstant | JumpUnlessLessEqualConstant => machine.jump_on(CompareOp::Greater, Constant, vm),
            JumpIfGreaterEqual | JumpUnlessLess => machine.jump_on(CompareOp::GreaterEqual, Register, vm),
            JumpIfGreaterEqualConstant | JumpUnlessLessConstant => machine.jump_on(CompareOp::GreaterEqual, Constant, vm),

            ForPrepare => seldom!(machine.prepare_loop()),
            ForNext => machine.next_item(vm)?,
            YieldFrom => seldom!(machine.yield_from(vm)),
            Yield => match seldom!(machine.yield_value(vm)) {
                None => return Ok(()),
                done => done,
            },
            CallFinally => seldom!(machine.call_finally()),
            EndFinally => seldom!(machine.end_finally()),

            Call | CallMethod => machine.call(vm)?,
            CallWithKeywords | CallMethodWithKeywords => seldom!(machine.call_with_keywords(vm)),
            Return => match machine.return_value(vm) {
                None if machine.leave(vm) => return Ok(()),
                tried => tried,
            },
            ReturnNone => machine.return_none(vm),

            Viper if cfg!(feature = "viper") => seldom!(machine.run_viper(vm)),

            // Naming these spares every instruction a test that its opcode is in the jump table.
            Wide | DeleteGlobal | DeleteName | JumpIfInNamespace | MakeCell | DeleteCell | DeleteFree |
            DeleteAttribute | LoadSuperAttribute | DeleteItem | MatrixMultiply | PowerInPlace |
            MatrixMultiplyInPlace | MatrixMultiplyConstant | PowerInPlaceConstant |
            MatrixMultiplyInPlaceConstant | Positive | GetIterator | BuildSet | BuildDict | BuildString |
            BuildSliceWithStep | SetAdd | DictInsert | ListExtend | SetUpdate | DictUpdate | KeywordsMerge |
            ListToTuple | UnpackStarred | Convert | Format | FormatWithSpec | MakeFunction | SetFunctionPart |
            LoadBuildClass | LoadIntrinsic | CallUnpacked | MakeGenerator | GetDelegate | GetAwaitable | Raise |
            RaiseFrom | RaiseHandled | Reraise | JumpUnlessCaught | PrepareEnter | PrepareExit |
            PrepareExitWithError | StoreCell | Viper => None,
        };
        if tried.is_none() && machine.run_in_full(vm)?.is_none() {
            return Ok(());
        }
    }
}
