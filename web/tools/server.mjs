// A static host for dist/, on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath, pathToFileURL } from "node:url";
import sirv from "sirv";

/** `LOBSHOT_SITE` names another copy of the site, such as an unpacked release. */
export const DIST = process.env.LOBSHOT_SITE
  ? pathToFileURL(`${process.env.LOBSHOT_SITE}/`)
  : new URL("../dist/", import.meta.url);

/**
 * @param {number} port 0 takes any free one.
 * @param {string} folder
 * @returns {Promise<{address: string, close: () => void}>}
 */
export async function serve(port, folder = fileURLToPath(DIST)) {
  // `dev` reads the folder at each request, so that a rebuilt page is served at once.
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${bound.port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
