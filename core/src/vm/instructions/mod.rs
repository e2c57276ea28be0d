//! What each instruction does in full.

mod attributes;
mod calls;
mod collections;
mod exceptions;
mod loops;
mod operators;
mod variables;

use anthill_compiler::isa::Op;
pub(super) use loops::{Advance, advance_loop, start_counting};
pub(super) use operators::{comparison_of, conclude_operator, quick_arithmetic, quick_power};

use super::step::{Flow, Handler, Step};
use crate::prelude::{Result, Vm};

pub(super) static HANDLERS: [Handler; Op::ALL.len()] = {
    let mut handlers = [handler(Op::Wide); Op::ALL.len()];
    let mut code = 0;
    while code < handlers.len() {
        handlers[code] = handler(Op::ALL[code]);
        code += 1;
    }
    handlers
};

fn wide(_: &Step, vm: &mut Vm) -> Result<Flow> {
    let (step, frame) = (Step::whole(vm.running()), vm.frame);
    // A handler that leaves the frame ends the instruction of the one that it goes back to.
    step.execute(vm).map(|flow| if vm.frame == frame { step.settle(flow) } else { flow })
}

const fn handler(op: Op) -> Handler {
    use Op::*;
    const fn is_in(op: Op, first: Op, last: Op) -> bool {
        first as u8 <= op as u8 && op as u8 <= last as u8
    }
    match op {
        Wide => wide,
        Move | LoadConstant | LoadInteger | LoadNone | LoadBool => variables::load_simple,
        Clear | CheckBound => variables::clear_or_check,
        LoadGlobal | LoadName => variables::load_global,
        StoreGlobal | StoreName | DeleteGlobal | DeleteName => variables::assign_global,
        JumpIfInNamespace => variables::jump_if_in_namespace,
        MakeCell => variables::make_cell,
        LoadCell | StoreCell | DeleteCell | LoadFree | StoreFree | DeleteFree => variables::access_cell,
        LoadBuildClass => variables::load_build_class,

        LoadAttribute | LoadMethod => attributes::load,
        StoreAttribute => attributes::store,
        DeleteAttribute => attributes::delete,
        LoadSuperAttribute | LoadSuperMethod => attributes::load_from_super,

        GetItem | GetItemConstant => operators::get_item,
        SetItem | SetItemConstant => operators::set_item,
        DeleteItem => operators::delete_item,
        Negate | Positive | Invert => operators::unary,
        Not => operators::not,
        Is | IsNot | In | NotIn => operators::relate,
        JumpIfTrue | JumpIfFalse | JumpIfNone | JumpIfNotNone => operators::jump_on_truth,
        Convert | Format | FormatWithSpec => operators::format,

        Viper if cfg!(feature = "viper") => super::viper::finish,
        Jump | Loop | Viper => loops::jump,
        GetIterator => loops::get_iterator,
        ForPrepare => loops::prepare,
        ForNext => loops::next,
        MakeGenerator => super::suspend::make_generator,
        Yield => loops::yield_value,
        YieldFrom => loops::yield_from,
        GetDelegate | GetAwaitable => loops::get_delegate,

        BuildTuple => collections::build_tuple,
        BuildList | ListAppend => collections::fill_list,
        BuildSet | SetAdd => collections::fill_set,
        BuildDict | DictInsert => collections::fill_dict,
        BuildString => collections::build_string,
        BuildSlice | BuildSliceWithStep => collections::build_slice,
        ListExtend | SetUpdate | DictUpdate | ListToTuple => collections::spread,
        Unpack | UnpackStarred => collections::unpack,

        MakeFunction => calls::make_function,
        SetFunctionPart => calls::set_function_part,
        LoadIntrinsic => calls::load_intrinsic,
        Call | CallMethod | CallWithKeywords | CallMethodWithKeywords => calls::call,
        CallUnpacked => calls::call_unpacked,
        KeywordsMerge => calls::merge_keywords,
        Return | ReturnNone => calls::return_value,

        Raise | RaiseFrom => exceptions::raise,
        RaiseHandled | Reraise => exceptions::reraise,
        JumpUnlessCaught => exceptions::jump_unless_caught,
        CallFinally => exceptions::call_finally,
        EndFinally => exceptions::end_finally,
        PrepareEnter => exceptions::prepare_enter,
        PrepareExit | PrepareExitWithError => exceptions::prepare_exit,

        _ if is_in(op, Add, MatrixMultiplyInPlaceConstant) => operators::binary,
        _ if is_in(op, Less, GreaterEqual) => operators::compare,
        _ if is_in(op, JumpIfLess, JumpUnlessGreaterEqualConstant) => operators::jump_on_comparison,
        _ => panic!("every opcode needs a handler"),
    }
}
