//! The part of `functools.lru_cache` that runs at each call.

use crate::features::SPEED_OVER_SIZE;
use crate::prelude::*;
use crate::types::method::Method;

#[object(MEMO)]
pub struct Memo {
    /// How many results are kept, or a negative number for all.
    limit: Raw<isize>,
    is_typed: Raw<bool>,
    hits: Raw<usize>,
    misses: Raw<usize>,
    /// In order of use, with the stalest first.
    results: Field<Dict>,
    function: Field,
    /// A Python function of this, a key and the arguments, which calls the function and has the result kept.
    filler: Field,
}

pub static MEMO: NativeType =
    NativeType::new::<Memo>(&MEMO, "_functools.Memo").subclassable().methods(&[&MEMO_METHODS]);

/// Until calls are nested this deeply, there is native stack to spare for running the function from here.
const SHALLOW: usize = 100;

/// What a call of a wrapper comes down to.
pub enum Redirection<'a> {
    Answer(Handle<'a>),
    Call(Handle<'a>, Args<'a>),
}

#[inline(always)]
pub fn redirects(callee: Value) -> bool {
    cfg!(feature = "functools") && callee.is::<Memo>()
}

/// The VM asks this of a callee, so that a Python function can recurse through its cache without native stack.
#[inline(always)]
pub fn redirect<'a, 's: 'a>(callee: Handle, args: &Args<'a>, vm: &mut Vm<'s>) -> Result<Option<Redirection<'a>>> {
    callee.cast::<Memo>().map(|memo| memo.recall(args, vm)).transpose()
}

impl Handle<'_, Memo> {
    fn key_for<'a, 's: 'a>(self, args: &Args<'a>, vm: &mut Vm<'s>) -> Result<Handle<'a>> {
        let (positional, is_typed) = (args.positional(), self.view(vm).is_typed.get());
        if !is_typed && !args.has_keywords() {
            let is_plain = |only: &Handle| only.as_small().is_some() || only.is_exactly(Str::native());
            let only = positional.get(0).filter(|only| positional.len() == 1 && is_plain(only));
            return only.map_or_else(|| vm.tuple_of(positional).map(Handle::any), Ok);
        }
        let parts = vm.list_of(positional)?;
        // This marks the end of the positional arguments. No program has a reason to pass it.
        parts.push(MEMO.handle(), vm)?;
        parts.push_all(args.keyword_values(), vm)?;
        if is_typed {
            parts.to_tuple(vm)?.each_member(&mut |part, vm| parts.push(part.class(vm), vm), vm)?;
        }
        parts.extend_from(args.keywords_as_dict(vm)?.any(), vm)?;
        parts.to_tuple(vm).map(Handle::any)
    }

    #[inline(never)]
    pub fn recall<'a, 's: 'a>(self, args: &Args<'a>, vm: &mut Vm<'s>) -> Result<Redirection<'a>> {
        let (key, limit) = (self.key_for(args, vm)?, self.view(vm).limit.get());
        let found = match vm.root_field(&self.view(vm).results) {
            Some(results) if limit < 0 => results.find(key, vm)?,
            Some(results) if limit > 0 => results.move_to_end(key, true, vm)?,
            _ => None,
        };
        let memo = self.view(vm);
        let tally = if found.is_some() { &memo.hits } else { &memo.misses };
        tally.set(tally.get().wrapping_add(1));
        Ok(match found {
            Some(result) => Redirection::Answer(result),
            None if SPEED_OVER_SIZE && vm.recursion_depth() < SHALLOW => {
                let result = vm.load(&memo.function).call_with(*args, vm)?;
                Redirection::Answer(Memo::_keep(self, key, result, vm)?)
            }
            None => Redirection::Call(vm.load(&memo.filler), args.prepend(key, vm)?.prepend(self.any(), vm)?),
        })
    }
}

#[methods(MEMO)]
impl Memo {
    fn __new__<'s>(
        class: Handle<Type>,
        function: Handle,
        filler: Handle,
        limit: isize,
        is_typed: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Memo>> {
        let (results, made) = (vm.new_dict()?, vm.instantiate::<Memo>(class, 0)?);
        let memo = made.view(vm);
        memo.limit.set(limit);
        memo.is_typed.set(is_typed);
        memo.results.set(results);
        memo.function.set(function);
        memo.filler.set(filler);
        Ok(made)
    }

    fn __call__<'a, 's: 'a>(this: Handle<Memo>, args: Args<'a>, vm: &mut Vm<'s>) -> Result<Handle<'a>> {
        this.call_with(args, vm)
    }

    fn __get__<'a, 's: 'a>(
        this: Handle<'a>,
        instance: Handle,
        _owner: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'a>> {
        if instance.is_none() { Ok(this) } else { Method::create(this, instance, vm) }
    }

    fn _keep<'a>(this: Handle<Memo>, key: Handle, result: Handle<'a>, vm: &mut Vm) -> Result<Handle<'a>> {
        let limit = this.view(vm).limit.get();
        if let Some(results) = vm.root_field(&this.view(vm).results).filter(|_| limit != 0) {
            results.insert(key, result, vm)?;
            let results = results.view(vm);
            if let Some(stalest) = results.next_position(0).filter(|_| results.len() > limit as usize) {
                results.remove_at(stalest, vm);
            }
        }
        Ok(result)
    }

    /// The hits, the misses and the number of results.
    fn _counts<'s>(this: Handle<Memo>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let Memo { hits, misses, results, .. } = this.view(vm);
        let counts = [hits.get(), misses.get(), results.view().map_or(0, Dict::len)];
        vm.tuple_of(vm.root_few(counts.map(|count| Value::wrapping_small(count as isize & Value::SMALL_MAX))))
    }

    fn cache_clear(this: Handle<Memo>, vm: &mut Vm) {
        let memo = this.view(vm);
        memo.hits.set(0);
        memo.misses.set(0);
        memo.results.view().inspect(|results| results.clear(vm));
    }
}
