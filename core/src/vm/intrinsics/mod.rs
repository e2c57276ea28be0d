//! The runtime's functions for operations that are too rare to deserve an opcode.

mod async_for;
mod except_star;
mod generics;
mod imports;
mod matching;

use anthill_compiler::Intrinsic;
pub use imports::new_import_error;

use crate::features::WHOLE_LANGUAGE;
use crate::object::Native;
use crate::prelude::*;

pub static INTRINSICS: NativeModule = NativeModule::new("builtins");

/// Each function is named as its `Intrinsic` is.
static TABLES: &[&[Native]] = &[
    &imports::INTRINSICS_FUNCTIONS,
    &INTRINSICS_FUNCTIONS,
    &async_for::INTRINSICS_FUNCTIONS,
    &except_star::INTRINSICS_FUNCTIONS,
    &generics::INTRINSICS_FUNCTIONS,
    &matching::INTRINSICS_FUNCTIONS,
];

const COUNT: usize = if WHOLE_LANGUAGE { Intrinsic::ALL.len() } else { Intrinsic::FIRST_OPTIONAL as usize };

static BY_NUMBER: [&Native; COUNT] = {
    let mut found = [&TABLES[0][0]; COUNT];
    let (mut names, mut number) = (Intrinsic::NAMES.as_bytes(), 0);
    while number < found.len() {
        let native = find_first_of(names);
        found[number] = native;
        (names, number) = (names.split_at(native.name().len() + 1).1, number + 1);
    }
    found
};

/// The function for the first of some names, each of which is followed by a space.
const fn find_first_of(names: &[u8]) -> &'static Native {
    let (mut table, mut row) = (0, 0);
    loop {
        assert!(table < TABLES.len(), "an intrinsic has no function");
        let native = &TABLES[table][row];
        let (name, mut matched) = (native.name(), 0);
        while matched < name.len() && name[matched] == names[matched] {
            matched += 1;
        }
        if matched == name.len() && names[matched] == b' ' {
            return native;
        }
        (table, row) = if row + 1 == TABLES[table].len() { (table + 1, 0) } else { (table, row + 1) };
    }
}

pub(super) fn find(number: usize) -> Option<&'static Native> {
    BY_NUMBER.get(number).copied()
}

struct Assertions;

#[functions(INTRINSICS)]
impl Assertions {
    #[name("AssertionError")]
    fn assertion_error<'s>(message: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        AssertionError.call_with(message, vm)
    }
}
