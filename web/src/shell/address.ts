// Keeps the browser's address up to date, as fast as browsers allow.

/** Safari refuses more than 100 changes in 30 s. These allow 90. */
const BURST = 15;
const REFILL_MS = 400;

let allowance = BURST;
let refilling: number | undefined;
let waiting: string | undefined;
/** A change keeps the browser busy for much of a frame, so during a drag it waits for the end. */
let isDragging = false;

/** Replaces the address's `#…` at once, or soon if it has been changing very often. */
export function writeAddress(hash: string): void {
  waiting = hash;
  flushIfAllowed();
}

/** The page's address, with any change that is still waiting. */
export function address(): string {
  return new URL(waiting ?? location.href, location.href).href;
}

function flushIfAllowed(): void {
  if (allowance >= 1 && !isDragging) flush();
}

function flush(): void {
  if (waiting !== undefined && waiting !== location.hash) {
    history.replaceState(null, "", waiting);
    allowance--;
    refilling ??= window.setInterval(refill, REFILL_MS);
  }
  waiting = undefined;
}

function refill(): void {
  allowance++;
  flushIfAllowed();
  if (allowance < BURST) return;
  clearInterval(refilling);
  refilling = undefined;
}

// After a drag or a held key, the next action may be a reload, or a click that leaves.
for (const type of ["pointerup", "keyup", "click"]) addEventListener(type, flush, true);
addEventListener("gotpointercapture", () => {
  isDragging = true;
});
addEventListener("lostpointercapture", () => {
  isDragging = false;
  flushIfAllowed();
});
// What was waiting belongs to the entry of the history that has just been left.
addEventListener("popstate", () => {
  waiting = undefined;
});
