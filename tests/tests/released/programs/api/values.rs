//! Vectors, colours, cells, keys and the free functions.

use anim_core::colors::*;
use anim_core::{Align, Anchor, Arrow, Button, Cells, Color, Ease, Gradient, Key, Lerp, Mouse, Paint, Seed, Vec2};
use anim_core::{hex, hsl, limits, math, points, rgb, rgba};
use std::collections::{BTreeSet, HashSet};

use super::Notes;

struct Own(f64);

impl Lerp for Own {
    fn lerp(&self, to: &Self, t: f64) -> Self { Self(self.0 + (to.0 - self.0) * t) }
}

fn shared<T: Send + Sync + Clone + PartialEq + std::fmt::Debug>(_: &T) {}

pub fn program(notes: &mut Notes) {
    const SIDE: Vec2 = Vec2::new(3.0, 4.0);
    let mut v = Vec2 { x: 1.0, y: 2.0 };
    v += SIDE;
    v -= Vec2::from((1, 0.5));
    v *= 3.0;
    v /= 2.0;
    notes.see((v.x, v.y, v.to_string(), Vec2::default() == Vec2::ZERO));
    notes.see([SIDE + v, SIDE - v, SIDE * 2.0, 2.0 * SIDE, SIDE / 2.0, -SIDE, SIDE.normalize(), SIDE.rotate(1.0)]);
    notes.see([SIDE.length(), SIDE.angle(), SIDE.dot(v)]);

    const ORANGISH: Color = hex("#ff8800");
    let Color { r, g, b, a } = Color::new(1, 2, 3, 4);
    notes.see([r, g, b, a]);
    notes.see([ORANGISH, rgb(1.0, 2.0, 3.0), rgba(1.0, 2.0, 3.0, 0.5), hsl(30.0, 0.5, 0.5), RED.with_alpha(0.25)].map(|color| color.to_string()));
    notes.see(("#12345678".parse::<Color>().ok().map(|color| color.a), "nonsense".parse::<Color>().is_err()));
    notes.see([
        ALICEBLUE, ANTIQUEWHITE, AQUA, AQUAMARINE, AZURE, BEIGE, BISQUE, BLACK, BLANCHEDALMOND,
        BLUE, BLUEVIOLET, BROWN, BURLYWOOD, CADETBLUE, CHARTREUSE, CHOCOLATE, CORAL, CORNFLOWERBLUE,
        CORNSILK, CRIMSON, CYAN, DARKBLUE, DARKCYAN, DARKGOLDENROD, DARKGRAY, DARKGREEN, DARKGREY,
        DARKKHAKI, DARKMAGENTA, DARKOLIVEGREEN, DARKORANGE, DARKORCHID, DARKRED, DARKSALMON,
        DARKSEAGREEN, DARKSLATEBLUE, DARKSLATEGRAY, DARKSLATEGREY, DARKTURQUOISE, DARKVIOLET,
        DEEPPINK, DEEPSKYBLUE, DIMGRAY, DIMGREY, DODGERBLUE, FIREBRICK, FLORALWHITE, FORESTGREEN,
        FUCHSIA, GAINSBORO, GHOSTWHITE, GOLD, GOLDENROD, GRAY, GREEN, GREENYELLOW, GREY, HONEYDEW,
        HOTPINK, INDIANRED, INDIGO, IVORY, KHAKI, LAVENDER, LAVENDERBLUSH, LAWNGREEN, LEMONCHIFFON,
        LIGHTBLUE, LIGHTCORAL, LIGHTCYAN, LIGHTGOLDENRODYELLOW, LIGHTGRAY, LIGHTGREEN, LIGHTGREY,
        LIGHTPINK, LIGHTSALMON, LIGHTSEAGREEN, LIGHTSKYBLUE, LIGHTSLATEGRAY, LIGHTSLATEGREY,
        LIGHTSTEELBLUE, LIGHTYELLOW, LIME, LIMEGREEN, LINEN, MAGENTA, MAROON, MEDIUMAQUAMARINE,
        MEDIUMBLUE, MEDIUMORCHID, MEDIUMPURPLE, MEDIUMSEAGREEN, MEDIUMSLATEBLUE, MEDIUMSPRINGGREEN,
        MEDIUMTURQUOISE, MEDIUMVIOLETRED, MIDNIGHTBLUE, MINTCREAM, MISTYROSE, MOCCASIN, NAVAJOWHITE,
        NAVY, OLDLACE, OLIVE, OLIVEDRAB, ORANGE, ORANGERED, ORCHID, PALEGOLDENROD, PALEGREEN,
        PALETURQUOISE, PALEVIOLETRED, PAPAYAWHIP, PEACHPUFF, PERU, PINK, PLUM, POWDERBLUE, PURPLE,
        REBECCAPURPLE, RED, ROSYBROWN, ROYALBLUE, SADDLEBROWN, SALMON, SANDYBROWN, SEAGREEN,
        SEASHELL, SIENNA, SILVER, SKYBLUE, SLATEBLUE, SLATEGRAY, SLATEGREY, SNOW, SPRINGGREEN,
        STEELBLUE, TAN, TEAL, THISTLE, TOMATO, TURQUOISE, VIOLET, WHEAT, WHITE, WHITESMOKE, YELLOW,
        YELLOWGREEN, TRANSPARENT,
    ].map(|color| color.to_string()).concat());

    let linear = Gradient::linear(Vec2::ZERO, SIDE, vec![RED, BLUE]);
    let radial = Gradient::radial(SIDE, 5.0, vec![RED, LIME, BLUE]);
    notes.see([linear.color_at(0.0), radial.color_at(0.5), Paint::from(RED).color(), Paint::from(radial.clone()).color()].map(|color| color.to_string()));
    notes.see((Paint::from(RED) == RED, BLUE == Paint::from(RED), linear == radial));
    notes.see([Paint::from(RED), linear.into()].map(|paint| match paint { Paint::Color(_) => 1, Paint::Gradient(_) => 2, _ => 0 }));
    notes.see((math::lerp(1.0, 3.0, 0.25), math::lerp(SIDE, v, 0.5), math::lerp(Own(0.0), Own(8.0), 0.5).0));
    notes.see([math::lerp(RED, BLUE, 0.3), math::lerp(Paint::from(RED), Paint::from(LIME), 0.3).color()].map(|color| color.to_string()));

    let mut cells = Cells::from_art(".#3\n#..");
    cells[(2, 1)] = cells[(2, 0)] + 1;
    cells.row_mut(0)[0] = 7;
    cells.as_mut_slice()[4] = 8;
    notes.see((cells.cols(), cells.rows(), cells.count(), cells.get(1, 0), cells.get(-1, 0), cells.row(1), cells.as_slice()));
    cells.fill(0);
    notes.see((cells == Cells::new(3, 2), HashSet::from([cells.clone(), Cells::default()]).len()));

    let keys = {
        use Key::*;
        [
            A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
            Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
            F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Left, Right, Up, Down, Space, Enter, Escape, Tab,
            Backspace, Delete, Insert, Home, End, PageUp, PageDown, LeftShift, RightShift, LeftCtrl, RightCtrl,
            LeftAlt, RightAlt, Minus, Equal, Comma, Period, Slash, Backslash, Semicolon, Apostrophe, Backquote,
            LeftBracket, RightBracket,
        ]
    };
    let mice = [Mouse::Left, Mouse::Right, Mouse::Middle];
    let buttons: BTreeSet<Button> = keys.map(Button::Key).into_iter().chain(mice.map(Button::Mouse)).collect();
    notes.see(buttons.iter().map(Button::to_string).collect::<Vec<_>>().join(" "));
    notes.see(buttons.iter().filter(|button| button.to_string().parse().ok() == Some(**button)).count());
    notes.see((keys.iter().all(|key| Key::ALL.contains(key)), mice.iter().all(|button| Mouse::ALL.contains(button))));

    notes.see((Ease::default(), Ease::OutBack.apply(0.3), Anchor::default(), Align::default(), Arrow::default()));
    notes.see([Ease::bezier(0.1, 0.2, 0.3, 0.4), Ease::spring(0.2), Ease::steps(3)].map(|ease| match ease {
        Ease::Bezier { .. } => 1, Ease::Spring { .. } => 2, Ease::Steps { .. } => 3, _ => 0,
    }));
    notes.see((Seed::default(), Seed::from(4) == Seed::Fixed(4), "fresh".parse::<Seed>().ok(), "-1".parse::<Seed>().is_err()));

    let of_one: [fn(f64) -> f64; 10] = [math::sin, math::cos, math::tan, math::sqrt, math::abs, math::floor, math::ceil, math::round, math::exp, math::ln];
    let of_two: [fn(f64, f64) -> f64; 4] = [math::atan2, math::min, math::max, math::pow];
    notes.see((of_one.map(|function| function(2.5)), of_two.map(|function| function(2.5, 1.5))));
    notes.see([math::clamp(5.0, 0.0, 2.0), math::distance(SIDE, v), math::PI, math::TAU]);
    notes.see((points::regular_polygon(3, 10.0), points::star(2, 10.0, 5.0)));
    let lines: [Vec<Vec2>; 2] = [points::arc(10.0, 0.0, 1.0), points::plot(|x| x * x, 0.0, 2.0, SIDE)];
    notes.see(lines.map(|line| (line.len(), line[1], line[line.len() - 1])));

    let _: [u32; 3] = [limits::MAX_SIDE, limits::MAX_FPS, limits::MAX_EXPORT_SECONDS];
    let _: [usize; 6] = [limits::MAX_SHAPES, limits::MAX_TASKS, limits::MAX_NESTING, limits::MAX_COMMANDS_AT_ONCE, limits::MAX_CELLS, limits::MAX_CONTACTS];
    let _: u64 = limits::MAX_FILE_BYTES;
    shared(&(SIDE, RED, Paint::from(RED), radial, cells, Key::A, Ease::Linear, Seed::Fresh));
}
