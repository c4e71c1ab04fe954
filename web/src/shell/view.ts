/**
 * What the shell hands to a view. A view is mounted once. While another is visited, its root is out
 * of the document, and it comes back as it was left.
 */
export interface ViewContext {
  /** The state that the address held when the view was mounted. Its values are untrusted text. */
  readonly params: URLSearchParams;
  /** Writes the state into the address. Cheap enough to call on every change. */
  saveParams(params: Record<string, string>): void;
  /** Shows a notice above the view until it is dismissed or the view is left. */
  notify(message: string): void;
  /**
   * Calls `start` now if the view is on show, and each time that it comes back. `shown` is aborted
   * when the view is left, so it suits frame loops and listeners on the window.
   */
  whileShown(start: (shown: AbortSignal) => void): void;
  /** Aborted when another link to this view takes its place: free resources then. */
  readonly signal: AbortSignal;
}

export interface ViewModule {
  /**
   * Fills `root`, which has the class `view-NAME`. Needs one `h1`. If it throws a plain `Error`,
   * users are shown the message; any other kind is taken for a failed download.
   */
  mount(root: HTMLElement, context: ViewContext): Promise<void>;
}

export interface View {
  /** Its place in the address: `#name?v=1&key=value`. */
  name: string;
  title: string;
  load(): Promise<ViewModule>;
}
