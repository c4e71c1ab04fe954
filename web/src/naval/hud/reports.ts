// What the crew calls out: the rules' prompt, and news of hits.
import { el } from "../../ui/dom.js";
import { type BattleEvent, type Hit, type Moment, PLAYER } from "../rules.js";
import { setAttribute, setText } from "./widgets.js";

const NEWS_SECONDS = 4;
/** Hits this close together are told as one salvo's. */
const SALVO_SECONDS = 1.5;

function obituary(ship: number, { ships }: Moment): string {
  const { name, is_friend } = ships[ship] ?? {};
  if (ship === PLAYER) return "We are sinking!";
  return is_friend ? `We have lost our ally ${name}` : `Enemy sunk: ${name}!`;
}

function describe(hits: Hit[], { ships }: Moment): string {
  const wrecked = hits.find(({ wrecks }) => wrecks);
  const damage = Math.round(hits.reduce((sum, hit) => sum + hit.damage, 0));
  const words = [
    hits.some(({ ship }) => ships[ship]?.is_friend) && "Friendly fire",
    hits.length > 1 ? `${hits.length} hits` : "Hit",
    `${damage} damage`,
    hits.every(({ blow }) => blow !== "pierce") && "stopped by armour",
    wrecked && `${ships[wrecked.ship]?.design.parts[wrecked.part]?.kind} wrecked`,
    hits.some(({ ignites }) => ignites) && "on fire",
    hits.some(({ floods }) => floods) && "flooding",
  ];
  return words.filter(Boolean).join(" · ");
}

export class Reports {
  private readonly news = el("p", { class: "naval-news" });
  private readonly advice = el("p", { class: "naval-advice" });
  readonly root = el("div", { class: "naval-reports", role: "status" }, this.advice, this.news);
  private salvo: Hit[] = [];
  private toldAt = 0;
  private isSinkingTold = false;

  begin(): void {
    [this.salvo, this.toldAt, this.isSinkingTold] = [[], 0, false];
    setText(this.news, "");
  }

  update(moment: Moment, events: BattleEvent[], isPaused: boolean): void {
    const age = moment.time - this.toldAt;
    if (age > SALVO_SECONDS) [this.salvo, this.isSinkingTold] = [[], false];
    if (age > NEWS_SECONDS) setText(this.news, "");
    for (const event of events) {
      if (event.kind === "sinking") {
        this.tell(obituary(event.ship, moment), moment.ships[event.ship]?.is_friend);
        [this.toldAt, this.isSinkingTold] = [moment.time, true];
      } else if (event.kind === "hit" && event.by === PLAYER && !this.isSinkingTold) {
        this.salvo.push(event);
        this.tell(describe(this.salvo, moment), moment.ships[event.ship]?.is_friend);
        this.toldAt = moment.time;
      }
    }
    setText(this.advice, isPaused ? "Paused" : (moment.prompt?.text ?? ""));
  }

  private tell(text: string, isBad = false): void {
    setText(this.news, text);
    setAttribute(this.news, "data-bad", isBad);
  }
}
