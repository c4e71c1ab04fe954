import type { Point } from "../ui/svg.js";

/** The pixels kept clear at the sides and top, and the depth of the ground. */
const MARGIN = 34;
const GROUND = 30;
/** Browsers stall on dashed lines that run very far off the screen. */
const FARTHEST_PIXEL = 20_000;

export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export function boxRound(points: readonly Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    bottom: Math.min(...ys),
    top: Math.max(...ys),
  };
}

/** Maps the side view onto the stage's pixels, at one scale for both axes. */
export class Camera {
  constructor(
    readonly width: number,
    readonly height: number,
    /** Pixels to a unit of length. */
    readonly scale: number,
    /** The point at the stage's lower left corner. */
    readonly corner: Point,
  ) {}

  /** Shows all of `box`, standing on the ground if there is one. */
  static fitting(width: number, height: number, box: Box, hasGround: boolean): Camera {
    const across = Math.max(width - 2 * Math.min(MARGIN, width / 20), 1) / (box.right - box.left);
    const upward = Math.max(height - MARGIN - GROUND, 1) / (box.top - (hasGround ? 0 : box.bottom));
    const scale = Math.min(across, Math.abs(upward), 1e6);
    const left = (box.left + box.right - width / scale) / 2;
    const bottom = hasGround ? -GROUND / scale : (box.bottom + box.top - height / scale) / 2;
    return new Camera(width, height, scale, [left, bottom]);
  }

  /** With what is at the pixel `from` brought to `to`, and closer by `factor`. */
  steered(from: Point, to: Point, factor: number): Camera {
    const scale = Math.min(Math.max(this.scale * factor, 1e-6), 1e6);
    const [x, y] = this.toPoint(from);
    const corner: Point = [x - to[0] / scale, y - (this.height - to[1]) / scale];
    return new Camera(this.width, this.height, scale, corner);
  }

  shows([x, y]: Point): boolean {
    const { left, right, bottom, top } = this.box;
    return x >= left && x <= right && y >= bottom && y <= top;
  }

  get box(): Box {
    const [left, bottom] = this.corner;
    return {
      left,
      bottom,
      right: left + this.width / this.scale,
      top: bottom + this.height / this.scale,
    };
  }

  readonly toPixel = ([x, y]: Point): Point => [
    near((x - this.corner[0]) * this.scale),
    near(this.height - (y - this.corner[1]) * this.scale),
  ];

  toPoint([x, y]: Point): Point {
    return [this.corner[0] + x / this.scale, this.corner[1] + (this.height - y) / this.scale];
  }

  /** How many decimals tell one pixel from the next, roughly. */
  get decimals(): number {
    return Math.min(Math.max(Math.round(Math.log10(this.scale)), 0), 6);
  }
}

function near(pixels: number): number {
  return Math.min(Math.max(pixels, -FARTHEST_PIXEL), FARTHEST_PIXEL);
}
