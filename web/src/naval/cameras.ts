// Where the camera stands in each view, and what it looks at.
import { MathUtils, PerspectiveCamera, type Quaternion, Vector3 } from "three";
import { prefersReducedMotion } from "../shell/theme.js";
import type { Moment, Ship } from "./rules.js";

export const VIEWS = ["behind", "behind-left", "bridge", "top", "scan", "target"] as const;
export type ViewName = (typeof VIEWS)[number];
/** Horizontal fields of view. */
export const ZOOMS_DEG = [45, 20, 5, 2] as const;
export type ZoomDeg = (typeof ZOOMS_DEG)[number];

/** The least width of a zoomed picture, in lengths of the ship that it shows. */
const LEAST_WIDTH: Record<ZoomDeg, number> = { 45: 0, 20: 1.35, 5: 2.4, 2: 1.3 };
/** A wider picture than this is filled by a ship's height before its length. */
const WIDEST_ASPECT = 2;
const INSPECTING_DEG = 14;
const SCAN_DEG_PER_SECOND = 15;
const BLEND_SECONDS = 0.45;
/** The camera stays on a sinking target for this share of its sinking. */
const FAREWELL = 0.55;
const UP = new Vector3(0, 1, 0);
const NORTH = new Vector3(0, 0, -1);
const { degToRad, radToDeg, clamp } = MathUtils;

interface Framing {
  eye: Vector3;
  focus: Vector3;
  /** The near plane, as far out as the view allows, for the depth buffer's sake. In metres. */
  near: number;
  /** Whether the camera has left its place by the player's ship. A glide there would lose the subject. */
  isAway?: boolean;
}

/** A camera's pose, with its place measured from the player's ship. */
interface Pose {
  offset: Vector3;
  rotation: Quaternion;
  zoomDeg: number;
  isAway?: boolean;
}

export class Director {
  readonly camera = new PerspectiveCamera(30, 1, 1, 200_000);
  private view: ViewName = "target";
  private zoomDeg: ZoomDeg = ZOOMS_DEG[0];
  private subject: number | null = null;
  private target: number | null = null;
  private dragDeg = 0;
  private scanDeg = 0;
  private shown: Pose | undefined;
  private blend: { from: Pose; progress: number } | undefined;

  choose(view: ViewName, zoomDeg: ZoomDeg): void {
    // A glide between views would pass through the ship, so they cut.
    if (view !== this.view) this.shown = undefined;
    [this.view, this.zoomDeg, this.dragDeg] = [view, zoomDeg, 0];
    this.glide();
  }

  /** Makes ready for a new battle. */
  forget(): void {
    [this.subject, this.shown, this.blend] = [null, undefined, undefined];
  }

  /** Looks around by a drag across this share of the picture. */
  drag(share: number): void {
    this.dragDeg -= share * (this.view === "bridge" ? -2 * this.zoomDeg : 200);
  }

  /** A view that looks toward the target swings back to it. */
  endDrag(): void {
    const isBinoculars = this.view === "bridge" && this.zoomDeg !== ZOOMS_DEG[0];
    if (this.view === "target" || isBinoculars) this.choose(this.view, this.zoomDeg);
  }

  /** `seconds` have passed on the clock. Scanning stops while the game is paused. */
  update(moment: Moment, seconds: number, isPaused: boolean): void {
    const [own] = moment.ships;
    const watched = moment.ships[this.subject ?? -1];
    // The guns move on by themselves when their target sinks. Any other change is the player's.
    const isChosen = own.target !== this.target && moment.ships[this.target ?? -1]?.sinking === 0;
    this.target = own.target;
    const lingers = !isChosen && watched && watched.sinking > 0 && watched.sinking < FAREWELL;
    if (!lingers && own.target !== null && own.target !== this.subject) {
      [this.subject, this.dragDeg] = [own.target, 0];
      this.glide();
    }
    if (!isPaused) this.scanDeg += SCAN_DEG_PER_SECOND * seconds;

    const { camera } = this;
    const { eye, focus, near, isAway } = this.frame(own, moment.ships[this.subject ?? -1] ?? own);
    camera.up.copy(this.view === "top" ? NORTH : UP);
    camera.position.copy(eye);
    camera.lookAt(focus);
    const [offset, rotation] = [eye.sub(onWater(own)), camera.quaternion.clone()];
    this.shown = this.blended({ offset, rotation, zoomDeg: this.zoomDeg, isAway }, seconds);

    camera.position.addVectors(onWater(own), this.shown.offset);
    camera.quaternion.copy(this.shown.rotation);
    const halfWidth = Math.tan(degToRad(this.shown.zoomDeg / 2));
    camera.fov = radToDeg(2 * Math.atan(halfWidth / camera.aspect));
    camera.near = near;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private glide(): void {
    this.blend =
      this.shown && !prefersReducedMotion() ? { from: this.shown, progress: 0 } : undefined;
  }

  private blended(goal: Pose, seconds: number): Pose {
    if (!this.blend || this.blend.progress >= 1 || goal.isAway || this.blend.from.isAway)
      return goal;
    this.blend.progress += seconds / BLEND_SECONDS;
    const [{ from }, share] = [this.blend, MathUtils.smoothstep(this.blend.progress, 0, 1)];
    // Swinging around the ship keeps the camera out of it.
    const swing = this.view === "top" ? 0 : angleOf(goal.offset) - angleOf(from.offset);
    const turn = Math.atan2(Math.sin(swing), Math.cos(swing));
    const offset = from.offset.clone().applyAxisAngle(UP, turn).lerp(goal.offset, share);
    return {
      offset: offset.applyAxisAngle(UP, turn * (share - 1)),
      rotation: from.rotation.clone().slerp(goal.rotation, share),
      zoomDeg: from.zoomDeg * (goal.zoomDeg / from.zoomDeg) ** share,
    };
  }

  private frame(own: Ship, foe: Ship): Framing {
    const isWide = this.zoomDeg === ZOOMS_DEG[0];
    // A long lens would show little of one's own ship, so it is turned on the target.
    const subject = this.zoomDeg < ZOOMS_DEG[1] && foe.sinking < 1 ? foe : own;
    const toFoe = onWater(foe).sub(onWater(own));
    const round = (yawDeg: (ship: Ship) => number, widthShare: number): Framing =>
      isWide ? this.over(own, yawDeg(own)) : this.inspect(subject, yawDeg(subject), widthShare);

    switch (this.view) {
      case "behind":
        return round((ship) => ship.yaw_deg, 0.8);
      case "behind-left":
        return round((ship) => ship.yaw_deg - 40, 0.95);
      case "scan":
        return round(() => this.scanDeg, 1);
      case "target": {
        const stand = this.over(own, radToDeg(angleOf(toFoe)));
        return isWide ? stand : this.standBack({ ...stand, focus: deckOf(foe) }, foe);
      }
      case "bridge": {
        const { bridge, deck_height, length } = own.design;
        const [depth, height] = bridge.size;
        const eye = aboard(own, bridge.at - 0.45 * depth, deck_height + 1.02 * height);
        // Zoomed, the bridge has binoculars on the target.
        const way = isWide ? toward(own.yaw_deg).setY(-0.16) : deckOf(foe).sub(eye);
        const focus = way.applyAxisAngle(UP, degToRad(this.dragDeg)).add(eye);
        return this.standBack({ eye, focus, near: isWide ? 4 : 0.6 * length }, foe);
      }
      case "top": {
        const { aspect } = this.camera;
        const span = Math.max(Math.abs(toFoe.x), Math.abs(toFoe.z) * aspect);
        const height = isWide
          ? Math.max(3.2 * span, 2500)
          : this.distanceToHold(subject) * clamp(aspect, 1, WIDEST_ASPECT);
        const focus = isWide ? onWater(own).addScaledVector(toFoe, 0.5) : onWater(subject);
        return { eye: focus.clone().setY(height), focus, near: height / 3, isAway: !isWide };
      }
    }
  }

  /** Looks over a ship toward `yawDeg`. */
  private over(ship: Ship, yawDeg: number): Framing {
    const [{ length }, { aspect }] = [ship.design, this.camera];
    const way = toward(yawDeg + this.dragDeg);
    // A low, wide picture needs more distance to hold both the ship and the horizon.
    const distance = length * clamp(1.35 * aspect, 1.7, 4.5);
    const height = length * (aspect < 1 ? 0.62 : 0.5);
    const eye = onWater(ship).addScaledVector(way, -distance).setY(height);
    return { eye, focus: onWater(ship).addScaledVector(way, 0.95 * distance), near: 30 };
  }

  /** Looks toward `yawDeg` at the whole of a ship, which from there needs `widthShare` of its length. */
  private inspect(ship: Ship, yawDeg: number, widthShare: number): Framing {
    const [focus, distance] = [deckOf(ship), widthShare * this.distanceToHold(ship)];
    const way = toward(yawDeg + this.dragDeg).setY(-Math.tan(degToRad(INSPECTING_DEG)));
    const eye = focus.clone().addScaledVector(way.normalize(), -distance);
    return { eye, focus, near: distance / 3, isAway: true };
  }

  /** Backs away until the picture holds all of `ship`. What then lies far in front of it is cut away. */
  private standBack(framing: Framing, ship: Ship): Framing {
    const [back, distance] = [framing.eye.clone().sub(framing.focus), this.distanceToHold(ship)];
    const range = back.length();
    if (range >= distance) return framing;
    const eye = back.setLength(distance).add(framing.focus);
    return { ...framing, eye, near: distance - 0.5 * range, isAway: true };
  }

  private distanceToHold({ design }: Ship): number {
    const lengths = LEAST_WIDTH[this.zoomDeg] * Math.max(1, this.camera.aspect / WIDEST_ASPECT);
    return (lengths * design.length) / (2 * Math.tan(degToRad(this.zoomDeg / 2)));
  }
}

function deckOf(ship: Ship): Vector3 {
  return onWater(ship).setY(1.6 * ship.design.deck_height);
}

function onWater(ship: Ship): Vector3 {
  return new Vector3(...ship.position).setY(0);
}

/** A point of the centre line, without the ship's roll, which would shake a long lens. */
function aboard(ship: Ship, forward: number, height: number): Vector3 {
  return onWater(ship).addScaledVector(toward(ship.yaw_deg), forward).setY(height);
}

function toward(yawDeg: number): Vector3 {
  return new Vector3(1, 0, 0).applyAxisAngle(UP, degToRad(yawDeg));
}

function angleOf(way: Vector3): number {
  return Math.atan2(-way.z, way.x);
}
