// Puffs, flames, spray and streaks of light. They are for show: nothing here touches the battle.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Vector } from "../rules.js";
import type { Light } from "./light.js";
import { type Quadruple, Quads } from "./quads.js";

const MAX_PARTICLES = 1400;
const MAX_STREAKS = 200;
/** What lives longer than this is smoke or foam, of which there can be much. */
const LINGERING_SECONDS = 3;
const WIND = new Vector3(4, 0, 2.5);
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;
const corner = new Vector3();

export interface Look {
  /** Seconds. */
  life: number;
  /** Metres across, at birth and at death. */
  size: readonly [number, number];
  colour: readonly [Vector, Vector];
  opacity: number;
  /** From 0, which the daylight tints and which hides what is behind, to 1, pure light. */
  glow?: number;
  /** Upward, in metres a second squared. */
  lift?: number;
  /** The share of its speed through the air that it loses, per second. */
  drag?: number;
  /** Its height over its width. */
  tall?: number;
  /** Whether it lies on the water. */
  isFlat?: boolean;
}

interface Particle {
  look: Look;
  place: Vector3;
  velocity: Vector3;
  scale: number;
  life: number;
  age: number;
  /** Mirrors the texture, for variety. */
  flip: number;
}

// `mapping.z` is the height above the water, below which nothing shows.
const SHADING = `
  gl_FragColor = tint * (texture2D(puff, mapping.xy).r * clamp(mapping.z + 1.0, 0.0, 1.0));
`;

/** Moves a particle on, and tells whether it still lives. */
function drift(particle: Particle, seconds: number): boolean {
  const { look, place, velocity } = particle;
  place.addScaledVector(velocity, seconds / 2);
  if (look.drag) velocity.lerp(WIND, 1 - Math.exp(-look.drag * seconds));
  velocity.y += (look.lift ?? 0) * seconds;
  place.addScaledVector(velocity, seconds / 2);
  particle.age += seconds;
  return particle.age < particle.life;
}

export class Particles {
  readonly air: Quads;
  readonly water: Quads;
  private all: Particle[] = [];

  constructor(private readonly light: Light) {
    this.air = new Quads(light, MAX_PARTICLES + MAX_STREAKS, "air", SHADING);
    this.water = new Quads(light, MAX_PARTICLES / 8, "water", SHADING);
  }

  clear(): void {
    this.all = [];
  }

  /** It was born at `place` some seconds ago, its `age`. */
  add(look: Look, place: Vector3, velocity: Vector3, scale = 1, age = 0): void {
    if (this.all.length === MAX_PARTICLES) return;
    const [life, flip] = [look.life * MathUtils.randFloat(0.8, 1.2), Math.round(Math.random())];
    const particle = { look, place: place.clone(), velocity, scale, life, age: 0, flip };
    if (drift(particle, age)) this.all.push(particle);
  }

  advance(seconds: number): void {
    this.all = this.all.filter((particle) => drift(particle, seconds));
  }

  /** A line of light, `width` metres across. Call it before `draw`. */
  streak(
    camera: PerspectiveCamera,
    head: Vector3,
    tail: Vector3,
    width: number,
    tint: Quadruple,
  ): void {
    const sight = head.clone().sub(camera.position);
    const along = head.clone().sub(tail).projectOnPlane(sight);
    const side = along
      .clone()
      .cross(sight)
      .setLength(width / 2);
    const tip = along.setLength(width / 2).add(head);
    // The glow's middle is at the head, and its two halves reach to the tail and the tip.
    for (const [end, v] of [
      [tail, 0],
      [head, 0.5],
      [head, 0.5],
      [tip, 1],
    ] as const) {
      this.air.corner(corner.subVectors(end, side), 0.5, v, end.y, tint);
      this.air.corner(corner.addVectors(end, side), 1, v, end.y, tint);
    }
  }

  draw(camera: PerspectiveCamera): void {
    const axis = (column: number): Vector3 =>
      new Vector3().setFromMatrixColumn(camera.matrixWorld, column);
    const [right, up, back] = [axis(0), axis(1), axis(2)];
    const [across, upward, eyeDepth] = [new Vector3(), new Vector3(), back.dot(camera.position)];
    const picturesWidth = 2 / (camera.projectionMatrix.elements[0] ?? 1);
    this.all.sort((a, b) => a.place.dot(back) - b.place.dot(back));
    for (const { look, place, scale, life, age, flip } of this.all) {
      const [share, depth] = [age / life, eyeDepth - place.dot(back)];
      const size = scale * MathUtils.lerp(look.size[0], look.size[1], Math.sqrt(share));
      // A puff that fills the picture hides the game, and is slow to draw.
      const widest = look.life > LINGERING_SECONDS ? 0.36 : 1.1;
      const nearness = MathUtils.smoothstep(size / (depth * picturesWidth), 0.4 * widest, widest);
      const opacity = look.opacity * (1 - share * share) * (1 - nearness);
      if (depth <= 0 || opacity < 0.01) continue;
      const [young, old] = look.colour;
      const channel = (index: 0 | 1 | 2): number =>
        opacity *
        MathUtils.lerp(young[index], old[index], share) *
        (look.glow ? 1 : this.light.daylight[index]);
      const hiding = opacity * (1 - (look.glow ?? 0));
      const tint = [channel(0), channel(1), channel(2), hiding] as const;
      if (look.isFlat) {
        across.set(size / 2, 0, 0);
        upward.set(0, 0, size / 2);
      } else {
        across.copy(right).multiplyScalar(size / 2);
        upward.copy(up).multiplyScalar((size / 2) * MathUtils.lerp(1, look.tall ?? 1, up.y));
      }
      const quads = look.isFlat ? this.water : this.air;
      for (const [u, v] of CORNERS) {
        corner
          .copy(place)
          .addScaledVector(across, 2 * u - 1)
          .addScaledVector(upward, 2 * v - 1);
        quads.corner(
          corner,
          (Math.abs(u - flip) + (look.glow === 1 ? 1 : 0)) / 2,
          v,
          corner.y,
          tint,
        );
      }
    }
    this.air.flush();
    this.water.flush();
  }
}
