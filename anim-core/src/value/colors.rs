//! The named colours of CSS.

use super::{Color, hex};

/// `#f0f8ff`
pub const ALICEBLUE: Color = hex("#f0f8ff");
/// `#faebd7`
pub const ANTIQUEWHITE: Color = hex("#faebd7");
/// `#00ffff`
pub const AQUA: Color = hex("#00ffff");
/// `#7fffd4`
pub const AQUAMARINE: Color = hex("#7fffd4");
/// `#f0ffff`
pub const AZURE: Color = hex("#f0ffff");
/// `#f5f5dc`
pub const BEIGE: Color = hex("#f5f5dc");
/// `#ffe4c4`
pub const BISQUE: Color = hex("#ffe4c4");
/// `#000000`
pub const BLACK: Color = hex("#000000");
/// `#ffebcd`
pub const BLANCHEDALMOND: Color = hex("#ffebcd");
/// `#0000ff`
pub const BLUE: Color = hex("#0000ff");
/// `#8a2be2`
pub const BLUEVIOLET: Color = hex("#8a2be2");
/// `#a52a2a`
pub const BROWN: Color = hex("#a52a2a");
/// `#deb887`
pub const BURLYWOOD: Color = hex("#deb887");
/// `#5f9ea0`
pub const CADETBLUE: Color = hex("#5f9ea0");
/// `#7fff00`
pub const CHARTREUSE: Color = hex("#7fff00");
/// `#d2691e`
pub const CHOCOLATE: Color = hex("#d2691e");
/// `#ff7f50`
pub const CORAL: Color = hex("#ff7f50");
/// `#6495ed`
pub const CORNFLOWERBLUE: Color = hex("#6495ed");
/// `#fff8dc`
pub const CORNSILK: Color = hex("#fff8dc");
/// `#dc143c`
pub const CRIMSON: Color = hex("#dc143c");
/// `#00ffff`
pub const CYAN: Color = hex("#00ffff");
/// `#00008b`
pub const DARKBLUE: Color = hex("#00008b");
/// `#008b8b`
pub const DARKCYAN: Color = hex("#008b8b");
/// `#b8860b`
pub const DARKGOLDENROD: Color = hex("#b8860b");
/// `#a9a9a9`
pub const DARKGRAY: Color = hex("#a9a9a9");
/// `#006400`
pub const DARKGREEN: Color = hex("#006400");
/// `#a9a9a9`
pub const DARKGREY: Color = hex("#a9a9a9");
/// `#bdb76b`
pub const DARKKHAKI: Color = hex("#bdb76b");
/// `#8b008b`
pub const DARKMAGENTA: Color = hex("#8b008b");
/// `#556b2f`
pub const DARKOLIVEGREEN: Color = hex("#556b2f");
/// `#ff8c00`
pub const DARKORANGE: Color = hex("#ff8c00");
/// `#9932cc`
pub const DARKORCHID: Color = hex("#9932cc");
/// `#8b0000`
pub const DARKRED: Color = hex("#8b0000");
/// `#e9967a`
pub const DARKSALMON: Color = hex("#e9967a");
/// `#8fbc8f`
pub const DARKSEAGREEN: Color = hex("#8fbc8f");
/// `#483d8b`
pub const DARKSLATEBLUE: Color = hex("#483d8b");
/// `#2f4f4f`
pub const DARKSLATEGRAY: Color = hex("#2f4f4f");
/// `#2f4f4f`
pub const DARKSLATEGREY: Color = hex("#2f4f4f");
/// `#00ced1`
pub const DARKTURQUOISE: Color = hex("#00ced1");
/// `#9400d3`
pub const DARKVIOLET: Color = hex("#9400d3");
/// `#ff1493`
pub const DEEPPINK: Color = hex("#ff1493");
/// `#00bfff`
pub const DEEPSKYBLUE: Color = hex("#00bfff");
/// `#696969`
pub const DIMGRAY: Color = hex("#696969");
/// `#696969`
pub const DIMGREY: Color = hex("#696969");
/// `#1e90ff`
pub const DODGERBLUE: Color = hex("#1e90ff");
/// `#b22222`
pub const FIREBRICK: Color = hex("#b22222");
/// `#fffaf0`
pub const FLORALWHITE: Color = hex("#fffaf0");
/// `#228b22`
pub const FORESTGREEN: Color = hex("#228b22");
/// `#ff00ff`
pub const FUCHSIA: Color = hex("#ff00ff");
/// `#dcdcdc`
pub const GAINSBORO: Color = hex("#dcdcdc");
/// `#f8f8ff`
pub const GHOSTWHITE: Color = hex("#f8f8ff");
/// `#ffd700`
pub const GOLD: Color = hex("#ffd700");
/// `#daa520`
pub const GOLDENROD: Color = hex("#daa520");
/// `#808080`
pub const GRAY: Color = hex("#808080");
/// `#008000`
pub const GREEN: Color = hex("#008000");
/// `#adff2f`
pub const GREENYELLOW: Color = hex("#adff2f");
/// `#808080`
pub const GREY: Color = hex("#808080");
/// `#f0fff0`
pub const HONEYDEW: Color = hex("#f0fff0");
/// `#ff69b4`
pub const HOTPINK: Color = hex("#ff69b4");
/// `#cd5c5c`
pub const INDIANRED: Color = hex("#cd5c5c");
/// `#4b0082`
pub const INDIGO: Color = hex("#4b0082");
/// `#fffff0`
pub const IVORY: Color = hex("#fffff0");
/// `#f0e68c`
pub const KHAKI: Color = hex("#f0e68c");
/// `#e6e6fa`
pub const LAVENDER: Color = hex("#e6e6fa");
/// `#fff0f5`
pub const LAVENDERBLUSH: Color = hex("#fff0f5");
/// `#7cfc00`
pub const LAWNGREEN: Color = hex("#7cfc00");
/// `#fffacd`
pub const LEMONCHIFFON: Color = hex("#fffacd");
/// `#add8e6`
pub const LIGHTBLUE: Color = hex("#add8e6");
/// `#f08080`
pub const LIGHTCORAL: Color = hex("#f08080");
/// `#e0ffff`
pub const LIGHTCYAN: Color = hex("#e0ffff");
/// `#fafad2`
pub const LIGHTGOLDENRODYELLOW: Color = hex("#fafad2");
/// `#d3d3d3`
pub const LIGHTGRAY: Color = hex("#d3d3d3");
/// `#90ee90`
pub const LIGHTGREEN: Color = hex("#90ee90");
/// `#d3d3d3`
pub const LIGHTGREY: Color = hex("#d3d3d3");
/// `#ffb6c1`
pub const LIGHTPINK: Color = hex("#ffb6c1");
/// `#ffa07a`
pub const LIGHTSALMON: Color = hex("#ffa07a");
/// `#20b2aa`
pub const LIGHTSEAGREEN: Color = hex("#20b2aa");
/// `#87cefa`
pub const LIGHTSKYBLUE: Color = hex("#87cefa");
/// `#778899`
pub const LIGHTSLATEGRAY: Color = hex("#778899");
/// `#778899`
pub const LIGHTSLATEGREY: Color = hex("#778899");
/// `#b0c4de`
pub const LIGHTSTEELBLUE: Color = hex("#b0c4de");
/// `#ffffe0`
pub const LIGHTYELLOW: Color = hex("#ffffe0");
/// `#00ff00`
pub const LIME: Color = hex("#00ff00");
/// `#32cd32`
pub const LIMEGREEN: Color = hex("#32cd32");
/// `#faf0e6`
pub const LINEN: Color = hex("#faf0e6");
/// `#ff00ff`
pub const MAGENTA: Color = hex("#ff00ff");
/// `#800000`
pub const MAROON: Color = hex("#800000");
/// `#66cdaa`
pub const MEDIUMAQUAMARINE: Color = hex("#66cdaa");
/// `#0000cd`
pub const MEDIUMBLUE: Color = hex("#0000cd");
/// `#ba55d3`
pub const MEDIUMORCHID: Color = hex("#ba55d3");
/// `#9370db`
pub const MEDIUMPURPLE: Color = hex("#9370db");
/// `#3cb371`
pub const MEDIUMSEAGREEN: Color = hex("#3cb371");
/// `#7b68ee`
pub const MEDIUMSLATEBLUE: Color = hex("#7b68ee");
/// `#00fa9a`
pub const MEDIUMSPRINGGREEN: Color = hex("#00fa9a");
/// `#48d1cc`
pub const MEDIUMTURQUOISE: Color = hex("#48d1cc");
/// `#c71585`
pub const MEDIUMVIOLETRED: Color = hex("#c71585");
/// `#191970`
pub const MIDNIGHTBLUE: Color = hex("#191970");
/// `#f5fffa`
pub const MINTCREAM: Color = hex("#f5fffa");
/// `#ffe4e1`
pub const MISTYROSE: Color = hex("#ffe4e1");
/// `#ffe4b5`
pub const MOCCASIN: Color = hex("#ffe4b5");
/// `#ffdead`
pub const NAVAJOWHITE: Color = hex("#ffdead");
/// `#000080`
pub const NAVY: Color = hex("#000080");
/// `#fdf5e6`
pub const OLDLACE: Color = hex("#fdf5e6");
/// `#808000`
pub const OLIVE: Color = hex("#808000");
/// `#6b8e23`
pub const OLIVEDRAB: Color = hex("#6b8e23");
/// `#ffa500`
pub const ORANGE: Color = hex("#ffa500");
/// `#ff4500`
pub const ORANGERED: Color = hex("#ff4500");
/// `#da70d6`
pub const ORCHID: Color = hex("#da70d6");
/// `#eee8aa`
pub const PALEGOLDENROD: Color = hex("#eee8aa");
/// `#98fb98`
pub const PALEGREEN: Color = hex("#98fb98");
/// `#afeeee`
pub const PALETURQUOISE: Color = hex("#afeeee");
/// `#db7093`
pub const PALEVIOLETRED: Color = hex("#db7093");
/// `#ffefd5`
pub const PAPAYAWHIP: Color = hex("#ffefd5");
/// `#ffdab9`
pub const PEACHPUFF: Color = hex("#ffdab9");
/// `#cd853f`
pub const PERU: Color = hex("#cd853f");
/// `#ffc0cb`
pub const PINK: Color = hex("#ffc0cb");
/// `#dda0dd`
pub const PLUM: Color = hex("#dda0dd");
/// `#b0e0e6`
pub const POWDERBLUE: Color = hex("#b0e0e6");
/// `#800080`
pub const PURPLE: Color = hex("#800080");
/// `#663399`
pub const REBECCAPURPLE: Color = hex("#663399");
/// `#ff0000`
pub const RED: Color = hex("#ff0000");
/// `#bc8f8f`
pub const ROSYBROWN: Color = hex("#bc8f8f");
/// `#4169e1`
pub const ROYALBLUE: Color = hex("#4169e1");
/// `#8b4513`
pub const SADDLEBROWN: Color = hex("#8b4513");
/// `#fa8072`
pub const SALMON: Color = hex("#fa8072");
/// `#f4a460`
pub const SANDYBROWN: Color = hex("#f4a460");
/// `#2e8b57`
pub const SEAGREEN: Color = hex("#2e8b57");
/// `#fff5ee`
pub const SEASHELL: Color = hex("#fff5ee");
/// `#a0522d`
pub const SIENNA: Color = hex("#a0522d");
/// `#c0c0c0`
pub const SILVER: Color = hex("#c0c0c0");
/// `#87ceeb`
pub const SKYBLUE: Color = hex("#87ceeb");
/// `#6a5acd`
pub const SLATEBLUE: Color = hex("#6a5acd");
/// `#708090`
pub const SLATEGRAY: Color = hex("#708090");
/// `#708090`
pub const SLATEGREY: Color = hex("#708090");
/// `#fffafa`
pub const SNOW: Color = hex("#fffafa");
/// `#00ff7f`
pub const SPRINGGREEN: Color = hex("#00ff7f");
/// `#4682b4`
pub const STEELBLUE: Color = hex("#4682b4");
/// `#d2b48c`
pub const TAN: Color = hex("#d2b48c");
/// `#008080`
pub const TEAL: Color = hex("#008080");
/// `#d8bfd8`
pub const THISTLE: Color = hex("#d8bfd8");
/// `#ff6347`
pub const TOMATO: Color = hex("#ff6347");
/// `#40e0d0`
pub const TURQUOISE: Color = hex("#40e0d0");
/// `#ee82ee`
pub const VIOLET: Color = hex("#ee82ee");
/// `#f5deb3`
pub const WHEAT: Color = hex("#f5deb3");
/// `#ffffff`
pub const WHITE: Color = hex("#ffffff");
/// `#f5f5f5`
pub const WHITESMOKE: Color = hex("#f5f5f5");
/// `#ffff00`
pub const YELLOW: Color = hex("#ffff00");
/// `#9acd32`
pub const YELLOWGREEN: Color = hex("#9acd32");
/// `#00000000`
pub const TRANSPARENT: Color = hex("#00000000");
