//! The built-in iterators.
//!
//! To Python they are many types. Here they are one layout, a cursor, which names the way it walks. So taking an item
//! is one indirect call, with no method to look up, and one table of methods serves them all.

use crate::features::{WHOLE_LANGUAGE, when};
use crate::object::Native;
use crate::prelude::*;
use crate::types::int::ZERO;
use crate::types::slice::resolve_index;

/// What the fields mean beyond this is up to the walk, and so is the tail.
#[object(CURSOR, values)]
pub struct Cursor {
    walk: Raw<Option<&'static Walk>>,
    pub position: Raw<usize>,
    /// For a container that must not change meanwhile: how many items are to come, and its size or version.
    pub left: Raw<usize>,
    pub expected: Raw<usize>,
    /// The container, or whatever else the walk is given. Unset once the end has been reached.
    pub source: Field,
    pub memo: Field,
}

/// No object has this type. It stands for all that have the layout.
static CURSOR: NativeType = NativeType::new::<Cursor>(&CURSOR, "iterator").flag(TypeFlags::STANDS_FOR_LAYOUT);

/// An item, or `None` at the end. An iterator written in Python ends with its own `StopIteration`, as an error.
pub type Item<'s> = Result<Option<Handle<'s>>>;

type Next = for<'s> fn(Handle<Cursor>, Handle, &mut Vm<'s>) -> Item<'s>;
type Remaining = for<'s> fn(Handle<Cursor>, Handle, &mut Vm<'s>) -> Result<Handle<'s>>;
/// Takes the next item from the source, if that needs neither Python nor memory. `None` leaves the rest to `Next`.
pub type TakeOne = for<'v> fn(&Cursor, Value<'v>) -> Option<Value<'v>>;
/// Takes the next item as two values, if that needs neither Python nor memory. `None` leaves all as it was.
type TakePair = fn(&Cursor, &[Field; 2]) -> Option<()>;

/// A way to go through a container. Its functions are given the cursor and its source.
pub struct Walk {
    pub class: &'static NativeType,
    take_one: Option<TakeOne>,
    next: Next,
    pub remaining: Remaining,
    /// Spares a loop that unpacks pairs the making of their tuples.
    take_pair: Option<TakePair>,
}

impl Walk {
    /// Only `__length_hint__` asks what remains, so a build without it has no need of that function.
    pub const fn new(class: &'static NativeType, next: Next, remaining: Remaining) -> Walk {
        if WHOLE_LANGUAGE { Walk::with_hint(class, next, remaining) } else { Walk::without_hint(class, next) }
    }

    pub const fn with_hint(class: &'static NativeType, next: Next, remaining: Remaining) -> Walk {
        Walk { class, take_one: None, next, remaining, take_pair: None }
    }

    pub const fn without_hint(class: &'static NativeType, next: Next) -> Walk {
        Walk::with_hint(class, next, |_, _, _| Ok(Handle::NOT_IMPLEMENTED))
    }

    /// Has `take_one` tried first, so that `next` is left with only the end, errors and rare cases.
    pub const fn taking(self, take_one: TakeOne) -> Walk {
        Walk { take_one: Some(take_one), ..self }
    }

    pub const fn with_pairs(self, take_pair: TakePair) -> Walk {
        Walk { take_pair: Some(take_pair), ..self }
    }

    #[inline(never)]
    pub fn start<'s>(&'static self, source: Handle, position: usize, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        self.create(self.class.handle(), source, 0, vm).inspect(|made| made.view(vm).position.set(position))
    }

    /// A cursor with room for more values, of this walk's class or of a subclass.
    #[inline(never)]
    pub fn create<'s>(
        &'static self,
        class: Handle<Type>,
        source: Handle,
        tail: usize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Cursor>> {
        let made = vm.instantiate::<Cursor>(class, tail)?;
        made.view(vm).walk.set(Some(self));
        made.view(vm).source.set(source);
        Ok(made)
    }
}

impl<'s> Handle<'s> {
    /// This as a cursor, unless it is of a subclass, which may have its own `__next__`.
    #[inline(always)]
    pub fn as_built_in_cursor(self, vm: &Vm) -> Option<Handle<'s, Cursor>> {
        let cursor = self.cast::<Cursor>()?;
        if self.is_exactly(cursor.view(vm).walk.get()?.class) { Some(cursor) } else { None }
    }
}

impl Handle<'_, Cursor> {
    #[outlined]
    #[hot]
    pub fn advance<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        let cursor = self.view(vm);
        let (Some(walk), Some(source)) = (cursor.walk.get(), cursor.source.find()) else { return Ok(None) };
        if let Some(item) = walk.take_one.and_then(|take| take(cursor, source)) {
            return Ok(Some(vm.root_inline(item)));
        }
        let item = (walk.next)(self, vm.root_inline(source), vm.again())?;
        if item.is_none() {
            self.view(vm).source.clear();
        }
        Ok(item)
    }

    /// The same, with `None` for any end.
    #[inline(always)]
    pub fn next_item<'s>(self, vm: &mut Vm<'s>) -> Item<'s> {
        self.advance(vm).or_else(|_| vm.catch(StopIteration).map(|()| None))
    }

    /// How many items are to come, or `NotImplemented`.
    pub fn length_hint<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match (self.view(vm).walk.get(), vm.root_field(&self.view(vm).source)) {
            (Some(walk), Some(source)) => (walk.remaining)(self, source, vm),
            _ => Ok(ZERO),
        }
    }

    /// Another iterator at the same place in the same container.
    pub fn duplicate<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Cursor>> {
        let made = vm.instantiate::<Cursor>(self.class(vm), 0)?;
        let (twin, cursor) = (made.view(vm), self.view(vm));
        twin.walk.set(cursor.walk.get());
        twin.position.set(cursor.position.get());
        twin.left.set(cursor.left.get());
        twin.expected.set(cursor.expected.get());
        twin.source.copy_from(&cursor.source);
        twin.memo.copy_from(&cursor.memo);
        Ok(made)
    }

    /// How many items of a hash table are to come: none, if it has changed.
    pub fn left_if_size_is<'s>(self, size: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let cursor = self.view(vm);
        vm.new_int(if cursor.expected.get() == size { cursor.left.get() as i64 } else { 0 })
    }
}

impl Cursor {
    /// See [`TakeOne`].
    #[inline(always)]
    pub fn take_one(&self) -> Option<Value<'_>> {
        (self.walk.get()?.take_one?)(self, self.source.find()?)
    }

    /// Moves on by one, if there is an item.
    #[inline(always)]
    pub fn passing<'v>(&self, item: Option<Value<'v>>) -> Option<Value<'v>> {
        item.inspect(|_| self.position.set(self.position.get() + 1))
    }

    /// See [`TakePair`].
    #[inline(always)]
    pub fn take_pair(&self, pair: &[Field; 2]) -> Option<()> {
        (self.walk.get()?.take_pair?)(self, pair)
    }

    /// Notes the size of a hash table that is about to be walked.
    pub fn expect_size(&self, size: usize) {
        self.left.set(size);
        self.expected.set(size);
    }

    /// Whether the table still has that size. Once it has not, it never has again.
    #[inline(always)]
    pub fn size_holds(&self, size: usize) -> bool {
        let holds = self.expected.get() == size;
        if !holds {
            self.expected.set(usize::MAX);
        }
        holds
    }
}

#[methods(CURSOR)]
impl Cursor {
    fn __iter__(this: Handle) -> Handle {
        this
    }

    fn __next__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s>>> {
        this.advance(vm)
    }
}

mod hint {
    use super::*;

    #[methods(CURSOR)]
    impl Cursor {
        fn __length_hint__<'s>(this: Handle<Cursor>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
            this.length_hint(vm)
        }
    }
}

/// The methods that every cursor has, and the one for those that know what remains.
pub const ITERATING: &[Native] = &CURSOR_METHODS;
pub const HINTING: &[Native] = when(WHOLE_LANGUAGE, &hint::CURSOR_METHODS);

#[cfg(not(feature = "module-support"))]
pub static CONTAINER_TABLES: &[&[Native]] = &[ITERATING, HINTING];

/// Declares the type of a container's iterator. `$methods` is its table in `reduction`, and in a module `$more` there.
macro_rules! cursor_type {
    ($class:ident, $methods:ident, $name:literal $(, $more:ident)?) => {
        pub static $class: NativeType = {
            use $crate::types::sequence_iterator as cursor;
            NativeType::new::<cursor::Cursor>(&$class, $name).methods(cfg_select! {
                feature = "module-support" => &[
                    cursor::ITERATING,
                    cursor::HINTING,
                    &$crate::types::reduction::$methods,
                    $(&$crate::types::reduction::$more::$methods,)?
                ],
                _ => cursor::CONTAINER_TABLES,
            })
        };
    };
}
pub(crate) use cursor_type;

cursor_type!(SEQUENCE_ITERATOR, SEQUENCE_ITERATOR_METHODS, "iterator");

/// For any object that has only `__getitem__`.
pub static BY_SUBSCRIPT: Walk = Walk::new(&SEQUENCE_ITERATOR, next_by_subscript, length_ahead);

fn next_by_subscript<'s>(cursor: Handle<Cursor>, source: Handle, vm: &mut Vm<'s>) -> Item<'s> {
    let index = cursor.view(vm).position.get();
    if index == isize::MAX as usize {
        return raise!(vm, OverflowError, "iter index too large");
    }
    source.item_or_end(index, vm).inspect(|_| cursor.view(vm).position.set(index + 1))
}

impl Handle<'_> {
    /// `self[index]`
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
    pub fn item_numbered<'s>(self, index: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let items = self.get(vm).exact_sequence_items().unwrap_or(&[]);
        match resolve_index(index, items.len()) {
            Some(position) => Ok(vm.root(items[position].get())),
            None => self.get_item(vm.new_int(index as i64)?, vm),
        }
    }

    /// The same, where an `IndexError` or a `StopIteration` is the end.
    pub fn item_or_end<'s>(self, index: usize, vm: &mut Vm<'s>) -> Item<'s> {
        match self.item_numbered(index as isize, vm) {
            Ok(item) => Ok(Some(item)),
            Err(_) => vm.catch(IndexError).or_else(|_| vm.catch(StopIteration)).map(|()| None),
        }
    }
}

fn length_ahead<'s>(cursor: Handle<Cursor>, source: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    match source.find_len(vm)? {
        Some(length) => vm.new_int(length.saturating_sub(cursor.view(vm).position.get()) as i64),
        None => Ok(Handle::NOT_IMPLEMENTED),
    }
}
