//! The heat map: how often each pixel was reported.

use repaint::prelude::*;

use super::Report;
use crate::cli::Result;

const COLD: Color = Color::hex(0x0c0e14);
/// From once to most often.
const RAMP: [u32; 4] = [0x30246c, 0xb0307c, 0xf88a2c, 0xfff4b8];
const THUMBNAIL: [u32; 2] = [480, 270];
const CAPTION: u32 = 28;

/// One scene at its own size, or several as captioned thumbnails.
pub fn draw(reports: &[Report]) -> Result<Picture> {
    if let [report] = reports {
        return Ok(heat_of(report));
    }
    let columns = reports.len().isqrt() as u32;
    let cell = [THUMBNAIL[0] + 16, THUMBNAIL[1] + CAPTION + 8];
    let mut sheet = Scene::new(
        [
            columns * cell[0],
            (reports.len() as u32).div_ceil(columns) * cell[1],
        ],
        Color::hex(0x20242e),
    );
    for (report, index) in reports.iter().zip(0..) {
        let place = sheet.add(
            sheet.root(),
            Compound::new().at([index % columns * cell[0] + 8, index / columns * cell[1]]),
        );
        sheet.add(place, Text::new(&report.name).at([0, 6]));
        sheet.add(
            place,
            Image::new(&heat_of(report))
                .fit(Fit::Contain)
                .at([0, CAPTION])
                .size(THUMBNAIL),
        );
    }
    Ok(Renderer::new().render_picture(&mut sheet)?)
}

fn heat_of(Report { audit, .. }: &Report) -> Picture {
    let hottest = audit.heat.iter().copied().max().unwrap_or(0);
    Picture::from_fn(audit.size, |x, y| {
        match audit.heat[(y * audit.size[0] + x) as usize] {
            0 => COLD,
            count => ramp(count as f32 / hottest as f32),
        }
    })
}

fn ramp(share: f32) -> Color {
    let along = share.sqrt() * (RAMP.len() - 1) as f32;
    let step = (along as usize).min(RAMP.len() - 2);
    let [from, to] = [step, step + 1].map(|step| RAMP[step].to_be_bytes().map(f32::from));
    let [r, g, b] = [1, 2, 3].map(|channel| {
        (from[channel] + (to[channel] - from[channel]) * (along - step as f32)) as u8
    });
    Color::rgb(r, g, b)
}
