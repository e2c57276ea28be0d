//! `_operator`: the part of `operator` that programs pass to `map`, `reduce` and `sort`.

use crate::object::protocol::UnaryOp;
use crate::prelude::*;
use crate::types::sequence::{item_at, push_items};
use crate::types::slice::resolve_index;

pub static OPERATOR: NativeModule = NativeModule::new("_operator")
    .functions(&[&OPERATOR_FUNCTIONS, &symbols::OPERATOR_FUNCTIONS])
    .types(&[&[&ATTRIBUTE_GETTER, &ITEM_GETTER]]);

struct Operator;

mod symbols {
    use super::*;

    macro_rules! symbols {
        ($($method:ident $kind:ident { $($function:ident $op:ident)* })*) => {
            #[functions(OPERATOR)]
            impl Operator {$($(
                fn $function<'s>(left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
                    left.$method($kind::$op, right, vm)
                }
            )*)*}
        };
    }

    symbols! {
        compare CompareOp { lt Less le LessEqual eq Equal ne NotEqual gt Greater ge GreaterEqual }
        calculate BinaryOp {
            add Add sub Subtract mul Multiply floordiv FloorDivide r#mod Remainder lshift ShiftLeft rshift ShiftRight
            and_ And or_ Or xor Xor truediv Divide pow Power matmul MatrixMultiply
        }
        binary_in_place BinaryOp {
            iadd Add isub Subtract imul Multiply ifloordiv FloorDivide imod Remainder ilshift ShiftLeft
            irshift ShiftRight iand And ior Or ixor Xor itruediv Divide ipow Power imatmul MatrixMultiply
        }
    }
}

#[functions(OPERATOR)]
impl Operator {
    fn neg<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.unary(UnaryOp::Negate, vm)
    }

    fn pos<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.unary(UnaryOp::Positive, vm)
    }

    fn invert<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.unary(UnaryOp::Invert, vm)
    }

    fn abs<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.unary(UnaryOp::Absolute, vm)
    }

    fn index<'s>(operand: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        operand.index(vm)
    }

    fn truth(truth: bool) -> bool {
        truth
    }

    fn not_(truth: bool) -> bool {
        !truth
    }

    fn is_(left: Handle, right: Handle) -> bool {
        left == right
    }

    fn is_not(left: Handle, right: Handle) -> bool {
        left != right
    }

    #[name("concat iconcat")]
    fn concat<'s>(#[own_name] name: &[u8], left: Handle, right: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if left.is::<Dict>() || vm.special(left.get(vm), names::__getitem__).is_none() {
            return raise!(vm, TypeError, "'{t}' object can't be concatenated", left);
        }
        if let [b'i', ..] = name
            && let Some(result) = left.try_operator(names::__iadd__, right, vm)?
        {
            return Ok(result);
        }
        left.binary(BinaryOp::Add, right, vm)
    }

    fn contains(container: Handle, item: Handle, vm: &mut Vm) -> Result<bool> {
        container.contains(item, vm)
    }

    fn getitem<'s>(container: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        item_of(container, key, vm)
    }

    fn setitem(container: Handle, key: Handle, value: Handle, vm: &mut Vm) -> Result<()> {
        container.set_item(key, value, vm)
    }

    fn delitem(container: Handle, key: Handle, vm: &mut Vm) -> Result<()> {
        container.delete_item(key, vm)
    }

    fn call<'s>(function: Handle, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        function.call_with(args, vm)
    }
}

fn item_of<'s>(container: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let items = container.get(vm).exact_sequence_items().unwrap_or(&[]);
    match key.as_small().and_then(|index| resolve_index(index, items.len())) {
        Some(position) => Ok(vm.root(items[position].get())),
        None => container.get_item(key, vm),
    }
}

#[object(ITEM_GETTER)]
pub struct Getter {
    /// The arguments as given, in a tuple.
    arguments: Field,
    /// For each result, the key or a list of interned names.
    paths: Field,
}

pub static ITEM_GETTER: NativeType =
    NativeType::new::<Getter>(&ITEM_GETTER, "operator.itemgetter").methods(&[&ITEM_GETTER_METHODS]);
pub static ATTRIBUTE_GETTER: NativeType =
    NativeType::new::<Getter>(&ATTRIBUTE_GETTER, "operator.attrgetter").methods(&[&ATTRIBUTE_GETTER_METHODS]);

fn split_names<'s>(dotted: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
    let Some(dotted) = dotted.cast::<Str>() else { return raise!(vm, TypeError, "attribute name must be a string") };
    let (names, mut start) = (vm.new_list(&[])?, 0);
    while let Some(rest) = dotted.bytes(vm).get(start..) {
        let end = start + rest.iter().position(|&byte| byte == b'.').unwrap_or(rest.len());
        vm.scope(|vm| {
            let name = vm.substring(dotted, start..end)?;
            names.push(vm.intern(name)?, vm)
        })?;
        start = end + 1;
    }
    Ok(names)
}

impl Handle<'_, Getter> {
    fn fetch<'s>(self, number: usize, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let path = item_at(vm.root(self.view(vm).paths.get()), number, vm).unwrap_or(Handle::NONE);
        if self.is_exactly(&ITEM_GETTER) {
            return item_of(object, path, vm);
        }
        let reached = vm.local(object.get(vm));
        let follow = |name: Handle, vm: &mut Vm| {
            reached.handle(vm).get_attribute(name.cast().unwrap_or(names::EMPTY), vm).map(|found| reached.set(found))
        };
        path.for_each(follow, vm).map(|()| reached.handle(vm))
    }
}

#[methods(ITEM_GETTER, ATTRIBUTE_GETTER)]
impl Getter {
    fn __new__<'s>(class: Handle<Type>, first: Handle, rest: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Getter>> {
        let given = Args::from(rest).prepend(first, vm)?.positional();
        let (arguments, paths) = (vm.tuple_of(given)?, vm.tuple_of(given)?);
        if class == ATTRIBUTE_GETTER.value() {
            for (number, dotted) in given.iter().enumerate() {
                vm.scope(|vm| split_names(dotted, vm).map(|names| paths.view(vm).items()[number].set(names)))?;
            }
        }
        let getter = vm.instantiate::<Getter>(class, 0)?;
        getter.view(vm).arguments.set(arguments);
        getter.view(vm).paths.set(paths);
        Ok(getter)
    }

    fn __call__<'s>(this: Handle<Getter>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let count = this.view(vm).paths.get().sequence_items().map_or(0, <[Field]>::len);
        if count == 1 {
            return this.fetch(0, object, vm);
        }
        let results = vm.new_unfilled_tuple(count)?;
        for number in 0..count {
            vm.scope(|vm| this.fetch(number, object, vm).map(|found| results.view(vm).items()[number].set(found)))?;
        }
        Ok(results.any())
    }

    fn __repr__<'s>(this: Handle<Getter>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let mut write = |out: &Builder, vm: &mut Vm| {
            out.push_message("{t}(", &[this.into()], vm)?;
            push_items(out, vm.root(this.view(vm).arguments.get()), vm)?;
            out.push(b")", vm)
        };
        this.guarded_repr(packed!("{t}(...)"), &mut write, vm)
    }

    fn __reduce__<'s>(this: Handle<Getter>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        vm.new_tuple(&[this.class(vm).any(), vm.root(this.view(vm).arguments.get())])
    }
}
