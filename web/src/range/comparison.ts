// The same volley by each steering law, side by side.
import { button, el, fill } from "../ui/dom.js";
import { fixed } from "../ui/format.js";
import { burstPlot, RIM } from "./bursts.js";
import { type Catalogue, rocket, type Volley, volley } from "./engine.js";
import type { Plan } from "./settings.js";

export const FLIGHTS = 200;

/** Shows flight `number`, from 0, of the rocket called `name`. */
type Watch = (name: string, number: number) => void;

export class Comparison {
  readonly element: HTMLElement;
  private readonly cards = el("ul", { class: "range-laws" });
  private readonly progress = el("progress", { hidden: true, "aria-label": "Laws flown" });
  private readonly key: HTMLElement;
  /** The last volleys that were asked for, as text to compare, and their cards so far. */
  private subject = "";
  private flown: HTMLElement[] = [];
  private isShown = false;
  private run = 0;

  constructor(
    private readonly catalogue: Catalogue,
    onAsk: () => void,
    private readonly watch: Watch,
    signal: AbortSignal,
  ) {
    this.key = el(
      "p",
      { class: "field-hint", hidden: true },
      "Each burst is drawn at its true distance from the target, and in its direction from above, ",
      `with the shooter below. A dot inside the ring is a hit, within ${catalogue.hit_radius} blocks. `,
      `A cross is a miss, drawn on the rim from ${RIM} blocks out. Click one to watch it.`,
    );
    const about = `Every steering law flies the same ${FLIGHTS} launches.`;
    const title = el("div", {}, el("h2", {}, "Law beside law"), el("p", { class: "muted" }, about));
    const head = el("header", {}, title, this.progress, button(`Fly ${FLIGHTS}`, onAsk, "primary"));
    this.element = el("section", { class: "card range-comparison" }, head, this.cards, this.key);
    signal.addEventListener("abort", () => this.run++);
  }

  /**
   * Shows the last results if they are those of `plan`, whichever law that names, and tells whether
   * they are. Otherwise they wait out of sight, in case the settings come back to them.
   */
  showFor(plan: Plan | undefined): boolean {
    this.isShown = plan !== undefined && this.subject === JSON.stringify(this.entrants(plan));
    this.draw();
    return this.isShown;
  }

  /** Resolves to whether its results are on show when the last law has flown. */
  async fly(plan: Plan): Promise<boolean> {
    const [run, entrants] = [++this.run, this.entrants(plan)];
    [this.subject, this.flown, this.progress.max] = [JSON.stringify(entrants), [], entrants.length];
    this.showFor(plan);
    for (const { title, request } of entrants) {
      // A law takes a tenth of a second or so, and the page may paint and listen between two.
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (run !== this.run) return false;
      this.flown.push(this.card(title, request.name, volley(request, FLIGHTS), plan.rocket.top));
      this.draw();
    }
    return this.isShown;
  }

  private draw(): void {
    const cards = this.isShown ? this.flown : [];
    // Putting the same cards back would take the focus from their buttons.
    if (cards.length !== this.cards.childElementCount) fill(this.cards, ...cards);
    this.key.hidden = cards.length === 0;
    this.progress.value = cards.length;
    this.progress.hidden = !this.isShown || cards.length === this.progress.max;
  }

  private entrants({
    request,
    rocket: { law },
  }: Plan): { title: string; request: Plan["request"] }[] {
    if (law === null) return [{ title: request.name, request }];
    return this.catalogue.laws.map(({ word }) => {
      const { name } = rocket(request.name, { law: word });
      return { title: word, request: { ...request, name } };
    });
  }

  private card(title: string, name: string, result: Volley, top: boolean): HTMLElement {
    const { score, bursts, misses } = result;
    const percent = (share: number): string => `${fixed(100 * share, 1)}%`;
    const description = `${title}: ${score.flights - misses.length} of ${score.flights} hit`;
    const fact = (what: string, value: string): HTMLElement =>
      el("div", {}, el("dt", {}, what), el("dd", {}, value));
    let watched = 0;
    const watchMiss = button("Watch a miss", () => {
      this.watch(name, misses[watched++ % misses.length] ?? 0);
    });
    watchMiss.disabled = misses.length === 0;
    watchMiss.ariaLabel = `Watch a miss of ${title}`;
    return el(
      "li",
      {},
      el("h3", {}, title),
      el("p", { class: "range-rate" }, percent(score.hit_rate), el("small", {}, " hit")),
      burstPlot(bursts, this.catalogue.hit_radius, description, (one) => this.watch(name, one)),
      el(
        "dl",
        {},
        top && fact("Steep hits", percent(score.steep_hit_rate)),
        fact("Median miss", score.median_miss === null ? "–" : fixed(score.median_miss, 1)),
        fact("Disarmed", percent(score.disarm_rate)),
      ),
      watchMiss,
    );
  }
}
