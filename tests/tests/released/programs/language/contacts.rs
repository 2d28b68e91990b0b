//! Moving, hitting, touching and bouncing.

use anim_core::prelude::*;

pub fn bounces() -> Animation {
    animation! {
        canvas { size: (300, 200) }
        let (hits, point, normal) = (0, (0, 0), (0, 0));
        let ball = circle { pos: (30, 40), velocity: (170, 0), acceleration: (0, 500), restitution: 0.9 };
        let obstacles = group {};
        add polygon { parent: obstacles, points: [(100, 200), (160, 150), (200, 200)], fill: TEAL };
        add line { parent: obstacles, from: (230, 120), to: (290, 180) };
        add rect { parent: obstacles, size: (30, 30), pos: (40, 170), rotation: 30deg, fill: ORANGE };
        add ellipse { parent: obstacles, pos: (250, 40), fill: PLUM };
        on ball hits edge { bounce ball; }
        on ball hits obstacle in obstacles {
            bounce ball;
            obstacle.value += 1;
            (hits, point, normal) = (hits + 1, contact.point, contact.normal);
        }
        move ball for 5s;
    }
}

pub fn pairs() -> Animation {
    animation! {
        canvas { size: (300, 200) }
        let all = group {};
        let light = circle { parent: all, pos: (50, 100), velocity: (200, 5), fill: RED };
        let heavy = circle { parent: all, pos: (200, 105), radius: 25, mass: 5, restitution: 0.8, fill: BLUE };
        add rect { parent: all, pos: (250, 30), velocity: (-40, 90), fill: GREEN };
        let meetings = 0;
        on a in all hits b in all { bounce a, b; meetings += 1; }
        on one in all hits [edge.left, edge.right, edge.top, edge.bottom] { bounce one; }
        move all for 4s;
    }
}

pub fn states() -> Animation {
    animation! {
        canvas { size: (300, 200) }
        let (touching, moments) = (0, [0]);
        let bullet = circle { radius: 2, pos: (10, 50), velocity: (9000, 0) };
        let (thin, zone) = (rect { size: (1, 100), pos: (200, 50) }, group {});
        add rect { parent: zone, size: (60, 60), pos: (100, 150), fill: GOLD };
        every frame { if bullet touches zone { touching += 1; } }
        on bullet hits zone { moments.push(time); }
        move bullet until bullet hits thin;
        moments.push(time);
        jump bullet to (20, 150);
        tween bullet.x to 180 over 500ms;
        jump bullet by (-80, 0);
        wait 100ms;
        jump bullet to (100, 20);
        bullet.velocity = (0, 300);
        move bullet until bullet hits found in zone;
        found.fill = RED;
        move bullet until !(bullet touches zone);
        move bullet until bullet touches edge.bottom;
    }
}
