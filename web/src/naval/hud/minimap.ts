// The battle from above, north up, with the arcs that the player's guns cover.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { el } from "../../ui/dom.js";
import type { Moment, Ship } from "../rules.js";

const { degToRad } = MathUtils;
/** In the canvas's pixels, which are two to each of the page's. */
const RADIUS = 150;
const COLOURS = {
  sea: "#0d2a44",
  arc: "#5fe0952b",
  edge: "#5fe095aa",
  sight: "#ffffff26",
  friend: "#eaf4ff",
  enemy: "#ff7a6b",
  shell: "#ffd970",
};

export class Minimap {
  readonly root = el("canvas", {
    class: "naval-map",
    width: 2 * RADIUS,
    height: 2 * RADIUS,
    role: "img",
    "aria-label": "Map, north up. The guns reach the shaded arcs, and all bear where they overlap.",
  });
  // Drawn by the processor, which leaves the renderer to the battle.
  private readonly pen = this.root.getContext("2d", { willReadFrequently: true });

  constructor(private readonly traverseDeg: number) {}

  update({ ships, shells }: Moment, camera: PerspectiveCamera): void {
    const [pen, own] = [this.pen, ships[0]];
    if (!pen) return;
    const scale = (0.93 * RADIUS) / own.design.gun_range;
    /** What lies beyond the map is held at its rim. */
    const onMap = ([x, , z]: Ship["position"]): [number, number] => {
      const offset = new Vector3(x - own.position[0], 0, z - own.position[2]);
      offset.multiplyScalar(scale).clampLength(0, RADIUS - 10);
      return [offset.x, offset.z];
    };
    const sector = (middle: number, half: number, radius: number, colour: string): void => {
      pen.beginPath();
      pen.moveTo(0, 0);
      pen.arc(0, 0, radius, middle - half, middle + half);
      pen.closePath();
      pen.fillStyle = colour;
      pen.fill();
    };
    pen.setTransform(1, 0, 0, 1, RADIUS, RADIUS);
    pen.fillStyle = COLOURS.sea;
    pen.fillRect(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS);
    [pen.lineWidth, pen.strokeStyle] = [1.5, COLOURS.edge];
    for (const [facing, restDeg] of [
      ["fore", 0],
      ["aft", 180],
    ] as const) {
      const works = own.design.turrets.some(
        (place, index) => place.facing === facing && own.turrets[index]?.state !== "wrecked",
      );
      if (!works) continue;
      sector(
        -degToRad(own.yaw_deg + restDeg),
        degToRad(this.traverseDeg),
        scale * own.design.gun_range,
        COLOURS.arc,
      );
      pen.stroke();
    }
    const sight = camera.getWorldDirection(new Vector3());
    const halfWidth = Math.atan(Math.tan(degToRad(camera.fov / 2)) * camera.aspect);
    const eye = new Vector3(...own.position).sub(camera.position).multiplyScalar(-scale);
    pen.save();
    pen.translate(eye.x, eye.z);
    if (sight.y > -0.9)
      sector(Math.atan2(sight.z, sight.x), halfWidth, RADIUS + eye.length(), COLOURS.sight);
    pen.restore();

    pen.fillStyle = COLOURS.shell;
    for (const [x, y] of shells.map(({ position }) => onMap(position)))
      pen.fillRect(x - 2, y - 2, 4, 4);
    ships.forEach((ship, index) => {
      if (ship.sinking < 1) this.drawShip(pen, ship, onMap(ship.position), index === own.target);
    });
  }

  /** Friends are boats and enemies arrowheads. The target has a ring. */
  private drawShip(
    pen: CanvasRenderingContext2D,
    ship: Ship,
    at: [number, number],
    isTarget: boolean,
  ): void {
    pen.save();
    pen.translate(...at);
    pen.rotate(-degToRad(ship.yaw_deg));
    pen.globalAlpha = ship.sinking > 0 ? 0.4 : 1;
    pen.fillStyle = ship.is_friend ? COLOURS.friend : COLOURS.enemy;
    pen.fill(new Path2D(ship.is_friend ? "M14 0L5 5H-11V-5H5Z" : "M12 0L-9 8L-4 0L-9 -8Z"));
    if (isTarget) {
      [pen.lineWidth, pen.strokeStyle] = [2.5, COLOURS.friend];
      pen.beginPath();
      pen.arc(0, 0, 17, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.restore();
  }
}
