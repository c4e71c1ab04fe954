export { InputError } from "./call.js";
export * from "./cannon.js";
export { init } from "./load.js";
export type { Source } from "./loader.js";
export { aim, fly, games, region, version } from "./shots.js";
export { Turret } from "./turret.js";
export type * from "./types.generated.js";
