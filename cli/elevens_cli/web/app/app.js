// Starts the app: shows the screen that the address names, and the wait for the engine.
import * as engine from "./engine.js";
import { CoachScreen } from "./screens/coach.js";
import { OddsScreen } from "./screens/odds.js";
import { PlayScreen } from "./screens/play.js";
import { SolveScreen } from "./screens/solve.js";
import { element, setAttributes } from "./table/dom.js";

/** @type {Record<string, new (opening: Opening) => AppScreen>} */
const SCREENS = { play: PlayScreen, solve: SolveScreen, coach: CoachScreen, odds: OddsScreen };
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** Each is made when it is first shown, and then kept. @type {Map<string, AppScreen>} */
const made = new Map();

/**
 * An address such as #play?game=tens&deal=5 names a screen, and what to open there.
 * @param {Opening} opening
 */
function route(opening) {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : "play";
  const screen = made.get(name) ?? new SCREENS[name](opening);
  if (!made.has(name)) main.append(screen.node);
  made.set(name, screen);
  for (const other of made.values()) other.node.hidden = other !== screen;
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name}`;
    setAttributes(link, { "aria-current": isCurrent && "page" });
    if (isCurrent) document.title = `${link.textContent} · Elevens`;
  }
  window.scrollTo(0, 0);
  if (query) {
    history.replaceState(null, "", `#${name}`); // or a reload would deal it afresh
    screen.follow?.(new URLSearchParams(query));
  }
}

async function showTheWait() {
  const notice = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const [words, bar] = notice.children;
  engine.progress((fraction, text) => {
    words.textContent = text;
    setAttributes(bar, { value: fraction });
  });
  notice.hidden = false;
  try {
    await engine.ready;
    notice.hidden = true;
    document.documentElement.dataset.engine = "ready";
  } catch (error) {
    notice.replaceChildren(`The solver could not be loaded. ${error instanceof Error ? error.message : ""}`);
    notice.classList.add("bad");
  }
}

async function start() {
  /** @type {Opening} */
  let opening;
  try {
    opening = await (await fetch("opening.json")).json();
  } catch {
    main.append(element("p", { role: "alert" }, "The games could not be loaded. Reload the page to try again."));
    return;
  }
  window.addEventListener("hashchange", () => route(opening));
  route(opening);
}

// A file that is dropped beside its target must not take the app's place.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
showTheWait();
start();
