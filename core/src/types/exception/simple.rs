//! The classes that add only an attribute or two.

use super::details::{OR_ARGUMENT, details};
use super::{Detail, Exception};
use crate::error::classes::native::{
    AttributeError as ATTRIBUTE_ERROR, ImportError as IMPORT_ERROR, KeyError as KEY_ERROR, NameError as NAME_ERROR,
    StopIteration as STOP_ITERATION, SystemExit as SYSTEM_EXIT,
};
use crate::prelude::*;

const IMPORT_PATH: Detail = Detail(1);
pub(super) const IMPORT_MESSAGE: Detail = Detail(2);
const IMPORT_NAME_FROM: Detail = Detail(3);

details!(ATTRIBUTE_ERROR_DETAILS of AttributeError: "obj" = Detail::OBJECT.0, "name" = Detail::NAME.0);
details!(NAME_ERROR_DETAILS of NameError: "name" = Detail::NAME.0);
details!(STOP_ITERATION_DETAILS of StopIteration: "value" = Detail::VALUE.0 + OR_ARGUMENT);
details!(SYSTEM_EXIT_DETAILS of SystemExit: "code" = Detail::VALUE.0 + OR_ARGUMENT);
details!(IMPORT_ERROR_DETAILS of ImportError:
    "msg" = IMPORT_MESSAGE.0 + OR_ARGUMENT,
    "name" = Detail::NAME.0,
    "path" = IMPORT_PATH.0,
    "name_from" = IMPORT_NAME_FROM.0,
);

struct KeyErrors;

#[methods(KEY_ERROR)]
impl KeyErrors {
    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if this.view(vm).arguments().len() == 1 { this.payload(vm).repr(vm) } else { this.plain_text(vm) }
    }
}

struct Endings;

#[methods(STOP_ITERATION, SYSTEM_EXIT)]
impl Endings {
    fn __init__(this: Handle<Exception>, args: Args, vm: &mut Vm) -> Result<()> {
        this.initialise(&args, vm)?;
        let takes_all = args.positional().len() > 1 && this.is_instance_of(SystemExit, vm);
        this.set_details(&[if takes_all { Some(this.payload(vm)) } else { args.positional().get(0) }], vm)
    }
}

struct NameErrors;

#[methods(NAME_ERROR)]
impl NameErrors {
    fn __init__(
        this: Handle<Exception>,
        args: Handles,
        #[keyword_only] name: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        this.set_arguments(args, vm)?;
        this.set_details(&[name], vm)
    }
}

struct AttributeErrors;

#[methods(ATTRIBUTE_ERROR)]
impl AttributeErrors {
    fn __init__(
        this: Handle<Exception>,
        args: Handles,
        #[keyword_only] name: Option<Handle>,
        #[keyword_only] obj: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        this.set_arguments(args, vm)?;
        this.set_details(&[name, obj], vm)
    }
}

struct ImportErrors;

#[methods(IMPORT_ERROR)]
impl ImportErrors {
    fn __init__(
        this: Handle<Exception>,
        args: Handles,
        #[keyword_only] name: Option<Handle>,
        #[keyword_only] path: Option<Handle>,
        #[keyword_only] name_from: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        this.set_arguments(args, vm)?;
        this.set_details(&[name, path, args.get(0).filter(|_| args.len() == 1), name_from], vm)
    }

    fn __str__<'s>(this: Handle<Exception>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        this.find_detail(IMPORT_MESSAGE, vm).and_then(Handle::cast).map_or_else(|| this.plain_text(vm), Ok)
    }
}
