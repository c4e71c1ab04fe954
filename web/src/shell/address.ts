// Keeps the browser's address up to date. A change takes the browser much of a frame, so it waits
// for the end of the drag or the key press, or else for a pause.

const PAUSE_MS = 150;

let waiting: string | undefined;
let pause: number | undefined;

/** Replaces the address's `#…`, soon. */
export function writeAddress(hash: string): void {
  waiting = hash;
  clearTimeout(pause);
  pause = window.setTimeout(flush, PAUSE_MS);
}

/** The page's address, with any change that is still waiting. */
export function address(): string {
  return new URL(waiting ?? location.href, location.href).href;
}

function flush(): void {
  const hash = waiting ?? location.hash;
  waiting = undefined;
  try {
    if (hash !== location.hash) history.replaceState(null, "", hash);
  } catch {
    // Safari and Firefox refuse changes for a while after a hundred or more in quick succession.
    writeAddress(hash);
  }
}

// The next action may be a reload, or a click that leaves. These come after the view's own listeners.
for (const type of ["pointerup", "keyup", "click", "change", "blur"]) addEventListener(type, flush);
// What was waiting belongs to the entry of the history that has just been left.
addEventListener("popstate", () => {
  waiting = undefined;
});
