// The time of day, and what every shader shares. Colours are used as they are shown, with no
// conversion: the software renderer pays for each operation on each pixel.
import { Vector3 } from "three";
import type { Vector } from "../rules.js";
import { mottleTexture, puffTexture, waveTexture } from "./textures.js";

export function rgb(hex: number): Vector {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

const DAY = {
  zenith: 0x3f86d4,
  horizon: 0xcfe3ee,
  daylight: 0xffffff,
  sea: 0x135a82,
  sunlight: 0x8f846c,
  skylight: 0x8c9cb4,
};
const DUSK: typeof DAY = {
  zenith: 0x222c5c,
  horizon: 0xd99a80,
  daylight: 0xe6c8c4,
  sea: 0x142e50,
  sunlight: 0xa06c40,
  skylight: 0x707aa4,
};
type Hue = keyof typeof DAY;
const HUES = Object.keys(DAY) as Hue[];

export const LIGHT_GLSL = `
  uniform vec3 ${HUES.join(", ")}, sun;
  uniform float time;
  uniform sampler2D waves, mottle, puff;
`;

export class Light {
  private readonly hues = HUES.map((name) => ({ name, value: new Vector3() }));
  /** What a white thing looks like. */
  daylight = rgb(DAY.daylight);
  readonly uniforms = {
    ...Object.fromEntries(this.hues.map(({ name, value }) => [name, { value }])),
    sun: { value: new Vector3() },
    time: { value: 0 },

    waves: { value: waveTexture() },
    mottle: { value: mottleTexture() },
    puff: { value: puffTexture() },
  };

  setDusk(isDusk: boolean): void {
    this.daylight = rgb((isDusk ? DUSK : DAY).daylight);
    for (const { name, value } of this.hues) value.fromArray(rgb((isDusk ? DUSK : DAY)[name]));
    this.uniforms.sun.value.set(-0.62, isDusk ? 0.3 : 0.7, 0.42).normalize();
  }
}
