//! `#[methods]` and `#[functions]`: each function becomes a thin adapter and a row in a sorted table.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Ident, ImplItem, ImplItemFn, ItemImpl, Token, Type};

use crate::signature::{self, Receiver, mark, take_attribute, take_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Methods,
    Functions,
}

pub struct Owners(Punctuated<Ident, Token![,]>);

impl Parse for Owners {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Punctuated::parse_terminated(input).map(Owners)
    }
}

struct Row {
    /// A variant of `NativeKind`.
    kind: TokenStream,
    required: u8,
    most: TokenStream,
    keywords: Vec<TokenStream>,
    /// Each gets a row in the table, and all share one adapter.
    names: Vec<String>,
    body: TokenStream,
}

impl Row {
    /// The bytes of the signature under one of the row's names.
    fn signature(&self, name: &str) -> TokenStream {
        let Row { required, most, keywords, names, .. } = self;
        let which = names.iter().position(|listed| listed == name).filter(|_| names.len() > 1).map(|at| at as u8);
        let flags = [which.map(|_| mark("HAS_WHICH")), keywords.first().map(|_| mark("HAS_KEYWORDS"))];
        let (length, flags, text) = (name.len() as u8, flags.into_iter().flatten(), name.bytes().chain(which));
        quote!(&[#required, #most, #length #(| #flags)*, #(#text,)* #(#keywords),*])
    }
}

pub fn expand(table: Table, Owners(owners): Owners, mut item: ItemImpl) -> syn::Result<TokenStream> {
    let mut rows = BTreeMap::new();
    for member in &mut item.items {
        if let ImplItem::Fn(function) = member {
            add_row(table, function, &item.self_ty, &mut rows)?;
        }
    }

    let object = quote!(::anthill_core::object);
    let (suffix, make) = match table {
        Table::Methods => ("METHODS", quote!(of_type)),
        Table::Functions => ("FUNCTIONS", quote!(of_module)),
    };
    let adapter = |name: &str| format_ident!("adapt_{}_{}", owners[0].to_string().to_lowercase(), name);
    let listed = owners.iter();
    let types = (table == Table::Methods).then(|| quote!(const OWNERS: &[&#object::NativeType] = &[#(&#listed),*];));
    let adapters = rows.iter().map(|((_, name), Row { body, .. })| {
        let adapter = adapter(name);
        quote! {
            #[allow(non_snake_case, unused_variables, dead_code, clippy::unit_arg)]
            fn #adapter(call: &#object::NativeCall<'_>, vm: &mut ::anthill_core::heap::Vm<'_>)
                -> ::anthill_core::error::Result<#object::Returned> {
                #types
                #body
            }
        }
    });
    let by_name: BTreeMap<_, _> =
        rows.values().flat_map(|row| row.names.iter().map(move |name| (crate::table_order(name), row))).collect();
    let count = by_name.len();
    let tables = owners.iter().map(|owner| {
        let table = format_ident!("{owner}_{suffix}");
        let entries = by_name.iter().map(|((_, name), row)| {
            let (kind, signature, adapter) = (&row.kind, row.signature(name), adapter(&row.names[0]));
            quote!(#object::Native::#make(&#owner, #object::NativeKind::#kind, #signature, #adapter))
        });
        quote!(pub static #table: [#object::Native; #count] = [#(#entries),*];)
    });
    Ok(quote! {
        #[allow(non_snake_case, clippy::too_many_arguments, clippy::wrong_self_convention)]
        #item
        #(#adapters)*
        #(#tables)*
    })
}

fn add_row(
    table: Table,
    function: &mut ImplItemFn,
    container: &Type,
    rows: &mut BTreeMap<(usize, String), Row>,
) -> syn::Result<()> {
    let ident = function.sig.ident.clone();
    let mut has = |attribute| take_attribute(&mut function.attrs, attribute).is_some();
    let (getter, setter, class, free) = (has("getter"), has("setter"), has("class_method"), has("static_method"));
    let member = has("member");
    let getter = getter || member;
    let name = take_name(&mut function.attrs)?.unwrap_or_else(|| {
        let name = ident.unraw().to_string();
        name.strip_prefix("set_").filter(|_| setter).unwrap_or(&name).to_owned()
    });
    let (kind, receiver) = match name.as_str() {
        _ if table == Table::Functions || free => (quote!(Function), Receiver::None),
        _ if getter || setter => (quote!(Accessor), Receiver::Instance),
        _ if class => (quote!(ClassMethod), Receiver::Class),
        "__new__" => (quote!(Function), Receiver::ClassToMake),
        _ => (quote!(Method), Receiver::Instance),
    };

    let signature::Signature { required, positional, takes_rest, keywords, arguments } =
        signature::parse(function, receiver)?;
    let most = if takes_rest { mark("ANY_NUMBER") } else { quote!(#positional) };
    // An accessor is always given its object, so requiring nothing can mark a member.
    let required = if member { 0 } else { required };
    let fallible = matches!(&function.sig.output,
        syn::ReturnType::Type(_, ty) if signature::type_name(ty).is_some_and(|name| name == "Result"));
    let (deliver, unwrap) = match name.as_str() {
        "__next__" => (quote!(next_item), fallible.then(|| quote!(?))),
        _ if fallible => (quote!(unless_raised), None),
        _ => (quote!(new), None),
    };
    let body = quote!(::anthill_core::object::Returned::#deliver(<#container>::#ident(#(#arguments),*)#unwrap, vm));

    let names: Vec<String> = name.split_whitespace().map(str::to_owned).collect();
    if names.len() == 1 && !setter && body.to_string().contains("native . which") {
        return Err(Error::new(ident.span(), "`#[which]` needs several names"));
    }
    let key = crate::table_order(&names[0]);
    match rows.get_mut(&key) {
        // An accessor is called with one argument to get, and with two to set or delete.
        Some(getter) if setter => {
            let get = &getter.body;
            getter.body = quote!(if call.args.positional().len() == 1 { #get } else { #body });
            getter.most = mark(if required == 1 { "DELETABLE" } else { "WRITABLE" });
        }
        None if !setter => drop(rows.insert(key, Row { kind, required, most, keywords, names, body })),
        _ => return Err(Error::new(ident.span(), "a name is declared once, and a setter follows its getter")),
    }
    Ok(())
}
