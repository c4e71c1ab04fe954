import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/fields.css";
import "./styles/blocks.css";
import "./styles/plot.css";
import "./styles/playground.css";
import "./styles/cannon.css";
import { address } from "./shell/address.js";
import { startRouter } from "./shell/router.js";
import { themeButton } from "./shell/theme.js";
import { copyButton } from "./ui/copy.js";
import { find } from "./ui/dom.js";

find("#tools").append(copyButton("Copy link", address), themeButton());

// The header wraps to suit its text, and a view that fills the screen must know its height.
const masthead = find(".masthead");
const measure = () =>
  document.documentElement.style.setProperty("--masthead", `${masthead.offsetHeight}px`);
new ResizeObserver(() => requestAnimationFrame(measure)).observe(masthead);

// Each view's code and WebAssembly are fetched when it is first opened.
startRouter([
  { name: "playground", title: "Playground", load: () => import("./playground/view.js") },
  { name: "cannon", title: "Cannon calculator", load: () => import("./cannon/view.js") },
  { name: "range", title: "Rocket range", load: () => import("./range/view.js") },
  { name: "naval", title: "Naval battle", load: () => import("./naval/view.js") },
]);
measure();
