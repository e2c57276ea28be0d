//! Between str and bytes.

use crate::prelude::*;
use crate::text::codec::{Codec, Failure, Handler};
use crate::text::utf8;
use crate::types::buffer::Buffer;

/// The `encoding` and `errors` arguments.
#[derive(Clone, Copy, Default)]
pub struct Encoding<'a> {
    pub name: Option<Handle<'a, Str>>,
    pub errors: Option<Handle<'a, Str>>,
}

impl Encoding<'_> {
    pub fn is_given(self) -> bool {
        self.name.is_some() || self.errors.is_some()
    }

    fn codec(self, vm: &mut Vm) -> Result<Codec> {
        let Some(name) = self.name else { return Ok(Codec::UTF8) };
        Codec::named(name.bytes(vm)).map_or_else(|| raise!(vm, LookupError, "unknown encoding: {}", name), Ok)
    }

    /// `None` for an unknown name, which is an error only once the handler is needed.
    fn handler(self, vm: &Vm) -> Option<Handler> {
        self.errors.map_or(Some(Handler::Strict), |name| Handler::named(name.bytes(vm)))
    }

    pub fn encode<'s>(self, text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let (codec, source) = (self.codec(vm)?, text.view(vm));
        if source.is_ascii() && codec.keeps_ascii() || codec == Codec::UTF8 && utf8::validate(source.bytes()).is_ok() {
            return Buffer::from(text).to_bytes(vm);
        }
        let (handler, mut failure) = (self.handler(vm).unwrap_or(Handler::Strict), None);
        let bytes = vm.build(&mut |vm, out| failure = codec.encode(text.bytes(vm), handler, out).err())?;
        failure.map_or(Ok(bytes), |failure| self.fail(UnicodeEncodeError, text.any(), &failure, vm))
    }

    pub fn decode<'s>(self, bytes: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let (codec, source) = (self.codec(vm)?, bytes.bytes(vm));
        let is_ascii = codec.keeps_ascii() && source.is_ascii();
        if is_ascii || codec == Codec::UTF8 && utf8::validate(source).is_ok() {
            return vm.build_str(is_ascii, &mut |vm, out| out.put(bytes.bytes(vm)));
        }
        let (handler, mut failure) = (self.handler(vm).unwrap_or(Handler::Strict), None);
        let text = vm.build_str(false, &mut |vm, out| failure = codec.decode(bytes.bytes(vm), handler, out).err())?;
        let Some(failure) = failure else { return Ok(text) };
        let object = bytes.to_bytes(vm)?;
        self.fail(UnicodeDecodeError, object.any(), &failure, vm)
    }

    #[inline(always)]
    fn fail<T>(self, class: Handle<Type>, object: Handle, failure: &Failure, vm: &mut Vm) -> Result<T> {
        match self.error(class, object, failure, vm) {
            Ok(raised) | Err(raised) => Err(raised),
        }
    }

    #[cold]
    fn error(self, class: Handle<Type>, object: Handle, failure: &Failure, vm: &mut Vm) -> Result<Raised> {
        if let (Some(name), None) = (self.errors, self.handler(vm)) {
            return raise!(vm, LookupError, "unknown error handler name '{}'", name);
        }
        let name = vm.new_str_from_utf8(failure.codec.name())?;
        let (start, end) = (vm.new_int(failure.start as i64)?, vm.new_int(failure.end as i64)?);
        let reason = vm.new_str(failure.reason)?;
        let error = class.call(&[name.any(), object, start, end, reason.any()], vm)?;
        Ok(match error.cast() {
            Some(error) => vm.raise_object(error),
            None => vm.raise_class(class),
        })
    }
}
