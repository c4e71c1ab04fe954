// The view's state as text, its place in the link, and the request that it makes.
import { changedFrom, readState } from "../shell/link.js";
import type { ViewContext } from "../shell/view.js";
import { messageOf } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { SHOTS } from "./camera.js";
import { type Catalogue, type Request, type Rocket, rocket, usualName } from "./engine.js";

const DEFAULTS = {
  scenario: "elytra",
  /** In a link, empty is the scenario's usual rocket. */
  name: "",
  late: "0",
  limit: "",
  seed: "1",
  flight: "1",
  camera: "overview",
  /** Whether the laws are compared. */
  volley: "",
};

export type Settings = typeof DEFAULTS;
export type Errors = Partial<Record<keyof Settings, string>>;

/** What sound settings ask for. */
export interface Plan {
  request: Request;
  rocket: Rocket;
  /** Which flight of the seed to watch, from 0. */
  flight: number;
}

/** Leaves room to add any law within the server's limit of 256. */
const MOST_NAME_LENGTH = 200;
const MOST_SEED = 999_999_999;
export const MOST_FLIGHT = 1_000_000;

/** The least and greatest value of each number, and whether it must be whole. */
const NUMBERS = {
  late: [0, 100, false],
  seed: [0, MOST_SEED, true],
  flight: [1, MOST_FLIGHT, true],
} as const;

function faultOf(key: keyof typeof NUMBERS, text: string): string | undefined {
  const [least, most, whole] = NUMBERS[key];
  const value = numberOf(text);
  if (value >= least && value <= most && (!whole || Number.isInteger(value))) return undefined;
  return `Enter a ${whole ? "whole " : ""}number from ${least} to ${most}.`;
}

function numberOf(text: string): number {
  const digits = /^\s*(\d+\.?\d*|\.\d+)\s*%?\s*$/.exec(text);
  return Number(digits?.[1]);
}

export function nameFault(name: string): string | undefined {
  try {
    const fits = rocket(name).name.length <= MOST_NAME_LENGTH;
    return fits ? undefined : `Written out, the name is over ${MOST_NAME_LENGTH} characters long.`;
  } catch (error) {
    return sentence(messageOf(error));
  }
}

export function fromLink({ params, notify }: ViewContext, catalogue: Catalogue): Settings {
  const { values, fault } = readState(params, DEFAULTS, (key, value) => {
    switch (key) {
      case "scenario":
        return catalogue.scenarios.some(({ word }) => word === value);
      case "name":
        return !nameFault(value);
      case "camera":
        return SHOTS.some((shot) => shot === value);
      case "limit":
      case "volley":
        return value === "1" || value === "";
      default:
        return !faultOf(key, value);
    }
  });
  if (fault) notify(fault);
  return { ...values, name: values.name || usualName(values.scenario) };
}

export function toLink(settings: Settings): Record<string, string> {
  const changed = changedFrom({ ...DEFAULTS, name: usualName(settings.scenario) }, settings);
  return Object.fromEntries(Object.entries(changed).filter(([key]) => key in DEFAULTS));
}

export function plan(settings: Settings): { plan?: Plan; errors: Errors } {
  const errors = {
    name: nameFault(settings.name),
    late: faultOf("late", settings.late),
    seed: faultOf("seed", settings.seed),
    flight: faultOf("flight", settings.flight),
  };
  if (Object.values(errors).some(Boolean)) return { errors };
  const named = rocket(settings.name);
  const request = {
    scenario: settings.scenario,
    name: named.name,
    late_share: numberOf(settings.late) / 100,
    turn_limit: settings.limit !== "",
    seed: numberOf(settings.seed),
  };
  return { plan: { request, rocket: named, flight: numberOf(settings.flight) - 1 }, errors };
}

/** The command that scores the same flights. A name in full words holds no quote. */
export function command(request: Request, flights: number): string {
  const { name, scenario, seed, late_share, turn_limit } = request;
  const late = late_share > 0 ? ` --late ${late_share}` : "";
  const flags = `--flights ${flights} --seed ${seed}${late}${turn_limit ? " --turn-limit" : ""}`;
  return `lobshot missile sim "${name}" --scenario ${scenario} ${flags}`;
}
