//! The runtime's functions for operations that are too rare to deserve an opcode.

use anthill_compiler::Intrinsic;

use crate::object::Native;
use crate::prelude::*;

pub static INTRINSICS: NativeModule = NativeModule::new("builtins");

/// Each function is named as its `Intrinsic` is.
static TABLES: &[&[Native]] = &[&crate::import::statements::INTRINSICS_FUNCTIONS, &INTRINSICS_FUNCTIONS];

pub(super) fn find(number: usize) -> Option<&'static Native> {
    Native::search(TABLES, Intrinsic::NAMES.as_bytes().split(|&byte| byte == b' ').nth(number)?)
}

struct Assertions;

#[functions(INTRINSICS)]
impl Assertions {
    #[name("AssertionError")]
    fn assertion_error<'s>(message: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        AssertionError.call_with(message, vm)
    }
}
