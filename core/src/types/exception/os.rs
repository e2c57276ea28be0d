//! `OSError`, which picks its subclass by `errno`.

use super::details::details;
use super::{Detail, Exception};
use crate::error::classes::native::{self, OSError as OS_ERROR};
use crate::prelude::*;
use crate::types::arguments::inherits;

const ERRNO: Detail = Detail(0);
const STRERROR: Detail = Detail(1);
const FILENAME: Detail = Detail(2);
const FILENAME2: Detail = Detail(3);
const WRITTEN: Detail = Detail(4);

details!(OS_ERROR_DETAILS of OSError:
    "errno" = ERRNO.0,
    "filename" = FILENAME.0,
    "strerror" = STRERROR.0,
    "filename2" = FILENAME2.0,
);

/// By Linux's numbers, which boards use too.
static SUBCLASSES: [(&NativeType, [u8; 3]); 14] = [
    (&native::BlockingIOError, [11, 114, 115]),
    (&native::BrokenPipeError, [32, 108, 108]),
    (&native::ChildProcessError, [10; 3]),
    (&native::ConnectionAbortedError, [103; 3]),
    (&native::ConnectionRefusedError, [111; 3]),
    (&native::ConnectionResetError, [104; 3]),
    (&native::FileExistsError, [17; 3]),
    (&native::FileNotFoundError, [2; 3]),
    (&native::InterruptedError, [4; 3]),
    (&native::IsADirectoryError, [21; 3]),
    (&native::NotADirectoryError, [20; 3]),
    (&native::PermissionError, [1, 13, 13]),
    (&native::ProcessLookupError, [3; 3]),
    (&native::TimeoutError, [110; 3]),
];

fn has_errno(args: Handles) -> bool {
    (2..=5).contains(&args.len())
}

fn subclass_for(args: Handles, vm: &Vm) -> Option<Handle<'static, Type>> {
    let errno = u8::try_from(args.get(0).filter(|_| has_errno(args))?.get(vm).int_as_isize()?).ok()?;
    SUBCLASSES.iter().find(|(_, numbers)| numbers.contains(&errno)).map(|(class, _)| class.handle())
}

/// A class that has its own `__init__` but not its own `__new__` may take any arguments, so `__new__` leaves them.
fn is_left_to_init(class: Handle<Type>, vm: &Vm) -> bool {
    class != OSError && !inherits(class, OSError, names::__init__, vm) && inherits(class, OSError, names::__new__, vm)
}

fn take_arguments(this: Handle<Exception>, args: &Args, vm: &mut Vm) -> Result<()> {
    this.initialise(args, vm)?;
    let args = args.positional();
    if !has_errno(args) {
        return Ok(());
    }
    let mut details = [args.get(0), args.get(1), None, None, None];
    match args.get(2).and_then(Handle::unless_none) {
        Some(count) if this.is_exactly(&native::BlockingIOError) && count.as_small().is_some() => {
            details[WRITTEN.0] = Some(count);
        }
        Some(filename) => {
            details[FILENAME.0] = Some(filename);
            details[FILENAME2.0] = args.get(4).and_then(Handle::unless_none);
            this.set_arguments(args.take(2), vm)?;
        }
        None => {}
    }
    this.set_details(&details, vm)
}

struct OsErrors;

#[methods(OS_ERROR)]
impl OsErrors {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Exception>> {
        let subclass = if class == OSError { subclass_for(args.positional(), vm) } else { None };
        let error = Exception::create(subclass.unwrap_or(class), Handles::EMPTY, vm)?;
        if is_left_to_init(class, vm) { Ok(error) } else { take_arguments(error, &args, vm).map(|()| error) }
    }

    fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
        if is_left_to_init(this.class(vm), vm) { take_arguments(this, &args, vm) } else { Ok(()) }
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let has = |detail| this.view(vm).detail(detail).is_some();
        let template = packed!(match has(FILENAME) {
            true if has(FILENAME2) => "[Errno {}] {}: {r} -> {r}",
            true => "[Errno {}] {}: {r}",
            false if has(ERRNO) && has(STRERROR) => "[Errno {}] {}",
            false => return this.plain_text(vm),
        });
        let part = |detail| this.get_detail(detail, vm);
        message!(vm, template, part(ERRNO), part(STRERROR), part(FILENAME), part(FILENAME2))
    }
}

/// How much a `BlockingIOError` says was written.
pub mod blocking {
    use super::*;

    #[methods(OS_ERROR)]
    impl OsErrors {
        #[getter]
        fn characters_written<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.find_detail(WRITTEN, vm).map_or_else(|| raise!(vm, AttributeError, "characters_written"), Ok)
        }

        #[setter]
        fn set_characters_written(this: Handle<Exception>, count: Option<Handle>, vm: &mut Vm) -> Result<()> {
            let count = match count {
                Some(count) => count.index(vm)?,
                None => OsErrors::characters_written(this, vm).map(|_| Handle::NONE)?,
            };
            this.set_detail(WRITTEN, count, vm)
        }
    }
}
