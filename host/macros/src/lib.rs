//! The attributes that declare an engine routine, and a function of NWNX.
//! Invariant: they leave the function as it was written, and only add its glue and its registration.
//!
//! Start at [`macro@routine`] for an engine routine, and at [`macro@nwnx`] for a function of a plugin.

use proc_macro::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Expr, FnArg, Ident, ItemFn, LitStr, ReturnType, Token, Type, parse_macro_input, parse_quote};

/// Declares the engine routine that has this function's name, letter case and underscores aside.
///
/// The function may take `&Host` or `&mut Host` first, and then takes the routine's parameters. Its doc comment
/// is what users read about the routine. Options:
///
/// - `name = "GetIsPC"` gives the routine's name, where the function cannot have it.
/// - `dialect = Nwn2` is for a routine that differs between the games.
/// - `inline` says that optimised code has a version of its own, which must agree with this one.
/// - `stored` is for a routine that only keeps or reads back a value which the game would act on, and no rule here
///   does. `modelled` is the default, and lets a table of routines name the level in each row.
/// - `recorded` is for a routine that changes no rule but has a result. It logs its own call, and needs a `name`.
/// - `include = "nwtest"` declares a routine that the game lacks, and names the include that has its prototype.
/// - `repeats`, for such a routine, has a call evaluated and made again for as long as the result is true.
/// - `assertion`, for such a routine, fails a test that has put a call into a command which never ran.
#[proc_macro_attribute]
pub fn routine(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as ItemFn);
    let ident = &function.sig.ident;
    let mut name = ident.to_string();
    let mut dialect = quote!(None);
    let (mut inline, mut repeats, mut is_assertion) = (false, false, false);
    let (mut include, mut support) = (None, quote!(Modelled));
    let parser = syn::meta::parser(|option| {
        if option.path.is_ident("name") {
            name = option.value()?.parse::<LitStr>()?.value();
        } else if option.path.is_ident("dialect") {
            let variant: Ident = option.value()?.parse()?;
            dialect = quote!(Some(::nwhost_host::glue::Dialect::#variant));
        } else if option.path.is_ident("inline") {
            inline = true;
        } else if option.path.is_ident("modelled") {
            support = quote!(Modelled);
        } else if option.path.is_ident("stored") {
            support = quote!(Stored);
        } else if option.path.is_ident("recorded") {
            support = quote!(Recorded);
        } else if option.path.is_ident("include") {
            include = Some(option.value()?.parse::<LitStr>()?);
        } else if option.path.is_ident("repeats") {
            repeats = true;
        } else if option.path.is_ident("assertion") {
            is_assertion = true;
        } else {
            return Err(option.error("no such option; the documentation of `routine` lists them"));
        }
        Ok(())
    });
    parse_macro_input!(options with parser);
    let name = name.replace('_', "");

    let (host, types) = parameters(&function);
    let arguments = types.iter().map(|_| quote!(call.take()));
    let result = match &function.sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, ty) => (**ty).clone(),
    };
    let docs = docs(&function);
    let (reads, writes) = (host.is_some(), function.sig.inputs.first().is_some_and(is_mutable));
    let extension = include.map(|include| quote!(.in_include(#include, #repeats)));
    let assertion = is_assertion.then(|| quote!(.assertion()));
    let note = is_assertion.then(|| quote!(glue::note_assertion(host);));
    // A closure would do, but a profile would not say which routine it was.
    let body = format_ident!("call_{}", ident, span = Span::call_site().into());
    let generics = &function.sig.generics;

    quote! {
        #function

        const _: () = {
            use ::nwhost_host::glue;
            // A function, so that the types can mention the routine's lifetimes.
            #[allow(clippy::extra_unused_lifetimes)]
            const fn shapes #generics () -> glue::Shapes {
                glue::Shapes {
                    parameters: const { &[#(<#types as glue::Argument>::PARAMETER),*] },
                    result: <#result as glue::Output>::SHAPE,
                }
            }
            fn #body(host: &mut ::nwhost_host::Host, call: &mut glue::Call<'_>) -> Result<(), ::nwhost_host::Trap> {
                #note
                glue::Output::give(#ident(#host #(#arguments),*), call)?;
                // No routine has to count its own memory: this is about the most that one call adds.
                match (const { glue::has_large_values(shapes()) }, #writes, #reads) {
                    (true, ..) => glue::charge(host, call, 2048),
                    (_, true, _) => glue::charge(host, call, 256),
                    (_, _, true) => glue::check_work(host),
                    _ => Ok(()),
                }
            }
            glue::submit! {
                ::nwhost_host::Routine::with_function(
                    #name,
                    #docs,
                    #dialect,
                    ::nwhost_host::Support::#support,
                    shapes(),
                    glue::Native { body: #body, inline: #inline },
                ) #extension #assertion
            }
        };
    }
    .into()
}

/// Declares the function of some plugins that has this function's name, letter case and underscores aside.
///
/// The function may take `&Host` or `&mut Host` first, and then takes the arguments in the order that they are popped.
/// Its doc comment is what users read about it. These flags may follow the plugins' names:
///
/// - `stored` is for a function that only keeps or reads back a value which no rule here obeys.
/// - `logged` also logs each call, for a function whose work a test would otherwise not see.
#[proc_macro_attribute]
pub fn nwnx(options: TokenStream, item: TokenStream) -> TokenStream {
    let options = parse_macro_input!(options with Punctuated::<Ident, Token![,]>::parse_terminated);
    let (flags, plugins): (Vec<_>, Vec<_>) =
        options.iter().partition(|option| option.to_string().starts_with(char::is_lowercase));
    if let Some(flag) = flags.iter().find(|&&flag| flag != "stored" && flag != "logged") {
        let cause = "no such flag; the documentation of `nwnx` lists them";
        return syn::Error::new(flag.span(), cause).into_compile_error().into();
    }
    let has = |wanted| flags.iter().any(|&flag| flag == wanted);
    let (support, is_logged) = (if has("stored") { quote!(Stored) } else { quote!(Modelled) }, has("logged"));

    let function = parse_macro_input!(item as ItemFn);
    let (ident, (host, types)) = (&function.sig.ident, parameters(&function));
    let arguments = types.iter().map(|_| quote!(stack.take()?));
    let body = quote!(|host, stack| ::nwhost_host::glue::Stack::of(#ident(#host #(#arguments),*)));
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name: String = ident.to_string().split('_').map(capitalised).collect();
    let (plugins, docs) = (plugins.iter().map(ToString::to_string), docs(&function));
    quote! {
        #function

        #(::nwhost_host::glue::submit! {
            ::nwhost_host::PluginFunction {
                plugin: #plugins,
                name: #name,
                docs: #docs,
                support: ::nwhost_host::Support::#support,
                is_logged: #is_logged,
                body: #body,
            }
        })*
    }
    .into()
}

/// A function's doc comment, as one string.
fn docs(function: &ItemFn) -> impl quote::ToTokens {
    let docs = function.attrs.iter().filter(|it| it.path().is_ident("doc"));
    let lines: Vec<&Expr> = docs.filter_map(|it| Some(&it.meta.require_name_value().ok()?.value)).collect();
    quote!(concat!(#(#lines, "\n"),*))
}

/// The argument for the host, if the function takes it, and the types of the other parameters.
fn parameters(function: &ItemFn) -> (Option<impl quote::ToTokens>, Vec<&Type>) {
    let mut types: Vec<&Type> = (function.sig.inputs.iter())
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(&*typed.ty) } else { None })
        .collect();
    let host = types.first().is_some_and(|first| is_host(first)).then(|| {
        types.remove(0);
        quote!(host,)
    });
    (host, types)
}

fn is_host(ty: &Type) -> bool {
    matches!(ty, Type::Reference(reference) if matches!(&*reference.elem, Type::Path(path) if path.path.is_ident("Host")))
}

fn is_mutable(input: &FnArg) -> bool {
    matches!(input, FnArg::Typed(typed) if matches!(&*typed.ty, Type::Reference(it) if it.mutability.is_some()))
}
