// The way to the library, behind `elevens web`. The static site has its own file of this name,
// which runs the library in a worker; nothing else in the app knows which is in use.

/** Resolves once calls are answered without a wait. The server has nothing to load. */
export const ready = Promise.resolve();

/**
 * Tells the listener how the loading goes: the share done, if that is known, and a few words.
 * @param {(fraction: number | null, words: string) => void} listener
 */
export function progress(listener) {
  listener(1, "Ready");
}

/**
 * The reply to one request. To cancel it, abort the signal.
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<object>}
 */
export async function call(request, signal) {
  const response = await fetch("call", { method: "POST", body: JSON.stringify(request), signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The solver does not answer. Is `elevens web` still running?");
  });
  if (!response.ok) throw new Error(`The solver failed: ${await response.text()}`);
  return response.json();
}
