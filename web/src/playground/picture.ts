// Paints the stage, from the back to the front.
import { patch } from "../ui/dom.js";
import { short } from "../ui/format.js";
import { type Point, roundStep, svg, through, ticks } from "../ui/svg.js";
import type { Camera } from "./camera.js";
import { handlesOf } from "./handles.js";
import { Labels, type Rectangle, widthOf } from "./labels.js";
import { type Line, positionAt, type Scene } from "./scene.js";
import type { Setup } from "./setup.js";
import { labelOf } from "./words.js";

const GRID_PIXELS = 64;
/** The room that words leave round a handle, and between themselves and their line. */
const HANDLE_PIXELS = 26;
const LABEL_GAP_PIXELS = 14;
/** Where along a line its name may stand, as shares of the flight's time, if not at its top. */
const LABEL_SHARES = [0.5, 0.65, 0.35, 0.8, 0.2, 0.92, 0.08];

export class Picture {
  /** Where the stage has something over the picture. */
  covered: Rectangle[] = [];
  #rim = svg("path", { class: "reach-rim" });
  #region = svg("path", { class: "reach" });
  #grid = svg("g");
  #lines = svg("g", { class: "answer" });
  #ground = svg("g");
  #fixtures = svg("g");
  #labels = svg("g", { class: "answer" });
  #moving = svg("g");
  #backdrop: unknown[] = [];
  #shaded: { camera: Camera; loops: Scene["region"] | undefined } | undefined;
  /** What is covered, or taken by the numbers of the axes. */
  #taken: Rectangle[] = [];

  /** The shading is slow to paint and seldom changes, so what moves has a layer above it. */
  readonly layers = [
    svg(
      "svg",
      { class: "plot", "aria-hidden": "true" },
      // The rim is stroked under the fill, which hides the parts of the loops that lie inside.
      svg("g", { class: "answer shading" }, this.#rim, this.#region),
      this.#grid,
    ),
    svg(
      "svg",
      { class: "plot front", "aria-hidden": "true" },
      ...[this.#lines, this.#ground, this.#fixtures, this.#labels, this.#moving],
    ),
  ];

  paint(camera: Camera, setup: Setup, scene: Scene | undefined): void {
    const backdrop = [camera, !setup.planet, setup.game.units.length];
    if (backdrop.some((part, index) => part !== this.#backdrop[index])) {
      this.#backdrop = backdrop;
      this.#paintBackdrop(camera, setup);
    }
    if (camera !== this.#shaded?.camera || scene?.region !== this.#shaded.loops) {
      this.#shaded = { camera, loops: scene?.region };
      const loops = (scene?.region ?? []).map((loop) => `${through(loop.map(camera.toPixel))}Z`);
      for (const path of [this.#rim, this.#region]) path.setAttribute("d", loops.join(""));
    }
    const lines = scene?.lines ?? [];
    patch(this.#lines, ...lines.flatMap((line) => (scene ? flight(camera, scene, line) : [])));
    patch(this.#labels, ...(scene ? names(camera, scene, this.#taken) : []));
    patch(
      this.#fixtures,
      ...scenery(camera, setup),
      ...arrows(camera, setup),
      launcher(camera, setup, scene),
    );
    patch(this.#moving, setup.task.kind === "aim" && target(camera.toPixel(setup.task.to)));
  }

  /** Paints what moves, `seconds` after Fire. */
  paintMoment(camera: Camera, scene: Scene, seconds: number): void {
    const { chosen, setup } = scene;
    if (!chosen) return;
    const ghost = scene.lines.find((line) => line.kind === "textbook");
    const shot = (line: Line) => {
      const [cx, cy] = camera.toPixel(positionAt(line, seconds));
      return svg("circle", { class: `shot ${line.kind}`, cx, cy, r: line === chosen ? 6.5 : 5 });
    };
    const still = setup.task.kind === "aim" ? setup.task.to : undefined;
    const aimedAt = scene.target
      ? positionAt(scene.target, Math.min(seconds, chosen.seconds))
      : still;
    const [cx, cy] = camera.toPixel(positionAt(chosen, seconds));
    const isHit = chosen.elevation !== undefined && seconds >= chosen.seconds;
    patch(
      this.#moving,
      aimedAt && target(camera.toPixel(aimedAt)),
      isHit && svg("circle", { class: "burst", cx, cy, r: 21 }),
      ghost && shot(ghost),
      shot(chosen),
    );
  }

  #paintBackdrop(camera: Camera, { planet, game }: Setup): void {
    const { width, height, box } = camera;
    const step = roundStep(GRID_PIXELS / camera.scale);
    const columns = ticks(box.left, box.right, step).map(
      (x) => [x, camera.toPixel([x, 0])[0]] as const,
    );
    const rows = ticks(box.bottom, box.top, step).map(
      (y) => [y, camera.toPixel([0, y])[1]] as const,
    );
    const d = [
      ...columns.map(([, x]) => `M${Math.round(x) + 0.5} 0V${height}`),
      ...rows.map(([, y]) => `M0 ${Math.round(y) + 0.5}H${width}`),
    ].join("");
    patch(this.#grid, svg("path", { class: "grid", d }));
    const level = camera.toPixel([0, 0])[1];
    const number = (value: number) => short(value, 6).replace("-", "−");
    const labels = new Labels(camera, this.covered);
    const [unit, foot] = [game.units.length, height - 13];
    patch(
      this.#ground,
      !planet && svg("rect", { class: "ground", y: Math.max(level, 0), width, height }),
      !planet && svg("path", { class: "horizon", d: `M0 ${level}H${width}` }),
      labels.place(unit, [[width - 8 - widthOf(unit) / 2, foot]]),
      ...columns.map(([value, x]) => labels.place(number(value), [[x, foot]])),
      ...rows
        .filter(([, y]) => y < height - 44)
        .map(([value, y]) =>
          labels.place(number(value), [[4 + widthOf(number(value)) / 2, y - 8]]),
        ),
    );
    this.#taken = labels.taken;
  }
}

function flight(camera: Camera, { chosen, target, setup }: Scene, line: Line): SVGElement[] {
  const pixels = line.points.map(camera.toPixel);
  const emphasis = line === chosen ? " chosen" : "";
  const parts = [svg("path", { class: `line ${line.kind}${emphasis}`, d: through(pixels) })];
  const [x, y] = pixels.at(-1) ?? [0, 0];
  if (line.elevation === undefined && line.kind !== "low") {
    parts.push(
      svg("path", { class: `cross ${line.kind}`, d: `M${x - 5} ${y - 5}l10 10m0 -10l-10 10` }),
    );
  } else if (target) {
    parts.push(
      svg("path", { class: "lead", d: through([camera.toPixel(positionAt(target, 0)), [x, y]]) }),
    );
  }
  const endsInTheOpen = target ? line.elevation !== undefined : setup.task.kind === "hand";
  const ring = svg("circle", { class: `meeting ${line.kind}`, cx: x, cy: y, r: target ? 7 : 4 });
  return endsInTheOpen && line.kind !== "textbook" ? [...parts, ring] : parts;
}

/** The lines' names. The line that Fire fires has the first choice of a place. */
function names(camera: Camera, scene: Scene, taken: readonly Rectangle[]) {
  const { setup, chosen, lines } = scene;
  const handles = handlesOf(setup).map(({ at }): Rectangle => {
    const [[x, y], size] = [camera.toPixel(at), HANDLE_PIXELS];
    return { x: x - size / 2, y: y - size / 2, width: size, height: size };
  });
  const labels = new Labels(camera, [...taken, ...handles]);
  const inOrder = [...lines].sort((a, b) => Number(b === chosen) - Number(a === chosen));
  return inOrder.map((line) => {
    const words = labelOf(setup, line);
    return (
      words && labels.place(words, placesFor(camera, scene, line, words), `label ${line.kind}`)
    );
  });
}

/** Places beside a line, best first: over its top, but the textbook's away from the arc beside it. */
function placesFor(camera: Camera, { setup, chosen }: Scene, line: Line, words: string): Point[] {
  const [start, end] = [positionAt(line, 0), positionAt(line, line.seconds)];
  const peaks = line.apex[1] > Math.max(start[1], end[1]) && !setup.planet;
  const along = LABEL_SHARES.map((share) => positionAt(line, share * line.seconds));
  const isUnder = line.kind === "textbook" && chosen && line.apex[1] <= chosen.apex[1];
  const [rise, half] = [isUnder ? LABEL_GAP_PIXELS : -LABEL_GAP_PIXELS, widthOf(words) / 2];
  return [...(peaks ? [line.apex] : []), ...along]
    .filter((point) => camera.shows(point))
    .flatMap((point): Point[] => {
      const [middle, y] = camera.toPixel(point);
      // Round a planet the line may be steep there, so the name stands outside it.
      const outward = setup.planet ? half * Math.sign(point[0] - setup.planet.centre[0]) : 0;
      const x = Math.min(Math.max(middle + outward, half + 1), camera.width - half - 1);
      return [
        [x, y + rise],
        [x, y - rise],
      ];
    });
}

function scenery(camera: Camera, { wall, planet }: Setup): SVGElement[] {
  const parts: SVGElement[] = [];
  if (planet) {
    const [cx, cy] = camera.toPixel(planet.centre);
    const r = Math.min(planet.radius * camera.scale, 1e5);
    parts.push(svg("circle", { class: "solid", "data-handle": "planet", cx, cy, r }));
  }
  if (wall) {
    const [x, y] = camera.toPixel([wall.x - wall.thickness / 2, wall.top]);
    const [right, foot] = camera.toPixel([wall.x + wall.thickness / 2, 0]);
    const size = { width: right - x, height: foot - y };
    parts.push(svg("rect", { class: "solid wall", "data-handle": "wall", x, y, ...size }));
  }
  return parts;
}

function arrows(camera: Camera, setup: Setup): SVGElement[] {
  return handlesOf(setup).flatMap(({ at, tail }) => {
    if (!tail) return [];
    return [svg("path", { class: "arrow", d: through([tail, at].map(camera.toPixel)) })];
  });
}

function launcher(camera: Camera, setup: Setup, scene: Scene | undefined): SVGElement {
  const [x, y] = camera.toPixel(setup.from);
  const [start, next] = scene?.chosen?.points ?? [];
  const slope = start && next ? Math.atan2(start[1] - next[1], next[0] - start[0]) : -Math.PI / 4;
  const drop = setup.planet ? 0 : camera.toPixel([0, 0])[1] - y;
  const spread = Math.min(5 + drop / 8, 13);
  const turn = `rotate(${(slope * 180) / Math.PI})`;
  return svg(
    "g",
    { class: "launcher", transform: `translate(${x} ${y})` },
    drop > 6 && svg("path", { class: "stand", d: `M0 0L${-spread} ${drop}H${spread}Z` }),
    svg("rect", {
      class: "barrel",
      x: -6,
      y: -4.5,
      width: 34,
      height: 9,
      rx: 2.5,
      transform: turn,
    }),
    svg("circle", { r: 10 }),
    svg("circle", { class: "hub", r: 3.5 }),
  );
}

function target([cx, cy]: Point): SVGElement {
  const rings = [11, 5].map((r) => svg("circle", { cx, cy, r }));
  return svg("g", { class: "target" }, ...rings);
}
