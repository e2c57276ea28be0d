//! What a program may give as a path.

use crate::prelude::*;

/// `os.fspath`
pub fn fspath<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let is_path = |object: Handle| object.is::<Str>() || object.is::<Bytes>();
    if is_path(path) {
        return Ok(vm.root(path.get(vm)));
    }
    let Some(method) = path.class(vm).any().find_named("__fspath__", vm)? else {
        return raise!(vm, TypeError, "expected str, bytes or os.PathLike object, not {t}", path);
    };
    match method.call(&[path], vm)? {
        result if is_path(result) => Ok(result),
        result => raise!(vm, TypeError, "expected {t}.__fspath__() to return str or bytes, not {t}", path, result),
    }
}

/// A str, a bytes or a path-like object, as a str.
pub fn path_text<'s>(path: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let path = fspath(path, vm)?;
    let text = if path.is::<Str>() { path } else { path.call_named("decode", &[], vm)? }.str(vm)?;
    if text.bytes(vm).contains(&0) { raise!(vm, ValueError, "embedded null byte") } else { Ok(text) }
}
