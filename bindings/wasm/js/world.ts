// A Minecraft world, whose region files are read as questions need them.
import * as wasm from "../generated/cannon-tools.js";
import { call } from "./call.js";
import { tools } from "./load-tools.js";
import type {
  CannonAnswer,
  CannonFlyAnswer,
  CannonFlyRequest,
  CannonRequest,
  Ground,
  GroundMap,
  GroundRequest,
  MapCell,
  MapRequest,
  ProfileRequest,
  Slice,
  TraceAnswer,
  TraceRequest,
} from "./types.generated.js";

/** Something inside a folder: its path from the folder's own name on and, for a file, its opener. */
export type FolderEntry = [path: string, open?: () => Promise<Blob>];

/** How a long piece of work is watched and stopped. */
export interface MapOptions {
  /** Called after each row, with the map so far. It is whole at `map.size[1]` rows. */
  onProgress?: (map: GroundMap) => void;
  /** Rejects the promise with its reason. */
  signal?: AbortSignal;
}

/** Only this much of a file is read. A chunk that lay beyond it would count as damaged. */
const MAX_FILE_BYTES = 256 << 20;
/** A map gives way to other work after this many milliseconds. */
const TURN_MS = 12;

/**
 * Opens a save's folder, one dimension's or a folder of region files. `name` is the folder's own.
 * No file is opened until a question needs it, and none is written.
 */
export async function openWorld(
  name: string,
  entries: AsyncIterable<FolderEntry> | Iterable<FolderEntry>,
): Promise<World> {
  tools.require();
  const files = new Map<string, () => Promise<Blob>>();
  for await (const [path, open] of entries) {
    const inner = path.replace(/^\//, "");
    const within = inner.startsWith(`${name}/`) ? inner.slice(name.length + 1) : inner;
    if (open && wasm.world_needs(within)) files.set(within, open);
  }
  return new World(name, files);
}

/** An open world. It keeps the land that it has read, in bounded memory, until it is closed. */
export class World {
  /** The dimensions that it is known to hold. Empty for a bare folder of region files. */
  readonly dimensions: string[];
  #world!: wasm.World;
  #files: Map<string, () => Promise<Blob>>;
  /** The module works on one map at a time. */
  #lastMap: Promise<unknown> = Promise.resolve();

  /** Use `openWorld`. */
  constructor(name: string, files: Map<string, () => Promise<Blob>>) {
    this.#files = files;
    const open = () => {
      this.#world = new wasm.World(name, [...files.keys()]);
      return this.#world.dimensions();
    };
    this.dimensions = call(open, {}, tools);
  }

  /** As `cannon` of `lobshot`, through this world. A target may be `"X,Z"`. */
  cannon(request: CannonRequest): Promise<CannonAnswer> {
    return this.#ask((text) => this.#world.cannon(text), request);
  }

  /** As `cannonFly`, down to this world's ground. */
  cannonFly(request: CannonFlyRequest): Promise<CannonFlyAnswer> {
    return this.#ask((text) => this.#world.cannon_fly(text), request);
  }

  /** As `trace`, with the source and the landing on this world's ground. */
  trace(request: TraceRequest): Promise<TraceAnswer> {
    return this.#ask((text) => this.#world.trace(text), request);
  }

  /** The height of the ground at a place, or why it is unknown. */
  ground(request: GroundRequest): Promise<Ground> {
    return this.#ask((text) => this.#world.ground(text), request);
  }

  /** A cut through the land along a line. */
  profile(request: ProfileRequest): Promise<Slice[]> {
    return this.#ask((text) => this.#world.profile(text), request);
  }

  /** The map from above of the ground that a gun hits, and the ground that is dead. */
  map(request: MapRequest, options: MapOptions = {}): Promise<GroundMap> {
    const map = this.#lastMap.then(() => this.#survey(request, options));
    this.#lastMap = map.catch(() => {});
    return map;
  }

  /** Frees its memory. It answers nothing after this. */
  close(): void {
    this.#world.free();
  }

  async #survey(request: MapRequest, { onProgress, signal }: MapOptions): Promise<GroundMap> {
    signal?.throwIfAborted();
    const map = await this.#ask<GroundMap>((text) => this.#world.start_map(text), request);
    let rested = performance.now();
    while (map.rows.length < map.size[1]) {
      signal?.throwIfAborted();
      map.rows.push(await this.#ask<MapCell[]>(() => this.#world.map_row(map.rows.length), {}));
      onProgress?.(map);
      if (performance.now() - rested > TURN_MS) {
        await new Promise((resume) => setTimeout(resume));
        rested = performance.now();
      }
    }
    return call(() => this.#world.finish_map(JSON.stringify(map.rows)), {}, tools);
  }

  /** Asks until the answer rests on every file that it looked for. An error may rest on one too. */
  async #ask<Answer>(entry: (request: string) => string, request: object): Promise<Answer> {
    for (;;) {
      let outcome: { answer: Answer } | { error: unknown };
      try {
        outcome = { answer: call<Answer>(entry, request, tools) };
      } catch (error) {
        outcome = { error };
      }
      const wanted = this.#world.wanted();
      if (wanted.length === 0) {
        if ("error" in outcome) throw outcome.error;
        return outcome.answer;
      }
      for (const path of wanted) {
        const file = await this.#files.get(path)?.();
        const bytes = new Uint8Array((await file?.slice(0, MAX_FILE_BYTES).arrayBuffer()) ?? []);
        call(() => this.#world.hand_in(path, bytes), {}, tools);
      }
    }
  }
}
