//! `types`. Its names for built-in types cost no RAM, and `lib/_types.py` is loaded only when the rest is used.

use anthill_compiler::image::CodeFlags;

use crate::prelude::*;
use crate::types::native_function::{ACCESSOR, BUILTIN_FUNCTION, CLASS_METHOD_DESCRIPTOR, METHOD_DESCRIPTOR};
use crate::types::*;

pub static TYPES: NativeModule = NativeModule::new("types")
    .functions(&[&TYPES_FUNCTIONS])
    .types(&[&[
        &generic_alias::GENERIC_ALIAS,
        &union::UNION,
        &singletons::NONE_TYPE,
        &singletons::NOT_IMPLEMENTED_TYPE,
    ]])
    .constants(&[
        ("AsyncGeneratorType", Constant::class(&generator::ASYNC_GENERATOR)),
        ("BuiltinFunctionType", Constant::class(&BUILTIN_FUNCTION)),
        ("BuiltinMethodType", Constant::class(&BUILTIN_FUNCTION)),
        ("CellType", Constant::class(&cell::CELL)),
        ("ClassMethodDescriptorType", Constant::class(&CLASS_METHOD_DESCRIPTOR)),
        ("CodeType", Constant::class(&code::CODE)),
        ("CoroutineType", Constant::class(&generator::COROUTINE)),
        ("EllipsisType", Constant::class(&singletons::ELLIPSIS_TYPE)),
        ("FunctionType", Constant::class(&function::FUNCTION)),
        ("GeneratorType", Constant::class(&generator::GENERATOR)),
        ("GetSetDescriptorType", Constant::class(&ACCESSOR)),
        ("LambdaType", Constant::class(&function::FUNCTION)),
        ("MappingProxyType", Constant::class(&dict::proxy::MAPPING_PROXY)),
        ("MemberDescriptorType", Constant::class(&property::MEMBER)),
        ("MethodDescriptorType", Constant::class(&METHOD_DESCRIPTOR)),
        ("MethodType", Constant::class(&method::METHOD)),
        ("MethodWrapperType", Constant::class(&BUILTIN_FUNCTION)),
        ("ModuleType", Constant::class(&module::MODULE)),
        ("TracebackType", Constant::class(&traceback::TRACEBACK)),
        ("WrapperDescriptorType", Constant::class(&METHOD_DESCRIPTOR)),
        ("DynamicClassAttribute", Constant::Borrowed(&"_types")),
        ("SimpleNamespace", Constant::Borrowed(&"_types")),
        ("get_original_bases", Constant::Borrowed(&"_types")),
        ("new_class", Constant::Borrowed(&"_types")),
        ("prepare_class", Constant::Borrowed(&"_types")),
        ("resolve_bases", Constant::Borrowed(&"_types")),
    ]);

struct Types;

#[functions(TYPES)]
impl Types {
    fn coroutine<'s>(#[keyword] func: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let code = func.cast::<function::Function>().map_or(Ok(None), |function| function.code(vm))?;
        match code {
            Some(code) if code.view(vm).flags().contains(CodeFlags::COROUTINE) => {}
            Some(code) if code.view(vm).flags().contains(CodeFlags::GENERATOR) => {
                let marked = code.with_flag(CodeFlags::ITERABLE_COROUTINE, vm)?;
                func.set_attribute(vm.intern_text(b"__code__")?, marked.any(), vm)?;
            }
            _ => return vm.import_member("_types", "make_awaitable")?.call(&[func], vm),
        }
        Ok(vm.root(func.get(vm)))
    }
}
