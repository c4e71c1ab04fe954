//! Draws flights as SVG: lines and marks on two axes of the same scale, so that angles are true.

use std::fmt::{self, Write};
use std::path::Path;

use lobshot_api::numbers::short;
use lobshot_api::text::printable;

use crate::outputs::{self, Kind};

/// Stands at the start of every plot, so that a later one may replace it.
pub const MARK: &str = "<!-- Drawn by lobshot -->";

// Sizes are in pixels.
const WIDTH: f64 = 900.0;
const LEFT: f64 = 76.0;
const TOP: f64 = 48.0;
const FRAME_WIDTH: f64 = WIDTH - LEFT - 28.0;
const FRAME_HEIGHTS: (f64, f64) = (220.0, 560.0);
const GRID_SPACING: f64 = 60.0;
const LEGEND_ROW: f64 = 20.0;

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
];

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A solid line, in the next colour.
    Path,
    /// A dashed line in the next colour, for a path that is not an answer.
    Dashed,
    /// A thin grey line, for many paths under one label.
    Faint,
    /// A dotted grey line, such as the limit of reach. It does not widen the view.
    Limit,
    /// A filled outline, such as a wall. It does not widen the view.
    Solid,
    /// A dot at each point.
    Dot,
    /// A cross-hair at each point.
    Target,
}

struct Series {
    style: Style,
    label: String,
    points: Vec<[f64; 2]>,
}

/// A picture of flights, seen from the side or from above.
pub struct Plot {
    title: String,
    axis_labels: [String; 2],
    series: Vec<Series>,
}

impl Plot {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.to_owned(),
            axis_labels: [x_label.to_owned(), y_label.to_owned()],
            series: Vec::new(),
        }
    }

    /// Adds a series, over the earlier ones. With an empty label it stays out of the legend.
    pub fn add(&mut self, style: Style, label: &str, points: impl IntoIterator<Item = [f64; 2]>) {
        let finite = |point: &[f64; 2]| point.iter().all(|value| value.is_finite());
        let points: Vec<_> = points.into_iter().filter(finite).collect();
        if !points.is_empty() {
            let label = label.to_owned();
            self.series.push(Series {
                style,
                label,
                points,
            });
        }
    }

    pub fn save(&self, path: &Path) -> lobshot_api::Result<()> {
        outputs::write(path, Kind::Plot, self.to_string())
    }

    fn coloured(&self) -> impl Iterator<Item = (&Series, &'static str)> {
        let mut colours = COLOURS.iter().cycle();
        self.series.iter().map(move |series| match series.style {
            Style::Path | Style::Dashed => (series, *colours.next().unwrap_or(&COLOURS[0])),
            Style::Faint | Style::Limit | Style::Solid => (series, "#888"),
            Style::Dot | Style::Target => (series, "#111"),
        })
    }

    fn write_legend(&self, svg: &mut impl Write, top: f64) -> fmt::Result {
        let labelled = self
            .coloured()
            .filter(|(series, _)| !series.label.is_empty());
        for (index, (series, colour)) in labelled.enumerate() {
            let x = LEFT + (index % 2) as f64 * FRAME_WIDTH / 2.0;
            let y = top + (index / 2) as f64 * LEGEND_ROW;
            let sample: &[[f64; 2]] = match series.style {
                Style::Dot | Style::Target => &[[x + 12.0, y]],
                Style::Solid => &[
                    [x, y - 5.0],
                    [x + 24.0, y - 5.0],
                    [x + 24.0, y + 5.0],
                    [x, y + 5.0],
                ],
                _ => &[[x, y], [x + 24.0, y]],
            };
            write_series(svg, series.style, colour, sample)?;
            write_text(svg, [x + 32.0, y + 4.0], "", &series.label)?;
        }
        Ok(())
    }
}

impl fmt::Display for Plot {
    /// Writes the SVG document.
    fn fmt(&self, svg: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = View::around(&self.series);
        let bottom = TOP + view.height;
        let labels = self.series.iter().filter(|series| !series.label.is_empty());
        let height = bottom + 64.0 + labels.count().div_ceil(2) as f64 * LEGEND_ROW;
        let frame = format!(
            r#"x="{LEFT}" y="{TOP}" width="{FRAME_WIDTH}" height="{}""#,
            view.height
        );
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" role="img">
<title>{}</title>
<rect width="100%" height="100%" fill="#fff"/>
<clipPath id="frame"><rect {frame}/></clipPath>"##,
            escaped(&self.title)
        )?;
        write_text(
            svg,
            [LEFT, 30.0],
            r#"font-size="16" font-weight="bold""#,
            &self.title,
        )?;
        view.write_grid(svg)?;
        let centred = r#"text-anchor="middle""#;
        let [x_label, y_label] = &self.axis_labels;
        write_text(
            svg,
            [LEFT + FRAME_WIDTH / 2.0, bottom + 38.0],
            centred,
            x_label,
        )?;
        let turned = format!(r#"{centred} transform="rotate(-90)""#);
        write_text(svg, [-(TOP + view.height / 2.0), 20.0], &turned, y_label)?;
        writeln!(
            svg,
            r##"<rect {frame} fill="none" stroke="#999"/><g clip-path="url(#frame)">"##
        )?;
        for (series, colour) in self.coloured() {
            let pixels: Vec<_> = series
                .points
                .iter()
                .map(|&point| view.pixel(point))
                .collect();
            write_series(svg, series.style, colour, &pixels)?;
        }
        writeln!(svg, "</g>")?;
        self.write_legend(svg, bottom + 62.0)?;
        writeln!(svg, "</svg>")
    }
}

/// The part of the world that the frame shows.
struct View {
    centre: [f64; 2],
    pixels_per_unit: f64,
    height: f64,
}

impl View {
    fn around(series: &[Series]) -> Self {
        let shown = series
            .iter()
            .filter(|series| !matches!(series.style, Style::Limit | Style::Solid));
        let points = shown.flat_map(|series| &series.points);
        let bounds = [0, 1].map(|axis| {
            let values = points.clone().map(|point| point[axis]);
            let least = values.clone().reduce(f64::min).unwrap_or(0.0);
            (least, values.fold(least, f64::max))
        });
        let [wide, tall] = bounds.map(|(least, most)| (1.15 * (most - least)).max(1e-3));
        let pixels_per_unit = (FRAME_WIDTH / wide).min(FRAME_HEIGHTS.1 / tall);
        Self {
            centre: bounds.map(|(least, most)| least.midpoint(most)),
            pixels_per_unit,
            height: (tall * pixels_per_unit).max(FRAME_HEIGHTS.0).round(),
        }
    }

    fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [
            LEFT + FRAME_WIDTH / 2.0 + (x - self.centre[0]) * self.pixels_per_unit,
            TOP + self.height / 2.0 - (y - self.centre[1]) * self.pixels_per_unit,
        ]
    }

    /// Round values along `axis` that fall within its `pixels`.
    fn ticks(&self, axis: usize, pixels: f64) -> impl Iterator<Item = f64> {
        let least_step = GRID_SPACING / self.pixels_per_unit;
        let decade = 10f64.powf(least_step.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade);
        let step = steps
            .find(|&step| step >= least_step)
            .unwrap_or(10.0 * decade);
        let (centre, half) = (self.centre[axis], pixels / 2.0 / self.pixels_per_unit);
        let first = ((centre - half) / step).ceil();
        (0..=(pixels / GRID_SPACING) as u32)
            .map(move |index| (first + f64::from(index)) * step)
            .filter(move |&tick| tick <= centre + half)
    }

    fn write_grid(&self, svg: &mut impl Write) -> fmt::Result {
        for tick in self.ticks(0, FRAME_WIDTH) {
            let [x, _] = self.pixel([tick, 0.0]);
            writeln!(
                svg,
                r##"<path d="M{x:.1} {TOP}v{}" stroke="#e6e6e6"/>"##,
                self.height
            )?;
            let place = [x, TOP + self.height + 18.0];
            write_text(svg, place, r#"text-anchor="middle""#, &short(tick, 6))?;
        }
        for tick in self.ticks(1, self.height) {
            let [_, y] = self.pixel([0.0, tick]);
            writeln!(
                svg,
                r##"<path d="M{LEFT} {y:.1}h{FRAME_WIDTH}" stroke="#e6e6e6"/>"##
            )?;
            write_text(
                svg,
                [LEFT - 8.0, y + 4.0],
                r#"text-anchor="end""#,
                &short(tick, 6),
            )?;
        }
        Ok(())
    }
}

fn write_series(
    svg: &mut impl Write,
    style: Style,
    colour: &str,
    pixels: &[[f64; 2]],
) -> fmt::Result {
    let paint = match style {
        Style::Path => r#"fill="none" stroke-width="2""#,
        Style::Dashed => r#"fill="none" stroke-width="1.5" stroke-dasharray="7 4""#,
        Style::Faint => r#"fill="none" stroke-opacity="0.5""#,
        Style::Limit => r#"fill="none" stroke-width="1.5" stroke-dasharray="2 4""#,
        Style::Solid => r##"fill="#ccc" fill-opacity="0.7""##,
        Style::Dot => r#"stroke-width="7" stroke-linecap="round""#,
        Style::Target => r#"fill="none" stroke-width="1.5""#,
    };
    write!(svg, r#"<path stroke="{colour}" {paint} d=""#)?;
    let mut drawn = [f64::INFINITY; 2];
    for (index, &[x, y]) in pixels.iter().enumerate() {
        // A flight can have a million steps, and most share their pixel with the one before.
        if (x - drawn[0]).hypot(y - drawn[1]) < 1.0 && index + 1 < pixels.len() {
            continue;
        }
        drawn = [x, y];
        match style {
            Style::Dot => write!(svg, "M{x:.1} {y:.1}h0"),
            Style::Target => write!(
                svg,
                "M{x:.1} {y:.1}m-9 0h18m-9 -9v18m-5 -9a5 5 0 1 0 10 0a5 5 0 1 0 -10 0"
            ),
            _ => write!(svg, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' }),
        }?;
    }
    writeln!(
        svg,
        r#"{}"/>"#,
        if style == Style::Solid { "Z" } else { "" }
    )
}

fn write_text(svg: &mut impl Write, [x, y]: [f64; 2], attributes: &str, text: &str) -> fmt::Result {
    writeln!(
        svg,
        r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#,
        escaped(text)
    )
}

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_stay_text_and_odd_points_do_no_harm() {
        let mut plot = Plot::new("<script>", "x", "y");
        plot.add(
            Style::Path,
            "a & b",
            [[1.0, 1.0], [f64::NAN, 0.0], [1.0, 1.0]],
        );
        let svg = plot.to_string();
        assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; b"));
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}
