import { el, find } from "../ui/dom.js";
import { writeAddress } from "./address.js";
import { readLink, writeLink } from "./link.js";
import { failure, loading } from "./loading.js";
import { clearNotices, notify } from "./notices.js";
import type { View } from "./view.js";

interface Tab {
  view: View;
  /** Its `href` is the link to the view's present state. */
  anchor: HTMLAnchorElement;
  mounted?: Mounted;
}

/** Shows the view that the address names, now and whenever it changes. The first is the default. */
export function startRouter(views: readonly [View, ...View[]]): void {
  const tabs = views.map((view): Tab => {
    return { view, anchor: el("a", { href: `#${view.name}` }, view.title) };
  });
  find("#views").append(...tabs.map((tab) => tab.anchor));
  let onShow: Mounted | undefined;

  function route(): void {
    const link = readLink(location.hash);
    const tab = tabs.find(({ view }) => view.name === link.view) ?? tabs[0];
    if (!tab) return;
    const known = link.view === tab.view.name || link.view === "";
    if (!known) notify(`This link names no page here, so the ${tab.view.title} is shown.`);
    else if (link.fault) notify(link.fault);
    for (const { anchor } of tabs) anchor.ariaCurrent = anchor === tab.anchor ? "page" : null;
    onShow?.hide();
    const params = known ? link.params : new URLSearchParams();
    // Only a link with a state of its own replaces what the view holds. Back returns to that.
    const isNew = link.fault || (params.size > 0 && location.hash !== tab.mounted?.link);
    if (!tab.mounted || isNew) {
      tab.mounted?.discard();
      tab.mounted = new Mounted(tab.view, tab.anchor, params);
    } else writeAddress(tab.mounted.link);
    onShow = tab.mounted;
    onShow.show();
  }

  addEventListener("hashchange", clearNotices);
  addEventListener("hashchange", route);
  route();
}

/** A view with its state, whether or not it is on show. */
class Mounted {
  /** The `#…` that it was opened with, or the last that it saved. */
  link: string;
  #root: HTMLElement;
  #loading: HTMLElement | undefined;
  #life = new AbortController();
  #shown: AbortController | undefined;
  #starts: ((shown: AbortSignal) => void)[] = [];
  #scroll = 0;

  constructor(
    private view: View,
    private anchor: HTMLAnchorElement,
    params: URLSearchParams,
  ) {
    anchor.href = `#${view.name}`;
    this.link = params.size > 0 ? location.hash : anchor.hash;
    this.#root = el("div", { class: `view view-${view.name}` });
    this.#loading = loading(view.title);
    void this.#mount(params);
  }

  show(): void {
    const shown = new AbortController();
    this.#shown = shown;
    document.title = `${this.view.title} · lobshot`;
    find("main").replaceChildren(this.#root, this.#loading ?? "");
    find("main").ariaBusy = String(this.#loading !== undefined);
    scrollTo(0, this.#scroll);
    for (const start of [...this.#starts]) start(shown.signal);
  }

  hide(): void {
    this.#scroll = scrollY;
    // The address is another view's by now, so what this one saves on leaving must not reach it.
    const shown = this.#shown;
    this.#shown = undefined;
    shown?.abort();
  }

  discard(): void {
    this.#life.abort();
  }

  async #mount(params: URLSearchParams): Promise<void> {
    const { signal } = this.#life;
    const saveParams = (state: Record<string, string>): void => {
      if (signal.aborted) return;
      this.anchor.href = writeLink(this.view.name, state);
      this.link = this.anchor.hash;
      if (this.#shown) writeAddress(this.link);
    };
    const whileShown = (start: (shown: AbortSignal) => void): void => {
      this.#starts.push(start);
      if (this.#shown) start(this.#shown.signal);
    };
    try {
      const module = await this.view.load();
      if (signal.aborted) return;
      await module.mount(this.#root, { params, saveParams, notify, whileShown, signal });
    } catch (error) {
      console.error(error);
      this.#root.className = "view";
      this.#root.replaceChildren(failure(this.view.title, error));
    }
    this.#loading?.remove();
    this.#loading = undefined;
    if (this.#shown) find("main").ariaBusy = "false";
  }
}
