//! `_re`: compiled patterns and their matches. The rest of `re` is in `lib/re.py`.

mod code;
mod compile;
mod input;
mod machine;
mod matched;
mod pattern;
mod reader;
mod search;
mod start;
mod template;

use compile::Compiler;
use matched::MATCH;
use reader::Reader;

use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::generic_alias::GenericAlias;

pub static RE: NativeModule = NativeModule::new("_re").functions(&[&RE_FUNCTIONS]).types(&[&[&PATTERN, &MATCH]]);

struct Functions;

#[functions(RE)]
impl Functions {
    fn compile<'s>(source: Handle, flags: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Pattern>> {
        let (text, names, pattern) = (search::subject(source, vm)?, vm.new_dict()?, vm.allocate::<Pattern>()?);
        let compiler = Compiler::run(Reader::new(text, names, vm)?, flags as u32)?;
        let (groups, flags, loop_registers) = (compiler.groups(), compiler.flags, compiler.loop_registers);
        let code = compiler.code.0.finish_bytes(vm)?;
        let (view, mut prefix) = (pattern.view(vm), [[0; 4]; 2]);
        view.prefix_length.set(start::find_prefix(code.view(vm).limbs(), source.is_str(), prefix.as_flattened_mut()));
        view.source.set(source);
        view.names.set(names);
        view.code.set(code);
        view.flags.set(flags);
        view.groups.set(groups as usize);
        view.loop_registers.set(loop_registers as usize);
        view.prefix.set(prefix.map(u32::from_ne_bytes));
        view.first_characters.set(start::first_characters(code.view(vm).limbs()));
        Ok(pattern)
    }
}

#[object(PATTERN)]
pub struct Pattern {
    flags: Raw<u32>,
    groups: Raw<usize>,
    loop_registers: Raw<usize>,
    /// Bytes with which every match starts, kept as words to be quick to copy.
    prefix: Raw<[u32; 2]>,
    prefix_length: Raw<usize>,
    first_characters: Raw<[u32; 4]>,
    source: Field,
    names: Field<Dict>,
    code: Field<Bytes>,
}

static PATTERN: NativeType = NativeType::new::<Pattern>(&PATTERN, "re.Pattern")
    .weakly_referable()
    .methods(&[&pattern::PATTERN_METHODS, &PATTERN_METHODS]);

impl Pattern {
    fn is_str(&self) -> bool {
        self.source.get().is::<Str>()
    }
}

impl Handle<'_, Pattern> {
    fn names<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Dict>> {
        vm.root_field(&self.view(vm).names).ok_or_else(|| vm.raise_class(SystemError))
    }

    fn template<'s>(self, template: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let (text, names, groups) = (self.replacement(template, vm)?, self.names(vm)?, self.view(vm).groups.get());
        Reader::new(text, names, vm)?.template(groups as u32)
    }

    /// `text`, if it is of the pattern's sort.
    fn replacement<'a>(self, text: Handle<'a>, vm: &mut Vm) -> Result<Buffer<'a>> {
        let is_str = self.view(vm).is_str();
        if is_str == text.is_str() && text.get(vm).contents().is_some() {
            return Ok(Buffer(text));
        }
        raise!(
            vm,
            TypeError,
            if is_str { "expected str instance, {t} found" } else { "expected a bytes-like object, {t} found" },
            text
        )
    }
}

struct Shared;

#[methods(PATTERN, MATCH)]
impl Shared {
    #[name("__copy__ __deepcopy__")]
    fn copy<'s>(this: Handle, _memo: Option<Handle>, vm: &mut Vm<'s>) -> Handle<'s> {
        vm.root(this.get(vm))
    }

    fn __repr__<'s>(this: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        vm.import_member("_re_extras", "_describe")?.call(&[this], vm)
    }

    #[class_method]
    fn __class_getitem__<'s>(class: Handle<Type>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        GenericAlias::create(class.any(), key, vm)
    }
}
