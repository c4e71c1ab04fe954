// A world's land from above, coloured by what the gun can do to it.
import type { Cover, GroundMap, MapRequest, World } from "lobshot/cannon-tools";
import { el, messageOf } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import type { Frame } from "./chart.js";
import { isSame } from "./shelf.js";

/** Along a side. On a phone each is then two or three pixels. */
const CELLS = 96;
/** A survey waits this long, in case the player is still typing. */
const PAUSE_MS = 250;
/** The hue, saturation and lightness of each. They differ in lightness, so hue is not needed. */
const COVERS: Record<Exclude<Cover, "unknown">, [name: string, hsl: [number, number, number]]> = {
  hit: ["hit", [105, 38, 66]],
  doubtful: ["doubtful", [42, 85, 54]],
  dead: ["dead ground", [355, 50, 36]],
  beyond: ["out of reach", [40, 6, 80]],
};
/** The hue and saturation of water, which has its cover's lightness. */
const WATER = [205, 60] as const;

export class Land {
  readonly canvas = el("canvas", { class: "land", "aria-hidden": "true" });
  #summary = el("p", { class: "muted" });
  readonly legend = el("div", { class: "covers" }, ...swatches(), this.#summary);
  #asked: MapRequest | undefined;
  #surveying = new AbortController();
  #map: GroundMap | undefined;
  #frame: Frame | undefined;

  constructor(readonly world: World) {}

  /** Maps the ground for this gun, unless that is already done or under way. */
  survey(request: MapRequest): void {
    if (isSame(request, this.#asked)) return;
    this.stop();
    this.#asked = request;
    this.#summary.textContent = "Mapping the ground…";
    const { signal } = this.#surveying;
    setTimeout(() => void this.#work({ ...request, cells: CELLS }, signal), PAUSE_MS);
  }

  /** Ends any survey, and takes its map off show. */
  stop(): void {
    this.#surveying.abort();
    this.#surveying = new AbortController();
    [this.#asked, this.#map, this.canvas.hidden] = [undefined, undefined, true];
    this.#summary.textContent = "";
  }

  close(): void {
    this.stop();
    this.world.close();
  }

  place(frame = this.#frame): void {
    this.#frame = frame;
    if (!frame || !this.#map) return;
    const { corner, cell_size, size } = this.#map;
    const [left, top] = frame.toPixels(corner);
    const end = [corner[0] + size[0] * cell_size, corner[1] + size[1] * cell_size] as const;
    const [right, bottom] = frame.toPixels(end);
    const box = { left, top, width: right - left, height: bottom - top };
    for (const [side, pixels] of Object.entries(box)) {
      this.canvas.style.setProperty(side, `${pixels}px`);
    }
  }

  async #work(request: MapRequest, signal: AbortSignal): Promise<void> {
    const onProgress = (map: GroundMap) => {
      if (signal.aborted) return;
      this.#paintLastRow(map);
      const percent = Math.floor((100 * map.rows.length) / map.size[1]);
      this.#summary.textContent = `Mapping the ground… ${percent}%`;
    };
    const said = await this.world.map(request, { signal, onProgress }).then(
      ({ summary }) => summary,
      (error) => `no map: ${messageOf(error)}`,
    );
    if (!signal.aborted) this.#summary.textContent = sentence(said);
  }

  #paintLastRow(map: GroundMap): void {
    const z = map.rows.length - 1;
    if (z === 0) {
      [this.#map, this.canvas.hidden] = [map, false];
      [this.canvas.width, this.canvas.height] = map.size;
      this.place();
    }
    const pen = this.canvas.getContext("2d");
    for (const [x, { cover, height, fluid }] of map.rows[z]?.entries() ?? []) {
      if (!pen || cover === "unknown" || height === null) continue;
      const [hue, saturation, lightness] = COVERS[cover][1];
      // Light from the north-west shows the relief.
      const slope = (height - (map.rows[z - 1]?.[x - 1]?.height ?? height)) / map.cell_size;
      const shade = lightness + 9 * Math.tanh(slope);
      pen.fillStyle = colour([...(fluid ? WATER : [hue, saturation]), shade]);
      pen.fillRect(x, z, 1, 1);
    }
  }
}

function colour([hue, saturation, lightness]: readonly number[]): string {
  return `hsl(${hue} ${saturation}% ${lightness}%)`;
}

function swatches(): HTMLElement[] {
  const water = (name: string, cover: "hit" | "dead") =>
    [name, [...WATER, COVERS[cover][1][2]]] as const;
  const waters = [water("water", "hit"), water("dead water", "dead")];
  return [...Object.values(COVERS), ...waters].map(([name, hsl]) => {
    const swatch = el("span", {}, name);
    swatch.style.setProperty("--cover", colour(hsl));
    return swatch;
  });
}
