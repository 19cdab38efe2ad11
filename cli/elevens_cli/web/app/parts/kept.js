// What a screen keeps in the browser, so that a reload loses nothing.

const PREFIX = "elevens/1/"; // the version of what is stored

/**
 * What was kept under a name, over these defaults.
 * @template {object} State
 * @param {string} name
 * @param {State} defaults
 * @returns {State}
 */
export function recall(name, defaults) {
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return defaults; // storage is turned off, or holds something else
  }
}

/**
 * Returns whether the browser took it.
 * @param {string} name
 * @param {object} state
 */
export function keep(name, state) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}
