// The game's rules, which run in WebAssembly. The types are those of crates/lobshot-naval:
// metres and seconds; x east, y up and z south; on a ship, x forward and z to starboard.
import instantiate, { facts, Battle as WasmBattle } from "../../generated/naval.js";
import wasm from "../../generated/naval_bg.wasm";
import type * as Rust from "./types.generated.js";

export type * from "./types.generated.js";

export const DIFFICULTIES: readonly Rust.Difficulty[] = ["easy", "normal", "hard"];

/** The player's place among the ships. */
export const PLAYER = 0;

export interface Facts {
  battles: Rust.Scenario[];
  step: number;
  traverse_deg: number;
}

export type Ship = Rust.ShipView & { design: Rust.Design };
export type Moment = Omit<Rust.BattleView, "ships"> & { ships: [Ship, ...Ship[]] };
export type Hit = Extract<Rust.BattleEvent, { kind: "hit" }>;

/** The values of the order that a prompt asks for. */
export interface Advised {
  throttle?: number;
  rudder?: number;
  target?: number;
  lob?: boolean;
}

export interface Setup {
  battle: string;
  difficulty: Rust.Difficulty;
  seed: number;
}

export async function loadRules(): Promise<Facts> {
  await instantiate({ module_or_path: wasm });
  return JSON.parse(facts());
}

export class Battle {
  private readonly rules: WasmBattle;
  private readonly designs: Rust.Design[];
  /** The part of a step that has passed and is not taken yet. */
  private fraction = 0;

  constructor(
    setup: Setup,
    private readonly step: number,
  ) {
    this.rules = new WasmBattle(setup.battle, setup.difficulty, setup.seed);
    this.designs = JSON.parse(this.rules.designs());
  }

  give(order: Rust.Order): void {
    this.rules.give(JSON.stringify(order));
  }

  advance(seconds: number): Rust.BattleEvent[] {
    const steps = this.fraction + seconds / this.step;
    this.fraction = steps % 1;
    return JSON.parse(this.rules.step(Math.floor(steps)));
  }

  moment(): Moment {
    const moment = JSON.parse(this.rules.view(this.fraction));
    this.designs.forEach((design, index) => {
      moment.ships[index].design = design;
    });
    return moment;
  }

  free(): void {
    this.rules.free();
  }
}
