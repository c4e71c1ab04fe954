// The links of the views in 3D. Their WebAssembly is bundled in, so only the fuzzer imports this.
import assert from "node:assert/strict";
import { Battle, loadRules } from "../src/naval/rules.js";
import { readSettings } from "../src/naval/settings.js";
import { fly, loadEngine } from "../src/range/engine.js";
import { fromLink, plan } from "../src/range/settings.js";
import { readLink } from "../src/shell/link.js";
import type { ViewContext } from "../src/shell/view.js";
import { assertFinite, type Target } from "./targets.js";

function visit(link: string): ViewContext {
  return {
    params: readLink(link).params,
    saveParams() {},
    notify() {},
    whileShown() {},
    signal: new AbortController().signal,
  };
}

export async function targetsIn3d(): Promise<Record<string, Target>> {
  const [catalogue, facts] = [await loadEngine(), await loadRules()];
  const rest = "late=5&limit=1&seed=7&flight=3&camera=chase&volley=1";
  const names = ["entity%3Fent%3Dplayer", "coord%3Fx%3D120%26y%3D70%26z%3D-40", ""];
  const rangeLink: Target = {
    samples: catalogue.scenarios.flatMap(({ word }) =>
      names.map((name) => `#range?v=1&scenario=${word}&name=${name}&${rest}`),
    ),
    check(text) {
      const { plan: sound, errors } = plan(fromLink(visit(text), catalogue));
      assert.ok(sound, JSON.stringify(errors));
      assertFinite(fly(sound.request, sound.flight).frames);
    },
  };
  const navalLink: Target = {
    samples: facts.battles.map(
      ({ name }) => `#naval?v=1&battle=${name}&difficulty=hard&seed=7&view=bridge&zoom=20`,
    ),
    check(text) {
      const settings = readSettings(visit(text), facts);
      assertFinite(settings);
      new Battle(settings, 1).free();
    },
  };
  return { rangeLink, navalLink };
}
