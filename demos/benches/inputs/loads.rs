//! Inputs of any size. Each moves, so that each frame is drawn.

use anim_core::prelude::*;

pub struct Load {
    pub name: &'static str,
    pub usual: usize,
    pub story: fn(usize) -> Animation,
}

pub const LOADS: &[Load] = &[
    Load { name: "TeX, bytes", usual: 300, story: formula },
    Load { name: "TeX in a morph by parts, bytes", usual: 300, story: morphing_formula },
    Load { name: "code, lines", usual: 50, story: listing },
    Load { name: "code in a morph by parts, lines", usual: 50, story: morphing_listing },
    Load { name: "SVG, elements", usual: 1000, story: drawing },
    Load { name: "sound file, seconds", usual: 180, story: music },
    Load { name: "sounds at once", usual: 12, story: chord },
    Load { name: "tile map with a character, cells", usual: 100_000, story: level },
    Load { name: "tile map that is dug, with bodies, cells", usual: 100_000, story: quarry },
    Load { name: "blur, shapes with a shadow", usual: 100, story: lamps },
    Load { name: "blur, pixels of deviation", usual: 10, story: haze },
    Load { name: "layout that changes, members", usual: 100, story: table },
    Load { name: "bodies in a heap", usual: 200, story: heap },
    Load { name: "bodies in chains of joints", usual: 100, story: chains },
];

fn tex(bytes: usize, sign: char) -> String {
    let term = |n| format!(r"\frac{{x_{{{n:03}}}}}{{\sqrt{{2}}}} {sign} ");
    (0..bytes / term(0).len()).map(term).collect::<String>() + "1"
}

fn formula(bytes: usize) -> Animation {
    animation! {
        let sum = math { tex: tex(bytes, '+'), pos: canvas.center };
        bind sum.scale = (600 + time) / 2 / bytes;
        wait forever;
    }
}

fn morphing_formula(bytes: usize) -> Animation {
    animation! {
        let before = math { tex: tex(bytes, '+'), pos: canvas.center, scale: 300 / bytes };
        let after = math { tex: tex(bytes, '-'), pos: canvas.center, scale: 300 / bytes };
        morph before into after over 2s;
    }
}

fn program(lines: usize, name: &str) -> String {
    let line = |n: usize| {
        let name = if n.is_multiple_of(5) { name } else { "total" };
        format!("{name}_{n} = sum(x * {n} for x in items)  # step {n}\n")
    };
    (0..lines).map(line).collect()
}

fn listing(lines: usize) -> Animation {
    animation! {
        let page = code { language: "python", text: program(lines, "a"), anchor: Anchor::TopLeft };
        bind page.y = -100 * time;
        wait forever;
    }
}

fn morphing_listing(lines: usize) -> Animation {
    animation! {
        let before = code { language: "python", text: program(lines, "a"), anchor: Anchor::TopLeft };
        let after = code { language: "python", text: program(lines, "mean"), anchor: Anchor::TopLeft };
        morph before into after over 2s;
    }
}

/// As Illustrator saves them, with a class for each of many colours.
fn drawing(elements: usize) -> Animation {
    let class = |n: usize| format!(".st{n}{{fill:#{:06x}}}", n * 99_991 % (1 << 24));
    let path = |n: usize| {
        let (x, y) = (n * 37 % 640, n * 53 % 479);
        format!(r#"<path id="p{n}" class="st{}" d="M{x} {y}c9-9 9 9 18 0s-9 20-18 9z"/>"#, n / 10)
    };
    let file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 500"><style>{}</style>{}</svg>"#,
        String::from_iter((0..elements / 10).map(class)),
        String::from_iter((0..elements).map(path)),
    );
    let source = Source::from_bytes(file.into_bytes());
    animation! {
        let picture = svg { source: source.clone(), pos: canvas.center };
        bind picture.rotation = time / 10;
        wait forever;
    }
}

/// Silence in 16-bit stereo. It stays in the temporary folder, where it takes no room.
fn music(seconds: usize) -> Animation {
    let path = std::env::temp_dir().join(format!("anim-silence-{seconds}.wav"));
    let bytes = seconds as u32 * 44_100 * 4;
    let format = [16, 1 | 2 << 16, 44_100, 44_100 * 4, 4 | 16 << 16].map(u32::to_le_bytes);
    let [whole, data] = [bytes + 36, bytes].map(u32::to_le_bytes);
    let header: [&[u8]; 6] = [b"RIFF", &whole, b"WAVEfmt ", format.as_flattened(), b"data", &data];
    std::fs::write(&path, header.concat())
        .and_then(|()| std::fs::File::options().write(true).open(&path))
        .and_then(|file| file.set_len(u64::from(bytes) + 44))
        .expect("the temporary folder takes a file");
    let source = Source::from_path(path);
    animation! {
        let (song, bar) = (sound { source: source.clone() }, rect {});
        bind bar.height = 400 * song.loudness;
        wait forever;
    }
}

fn chord(count: usize) -> Animation {
    animation! {
        for i in 0..count {
            let (note, bar) = (sound { source: tone(200 + i, 9s) }, rect { x: 5 * i });
            bind note.pitch = 1 + time;
            bind bar.height = 400 * note.loudness;
        }
        wait forever;
    }
}

/// A hundred rows, of which the upper half is air.
fn map(cells: usize) -> Script<ShapeRef> {
    let row = |row: usize| {
        let value = |col: usize| {
            if row < 50 || (col * 7 + row * 3).is_multiple_of(11) { "0," } else { "1," }
        };
        String::from_iter((0..cells / 100).map(value)) + "\n"
    };
    let csv = String::from_iter((0..100).map(row));
    script! {
        let tiles = Pixels::from_fn(16, 16, |x, y| hsl(x * y, 0.5, 0.5));
        return grid { cells: Cells::from_csv(&csv), source: tiles, solid: [1], anchor: Anchor::TopLeft };
    }
}

fn level(cells: usize) -> Animation {
    let map = map(cells);
    animation! {
        let ground = play map;
        let hero = rect { pos: (100, 780), acceleration: (0, 900), velocity: (300, 0) };
        bind camera.pos = hero.pos;
        move hero against ground;
    }
}

fn quarry(cells: usize) -> Animation {
    let map = map(cells);
    animation! {
        let ground = play map;
        let rocks = group { gravity: (0, 900) };
        for i in 0..30 { add circle { parent: rocks, pos: (20 + 20 * i, 780) }; }
        camera.y = 800;
        every frame { ground.cells[random_int(0, 40), random_int(50, 55)] = 0; }
        simulate rocks against ground;
    }
}

fn lamps(count: usize) -> Animation {
    animation! {
        let all = group {};
        repeat count { add circle { parent: all, pos: random_point(), shadow: GOLD, shadow_blur: 8 }; }
        bind all.x = time * 10;
        wait forever;
    }
}

fn haze(deviation: usize) -> Animation {
    animation! {
        let card = rect { size: (500, 500), pos: canvas.center, blur: deviation };
        bind card.rotation = time;
        wait forever;
    }
}

fn table(members: usize) -> Animation {
    animation! {
        let all = group { layout: Layout::Grid(10), gap: 2, reflow: 300ms };
        for i in 0..members { add text { parent: all, text: format!("{i}"), font_size: 12 }; }
        every frame { pick(all).order = random(0, 1); }
        wait forever;
    }
}

fn heap(count: usize) -> Animation {
    animation! {
        let all = group { gravity: (0, 900) };
        for i in 0..count {
            add rect { parent: all, size: (10, 10), pos: (floor(i / 10) * 11 + random(0, 3), 470 - i % 10 * 12) };
        }
        simulate all against edge.bottom;
    }
}

fn chains(count: usize) -> Animation {
    animation! {
        let all = group { gravity: (0, 900) };
        for chain in 0..count / 10 {
            let last = circle { pos: (chain * 40, 20), radius: 3 };
            for i in 1..=10 {
                let bead = circle { parent: all, pos: last.pos + (3, 12), radius: 3 };
                add joint { link: Link::Rod, body: bead, other: last };
                last = bead;
            }
        }
        simulate all;
    }
}
