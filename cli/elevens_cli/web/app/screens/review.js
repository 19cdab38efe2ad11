// A game's review, which stands in for the game until it is closed.
import { button, element } from "../table/dom.js";
import { Stepper } from "../table/stepper.js";

export class ReviewPanel {
  node = element("div");
  #game;
  #onRewind;

  /**
   * @param {HTMLElement} game what it stands in for
   * @param {(moves: number) => void} [onRewind] takes the game back to so many moves, if it can go back
   */
  constructor(game, onRewind) {
    this.#game = game;
    this.#onRewind = onRewind;
  }

  /** @param {Replies["review"]} review */
  open({ story, lost_at: lostAt }) {
    const onRewind = this.#onRewind;
    const actions = [button({ class: "button small" }, () => this.close(), "Close")];
    const onLoss = [];
    if (lostAt && onRewind) {
      onLoss.push(button({ class: "button" }, () => {
        this.close();
        onRewind(lostAt - 1);
      }, `Retry move ${lostAt}`));
    }
    const stepper = new Stepper(story, { heading: "h1", actions, onLoss });
    this.#game.hidden = true;
    this.node.replaceChildren(stepper.node);
    if (lostAt) stepper.go(stepper.losingStep);
    this.node.querySelector("h1")?.focus();
  }

  close() {
    if (!this.#game.hidden) return;
    this.node.replaceChildren();
    this.#game.hidden = false;
    this.#game.querySelector("h1")?.focus();
  }
}
