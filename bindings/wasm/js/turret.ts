import * as wasm from "../generated/lobshot.js";
import { call } from "./call.js";
import { main } from "./load.js";
import type {
  AimRequest,
  Launch,
  TurretSettings,
  TurretStep,
  TurretView,
} from "./types.generated.js";

/** A gun that takes time to turn and to reload, and sees the gun's obstacles. */
export class Turret {
  readonly #turret: wasm.Turret;

  /**
   * A loaded turret at rest. Its place and its target come with each step.
   * @throws {InputError} if the gun or the settings make no sense.
   */
  constructor(gun: Omit<AimRequest, "from" | "player" | "to">, settings: TurretSettings = {}) {
    main.require();
    this.#turret = new wasm.Turret();
    call((text) => this.#turret.build(text), { gun, settings });
  }

  /**
   * Lets a step pass, in which it reloads and turns. Without `to` it turns back to rest.
   * @throws {InputError} if the step makes no sense.
   */
  track(step: TurretStep): TurretView {
    return call((text) => this.#turret.track(text), step);
  }

  /** Fires, if it is ready. */
  fire(): Launch | null {
    return call(() => this.#turret.fire());
  }
}
