// Storage throws where it is blocked, as in a sandboxed frame. The page then simply forgets.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {string} key @param {Store} [store] */
export function recall(key, store = "localStorage") {
  try {
    return window[store].getItem(`hyperplane.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value @param {Store} [store] */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`hyperplane.${key}`, value);
  } catch {}
}
