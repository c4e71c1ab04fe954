// Finds room for the picture's words, so that none is printed over another.
import { token } from "../shell/theme.js";
import { type Point, svg } from "../ui/svg.js";

/** In the stage's pixels. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** These hold the largest text of plot.css, with a margin. */
const FONT = "600 12px";
const LINE_PIXELS = 17;
const BASELINE_PIXELS = 13;
const PADDING_PIXELS = 4;

let ruler: CanvasRenderingContext2D | null | undefined;

/** Measured on a canvas, since measuring the picture itself would lay the page out at each move. */
export function widthOf(words: string): number {
  if (ruler === undefined) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `${FONT} ${token("font")}`;
  }
  // On the page every digit is as wide as a zero.
  const width = ruler?.measureText(words.replace(/\d/g, "0")).width ?? 8 * words.length;
  return width + PADDING_PIXELS;
}

export class Labels {
  readonly taken: Rectangle[];

  constructor(
    private stage: { width: number; height: number },
    taken: readonly Rectangle[],
  ) {
    this.taken = [...taken];
  }

  /** The words, centred on the first of `places` that is free and in view. With none, nothing. */
  place(words: string, places: readonly Point[], classes = ""): SVGElement | undefined {
    const [width, height] = [widthOf(words), LINE_PIXELS];
    const free = places
      .map(([x, y]) => ({ x: x - width / 2, y: y - height / 2, width, height }))
      .find((box) => this.#isFree(box));
    if (!free) return undefined;
    this.taken.push(free);
    const at = { x: free.x + width / 2, y: free.y + BASELINE_PIXELS, "text-anchor": "middle" };
    return svg("text", { class: classes, ...at }, words);
  }

  #isFree({ x, y, width, height }: Rectangle): boolean {
    const [right, bottom] = [x + width, y + height];
    const overlaps = (other: Rectangle) =>
      x < other.x + other.width &&
      other.x < right &&
      y < other.y + other.height &&
      other.y < bottom;
    const isInView = x >= 0 && y >= 0 && right <= this.stage.width && bottom <= this.stage.height;
    return isInView && !this.taken.some(overlaps);
  }
}
