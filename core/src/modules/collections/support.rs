//! `_collections`: the inner loops of the classes that are written in Python.

use crate::prelude::*;
use crate::types::dict::DICT;
use crate::types::dict::views::{ASPECTS, DICT_ITEMS, DICT_KEYS, DICT_VALUES, View};
use crate::types::int::{ONE, ZERO};
use crate::types::property::FIELD_GETTER;

pub static SUPPORT: NativeModule =
    NativeModule::new("_collections").functions(&[&SUPPORT_FUNCTIONS, &DICT_METHODS]).types(&[&[&FIELD_GETTER]]);

static ORDERED_VIEWS: [&NativeType; 3] = {
    static OF_KEYS: NativeType = NativeType::new::<View>(&OF_KEYS, "odict_keys").base(&DICT_KEYS);
    static OF_VALUES: NativeType = NativeType::new::<View>(&OF_VALUES, "odict_values").base(&DICT_VALUES);
    static OF_ITEMS: NativeType = NativeType::new::<View>(&OF_ITEMS, "odict_items").base(&DICT_ITEMS);
    [&OF_KEYS, &OF_VALUES, &OF_ITEMS]
};

struct Ordered;

/// Methods that apply to any dict, and that `OrderedDict` takes as its own.
#[methods(DICT)]
impl Ordered {
    #[name("keys values items")]
    fn make_view<'s>(this: Handle<Dict>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, View>> {
        ASPECTS[which].view_of_class(ORDERED_VIEWS[which], this, vm)
    }

    fn move_to_end(
        this: Handle<Dict>,
        #[keyword] key: Handle,
        #[keyword]
        #[default(true)]
        last: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        this.move_to_end(key, last, vm)?.map(drop).ok_or_else(|| vm.raise_with(KeyError, key))
    }

    fn pop<'a, 's: 'a>(
        this: Handle<Dict>,
        #[keyword] key: Handle,
        #[keyword] default: Option<Handle<'a>>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'a>> {
        this.remove(key, vm)?.or(default).ok_or_else(|| vm.raise_with(KeyError, key))
    }

    fn popitem<'s>(
        this: Handle<Dict>,
        #[keyword]
        #[default(true)]
        last: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        let position = if last { this.view(vm).trim().saturating_sub(1) } else { 0 };
        this.take_entry(position, vm)?.ok_or_else(|| vm.raise_text(KeyError, packed!("dictionary is empty")))
    }
}

struct Support;

#[functions(SUPPORT)]
impl Support {
    /// The `__name__` of the module that called the running function.
    fn calling_module<'s>(vm: &mut Vm<'s>) -> Option<Handle<'s>> {
        let globals = vm.frames().nth(1)?.globals().view();
        vm.root_field(globals.find_name(names::__name__.get(vm), vm)?)
    }

    /// `tuple.__new__(class, items)`, for a class that is known to derive from `tuple` alone.
    fn new_record<'s>(class: Handle<Type>, items: Handle<Tuple>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        items.as_instance_of(class, vm)
    }

    /// Adds one to the count of each item. It goes past any methods that a subclass has.
    fn tally(counts: Handle<Dict>, items: Handle, vm: &mut Vm) -> Result<()> {
        let count = |item: Handle, vm: &mut Vm| {
            let position = counts.insert_or_keep(item, ZERO, false, vm)?;
            let count = &counts.view(vm).entries()[position].value;
            match count.get().as_small().and_then(|count| Value::small(count + 1)) {
                Some(total) => count.set(total),
                None => counts.insert(item, vm.load(count).binary(BinaryOp::Add, ONE, vm)?, vm)?,
            }
            Ok(())
        };
        items.for_each(count, vm)
    }
}
