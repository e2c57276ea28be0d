//! The methods of `re.Pattern`.

use super::machine::Goal;
use super::matched::{Item, Match, finish, tuple_of};
use super::search::{Search, slice};
use super::template::expand;
use super::{PATTERN, Pattern};
use crate::prelude::*;
use crate::text::search::find_byte;
use crate::types::dict::proxy::MappingProxy;

type Visit<'a> = &'a mut dyn FnMut(&Search, core::ops::Range<usize>, &mut Vm) -> Result<()>;

/// Calls `visit` with the gap before each match, up to `most` of them unless that is zero. Returns their number.
fn each_match(search: &mut Search, most: isize, visit: Visit, vm: &mut Vm) -> Result<isize> {
    let mut count = 0;
    while most == 0 || count < most {
        let gap_start = search.at;
        let Some(found) = search.advance(Goal::Search, vm)? else { break };
        vm.scope(|vm| visit(search, gap_start..found.start, vm))?;
        count += 1;
    }
    Ok(count)
}

fn find_all<'s>(search: &mut Search, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let (list, groups) = (vm.new_list(&[])?, search.pattern.view(vm).groups.get());
    let add = &mut |search: &Search, _, vm: &mut Vm| {
        let item: Item =
            &mut |index, vm| slice(search.subject, search.span(index + groups.min(1), vm).unwrap_or(0..0), vm);
        list.push(if groups < 2 { item(0, vm) } else { tuple_of(groups, item, vm) }?, vm)
    };
    each_match(search, 0, add, vm).map(|_| list.any())
}

struct Methods;

#[methods(PATTERN)]
impl Methods {
    #[name("search match fullmatch findall finditer scanner")]
    fn find<'s>(
        this: Handle<Pattern>,
        #[keyword] string: Handle,
        #[keyword]
        #[default(0)]
        pos: isize,
        #[keyword]
        #[default(isize::MAX)]
        endpos: isize,
        #[which] which: usize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        const FIND_ITER: usize = 4;
        let bounds = Search::bounds(this, string, pos, endpos, vm)?;
        if which >= FIND_ITER {
            let scanner = vm.allocate::<Scanner>()?;
            let view = scanner.view(vm);
            view.pattern.set(this);
            view.subject.set(string);
            view.bounds.set([bounds.start, bounds.end]);
            view.at.set(bounds.start);
            return Ok(scanner.any());
        }
        let search = &mut Search::new(this, string, bounds, vm);
        match [Goal::Search, Goal::Match, Goal::FullMatch].get(which) {
            Some(&goal) => Ok(search.next(goal, vm)?.map_or(Handle::NONE, Handle::any)),
            None => find_all(search, vm),
        }
    }

    fn split<'s>(
        this: Handle<Pattern>,
        #[keyword] string: Handle,
        #[keyword]
        #[default(0)]
        maxsplit: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, List>> {
        let (bounds, list) = (Search::bounds(this, string, 0, isize::MAX, vm)?, vm.new_list(&[])?);
        let search = &mut Search::new(this, string, bounds, vm);
        let add = |search: &Search, range: Option<_>, vm: &mut Vm| {
            vm.scope(|vm| list.push(range.map_or(Ok(Handle::NONE), |range| slice(search.subject, range, vm))?, vm))
        };
        let add_all = &mut |search: &Search, gap, vm: &mut Vm| {
            add(search, Some(gap), vm)?;
            (0..this.view(vm).groups.get()).try_for_each(|index| add(search, search.span(index + 1, vm), vm))
        };
        each_match(search, maxsplit, add_all, vm)?;
        add(search, Some(search.at..usize::MAX), vm).map(|()| list)
    }

    #[name("sub subn")]
    fn substitute<'s>(
        this: Handle<Pattern>,
        #[keyword] repl: Handle,
        #[keyword] string: Handle,
        #[keyword]
        #[default(0)]
        count: isize,
        #[which] which: usize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let is_plain = repl.get(vm).contents().is_some_and(|text| find_byte(text, b'\\').is_none());
        let template = if is_plain || repl.is_callable(vm) { None } else { Some(this.template(repl, vm)?) };
        let (bounds, out) = (Search::bounds(this, string, 0, isize::MAX, vm)?, Builder::new(vm)?);
        let search = &mut Search::new(this, string, bounds, vm);
        let replace = &mut |search: &Search, gap, vm: &mut Vm| {
            out.push_buffer(search.subject, gap, vm)?;
            let text = match template {
                Some(pieces) => return expand(pieces, search.subject, &|group, vm| search.span(group, vm), &out, vm),
                None if is_plain => repl,
                None => repl.call(&[Match::create(search, vm)?.any()], vm)?,
            };
            if text.is_none() { Ok(()) } else { out.push_all(this.replacement(text, vm)?, vm) }
        };
        let count = each_match(search, count, replace, vm)?;
        let result = if count == 0 {
            slice(search.subject, 0..usize::MAX, vm)?
        } else {
            out.push_buffer(search.subject, search.at..usize::MAX, vm)?;
            finish(out, string.is_str(), vm)?
        };
        if which == 0 {
            return Ok(result);
        }
        let count = vm.new_int(count as i64)?;
        vm.new_tuple(&[result, count]).map(Handle::any)
    }

    #[getter]
    #[name("pattern flags groups")]
    fn detail<'s>(this: Handle<Pattern>, #[which] which: usize, vm: &Vm<'s>) -> Handle<'s> {
        let (view, number) = (this.view(vm), Value::wrapping_small);
        vm.root([view.source.get(), number(view.flags.get() as isize), number(view.groups.get() as isize)][which])
    }

    #[getter]
    fn groupindex<'s>(this: Handle<Pattern>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        MappingProxy::create(this.names(vm)?.any(), vm)
    }

    fn __eq__<'s>(this: Handle<Pattern>, other: Handle, vm: &mut Vm<'s>) -> Handle<'s> {
        let Some(other) = other.cast::<Pattern>() else { return Handle::NOT_IMPLEMENTED };
        let (one, other) = (this.view(vm), other.view(vm));
        let is_alike = one.flags.get() == other.flags.get() && one.is_str() == other.is_str();
        Handle::bool(is_alike && one.source.get().contents() == other.source.get().contents())
    }

    fn __hash__(this: Handle<Pattern>, vm: &mut Vm) -> Result<isize> {
        vm.root(this.view(vm).source.get()).hash(vm)
    }
}

/// What `finditer` and `scanner` return.
#[object(SCANNER)]
pub struct Scanner {
    bounds: Raw<[usize; 2]>,
    at: Raw<usize>,
    /// Whether the last match was empty.
    must_advance: Raw<bool>,
    /// Unset at the end.
    pattern: Field<Pattern>,
    subject: Field,
}

static SCANNER: NativeType = NativeType::new::<Scanner>(&SCANNER, "re.Scanner").methods(&[&SCANNER_METHODS]);

#[methods(SCANNER)]
impl Scanner {
    #[name("search match")]
    fn step<'s>(this: Handle<Scanner>, #[which] which: usize, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Match>>> {
        let view = this.view(vm);
        let Some(pattern) = vm.root_field(&view.pattern) else { return Ok(None) };
        let [start, end] = view.bounds.get();
        let mut search = Search::new(pattern, vm.root(view.subject.get()), start..end, vm);
        (search.at, search.must_advance) = (view.at.get(), view.must_advance.get());
        let found = search.next(if which == 1 { Goal::Match } else { Goal::Search }, vm)?;
        this.view(vm).at.set(search.at);
        this.view(vm).must_advance.set(search.must_advance);
        this.view(vm).pattern.set_or_clear(found.and(Some(pattern)));
        Ok(found)
    }

    fn __iter__<'s>(this: Handle<Scanner>, vm: &mut Vm<'s>) -> Handle<'s, Scanner> {
        vm.root(this.get(vm))
    }

    fn __next__<'s>(this: Handle<Scanner>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Match>>> {
        Scanner::step(this, 0, vm)
    }
}
