// Spares the browser the layout and painting of what is off the screen.

const UNSEEN_MS = 200;

/**
 * Gives a function that calls `draw` at once if `element` is in sight. Otherwise the element is marked
 * `stale`, and is drawn on coming into sight or once the calls have paused.
 */
export function whenSeen(element: Element, draw: () => void): () => void {
  let isInSight = true;
  let pause: number | undefined;
  function catchUp(): void {
    clearTimeout(pause);
    element.classList.remove("stale");
    draw();
  }
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting ?? true;
    if (isInSight && element.classList.contains("stale")) catchUp();
  }).observe(element);
  return () => {
    if (isInSight) return catchUp();
    clearTimeout(pause);
    element.classList.toggle("stale", true);
    pause = window.setTimeout(catchUp, UNSEEN_MS);
  };
}
