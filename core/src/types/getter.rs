//! `itemgetter`, `attrgetter` and `methodcaller` of `operator`. They are the usual keys of a sort, so calls know them.

use crate::features::SPEED_OVER_SIZE;
use crate::object::attribute::attribute_name;
use crate::prelude::*;
use crate::types::sequence::{item_at, items_of, lengthened, push_items};

/// Ends the text of a call that has positional arguments already.
pub fn push_keywords(out: &Builder, keywords: Option<Handle<Dict>>, vm: &mut Vm) -> Result<()> {
    if let Some(keywords) = keywords {
        keywords.copy(vm)?.for_each_entry(
            &mut |name, value, vm| out.push_message(", {}={r}", &[name.into(), value.into()], vm),
            vm,
        )?;
    }
    out.push(b")", vm)
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub fn item_of<'s>(container: Handle, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match key.as_small() {
        Some(index) => container.item_numbered(index, vm),
        None => container.get_item(key, vm),
    }
}

#[object(ITEM_GETTER)]
pub struct Getter {
    /// The arguments as given, in a tuple.
    arguments: Field,
    /// A tuple with the key or the list of names for each result. For a `methodcaller`, it has all but the name.
    paths: Field,
    keywords: Field<Dict>,
}

pub static ITEM_GETTER: NativeType = NativeType::new::<Getter>(&ITEM_GETTER, "operator.itemgetter")
    .methods(&[&getting::ITEM_GETTER_METHODS, &ITEM_GETTER_METHODS]);
pub static ATTRIBUTE_GETTER: NativeType = NativeType::new::<Getter>(&ATTRIBUTE_GETTER, "operator.attrgetter")
    .methods(&[&getting::ATTRIBUTE_GETTER_METHODS, &ATTRIBUTE_GETTER_METHODS]);
pub static METHOD_CALLER: NativeType = NativeType::new::<Getter>(&METHOD_CALLER, "operator.methodcaller")
    .methods(&[&calling::METHOD_CALLER_METHODS, &METHOD_CALLER_METHODS]);

fn create<'s>(
    class: Handle<Type>,
    arguments: Handles,
    paths: Handle<Tuple>,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Getter>> {
    let (arguments, getter) = (vm.tuple_of(arguments)?, vm.instantiate::<Getter>(class, 0)?);
    getter.view(vm).arguments.set(arguments);
    getter.view(vm).paths.set(paths);
    Ok(getter)
}

#[methods(ITEM_GETTER, ATTRIBUTE_GETTER, METHOD_CALLER)]
impl Getter {
    fn __repr__<'s>(this: Handle<Getter>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let mut write = |out: &Builder, vm: &mut Vm| {
            out.push_message("{t}(", &[this.into()], vm)?;
            push_items(out, vm.load(&this.view(vm).arguments), vm)?;
            push_keywords(out, vm.root_field(&this.view(vm).keywords), vm)
        };
        this.guarded_repr(packed!("{t}(...)"), &mut write, vm)
    }
}

mod getting {
    use super::*;

    fn split_names<'s>(dotted: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if !dotted.is::<Str>() {
            return raise!(vm, TypeError, "attribute name must be a string");
        }
        let names =
            Str::native().handle().call_method(names::split, &[dotted, vm.new_str(".")?.any()], vm)?.to_tuple(vm)?;
        names.replace_each(&mut |name, vm| attribute_name(name, vm).map(Handle::any), vm).map(|()| names.any())
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
    fn fetch<'s>(getter: Handle<Getter>, path: Handle, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if getter.is_exactly(&ITEM_GETTER) {
            return item_of(object, path, vm);
        }
        if SPEED_OVER_SIZE && let [only] = items_of(path, vm) {
            let name = vm.root(only.get()).cast().unwrap_or(names::EMPTY);
            return match vm.planned_attribute(object.get(vm), name.get(vm)) {
                Some((value, false)) => Ok(vm.root(value)),
                _ => object.get_attribute(name, vm),
            };
        }
        let reached = vm.local(object.get(vm));
        for number in 0..items_of(path, vm).len() {
            vm.scope(|vm| {
                let name = item_at(path, number, vm).and_then(Handle::cast).unwrap_or(names::EMPTY);
                reached.handle(vm).get_attribute(name, vm).map(|found| reached.set(found))
            })?;
        }
        Ok(reached.follow())
    }

    #[inline(always)]
    pub fn fetch_all<'s>(getter: Handle<Getter>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let paths = getter.view(vm).paths.get();
        if let Some([only]) = paths.view_exact().map(Tuple::items) {
            return fetch(getter, vm.root(only.get()), object, vm);
        }
        let paths = vm.root(paths);
        let results = lengthened(paths, items_of(paths, vm).len(), vm)?.to_tuple(vm)?;
        results.replace_each(&mut |path, vm| fetch(getter, path, object, vm), vm).map(|()| results.any())
    }

    #[methods(ITEM_GETTER, ATTRIBUTE_GETTER)]
    impl Getter {
        fn __new__<'s>(
            class: Handle<Type>,
            first: Handle,
            rest: Handles,
            vm: &mut Vm<'s>,
        ) -> Result<Handle<'s, Getter>> {
            let given = Args::from(rest).prepend(first, vm)?.positional();
            let paths = vm.tuple_of(given)?;
            if class == ATTRIBUTE_GETTER.value() {
                paths.replace_each(&mut split_names, vm)?;
            }
            create(class, given, paths, vm)
        }

        fn __call__<'s>(this: Handle<Getter>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            fetch_all(this, object, vm)
        }

        fn __reduce__<'s>(this: Handle<Getter>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
            vm.new_tuple(&[this.class(vm).any(), vm.load(&this.view(vm).arguments)])
        }
    }
}

mod calling {
    use super::*;

    struct Caller;

    #[methods(METHOD_CALLER)]
    impl Caller {
        fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Getter>> {
            let problem = packed!(match args.positional().get(0) {
                None => "methodcaller needs at least one argument, the method name",
                Some(name) if !name.is::<Str>() => "method name must be a string",
                Some(_) => {
                    let (rest, keywords) = (vm.tuple_of(args.positional().skip(1))?, args.keywords_as_dict(vm)?);
                    return create(class, args.positional(), rest, vm)
                        .inspect(|made| made.view(vm).keywords.set(keywords));
                }
            });
            raise!(vm, TypeError, problem)
        }

        fn __call__<'s>(this: Handle<Getter>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            call_method(this, object, vm)
        }
    }

    #[inline(always)]
    pub fn call_method<'s>(caller: Handle<Getter>, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let name = item_at(vm.load(&caller.view(vm).arguments), 0, vm).and_then(Handle::cast);
        let (name, paths) = (name.unwrap_or(names::EMPTY), vm.load(&caller.view(vm).paths));
        if SPEED_OVER_SIZE
            && items_of(paths, vm).is_empty()
            && caller.view(vm).keywords.view().is_none_or(Dict::is_empty)
            && name.view(vm).is_interned()
            && let Some((function, true)) = vm.planned_attribute(object.get(vm), name.get(vm))
        {
            return vm.root(function).call_positional(object.into(), vm);
        }
        let method = object.get_attribute(name, vm)?;
        method.call_with(vm.spread(paths, vm.root_field(&caller.view(vm).keywords))?, vm)
    }
}

impl Handle<'_, Getter> {
    /// `self(object)`
    pub fn apply_to<'s>(self, object: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        if self.is_exactly(&METHOD_CALLER) {
            calling::call_method(self, object, vm)
        } else {
            getting::fetch_all(self, object, vm)
        }
    }
}
