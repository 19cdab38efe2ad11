// Asking the library, and showing work that takes a while.
import { call } from "../engine.js";
import { button, element, setAttributes } from "../table/dom.js";

/**
 * The reply to a call. A refusal is thrown, as an Error with the library's message.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Name] & {warnings?: string[]}>}
 */
export async function ask(name, fields, signal) {
  const reply = await call({ call: name, ...fields }, signal);
  signal?.throwIfAborted();
  if ("error" in reply) throw new Error(String(reply.error));
  return /** @type {Replies[Name]} */ (reply);
}

/** One job at a time, with a notice that shows its progress and can cancel it. */
export class Work {
  #words = element("span");
  #bar = element("progress", { "aria-label": "Progress" });
  /** @type {AbortController | null} */
  #running = null;

  constructor() {
    this.node = element("div", { class: "work", role: "status", hidden: true },
      element("div", {}, this.#words, this.#bar), button({ class: "button" }, () => this.cancel(), "Cancel"));
  }

  get isRunning() {
    return this.#running !== null;
  }

  /**
   * Runs a job in place of any other. If it fails, `onError` gets the message.
   * @param {string} words
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {(message: string) => void} onError
   */
  async run(words, job, onError) {
    this.cancel();
    const mine = (this.#running = new AbortController());
    this.report(words);
    this.node.hidden = false;
    try {
      await job(mine.signal);
    } catch (error) {
      if (!mine.signal.aborted) onError(messageOf(error));
    } finally {
      if (this.#running === mine) this.cancel();
    }
  }

  /**
   * @param {string} words
   * @param {number} [fraction] the share done, if that is known
   */
  report(words, fraction) {
    this.#words.textContent = words;
    setAttributes(this.#bar, { value: fraction });
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    this.node.hidden = true;
  }
}

/** Taps that are dealt with in their order, however fast they come and however slow the engine is. */
export class Queue {
  #last = Promise.resolve();
  #onError;

  /** @param {(message: string) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  /** @param {() => unknown} action */
  add(action) {
    this.#last = this.#last.then(action).then(() => {}, (error) => this.#onError(messageOf(error)));
  }
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
