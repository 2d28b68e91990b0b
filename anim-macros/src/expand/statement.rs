//! Statements as the Rust that builds their `Command`s. Each variable becomes a Rust variable of the
//! same name that holds its `Var`, so Rust's scoping is the language's.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::binding::{conditional, declaration, for_loop};
use super::value::{entering, shape};
use super::{condition, context, leaf};
use crate::ast::{Expr, ExprKind, Field, Goal, Origin, Statement, StatementKind, Timing};
use crate::mistakes::Position;
use crate::vocabulary::{COMMAND, EASE, Type};

/// A `Vec<Command>`.
pub fn list(statements: &[Statement]) -> TokenStream {
    list_of(statements.iter().map(pushed).collect())
}

pub fn list_of(pushes: TokenStream) -> TokenStream {
    quote!({
        let mut __commands = ::std::vec::Vec::<__anim::Command>::new();
        #pushes
        __commands
    })
}

pub fn push(command: TokenStream, at: Span) -> TokenStream {
    let command = located(command, at);
    quote!(__commands.push(#command);)
}

pub fn located(command: TokenStream, at: Span) -> TokenStream {
    let line = Position::of(at).line;
    quote!(__anim::located(#command, ::core::file!(), #line))
}

/// Adds the statement to the list that is being built, and leaves its names in scope.
fn pushed(statement: &Statement) -> TokenStream {
    let at = statement.span;
    match &statement.kind {
        StatementKind::Let { pattern, annotation, value } => {
            declaration(at, pattern, annotation.as_ref(), value)
        }
        StatementKind::WaitUntil(waited) | StatementKind::Until(_, waited) => {
            let condition::Expanded { before, condition, members } = condition::expand(waited);
            let command = match &statement.kind {
                StatementKind::Until(body, _) => call(at, "until", [single(body), condition]),
                _ => call(at, "wait_until", [condition]),
            };
            let push = push(command, at);
            quote!(#before #push #members)
        }
        StatementKind::Mistake => TokenStream::new(),
        _ => push(command(statement), at),
    }
}

/// One `Command`, whose names stay inside it.
pub fn single(statement: &Statement) -> TokenStream {
    let at = statement.span;
    match &statement.kind {
        StatementKind::WaitUntil(_) | StatementKind::Until(..) => {
            let list = list_of(pushed(statement));
            quote!((#list).remove(0))
        }
        StatementKind::Let { .. } | StatementKind::Mistake => {
            located(call(at, "block", [list_of(pushed(statement))]), at)
        }
        _ => located(command(statement), at),
    }
}

pub fn call<const N: usize>(at: Span, function: &str, arguments: [TokenStream; N]) -> TokenStream {
    let function = Ident::new(function, at);
    quote_spanned!(at=> __anim::Command::#function(#(#arguments),*))
}

pub fn declared_shape(kind: &Ident, fields: &[Field]) -> TokenStream {
    shape(kind, fields, leaf::typed)
}

/// The run has a shorter way for a handler that only bounces the members that its `hits` names.
fn bounced(shape: &Expr) -> TokenStream {
    let expr = leaf::typed(shape, Type::Shape);
    match &*shape.kind {
        ExprKind::Name(name, Origin::Variable { .. }) => quote!(__anim::reading(#name, #expr)),
        _ => expr,
    }
}

fn command(statement: &Statement) -> TokenStream {
    let at = statement.span;
    let shape = |shape: &Expr| leaf::typed(shape, Type::Shape);
    let number = |number: &Expr| leaf::typed(number, Type::Number);
    match &statement.kind {
        StatementKind::Assign { place, operator, value } => {
            call(at, "effect", [assignment(place, operator.as_ref(), value)])
        }
        StatementKind::Effect(expr) => call(at, "effect", [effect(expr)]),
        StatementKind::Add(added) => match &*added.kind {
            ExprKind::Shape { kind, fields } => call(at, "add", [declared_shape(kind, fields)]),
            _ => call(at, "restore", [shape(added)]),
        },
        StatementKind::Remove(removed) => call(at, "remove", [shape(removed)]),
        StatementKind::Jump { shape: jumper, is_relative, vector } => call(
            at,
            if *is_relative { "jump_by" } else { "jump_to" },
            [shape(jumper), leaf::typed(vector, Type::Vector)],
        ),
        StatementKind::Bounce(a, None) => call(at, "bounce", [shape(a)]),
        StatementKind::Bounce(a, Some(b)) => call(at, "bounce_pair", [a, b].map(bounced)),
        StatementKind::Bind { property, value } => {
            with_value_for(property, value, |place, value| call(at, "bind", [place, value]))
        }
        StatementKind::Stop => call(at, "stop", []),
        StatementKind::Move(moved) => call(at, "move_shape", [shape(moved)]),
        StatementKind::Tween { goals, timing } => call(at, "tween", [tween(goals, timing)]),
        StatementKind::Morph { from, into, timing } => {
            call(at, "morph", [shape(from), shape(into), number(&timing.seconds), ease(timing)])
        }
        StatementKind::Wait(seconds) => call(at, "wait", [number(seconds)]),
        StatementKind::WaitForever => call(at, "wait_forever", []),
        StatementKind::Block(statements) => call(at, "block", [list(statements)]),
        StatementKind::Together(arms) => call(at, "together", [arm_list(arms)]),
        StatementKind::Race(arms) => call(at, "race", [arm_list(arms)]),
        StatementKind::If { test, then, otherwise } => {
            conditional(at, test, then, otherwise.as_deref())
        }
        StatementKind::While(test, body) => {
            call(at, "while_true", [leaf::typed(test, Type::Bool), single(body)])
        }
        StatementKind::For { pace, pattern, items, body } => {
            for_loop(at, pace, pattern, items, body)
        }
        StatementKind::Repeat(Some(times), body) => {
            call(at, "repeat", [number(times), single(body)])
        }
        StatementKind::Repeat(None, body) => call(at, "forever", [single(body)]),
        StatementKind::Break => call(at, "break_loop", []),
        StatementKind::Continue => call(at, "continue_loop", []),
        StatementKind::During(body, seconds) => call(at, "during", [single(body), number(seconds)]),
        StatementKind::Meanwhile(body) => call(at, "meanwhile", [single(body)]),
        StatementKind::On(watched, body) => {
            let (condition::Expanded { before, condition, members }, body) =
                (condition::expand(watched), single(body));
            let on = call(at, "on", [condition, quote!({ #members #body })]);
            quote!({ #before #on })
        }
        StatementKind::Every(Some(period), body) => {
            call(at, "every", [number(period), single(body)])
        }
        StatementKind::Every(None, body) => call(at, "every_frame", [single(body)]),
        StatementKind::Play(script) => call(at, "play", [leaf::typed(script, COMMAND)]),
        StatementKind::Let { .. }
        | StatementKind::WaitUntil(_)
        | StatementKind::Until(..)
        | StatementKind::Mistake => single(statement),
    }
}

fn arm_list(arms: &[Statement]) -> TokenStream {
    let arm = |arm: &Statement| {
        let push = pushed(arm);
        if matches!(arm.kind, StatementKind::Let { .. }) { push } else { quote!({ #push }) }
    };
    list_of(arms.iter().map(arm).collect())
}

fn assignment(place: &Expr, operator: Option<&TokenStream>, value: &Expr) -> TokenStream {
    let at = place.span();
    let cx = context(at);
    leaf::computed(value, |compiler| {
        let (new, target) = (compiler.stored(value), compiler.place(place));
        let combined = operator.map(|operator| {
            let old = entering(quote_spanned!(at=> __anim::peek(#cx, &__place)), at);
            quote_spanned!(value.span()=> let __new = #old #operator __new;)
        });
        let mut converted = quote_spanned!(value.span()=> __new);
        if !matches!(*place.kind, ExprKind::Name(_, Origin::Variable { is_untyped: true })) {
            converted = leaf::converted_to(quote_spanned!(value.span()=> _), converted, value);
        }
        let first = quote_spanned!(value.span()=> let __new = #new;);
        quote_spanned!(at=> { #first let __place = #target; #combined __anim::assign(#cx, __place, #converted); })
    })
}

fn effect(expr: &Expr) -> TokenStream {
    let at = expr.span();
    leaf::computed(expr, |compiler| {
        let discard = |value| quote_spanned!(at=> (#value).__entering().__discarded());
        let discarded = match *expr.kind {
            ExprKind::Call(..) | ExprKind::Method { .. } => {
                compiler.is_effect = true;
                compiler.chain(expr, discard)
            }
            ExprKind::Macro(_) => discard(compiler.value(expr)),
            _ => {
                let value = compiler.value(expr);
                return quote_spanned!(at=> { #value; });
            }
        };
        quote_spanned!(at=> __anim::Statement::done(#discarded))
    })
}

/// Builds something from the `Expr` of a place and the `Expr` of a value of the place's type.
fn with_value_for(
    place: &Expr,
    value: &Expr,
    build: impl FnOnce(TokenStream, TokenStream) -> TokenStream,
) -> TokenStream {
    let (at, source) = (place.span(), leaf::source(value));
    let target = leaf::computed(place, |compiler| compiler.place(place));
    let value = leaf::closure(
        value.span(),
        |compiler| {
            leaf::converted_to(quote_spanned!(value.span()=> _), compiler.stored(value), value)
        },
        |closure| quote_spanned!(at=> __anim::value_for(&__place, #source, #closure)),
    );
    let built = build(quote_spanned!(at=> __place), quote_spanned!(at=> __value));
    quote_spanned!(at=> { let __place = #target; let __value = #value; #built })
}

fn tween(goals: &[Goal], timing: &Timing) -> TokenStream {
    let (seconds, ease) = (leaf::typed(&timing.seconds, Type::Number), ease(timing));
    goals.iter().fold(
        quote!(__anim::Tween::over(#seconds).ease(#ease)),
        |tween, Goal { place, value }| {
            let at = place.span();
            let goal = with_value_for(
                place,
                value,
                |place, value| quote_spanned!(at=> __anim::goal(__tween, #place, #value)),
            );
            quote_spanned!(at=> { let __tween = #tween; #goal })
        },
    )
}

fn ease(timing: &Timing) -> TokenStream {
    timing.ease.as_ref().map_or_else(
        || quote!(<__anim::Ease as ::core::default::Default>::default()),
        |ease| leaf::typed(ease, EASE),
    )
}
