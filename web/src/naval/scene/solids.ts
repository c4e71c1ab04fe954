// Builds flat-shaded, painted geometry out of convex solids.
import { BufferGeometry, Float32BufferAttribute, Triangle, Vector3 } from "three";
import type { Vector } from "../rules.js";
import { rgb } from "./light.js";

/** A shape seen from above, as x and z within a square of side 1 around the origin. */
export type Outline = readonly (readonly [number, number])[];

export const SQUARE: Outline = [
  [0.5, 0.5],
  [0.5, -0.5],
  [-0.5, -0.5],
  [-0.5, 0.5],
];
/** A square with its front corners cut off. */
export const WEDGE: Outline = [
  [0.5, 0.26],
  [0.5, -0.26],
  [0.2, -0.5],
  [-0.42, -0.5],
  [-0.5, -0.36],
  [-0.5, 0.36],
  [-0.42, 0.5],
  [0.2, 0.5],
];
export const ROUND: Outline = Array.from({ length: 12 }, (_, index) => {
  return [Math.cos((index * Math.PI) / 6) / 2, Math.sin((index * Math.PI) / 6) / 2];
});

export class Solids {
  /** The ship's part whose damage scorches the corner at this place. */
  partAt: (corner: Vector3) => number = () => 0;
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly paints: number[] = [];

  /** A flat, convex face that looks away from the point `inside`. */
  face(corners: Vector3[], inside: Vector3, paint: number): void {
    const [first, ...others] = corners;
    others.forEach((second, index) => {
      const third = others[index + 1];
      if (!first || !third) return;
      const normal = Triangle.getNormal(first, second, third, new Vector3());
      const isOutward = normal.dot(first) > normal.dot(inside);
      if (!isOutward) normal.negate();
      for (const corner of isOutward ? [first, second, third] : [first, third, second]) {
        this.positions.push(...corner);
        this.normals.push(...normal);
        this.paints.push(...rgb(paint), this.partAt(corner));
      }
    });
  }

  /** The wall between two rings with as many corners each. */
  wall(lower: Vector3[], upper: Vector3[], paint: number): Vector3 {
    const all = [...lower, ...upper];
    const inside = all
      .reduce((sum, corner) => sum.add(corner), new Vector3())
      .divideScalar(all.length);
    lower.forEach((corner, index) => {
      const next = (index + 1) % lower.length;
      const corners = [corner, lower[next], upper[next], upper[index]];
      this.face(
        corners.filter((found) => found !== undefined),
        inside,
        paint,
      );
    });
    return inside;
  }

  /**
   * An upright solid on `base`, whose top is `taper` times as large and `lean` metres forward. No
   * camera sees its underside, so it has none.
   */
  block(
    outline: Outline,
    base: Vector,
    size: Vector,
    paint: number,
    { taper = 1, lean = 0, roof = paint } = {},
  ): void {
    const ring = (scale: number, forward: number, up: number): Vector3[] =>
      outline.map(([x, z]) => {
        return new Vector3(x * size[0] * scale + forward, up, z * size[2] * scale).add(
          new Vector3(...base),
        );
      });
    const [bottom, top] = [ring(1, 0, 0), ring(taper, lean, size[1])];
    const inside = this.wall(bottom, top, paint);
    this.face(top, inside, roof);
  }

  /** A round bar, with its thickness at each end, and the paint of its far end. */
  rod(from: Vector, to: Vector, thickness: [number, number], paint: number, tip = paint): void {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const axis = end.clone().sub(start).normalize();
    const spoke = new Vector3(0.3, 0.5, 0.8).cross(axis);
    const sides = thickness[0] < 0.7 ? 3 : 8;
    const ring = (centre: Vector3, across: number): Vector3[] =>
      Array.from({ length: sides }, (_, index) => {
        return spoke
          .clone()
          .setLength(across / 2)
          .applyAxisAngle(axis, (2 * Math.PI * index) / sides)
          .add(centre);
      });
    const far = ring(end, thickness[1]);
    this.face(far, this.wall(ring(start, thickness[0]), far, paint), tip);
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.normals, 3))
      .setAttribute("paint", new Float32BufferAttribute(this.paints, 4));
  }
}
