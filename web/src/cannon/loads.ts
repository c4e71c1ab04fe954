// The table of every load and arc that hits, from which the player may pick one.
import type { CannonShot } from "lobshot";
import { button, el, patch } from "../ui/dom.js";
import { fixed } from "../ui/format.js";
import { nameOf } from "./requests.js";
import type { Solved } from "./solve.js";

export class Loads {
  #table = el("table", { class: "table loads" });
  #release = button("Let the calculator choose", () => this.onPick(""), "quiet");
  readonly element = el(
    "section",
    { class: "card", "aria-labelledby": "loads-title" },
    el("header", {}, el("h2", { id: "loads-title" }, "Every shot that hits"), this.#release),
    el("div", { class: "scroller" }, this.#table),
  );

  constructor(private onPick: (name: string) => void) {
    this.#table.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLTableCellElement) {
        target.closest("tr")?.querySelector("input")?.click();
      }
    });
    this.#table.addEventListener("change", ({ target }) => {
      onPick((target as HTMLInputElement).value);
    });
  }

  show(solved: Solved | undefined, isPicked: boolean): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.#release.hidden = !isPicked;
    this.element.hidden = !solved?.answer.shots.length;
    patch(this.#table, ...(solved ? this.#parts(solved) : []));
    if (hadFocus) this.#table.querySelector<HTMLElement>("input:checked")?.focus();
  }

  #parts({ answer, shot: chosen }: Solved): HTMLElement[] {
    const shots = answer.shots.toSorted((a, b) => (a.charges ?? 0) - (b.charges ?? 0));
    const best = answer.shots[answer.recommended ?? -1];
    const moves = shots.some(({ meets }) => meets);
    const columns = COLUMNS.filter(({ cell }) => shots.some((shot) => cell(shot)));
    // On a narrow screen, yaw earns its place only if it differs between the rows.
    const kind = ({ title, spare }: Column) => (spare || (title === "Yaw" && !moves)) && "spare";
    const head = (title: string, classes?: string | false) =>
      el("th", { scope: "col", class: classes }, title);
    const heads = columns.map((column) => head(column.title, kind(column)));
    const first = head(shots[0]?.charges === null ? "Arc" : "Charges, arc");
    const row = (shot: CannonShot) => {
      const state = { value: nameOf(shot), checked: shot === chosen };
      const radio = el("input", { type: "radio", name: "shot", ...state });
      const label = el("label", {}, radio, `${shot.charges ?? ""} ${shot.arc}`.trim());
      const cells = columns.map((column) => el("td", { class: kind(column) }, column.cell(shot)));
      const isGood = shot === best && !shot.will_miss;
      const note = isGood ? "best" : (shot.note ?? "");
      return el(
        "tr",
        { class: shot === chosen && "chosen" },
        el("th", { scope: "row" }, label),
        ...cells,
        el("td", { class: isGood ? "best" : "hazard" }, note),
      );
    };
    return [
      el("thead", {}, el("tr", {}, first, ...heads, head("Note"))),
      el("tbody", {}, ...shots.map(row)),
    ];
  }
}

interface Column {
  title: string;
  cell(shot: CannonShot): string | null | undefined;
  /** Left out on a narrow screen, where picking the row shows it. */
  spare?: boolean;
}

const COLUMNS: Column[] = [
  { title: "Pitch", cell: ({ pitch }) => `${fixed(pitch, 2)}°` },
  { title: "Yaw", cell: ({ yaw }) => `${fixed(yaw, 2)}°` },
  { title: "Flight", cell: ({ seconds }) => `${fixed(seconds, 2)} s` },
  { title: "Fuze", cell: ({ words }) => words?.fuze, spare: true },
  { title: "Miss", cell: ({ miss }) => fixed(miss, 1) },
  { title: "±Side", cell: ({ scatter }) => scatter && fixed(scatter.across, 1), spare: true },
  {
    title: "±Range",
    cell: ({ scatter }) => (scatter?.along == null ? undefined : fixed(scatter.along, 1)),
    spare: true,
  },
];
