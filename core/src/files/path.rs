//! Paths as a program gives them, and as a filesystem takes them.

use crate::prelude::*;
use crate::text::{copy, part, run_of};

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

impl<'s> Vm<'s> {
    /// `path`, counted from `folder` if it is relative, without `.`, `..` or spare slashes.
    pub fn absolute_path(&mut self, folder: Handle<Str>, path: Handle<Str>) -> Result<Handle<'s, Str>> {
        let text = path.bytes(self);
        let is_absolute = text.starts_with(b"/");
        if is_absolute && !text.ends_with(b"/") && !text.windows(2).any(|pair| matches!(pair, [b'/', b'/' | b'.'])) {
            return Ok(self.root(path.get(self)));
        }
        // Three slashes stand for one, whereas two would be kept.
        normal_path(message!(self, "///{}/{}", if is_absolute { names::EMPTY } else { folder }, path)?, self)
    }
}

/// `os.path.normpath`
pub fn normal_path<'s>(path: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
    let result = vm.allocate_with_tail::<Bytes>(path.bytes(vm).len() + 1)?;
    let (out, [path]) = result.bytes_mut_with([path], vm);
    let slashes = run_of(path, |byte| byte == b'/');
    let root = copy(out, part(path, 0..if slashes > 2 { 1 } else { slashes }));
    // Each name is written with a slash after it. `..` cannot take back what lies before `fixed`.
    let (mut length, mut fixed) = (root, root);
    for name in path.split(|&byte| byte == b'/') {
        match name {
            b"" | b"." => {}
            b".." if length > fixed => {
                length = part(out, 0..length - 1).iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
            }
            b".." if root > 0 => {}
            _ => {
                for piece in [name, b"/"] {
                    length += copy(out.get_mut(length..).unwrap_or_default(), piece);
                }
                fixed = if name == b".." { length } else { fixed };
            }
        }
    }
    let length = if length == 0 { copy(out, b".") } else { length - usize::from(length > root) };
    vm.shrink_tail(result, length);
    Ok(result.into_str(vm))
}
