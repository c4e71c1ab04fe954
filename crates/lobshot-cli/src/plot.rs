//! Draws flights as SVG: lines and marks on two axes of the same scale, so that angles are true.

use std::path::Path;

use lobshot_api::numbers::short;
use lobshot_api::text::printable;
use lobshot_api::world::Slice;
use lobshot_api::{Error, Result};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::outputs::{self, Kind};

/// Stands at the start of every plot, so that a later one may replace it.
pub const MARK: &str = "<!-- Drawn by lobshot -->";

/// Drawing units to a pixel. plotters rounds to whole units, which would make a curve look jagged.
const PX: i32 = 8;

const FRAME_WIDTH: i32 = 796 * PX;
const FRAME_HEIGHTS: (i32, i32) = (220 * PX, 560 * PX);
const LEFT: i32 = 76 * PX;
const RIGHT: i32 = 28 * PX;
const TOP: i32 = 48 * PX;
const UNDER_FRAME: i32 = 48 * PX;
const LEGEND_ROW: i32 = 20 * PX;

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A solid line, in the next colour.
    Path,
    /// A dashed line in the next colour, for a path that is not an answer.
    Dashed,
    /// A thin grey line, for many paths under one label.
    Faint,
    /// A thin red line, for many paths that end on something.
    Stopped,
    /// A dotted grey line, such as the limit of reach. It does not widen the view.
    Limit,
    /// A filled outline, such as a wall. It does not widen the view.
    Solid,
    /// Boxes of this colour, each by two opposite corners. They do not widen the view.
    Boxes([u8; 3]),
    /// Points that only widen the view.
    Unseen,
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
    /// −1 where the second axis points down.
    y_sign: f64,
}

impl Plot {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.to_owned(),
            axis_labels: [x_label.to_owned(), y_label.to_owned()],
            series: Vec::new(),
            y_sign: 1.0,
        }
    }

    /// Turns the second axis of an empty plot downward, as a map has z.
    pub fn with_y_down(self) -> Self {
        Self {
            y_sign: -1.0,
            ..self
        }
    }

    /// Adds a cut through the land, lowered by `base`.
    pub fn add_profile(&mut self, profile: &[Slice], base: f64) {
        type Spans = fn(&Slice) -> &[[f64; 2]];
        let layers: [(&str, [u8; 3], Spans); 3] = [
            ("unknown land", [230, 226, 240], |slice| {
                if slice.unknown { &[[-1e9, 1e9]] } else { &[] }
            }),
            ("water or lava", [170, 205, 240], |slice| &slice.fluid),
            ("ground", [196, 180, 150], |slice| &slice.solid),
        ];
        for (label, colour, spans) in layers {
            let corners = profile.iter().flat_map(|slice| {
                let corner = |span: &[f64; 2], end: usize| [slice.distance[end], span[end] - base];
                spans(slice)
                    .iter()
                    .flat_map(move |span| [corner(span, 0), corner(span, 1)])
            });
            self.add(Style::Boxes(colour), label, corners);
        }
        // The view reaches down to the lowest of the surface.
        let top = |slice: &Slice| {
            slice
                .solid
                .iter()
                .chain(&slice.fluid)
                .map(|span| span[1])
                .reduce(f64::max)
        };
        let lowest = profile.iter().filter_map(top).reduce(f64::min);
        self.add(Style::Unseen, "", lowest.map(|y| [0.0, y - 2.0 - base]));
    }

    /// Adds a series, over the earlier ones. The legend has each label once, and none that is empty.
    pub fn add(&mut self, style: Style, label: &str, points: impl IntoIterator<Item = [f64; 2]>) {
        let finite = |point: &[f64; 2]| point.iter().all(|value| value.is_finite());
        let points: Vec<_> = points
            .into_iter()
            .filter(finite)
            .map(|[x, y]| [x, y * self.y_sign])
            .collect();
        if !points.is_empty() {
            let is_new = self.series.iter().all(|series| series.label != label);
            let label = if is_new { label } else { "" }.to_owned();
            self.series.push(Series {
                style,
                label,
                points,
            });
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        outputs::write(path, Kind::Plot, self.to_svg()?)
    }

    fn to_svg(&self) -> Result<String> {
        let (ranges, frame_height) = self.view();
        let labels = self.series.iter().filter(|series| !series.label.is_empty());
        let legend = (labels.count() as i32 + 3) / 2 * LEGEND_ROW;
        let (width, height) = (
            LEFT + FRAME_WIDTH + RIGHT,
            TOP + frame_height + UNDER_FRAME + legend,
        );
        let mut svg = String::new();
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        self.draw(&backend.into_drawing_area(), ranges, frame_height, legend)
            .map_err(Error::new)?;
        let size = |unit: i32| format!(r#"width="{}" height="{}""#, width / unit, height / unit);
        // Some viewers show the line breaks that plotters puts around a label as spaces.
        let svg = svg.replace("\">\n", "\">").replace("\n</text>", "</text>");
        Ok(format!("{MARK}\n{}", svg.replacen(&size(1), &size(PX), 1)))
    }

    /// The part of the world that the frame shows, and the frame's height.
    fn view(&self) -> ([std::ops::Range<f64>; 2], i32) {
        let shown = self.series.iter().filter(|series| {
            !matches!(series.style, Style::Limit | Style::Solid | Style::Boxes(_))
        });
        let points = shown.flat_map(|series| &series.points);
        let bounds = [0, 1].map(|axis| {
            let values = points.clone().map(|point| point[axis]);
            let least = values.clone().reduce(f64::min).unwrap_or(0.0);
            (least, values.fold(least, f64::max))
        });
        // Far from the origin, a narrower view would have no distinct numbers to label.
        let [wide, tall] =
            bounds.map(|(least, most)| (1.15 * (most - least)).max(1e-3 + 1e-9 * most.abs()));
        let scale = (f64::from(FRAME_WIDTH) / wide).min(f64::from(FRAME_HEIGHTS.1) / tall);
        let height = ((tall * scale) as i32).max(FRAME_HEIGHTS.0);
        let range = |(least, most): (f64, f64), size: i32| {
            let (middle, half) = (least.midpoint(most), f64::from(size) / scale / 2.0);
            middle - half..middle + half
        };
        (
            [range(bounds[0], FRAME_WIDTH), range(bounds[1], height)],
            height,
        )
    }

    fn draw(
        &self,
        area: &Area,
        [x, y]: [std::ops::Range<f64>; 2],
        height: i32,
        legend: i32,
    ) -> Drawn {
        // plotters makes a font about a fifth smaller than it is asked to.
        let font = |pixels: i32| ("sans-serif", pixels * PX * 5 / 4).into_font();
        area.fill(&WHITE)?;
        let title = font(16).style(FontStyle::Bold).into();
        area.draw_text(&printable(&self.title), &title, (LEFT, 16 * PX))?;
        let mut chart = ChartBuilder::on(area)
            .margin_top(TOP)
            .margin_right(RIGHT)
            .margin_left(6 * PX)
            .margin_bottom(legend)
            .x_label_area_size(UNDER_FRAME)
            .y_label_area_size(LEFT - 6 * PX)
            .build_cartesian_2d(x.clone(), y.clone())?;
        chart
            .configure_mesh()
            .x_labels(14)
            .y_labels((height / (40 * PX)) as usize)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1).stroke_width(PX as u32))
            .axis_style(BLACK.mix(0.4).stroke_width(PX as u32))
            .set_all_tick_mark_size(4 * PX)
            .label_style(font(13))
            .x_label_formatter(&|value| short(*value, 6))
            .y_label_formatter(&|value| short(*value * self.y_sign, 6))
            .x_desc(printable(&self.axis_labels[0]))
            .y_desc(printable(&self.axis_labels[1]))
            .draw()?;

        let pixel = |&[along, up]: &[f64; 2]| {
            chart.backend_coord(&(along.clamp(x.start, x.end), up.clamp(y.start, y.end)))
        };
        let (mut colours, mut entries) = (COLOURS.iter().cycle(), 0);
        for Series {
            style,
            label,
            points,
        } in &self.series
        {
            let colour = match style {
                Style::Path | Style::Dashed => *colours.next().unwrap_or(&BLACK),
                Style::Faint | Style::Limit | Style::Solid => RGBColor(136, 136, 136),
                Style::Stopped => RGBColor(200, 0, 0),
                Style::Boxes([red, green, blue]) => RGBColor(*red, *green, *blue),
                Style::Dot | Style::Target | Style::Unseen => BLACK,
            };
            // plotters does not clip, so a limit is cut into short pieces and those outside dropped.
            let points = if *style == Style::Limit {
                &subdivided(points)
            } else {
                points
            };
            let is_cut = |point: &[f64; 2]| {
                *style == Style::Limit && !(x.contains(&point[0]) && y.contains(&point[1]))
            };
            for run in points.split(is_cut).filter(|run| !run.is_empty()) {
                draw_series(area, *style, colour, run.iter().map(pixel).collect())?;
            }
            let is_hidden = matches!(style, Style::Boxes(_))
                && !(points.as_chunks().0.iter()).any(|[a, b]| has_area(&[pixel(a), pixel(b)]));
            if !label.is_empty() && !is_hidden {
                let left = LEFT + entries % 2 * FRAME_WIDTH / 2;
                let middle = TOP + height + UNDER_FRAME + (entries / 2 + 1) * LEGEND_ROW;
                let sample: &[(i32, i32)] = match style {
                    Style::Dot | Style::Target => &[(12, 0)],
                    Style::Boxes(_) => &[(0, -5), (24, 5)],
                    Style::Solid => &[(0, -5), (24, -5), (24, 5), (0, 5)],
                    _ => &[(0, 0), (24, 0)],
                };
                let sample = sample.iter().map(|(x, y)| (left + x * PX, middle + y * PX));
                draw_series(area, *style, colour, sample.collect())?;
                area.draw_text(
                    &printable(label),
                    &font(13).into(),
                    (left + 32 * PX, middle - 5 * PX),
                )?;
                entries += 1;
            }
        }
        area.present()
    }
}

/// Gives a point of a Minecraft world as its level distance from `start`, and its y.
pub fn seen_from_side(start: [f64; 3]) -> impl Fn(&[f64; 3]) -> [f64; 2] + Copy {
    move |[x, y, z]| [(x - start[0]).hypot(z - start[2]), *y]
}

/// A box outside the frame has none, since its corners are moved onto the frame's edge.
fn has_area([a, b]: &[(i32, i32); 2]) -> bool {
    a.0 != b.0 && a.1 != b.1
}

fn subdivided(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    const PIECES: u8 = 64;
    let between = |pair: &[[f64; 2]], piece: u8| {
        [0, 1].map(|axis| {
            pair[0][axis] + (pair[1][axis] - pair[0][axis]) * f64::from(piece) / f64::from(PIECES)
        })
    };
    points
        .windows(2)
        .flat_map(|pair| (0..=PIECES).map(move |piece| between(pair, piece)))
        .collect()
}

fn draw_series(area: &Area, style: Style, colour: RGBColor, mut points: Vec<(i32, i32)>) -> Drawn {
    // A flight can have a million steps, and most share their pixel with the one before.
    if !matches!(style, Style::Boxes(_)) {
        points.dedup_by(|a, b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < PX);
    }
    let (thin, thick) = (
        colour.stroke_width(3 * PX as u32 / 2),
        colour.stroke_width(2 * PX as u32),
    );
    match style {
        Style::Path => area.draw(&PathElement::new(points, thick)),
        Style::Dashed => area.draw(&DashedPathElement::new(points, 7 * PX, 4 * PX, thin)),
        Style::Limit => area.draw(&DashedPathElement::new(points, 2 * PX, 4 * PX, thin)),
        Style::Faint | Style::Stopped => area.draw(&PathElement::new(
            points,
            colour.mix(0.5).stroke_width(PX as u32),
        )),
        Style::Solid => area.draw(&Polygon::new(points, colour.mix(0.45))),
        Style::Boxes(_) => (points.as_chunks().0.iter())
            .filter(|corners| has_area(corners))
            .try_for_each(|[a, b]| {
                // Boxes overlap by most of a pixel, or seams would show between them.
                let far = (a.0.max(b.0) + PX * 3 / 4, a.1.max(b.1) + PX * 3 / 4);
                area.draw(&Rectangle::new(
                    [(a.0.min(b.0), a.1.min(b.1)), far],
                    colour.filled(),
                ))
            }),
        Style::Unseen => Ok(()),
        Style::Dot => points
            .iter()
            .try_for_each(|&at| area.draw(&Circle::new(at, 7 * PX / 2, colour.filled()))),
        Style::Target => points.iter().try_for_each(|&at| {
            area.draw(&Circle::new(at, 5 * PX, thin))?;
            area.draw(&Cross::new(at, 7 * PX, thin))
        }),
    }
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
        let svg = plot.to_svg().unwrap();
        assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; b"));
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}
