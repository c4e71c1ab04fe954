import "./naval.css";
import type { ViewContext } from "../shell/view.js";
import { el } from "../ui/dom.js";
import { Game } from "./game.js";
import { loadRules } from "./rules.js";

export async function mount(root: HTMLElement, context: ViewContext): Promise<void> {
  const facts = await loadRules();
  if (context.signal.aborted) return;
  const label = "The battle. Space fires, W and S set the throttle, A and D steer, and P pauses.";
  const canvas = el("canvas", {
    class: "naval-picture",
    role: "img",
    "aria-label": label,
    tabindex: -1,
  });
  const game = new Game(canvas, facts, context);
  root.append(el("h1", { class: "visually-hidden" }, "Naval battle"), game.hud.root);

  const sizes = new ResizeObserver(() => resize());
  function resize(): void {
    if (canvas.clientWidth * canvas.clientHeight > 0)
      game.resize(canvas.clientWidth, canvas.clientHeight);
  }
  sizes.observe(canvas);

  /** A click anywhere leaves the focus on the picture, so that Space fires and does not click again. */
  function refocus({ target }: MouseEvent): void {
    const isInMenu = document.activeElement?.closest(".naval-menu:not([hidden])");
    const isPointed = target instanceof Element && !target.matches(":focus-visible");
    if (isPointed && !isInMenu) canvas.focus({ preventScroll: true });
  }

  context.whileShown((shown) => {
    resize();
    canvas.focus({ preventScroll: true });
    // A low window has no room for both the header and the battle.
    root.scrollIntoView({ block: "nearest" });
    addEventListener("click", refocus, { signal: shown });
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now: number): void {
      game.frame((now - (last ?? now)) / 1000);
      last = now;
      request = requestAnimationFrame(frame);
    });
    shown.addEventListener("abort", () => cancelAnimationFrame(request));
  });
  context.signal.addEventListener("abort", () => {
    sizes.disconnect();
    game.dispose();
  });
}
