// Input that is still being entered, with the work and the refusal that belong to it.
import { Work } from "./ask.js";
import { Refusal } from "./fields.js";

/** @template {SolveState | CoachState} S */
export class Draft {
  refusal = new Refusal();

  /**
   * @param {import("../state/kept.js").Kept<S>} kept
   * @param {AbortSignal} visit
   */
  constructor(kept, visit) {
    this.kept = kept;
    this.work = new Work(visit);
  }

  /**
   * Any answer to what was there before is then out of date.
   * @param {Partial<S>} changes
   */
  change(changes) {
    this.work.cancel();
    this.refusal.clear();
    this.kept.change(changes);
  }

  /**
   * A change that calls for other controls.
   * @param {Partial<S>} changes
   */
  rearrange(changes) {
    this.change(changes);
    this.show();
  }

  /** Each screen makes its controls here, from what is kept. */
  show() {}

  /** @type {(name: string) => [string, (value: string) => void]} a field's value, and its setter */
  field(name) {
    const set = (/** @type {string} */ value) => this.change({ ...this.kept.state, fields: { ...this.kept.state.fields, [name]: value } });
    return [this.kept.state.fields[name] ?? "", set];
  }
}
