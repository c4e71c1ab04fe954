// One flight as a three.js scene. Its origin is on the ground under the launch point, because a
// graphics card's single precision would shake at a Minecraft world's far coordinates.
import { Color, DirectionalLight, Group, HemisphereLight, Scene, Vector3 } from "three";
import { token } from "../shell/theme.js";
import type { Subjects } from "./camera.js";
import { type Film, frameAt, type Vector } from "./engine.js";
import * as props from "./props.js";

/** Blocks from the camera beyond which the rocket is drawn larger than life, to stay visible. */
const LIFE_SIZE_DISTANCE = 35;
const NOSE = new Vector3(0, 1, 0);

export class FlightScene {
  readonly scene = new Scene();
  readonly subjects: Subjects;
  readonly launch: Vector3;
  readonly hasTarget: boolean;
  private readonly rockets: Vector3[];
  private readonly targets: Vector3[];
  private readonly haze = props.haze();
  private readonly firework = props.firework();
  private readonly target = new Group();
  private readonly burst = props.bubble(1.2, "low", 0.75);
  private readonly trail;

  constructor(
    private readonly film: Film,
    hitRadius: number,
  ) {
    const origin = new Vector3(...film.frames[0].position).setY(film.ground);
    const place = (point: Vector): Vector3 => new Vector3(...point).sub(origin);
    this.launch = place(film.frames[0].position);
    this.rockets = film.frames.map(({ position }) => place(position));
    this.targets = film.frames.flatMap(({ target }) => (target ? [place(target)] : []));
    this.hasTarget = this.targets.length > 0;
    const end = this.targets.at(-1) ?? this.rockets.at(-1) ?? this.launch;
    const shadow = this.rockets.map((point) => point.clone().setY(0));
    this.subjects = {
      outline: [...this.rockets, ...shadow, ...this.targets],
      homeward: Math.atan2(-end.x, -end.z),
      rocket: this.launch.clone(),
      target: end.clone(),
      miss: (this.rockets.at(-1) ?? end).clone().sub(end),
    };

    this.trail = props.path(this.rockets, "low", 3.5);
    this.target.add(film.has_body ? props.figure("high") : props.dot("high"));
    this.target.add(props.bubble(hitRadius, "high", 0.2));
    const sun = new DirectionalLight(0xffffff, 1.4);
    sun.position.set(1, 3, 2);
    this.scene.background = new Color(token("sky"));
    this.scene.fog = this.haze;
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x888888, 2), props.ground());
    this.scene.add(props.path(shadow, "edge", 1.5), props.curtain(this.rockets));
    this.scene.add(props.path(this.rockets, "low", 1), this.trail, this.firework.body, this.burst);
    this.scene.add(props.curtain([this.launch]), props.dot("ink").translateY(this.launch.y));
    if (this.hasTarget) this.scene.add(this.target, props.path(this.targets, "high", 2, 1));
    const blocks = film.blocks.map(({ min, max }) => ({ min: place(min), max: place(max) }));
    if (blocks.length > 0)
      this.scene.add(props.cover(blocks, film.cover === "trees" ? "good" : "edge"));
  }

  /** Puts everything where it is at `time`, in frames; within a tick things move in a line. */
  pose(time: number): void {
    const { rocket, target } = this.subjects;
    between(this.rockets, time, rocket);
    between(this.targets, time, target);
    const { nose, burning } = frameAt(this.film, time);
    const { body, flame } = this.firework;
    body.position.copy(rocket);
    body.quaternion.setFromUnitVectors(NOSE, new Vector3(...nose));
    flame.visible = burning;
    this.target.position.copy(target);
    this.trail.geometry.instanceCount = Math.floor(time);
    const over = time >= this.rockets.length - 1;
    this.burst.visible = over && !["disarmed", "dropped"].includes(this.film.ending);
    this.burst.position.copy(rocket);
    body.visible = !this.burst.visible;
  }

  /** Suits the haze and the rocket's size to a camera `distance` blocks away. */
  seenFrom(distance: number): void {
    this.haze.near = distance;
    this.haze.far = 1.5 * distance + 400;
    this.firework.body.scale.setScalar(Math.max(1, distance / LIFE_SIZE_DISTANCE));
  }

  dispose(): void {
    props.dispose(this.scene);
  }
}

function between(points: Vector3[], time: number, result: Vector3): void {
  const before = points[Math.floor(time)];
  if (before) result.lerpVectors(before, points[Math.ceil(time)] ?? before, time % 1);
}
