import type { ViewName } from "./cameras.js";
import type { Setup } from "./rules.js";

/** All that a player can do. Keys, the mouse and touch each end in one of these. */
export interface Actions {
  fire(): void;
  /** Moves the throttle by this many notches. */
  throttle(notches: number): void;
  /** Holds or lets go of the rudder: −1 is to port, and 1 to starboard. */
  steer(side: -1 | 1, isHeld: boolean): void;
  /** Without a ship, the next enemy. */
  target(ship?: number): void;
  toggleLob(): void;
  look(view: ViewName): void;
  nextView(): void;
  /** Steps through the zooms, and stops at either end: 1 is closer. */
  zoom(steps: -1 | 1): void;
  /** The next zoom, or after the closest the widest. */
  nextZoom(): void;
  /** Looks around by this share of the picture's width. */
  drag(share: number): void;
  endDrag(): void;
  togglePace(): void;
  togglePause(): void;
  /** Opening the menu pauses the battle, and closing it resumes. */
  toggleMenu(): void;
  /** Puts the menu aside, and leaves a paused battle paused. */
  hideMenu(): void;
  /** Starts a battle, with the seed of the last unless another is given. */
  restart(choice: Omit<Setup, "seed"> & Partial<Setup>): void;
}
