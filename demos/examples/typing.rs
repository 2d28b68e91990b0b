//! Type the words before they land. A word's first letter takes aim at it, and Esc pauses.

use anim_core::prelude::*;

const WORDS: &str = "orbit comet nebula quasar lunar plasma photon zenith meteor galaxy eclipse \
    vector rocket aurora horizon ion dwarf flare titan umbra solstice jet kelvin wave";

properties! { typed: String = "" }

/// The rest of a word.
fn untyped(word: &str, typed: &str) -> String {
    word[typed.len()..].into()
}

fn burst(at: Vec2, fill: Color) -> Command {
    script! {
        together for _ in 0..18 {
            let spark = circle { pos: at, radius: random(1, 4), fill };
            tween spark { pos: at + (random(20, 80), 0).rotate(random(0, TAU)), opacity: 0 } over 500ms ease Ease::OutCubic;
            remove spark;
        }
    }
}

/// Gives the score.
fn wave() -> Script<f64> {
    script! {
        scene "Wave" {
            let (score, lives, aim) = (0, 3, None::<ShapeRef>);
            let words = group {};
            let ship = polygon { pos: (320, 440), points: [(22, 0), (-12, 14), (-5, 0), (-12, -14)], rotation: -90deg, fill: SKYBLUE };
            let ground = rect { pos: (320, 476), size: (640, 8), fill: hex("#2c3550") };
            let status = text { pos: (16, 462), anchor: Anchor::BottomLeft, font_size: 18, fill: SILVER, z: 1 };
            bind status.text = format!("Score {score}     Lives {lives}");

            meanwhile move words;
            meanwhile repeat {
                let word = text { parent: words, text: pick(WORDS.split_whitespace().collect()), anchor: Anchor::Left, pos: (random(20, 510), -14), velocity: (0, 36 + score / 5) };
                let lit = text { parent: word, anchor: Anchor::Left, fill: GOLD, stroke: GOLD, stroke_width: 1, collides: false };
                bind lit.text = word.typed;
                wait max(2s - score * 6ms, 600ms);
            }
            on keyboard types letter {
                // Of several that start alike, the oldest is the lowest.
                aim = aim.filter(|word| word.on_canvas).or(words.iter().find(|word| word.text.starts_with(letter)));
                if let Some(word) = aim && untyped(word.text, word.typed).starts_with(letter) {
                    word.typed.push(letter);
                    score += 1;
                    let (middle, is_done) = (word.pos + (word.width / 2, 0), word.typed == word.text);
                    if is_done { remove word; }
                    ship.rotation = (middle - ship.pos).angle();
                    let beam = line { from: ship.to_world((22, 0)), to: middle, stroke: GOLD };
                    together { tween beam.opacity to 0 over 180ms; if is_done { play burst(middle, GOLD); } }
                    remove beam;
                }
            }
            on word in words hits ground {
                remove word;
                lives -= 1;
                canvas.background = hex("#4a1420");
                together { play burst(word.pos + (word.width / 2, 0), TOMATO); tween canvas.background to hex("#0b0e17") over 500ms; }
                if lives <= 0 { return score; }
            }
            wait forever;
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { background: hex("#0b0e17"), title: "Typing", seed: Seed::Fresh }
        for _ in 0..70 { add circle { pos: random_point(), radius: random(0.4, 1.4), opacity: random(0.2, 0.8) }; }
        let notice = text { pos: canvas.center, font_size: 34, z: 2 };
        let best = 0;
        on pressed(Key::Escape) && (notice.text == "" || notice.text == "Paused") {
            notice.text = if notice.text == "" { "Paused" } else { "" };
        }
        repeat {
            notice.text = "";
            let score = play wave() paused while notice.text == "Paused";
            best = max(best, score);
            canvas.background = hex("#0b0e17");
            notice.text = format!("Score {score}, best {best}\nPress Enter to play again");
            wait until pressed(Key::Enter);
        }
    }
}

fn main() -> std::process::ExitCode {
    story().main()
}
