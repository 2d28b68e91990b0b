//! The Life stepper against Golly's QuickLife, on the same 25% soup.

use std::process::Command;

use crate::board::{Board, Size};
use crate::{Result, Row, median, milliseconds};

const GENERATIONS: u64 = 1000;

pub fn against_golly(side: u64) -> Result<Row> {
    let soup = Board::random(Size::new(side, side)?, 0);
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    let runs = soup.to_string().replace('.', "b").replace('*', "o").replace('\n', "$\n");
    std::fs::write(&file, format!("x = {side}, y = {side}, rule = B3/S23\n{runs}!\n"))?;

    // One silent leap is QuickLife's fastest way. A run of no generations times the loading.
    let golly = |generations: u64| -> Result<f64> {
        let mut command = Command::new("bgolly");
        command
            .args([
                "-a",
                "QuickLife",
                "-q",
                "-q",
                "-i",
                &generations.max(1).to_string(),
                "-m",
                &generations.to_string(),
            ])
            .arg(&file);
        match milliseconds(|| command.output()) {
            (time, Ok(output)) if output.status.success() => Ok(time),
            (_, Ok(output)) => Err(String::from_utf8_lossy(&output.stderr).into()),
            (_, Err(error)) => Err(format!("bgolly: {error}").into()),
        }
    };
    let theirs =
        median((0..3).map(|_| Ok(golly(GENERATIONS)? - golly(0)?)).collect::<Result<_>>()?);
    let step =
        |mut board: Board| milliseconds(|| std::hint::black_box(&mut board).step_by(GENERATIONS)).0;
    let ours = median((0..5).map(|_| step(soup.clone())).collect());
    Ok(Row { peer: "bgolly", ours, theirs, check: String::new(), check_holds: true })
}
