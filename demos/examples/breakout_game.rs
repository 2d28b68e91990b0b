//! Breakout to play: the mouse or the arrow keys move the paddle, and a click or Space serves.

use anim_core::prelude::*;
use std::process::ExitCode;

properties! { hp: f64 = 1.0 }

fn shatter(brick: ShapeRef) -> Command {
    script! {
        remove brick;
        together for _ in 0..14 {
            let velocity = (random(40, 190), 0).rotate(random(0, TAU));
            let shard = rect { size: (6, 6), pos: brick.pos, fill: brick.fill, velocity, acceleration: (0, 600) };
            meanwhile move shard;
            tween shard { scale: 0, rotation: random(-6, 6) } over 700ms ease Ease::InQuad;
            remove shard;
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 480), background: hex("#10131a"), title: "Breakout", seed: Seed::Fresh }

        let (score, lives, level, aim, pointer) = (0, 3, 1, 320, mouse.pos);
        let bricks = group {};
        let paddle = rect { size: (96, 14), corner: 7, y: 446, fill: SKYBLUE };
        let ball = circle { radius: 7, fill: WHITE };
        let status = text { pos: (320, 20), font_size: 17, fill: SILVER };
        let banner = text { pos: (320, 310), z: 1 };
        bind status.text = format!("Score {score}      Level {level}      Lives {lives}");
        bind paddle.x = aim;

        every frame {
            if mouse.pos != pointer { pointer = mouse.pos; aim = pointer.x; }
            aim = clamp(aim + axis(Key::Left, Key::Right) * 560 * dt, 48, 592);
        }
        on ball hits paddle {
            ball.y = min(ball.y, paddle.top - ball.radius);
            ball.velocity = (0, -290 - 50 * level).rotate(clamp((ball.x - paddle.x) / 48, -1, 1) * 60deg);
        }
        on ball hits [edge.left, edge.right, edge.top] {
            bounce ball;
            if abs(ball.velocity.y) < 70 { ball.velocity.y = 70; }
        }
        on ball hits brick in bricks {
            bounce ball;
            score += 10;
            brick.hp -= 1;
            brick.stroke_width = 2 * max(brick.hp - 1, 0);
            if brick.hp == 0 { play shatter(brick); }
        }

        repeat {
            while lives > 0 {
                if bricks.is_empty() {
                    for row in 0..3 + level {
                        for col in 0..10 {
                            let hp = max(level + 1 - row, 1);
                            let (pos, fill) = ((50 + col * 60, 70 + row * 26), hsl(row * 36 + level * 70, 0.75, 0.58));
                            add rect { parent: bricks, size: (52, 18), corner: 3, pos, fill, hp, stroke: WHITE, stroke_width: 2 * hp - 2 };
                        }
                    }
                }
                banner.text = "Click or press Space to serve";
                bind ball.pos = paddle.pos - (0, 15);
                wait until pressed(Key::Space) || pressed(Mouse::Left);
                banner.text = "";
                ball.velocity = (0, -290 - 50 * level).rotate(random(-25deg, 25deg));
                move ball until ball.top > 480 || bricks.is_empty();
                if !bricks.is_empty() { lives -= 1; } else if level < 3 { level += 1; } else { break; }
            }
            banner.text = format!("{}\nPress R to play again", if lives > 0 { "You win!" } else { "Game over" });
            wait until pressed(Key::R);
            for brick in bricks { remove brick; }
            score = 0; lives = 3; level = 1;
        }
    }
}

fn main() -> ExitCode {
    story().main()
}
