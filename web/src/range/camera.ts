// Where the camera stands: a choice of shots, which the player can turn and zoom.
import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from "three";

export const SHOTS = ["overview", "chase", "target"] as const;
export type Shot = (typeof SHOTS)[number];

/** What a shot can look at, in the scene's coordinates. */
export interface Subjects {
  /** Every point that the overview must show. */
  outline: Vector3[];
  /** Radians about the vertical from the target toward the launch point. */
  homeward: number;
  rocket: Vector3;
  target: Vector3;
  /** From the target to the rocket, when the flight ends. */
  miss: Vector3;
}

/** Radians round from behind the shooter, radians above the ground, and the least blocks away. */
const STANDS: Record<Shot, { around: number; above: number; distance: number }> = {
  overview: { around: 1.15, above: 0.3, distance: 20 },
  chase: { around: 0.3, above: 0.25, distance: 18 },
  target: { around: 1.9, above: 0.25, distance: 24 },
};
/** The share of the picture that a shot's subjects may fill. */
const FILL = 0.75;
const UP = new Vector3(0, 1, 0);

export class Rig {
  readonly camera = new PerspectiveCamera(40, 1, 0.5, 20_000);
  /** Blocks from the camera to what it looks at. */
  distance = 1;
  private shot: Shot = "overview";
  private stand = { ...STANDS.overview };
  private closeness = 1;

  choose(shot: Shot): void {
    this.shot = shot;
    this.stand = { ...STANDS[shot] };
    this.closeness = 1;
  }

  /** In radians. */
  turn(around: number, above: number): void {
    this.stand.around += around;
    this.stand.above = MathUtils.clamp(this.stand.above + above, 0.03, 1.5);
  }

  zoom(factor: number): void {
    this.closeness = MathUtils.clamp(this.closeness * factor, 0.2, 6);
  }

  aim(subjects: Subjects): void {
    const { around, above, distance } = this.stand;
    const back = new Vector3().setFromSpherical(
      new Spherical(1, Math.PI / 2 - above, subjects.homeward + around),
    );
    const { outline, rocket, target, miss } = subjects;
    const shown = {
      overview: outline,
      chase: [rocket],
      target: [target, target.clone().add(miss)],
    };
    const [focus, fitting] = this.fit(shown[this.shot], back);
    this.distance = Math.max(fitting, distance) / this.closeness;
    this.camera.position.copy(focus).addScaledVector(back, this.distance);
    this.camera.lookAt(focus);
    this.camera.updateMatrixWorld();
  }

  /** The middle of `points` as seen from along `back`, and the distance at which all are in view. */
  private fit(points: Vector3[], back: Vector3): [Vector3, number] {
    const right = UP.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const middle = new Vector3();
    for (const axis of [right, up, back]) {
      const along = points.map((point) => point.dot(axis)).sort((a, b) => a - b);
      middle.addScaledVector(axis, ((along[0] ?? 0) + (along.at(-1) ?? 0)) / 2);
    }
    const slope = FILL * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    const distance = points.reduce((least, point) => {
      const offset = point.clone().sub(middle);
      const aside = Math.abs(offset.dot(right)) / this.camera.aspect;
      return Math.max(least, offset.dot(back) + Math.max(aside, Math.abs(offset.dot(up))) / slope);
    }, 0);
    return [middle, distance];
  }
}
