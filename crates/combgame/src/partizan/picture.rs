//! A thermograph as SVG.

use std::fmt::{self, Write};

use super::{Dyadic, Player, Thermograph};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 400.0;
/// The edges of the area that the walls may fill.
const LEFT: f64 = 110.0;
const RIGHT: f64 = 510.0;
const TOP: f64 = 100.0;
const BASE: f64 = 350.0;
/// Where the mast and the temperature axis end.
const SKY: f64 = 56.0;
const AXIS: f64 = 80.0;
const CHARACTER_WIDTH: f64 = 7.5;
const LINE_HEIGHT: f64 = 15.0;
const COLOURS: [&str; 2] = ["#1f63c6", "#d1352b"];

impl Thermograph {
    /// A picture, drawn as is the custom: temperature rises, and numbers grow to the left, so that
    /// Left's wall (blue) is on the left of Right's (red). Corners are labelled where there is room.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        // Writing to a string cannot fail.
        let _ = self.draw(&mut svg);
        svg
    }

    fn draw(&self, svg: &mut String) -> fmt::Result {
        let (mean, top) = (self.mean(), self.temperature().max(Dyadic::ZERO));
        let [left_stop, right_stop] = Player::BOTH.map(|player| self.wall(player, 0));
        let span = &left_stop - &right_stop;
        // One scale for both axes keeps the slopes at 45 degrees.
        let steepness = top.ratio(&span);
        let span_width =
            if span == 0 { 0.0 } else { f64::min(RIGHT - LEFT, (BASE - TOP) / steepness) };
        let top_height = f64::min(BASE - TOP, (RIGHT - LEFT) * steepness);
        let x = |stop: &Dyadic| {
            (LEFT + RIGHT - span_width) / 2.0 + span_width * (&left_stop - stop).ratio(&span)
        };
        let y = |temperature: &Dyadic| BASE - top_height * temperature.ratio(&top);

        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" text-anchor="middle" fill="#333">"##
        )?;
        let title = format!("mean {}, temperature {}", label(&mean), label(&self.temperature()));
        writeln!(svg, "<title>Thermograph: {title}</title>")?;
        writeln!(svg, r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="32" font-size="16">{title}</text>"#, WIDTH / 2.0)?;
        writeln!(
            svg,
            r##"<path d="M{AXIS} {SKY}V{BASE}H{}" fill="none" stroke="#888"/>"##,
            WIDTH - 20.0
        )?;

        // The labels that matter most come first, and a later one gives way.
        let corners = || Player::BOTH.into_iter().flat_map(|player| self.corners(player));
        let stops = [mean.clone(), left_stop.clone(), right_stop]
            .into_iter()
            .chain(corners().map(|corner| corner.stop()));
        for (x, text) in
            spaced(stops, x, |text| CHARACTER_WIDTH * (text.chars().count() + 1) as f64)
        {
            writeln!(svg, r##"<path d="M{x:.1} {BASE}v5" stroke="#888"/>"##)?;
            writeln!(svg, r#"<text x="{x:.1}" y="{}">{text}</text>"#, BASE + 22.0)?;
        }
        let temperatures =
            [top.clone()].into_iter().chain(corners().map(|corner| corner.temperature()));
        for (y, text) in spaced(temperatures, y, |_| LINE_HEIGHT) {
            if y < BASE {
                writeln!(
                    svg,
                    r##"<path d="M{AXIS} {y:.1}H{}" stroke="#ccc" stroke-dasharray="3 4"/>"##,
                    WIDTH - 20.0
                )?;
            }
            writeln!(
                svg,
                r#"<text x="{}" y="{:.1}" text-anchor="end">{text}</text>"#,
                AXIS - 8.0,
                y + 4.0
            )?;
        }

        let stroke =
            r#"fill="none" stroke-width="3" stroke-linejoin="round" stroke-linecap="round""#;
        let summit = format!("{:.1},{:.1}", x(&mean), y(&top));
        for (player, colour) in Player::BOTH.into_iter().zip(COLOURS) {
            write!(svg, r#"<polyline {stroke} stroke="{colour}" points=""#)?;
            for corner in self.corners(player) {
                write!(svg, "{:.1},{:.1} ", x(&corner.stop()), y(&corner.temperature()))?;
            }
            writeln!(svg, r#"{summit}"/>"#)?;
        }
        writeln!(svg, r##"<path {stroke} stroke="#333" d="M{summit}V{SKY}m-5 9l5 -9l5 9"/>"##)?;
        writeln!(svg, "</svg>")
    }
}

/// Labels with their places along an axis, leaving out each that would touch an earlier one.
fn spaced(
    numbers: impl Iterator<Item = Dyadic>,
    place: impl Fn(&Dyadic) -> f64,
    extent: impl Fn(&str) -> f64,
) -> Vec<(f64, String)> {
    let mut labels: Vec<(f64, String)> = Vec::new();
    for number in numbers {
        let (at, text) = (place(&number), label(&number));
        if labels
            .iter()
            .all(|other| (at - other.0).abs() >= (extent(&text) + extent(&other.1)) / 2.0)
        {
            labels.push((at, text));
        }
    }
    labels
}

/// A number exactly, or marked as rounded where that would be too long.
fn label(number: &Dyadic) -> String {
    match number.to_string() {
        exact if exact.len() <= 9 => exact,
        _ => format!("≈{:.2e}", number.to_f64()),
    }
}
