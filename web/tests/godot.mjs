// Godot's loop, written without the library, for checking the page's numbers.

/**
 * How near a body from (0, 2) comes to the target in Godot: damping, gravity, then the move, at
 * 60 Hz. The ground stops it, and so does the usual wall if there is one, but for its outer 2 cm.
 * @param {number} speed
 * @param {number} degrees
 * @param {number[]} target
 */
export function flyInGodot(speed, degrees, [toX = 0, toY = 0], hasWall = false) {
  let [x, y, nearest] = [0, 2, Number.POSITIVE_INFINITY];
  const radians = (degrees * Math.PI) / 180;
  let [vx, vy] = [speed * Math.cos(radians), speed * Math.sin(radians)];
  for (;;) {
    [vx, vy] = [vx * (1 - 0.1 / 60), vy * (1 - 0.1 / 60) - 9.8 / 60];
    for (let part = 0; part < 100; part++) {
      [x, y] = [x + vx / 6000, y + vy / 6000];
      nearest = Math.min(nearest, Math.hypot(x - toX, y - toY));
      if (y < 0 || (hasWall && Math.abs(x - 34) < 0.98 && y < 19.98)) return nearest;
    }
  }
}
