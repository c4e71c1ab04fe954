import type { GameSummary } from "lobshot";
import type { Order, Scene, Solved } from "./scene.js";

/** A worker that is still on an outdated scene after this long is replaced. */
const PATIENCE_MS = 1500;

/** The page's end of worker.ts. One scene is solved at a time, and only the newest waits. */
export class Solver {
  /** `isLatest` is false if a newer scene is being solved. */
  onSolved: (solved: Solved, isLatest: boolean) => void = () => {};
  readonly games: Promise<GameSummary[]>;
  #worker: Worker | undefined;
  #state: "starting" | "idle" | "solving" | "cancelled" | "failed" = "starting";
  #waiting: Order | undefined;
  #impatience: number | undefined;
  /** The worker sends a region only when it is a new one. */
  #region: Scene["region"] = [];

  constructor(signal: AbortSignal) {
    this.games = this.#start();
    signal.addEventListener("abort", () => {
      clearTimeout(this.#impatience);
      this.#worker?.terminate();
    });
  }

  ask(order: Order): void {
    this.#waiting = order;
    if (this.#state === "idle") this.#send();
    else if (this.#state === "failed") this.#restart();
    else if (this.#state !== "starting") {
      this.#impatience ??= window.setTimeout(() => this.#restart(), PATIENCE_MS);
    }
  }

  /** No answer comes for what has been asked so far. */
  cancel(): void {
    this.#waiting = undefined;
    if (this.#state === "solving") this.#state = "cancelled";
  }

  #send(): void {
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    this.#state = this.#waiting ? "solving" : "idle";
    if (this.#waiting) this.#worker?.postMessage(this.#waiting);
    this.#waiting = undefined;
  }

  #restart(): void {
    // A failure is reported through `onSolved`.
    this.#start().catch(() => {});
  }

  #start(): Promise<GameSummary[]> {
    this.#worker?.terminate();
    const worker = new Worker(PLAYGROUND_WORKER, { type: "module" });
    this.#worker = worker;
    this.#state = "starting";
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        const [state, isLatest] = [this.#state, !this.#waiting];
        this.#send();
        if ("region" in data) this.#region = data.region ??= this.#region;
        if (state === "starting") resolve(data);
        else if (state === "solving") this.onSolved(data, isLatest);
      };
      worker.onerror = (event) => {
        const cause = event.message ?? "its script did not load";
        this.#state = "failed";
        console.error(cause);
        const message = "The solver stopped. It starts again at your next change.";
        this.onSolved({ errors: {}, message }, true);
        // As `fetch` does when a file does not arrive.
        reject(new TypeError(cause));
      };
    });
  }
}
