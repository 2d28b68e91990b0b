use super::*;
use crate::colors::{BLUE, LIME, RED, YELLOW};
use crate::scene::{Geometry, Picture, Prop};
use crate::{Anchor, ErrorKind, ImageSource};

const QUARTERS: [Color; 4] = [RED, LIME, BLUE, YELLOW];

fn quartered(width: u32, height: u32) -> ImageSource {
    let color = |x: u32, y: u32| QUARTERS[(x * 2 / width + y * 2 / height * 2) as usize];
    ImageSource::from_bytes(png(width, height, color))
}

fn picture(scene: &Scene, id: NodeId) -> Picture {
    let Geometry::Image(sprite) = &scene[id].geometry else { panic!("not an image") };
    sprite.picture().unwrap()
}

#[test]
fn at_its_own_size_an_image_is_copied_exactly() {
    let color = |x: u32, y: u32| Color::new(x as u8 * 7, y as u8 * 9, (x * y) as u8, 255);
    for smooth in [true, false] {
        let mut scene = stage(36, 26);
        add!(scene, Image, Pos: (18, 13), Source: ImageSource::from_bytes(png(36, 26, color)), Smooth: smooth);
        let frame = draw(&scene);
        places(&frame).for_each(|(x, y)| assert_eq!(frame.pixel(x, y), color(x, y)));
    }
}

#[test]
fn the_size_is_one_cell_and_keeps_its_aspect() {
    let mut scene = stage(1, 1);
    let id = add!(scene, Image, Sheet: (4, 2), Source: quartered(40, 10));
    assert_eq!(scene.get(id, Prop::Size).unwrap(), Vec2::new(10.0, 5.0).into());
    set!(scene, id, Height: 20);
    assert_eq!(scene.get(id, Prop::Size).unwrap(), Vec2::new(40.0, 20.0).into());
    for sheet in [(0.0, 1.0), (1.5, 1.0), (1.0, 1e9)] {
        assert!(
            scene
                .set(id, Prop::Sheet, Vec2::from(sheet).into())
                .unwrap_err()
                .message()
                .contains("`sheet`")
        );
    }
}

#[test]
fn cells_of_a_sheet_never_bleed() {
    for (frame, color) in [(0.0, RED), (1.9, LIME), (6.0, BLUE), (-1.0, YELLOW)] {
        for size in [3, 9, 14, 90] {
            let mut scene = Scene::new(100, 100, color);
            add!(scene, Rect, Pos: (50.5, 50.5), Size: (1, 1), Fill: WHITE);
            add!(scene, Image, Source: quartered(28, 28), Sheet: (2, 2), Frame: frame, Width: size,
                Pos: (50.3, 50.6), Rotation: 0.2);
            // It covers the white pixel, and any other colour would show on the background.
            let drawn = draw(&scene);
            assert!(places(&drawn).all(|(x, y)| drawn.pixel(x, y) == color), "{frame} at {size}");
        }
    }
}

#[test]
fn enlarged_it_is_blended_or_square() {
    let source = ImageSource::from_bytes(png(2, 1, |x, _| [BLACK, WHITE][x as usize]));
    let mut scene = stage(20, 10);
    let id = add!(scene, Image, Source: source, Width: 20, Anchor: Anchor::TopLeft);
    let blended = draw(&scene);
    set!(scene, id, Smooth: false);
    let square = draw(&scene);
    for x in 0..20 {
        assert_near(coverage(&blended, x, 5), ((f64::from(x) - 4.5) / 10.0).clamp(0.0, 1.0), 0.006);
        assert_eq!(coverage(&square, x, 5), f64::from(x >= 10));
    }
}

#[test]
fn shrunk_a_fine_check_turns_grey() {
    let check = ImageSource::from_bytes(png(201, 201, |x, y| [BLACK, WHITE][(x + y) as usize % 2]));
    for size in [(23, 23), (67, 67), (110, 110), (20, 190)] {
        let mut scene = stage(16, 16);
        add!(scene, Image, Source: check.clone(), Size: size, Pos: (8.3, 8.0));
        let frame = draw(&scene);
        places(&frame).for_each(|(x, y)| assert_near(coverage(&frame, x, y), 0.5, 0.02));
    }
}

#[test]
fn the_colour_of_transparent_texels_never_shows() {
    let source = png(2, 1, |x, _| [Color::new(0, 255, 0, 0), RED.with_alpha(0.5)][x as usize]);
    let mut scene = stage(20, 10);
    add!(scene, Image, Source: ImageSource::from_bytes(source), Width: 20, Pos: (10, 5));
    let frame = draw(&scene);
    assert_eq!(area(&frame), 0.0);
    assert_color(frame.pixel(19, 5), [128, 0, 0, 255]);
}

#[test]
fn a_jpeg_is_found_by_content_and_turned_as_its_exif_says() {
    let halves =
        image::RgbImage::from_fn(32, 16, |x, _| image::Rgb([if x < 16 { 255 } else { 0 }; 3]));
    let mut jpeg = encode(halves, image::ImageFormat::Jpeg);
    // An APP1 segment with one entry: orientation (0x0112) 6, a quarter turn clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    jpeg.splice(2..2, *exif);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.png");
    std::fs::write(&path, jpeg).unwrap();
    let mut scene = stage(40, 40);
    add!(scene, Image, Source: ImageSource::from_path(path), Anchor: Anchor::TopLeft);
    assert_eq!(ink_box(&draw(&scene)).max, (16, 16).into());
    assert_eq!(scene.bounds(scene.members(None).iter().next().unwrap()).max, (16, 32).into());
}

#[test]
fn equal_sources_are_decoded_once_until_the_file_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sprite.png");
    std::fs::write(&path, png(3, 3, |_, _| RED)).unwrap();
    let mut scene = stage(1, 1);
    let mut load = |source| {
        let id = add!(scene, Image, Source: source);
        picture(&scene, id)
    };
    assert_eq!(load(quartered(6, 6)), load(quartered(6, 6)));
    assert_eq!(load(ImageSource::from_path(&path)), load(ImageSource::from_path(&path)));
    std::fs::write(&path, png(90, 3, |x, _| QUARTERS[x as usize % 4])).unwrap();
    assert_eq!(load(ImageSource::from_path(&path)).width(), 90);
}

#[test]
fn a_bad_file_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let whole = png(50, 50, |x, y| QUARTERS[(x * y) as usize % 4]);
    std::fs::create_dir(folder.path().join("folder")).unwrap();
    for (name, bytes) in [("empty", &[][..]), ("words", b"hello"), ("cut", &whole[..70])] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    std::fs::write(folder.path().join("wide"), png(16_385, 1, |_, _| RED)).unwrap();
    let mut scene = stage(1, 1);
    let id = add!(scene, Image);
    for (name, kind, cause) in [
        ("missing", ErrorKind::File, "os error"),
        ("folder", ErrorKind::File, "not a file"),
        ("empty", ErrorKind::File, "not a PNG or a JPEG"),
        ("words", ErrorKind::File, "not a PNG or a JPEG"),
        ("cut", ErrorKind::File, "damaged"),
        ("wide", ErrorKind::Limit, "16385×1"),
    ] {
        let source = ImageSource::from_path(folder.path().join(name));
        let error = scene.set(id, Prop::Source, source.into()).unwrap_err();
        assert!(
            error.kind() == kind
                && error.message().contains(name)
                && error.message().contains(cause),
            "{error}"
        );
    }
}
