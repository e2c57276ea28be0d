//! `re.Match`

use core::ops::Range;

use super::Pattern;
use super::code::NONE;
use super::search::{Search, slice};
use super::template::expand;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::sequence::has_index;
use crate::types::text::Text;

/// The tail is the machine's registers, as far as the group that closed last, as ints or `None`.
#[object(MATCH, values)]
pub struct Match {
    pattern: Field<Pattern>,
    subject: Field,
    bounds: Raw<[usize; 2]>,
}

pub static MATCH: NativeType =
    NativeType::new::<Match>(&MATCH, "re.Match").keyed().methods(&[&MATCH_METHODS, &super::MATCH_METHODS]);

impl Match {
    pub fn create<'s>(search: &Search, vm: &mut Vm<'s>) -> Result<Handle<'s, Match>> {
        let words = 2 * search.pattern.view(vm).groups.get() + 3;
        let made = vm.allocate_with_tail::<Match>(words)?;
        let view = made.view(vm);
        for (item, &register) in view.items().iter().zip(search.registers(vm)) {
            item.set(if register == NONE { Value::NONE } else { Value::wrapping_small(register as isize) });
        }
        view.pattern.set(search.pattern);
        view.subject.set(search.subject.object());
        view.bounds.set([search.bounds.start, search.bounds.end]);
        Ok(made)
    }

    fn group_count(&self) -> usize {
        self.items().len() / 2
    }

    /// The number of the group that closed last, or `None`.
    fn last_group(&self) -> Value<'_> {
        self.items().last().map_or(Value::NONE, Field::get)
    }

    fn register(&self, index: usize) -> Option<usize> {
        Some(self.items().get(index)?.get().as_small()? as usize)
    }

    fn span(&self, group: usize) -> Option<Range<usize>> {
        Some(self.register(2 * group)?..self.register(2 * group + 1)?)
    }
}

pub fn finish<'s>(out: Builder<'s>, is_str: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    if is_str { out.finish_str(vm).map(Handle::any) } else { out.finish_bytes(vm).map(Handle::any) }
}

impl Handle<'_, Match> {
    fn pattern<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Pattern>> {
        vm.root_field(&self.view(vm).pattern).ok_or_else(|| vm.raise_class(SystemError))
    }

    fn subject<'s>(self, vm: &Vm<'s>) -> Buffer<'s> {
        Buffer(vm.root(self.view(vm).subject.get()))
    }

    /// The group that a number or a name means.
    fn number(self, group: Handle, vm: &mut Vm) -> Result<usize> {
        let number = if group.as_small().is_some() || has_index(group, vm) {
            Some(group.to_isize_saturating(vm)?)
        } else {
            self.pattern(vm)?.names(vm)?.find(group, vm)?.and_then(Handle::as_small)
        };
        match number {
            Some(number) if (number as usize) < self.view(vm).group_count() => Ok(number as usize),
            _ => raise!(vm, IndexError, "no such group"),
        }
    }

    fn group_text<'s>(self, group: usize, default: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        match self.view(vm).span(group) {
            Some(range) => slice(self.subject(vm), range, vm),
            None => Ok(vm.root(default.get(vm))),
        }
    }

    fn span<'s>(self, group: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        tuple_of(2, &mut |side, vm| self.index_of(self.view(vm).register(2 * group + side), vm), vm)
    }

    /// The position in characters of a byte offset, or -1 for none.
    fn index_of<'s>(self, offset: Option<usize>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let index = offset.map_or(-1, |offset| Text(self.subject(vm).object()).index_at(offset, vm) as isize);
        Ok(vm.root(Value::wrapping_small(index)))
    }
}

/// Makes one item of a tuple.
pub type Item<'a> = &'a mut dyn for<'i> FnMut(usize, &mut Vm<'i>) -> Result<Handle<'i>>;

pub fn tuple_of<'s>(length: usize, item: Item, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let tuple = vm.new_unfilled_tuple(length)?;
    for index in 0..length {
        vm.scope(|vm| {
            item(index, vm).map(|item| tuple.view(vm).items().get(index).into_iter().for_each(|place| place.set(item)))
        })?;
    }
    Ok(tuple.any())
}

#[methods(MATCH)]
impl Match {
    fn group<'s>(this: Handle<Match>, groups: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let item: Item = &mut |index, vm| {
            let group = groups.get(index).map_or(Ok(0), |group| this.number(group, vm))?;
            this.group_text(group, Handle::NONE, vm)
        };
        if groups.len() < 2 { item(0, vm) } else { tuple_of(groups.len(), item, vm) }
    }

    fn __getitem__<'s>(this: Handle<Match>, group: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Match::group(this, group.into(), vm)
    }

    fn groups<'s>(this: Handle<Match>, #[keyword] default: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let default = default.unwrap_or(Handle::NONE);
        tuple_of(this.view(vm).group_count() - 1, &mut |index, vm| this.group_text(index + 1, default, vm), vm)
    }

    fn groupdict<'s>(
        this: Handle<Match>,
        #[keyword] default: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Dict>> {
        let result = vm.new_dict()?;
        let add = |name: Handle, vm: &mut Vm| {
            result.insert(name, this.group_text(this.number(name, vm)?, default.unwrap_or(Handle::NONE), vm)?, vm)
        };
        this.pattern(vm)?.names(vm)?.for_each(add, vm).map(|()| result)
    }

    #[name("start end span")]
    fn place<'s>(
        this: Handle<Match>,
        group: Option<Handle>,
        #[which] which: usize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let group = group.map_or(Ok(0), |group| this.number(group, vm))?;
        if which == 2 { this.span(group, vm) } else { this.index_of(this.view(vm).register(2 * group + which), vm) }
    }

    fn expand<'s>(this: Handle<Match>, #[keyword] template: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (pattern, out) = (this.pattern(vm)?, Builder::new(vm)?);
        let pieces = pattern.template(template, vm)?;
        expand(pieces, this.subject(vm), &|group, vm| this.view(vm).span(group), &out, vm)?;
        finish(out, template.is_str(), vm)
    }

    #[getter]
    #[name("re string lastindex")]
    fn detail<'s>(this: Handle<Match>, #[which] which: usize, vm: &Vm<'s>) -> Handle<'s> {
        let view = this.view(vm);
        vm.root([view.pattern.get(), view.subject.get(), view.last_group()][which])
    }

    #[getter]
    #[name("pos endpos")]
    fn bound<'s>(this: Handle<Match>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        this.index_of(Some(this.view(vm).bounds.get()[which]), vm)
    }

    #[getter]
    fn regs<'s>(this: Handle<Match>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        tuple_of(this.view(vm).group_count(), &mut |group, vm| this.span(group, vm), vm)
    }

    #[getter]
    fn lastgroup<'s>(this: Handle<Match>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let (names, last) = (this.pattern(vm)?.names(vm)?, this.view(vm).last_group());
        let entry = names.view(vm).iter().find(|&(_, group)| group == last);
        Ok(vm.root(entry.map_or(Value::NONE, |(name, _)| name)))
    }
}
