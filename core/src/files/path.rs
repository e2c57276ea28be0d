//! Paths as a program gives them, and as a filesystem takes them.

use crate::prelude::*;
use crate::text::{copy, part};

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
        let (is_absolute, mut length) = (text.starts_with(b"/"), 0);
        if is_absolute && !text.ends_with(b"/") && !text.windows(2).any(|pair| matches!(pair, [b'/', b'/' | b'.'])) {
            return Ok(self.root(path.get(self)));
        }
        let joined = message!(self, "/{}/{}/", if is_absolute { names::EMPTY } else { folder }, path)?;
        let result = self.allocate_with_tail::<Bytes>(joined.bytes(self).len())?;
        let (out, [joined]) = result.bytes_mut_with([joined], self);
        for name in joined.split(|&byte| byte == b'/') {
            match name {
                b"" | b"." => {}
                b".." => length = part(out, 0..length).iter().rposition(|&byte| byte == b'/').unwrap_or(0),
                _ => {
                    for piece in [b"/", name] {
                        length += copy(out.get_mut(length..).unwrap_or_default(), piece);
                    }
                }
            }
        }
        copy(out, b"/");
        self.shrink_tail(result, length.max(1));
        Ok(result.into_str(self))
    }
}
