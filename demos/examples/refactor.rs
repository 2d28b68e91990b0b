//! A function refactored in four steps. Each morph follows a diff of lines, and then of tokens.

use anim_core::prelude::*;
use std::process::ExitCode;

const FIRST: &str = "
    def f(items):
        total = 0
        for i in range(len(items)):
            if items[i].in_stock:
                total = total + items[i].price
        return total";

/// Its reason, the lines that it is about, and what it replaces with what.
type Step = (&'static str, (f64, f64), &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const STEPS: [Step; 4] = [
    ("Loop over the items themselves", (3.0, 5.0), &[("i in range(len(items))", "item in items"), ("items[i]", "item")]),
    ("Add in place", (5.0, 5.0), &[("= total +", "+=")]),
    ("Let sum do the counting", (2.0, 6.0), &[
        ("total = 0", "return sum(\n            item.price"),
        ("\n                total += item.price\n        return total", "\n        )"),
        ("for item in items:", "    for item in items"),
        ("in_stock:", "in_stock"),
    ]),
    ("Say what it is for", (1.0, 1.0), &[("f(items):", "stock_value(items: list[Item]) -> float:")]),
];

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), background: hex("#171b24"), title: "A refactoring" }
        let caption = text { text: "It works, but it is hard to read", pos: (60, 80), anchor: Anchor::BaselineLeft, font_size: 34, font_weight: 600 };
        let shown = code { text: FIRST, language: "python", line_numbers: true, font_size: 28, line_height: 1.7, pos: (60, 150), anchor: Anchor::TopLeft, draw: 0 };
        tween shown.draw to 1 over 1.5s ease Ease::Linear;

        for (reason, lines, edits) in STEPS {
            wait 700ms;
            caption.text = reason;
            tween shown.focus to lines over 500ms;
            wait 500ms;
            let source = shown.text;
            for (old, new) in edits { source = source.replace(&old, &new); }
            let next = code { text: source, language: "python", line_numbers: true, font_size: 28, line_height: 1.7, pos: shown.pos, anchor: Anchor::TopLeft };
            morph shown into next over 1.3s;
            shown = next;
        }
        wait 2s;
    }
}

fn main() -> ExitCode {
    story().main()
}
