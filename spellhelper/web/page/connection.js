// The key, and keeping the state current. The key travels in a header, never in a cookie or query.
import { accept, set, store } from "./store.js";

const RETRY_MILLISECONDS = 1000;
/** A connection can die without a word, so none is trusted for longer than this. */
const RENEW_MILLISECONDS = 40_000;
const UNREACHABLE = "The computer does not answer: check that spellhelper is still running.";
const WRONG_KEY = "That key is wrong or out of date: use the link that spellhelper printed.";

/** Says `regained` just before the first state after a break is taken. */
export const listening = new EventTarget();
let key = storedKey();
let poll = new AbortController();

export class Refusal extends Error {
  /** @param {string} text @param {string} code */
  constructor(text, code) {
    super(text);
    this.code = code;
  }
}

/** With cookies blocked there is no storage, and the tab's history holds the key. */
function storedKey() {
  try {
    return localStorage.getItem("key") ?? "";
  } catch {
    return history.state?.key ?? "";
  }
}

/** @param {string} good */
export function useKey(good) {
  key = good;
  reconnect();
  try {
    localStorage.setItem("key", key);
  } catch {
    const keep = () => history.replaceState({ key }, "");
    addEventListener("hashchange", keep);
    keep();
  }
}

/** Take a key, or swap a ticket for one, unless the server refuses it. @param {string} text @param {"key" | "ticket"} [kind] */
export async function unlock(text, kind = "key") {
  const offered = text.replace(/[^\w-]/g, "");
  const headers = { Authorization: `Bearer ${offered}` };
  try {
    if (kind === "ticket") return useKey((await request(kind, { method: "POST", headers })).key);
    accept(await request("state", { headers }));
    set(store, { error: null });
    useKey(offered);
  } catch (error) {
    const isWrong = error instanceof Refusal && error.code === "wrong-key";
    if (kind === "key" || !key) set(store, { error: isWrong ? WRONG_KEY : UNREACHABLE });
  }
}

/** Take the key, or a ticket for it, out of the address. */
export async function enter() {
  const given = new URLSearchParams(location.hash.slice(1));
  const kind = given.has("key") ? "key" : given.has("ticket") ? "ticket" : null;
  if (!kind) return;
  history.replaceState(null, "", `${location.pathname}#${given.get("screen") ?? ""}`);
  await unlock(given.get(kind) ?? "", kind);
}

/** @param {string} path @param {RequestInit} [options] @throws {Refusal} */
export async function request(path, options = {}) {
  let answer;
  try {
    const headers = { Authorization: `Bearer ${key}`, ...options.headers };
    answer = await fetch(`/api/${path}`, { ...options, headers });
    if (answer.ok) {
      const isJson = answer.headers.get("content-type") === "application/json";
      return await (isJson ? answer.json() : answer.blob());
    }
  } catch {
    if (!options.signal?.aborted && store.link === "connected") {
      set(store, { link: "lost" });
      reconnect();
    }
    throw new Refusal(UNREACHABLE, "unreachable");
  }
  const { error, code } = await answer.json().catch(() => ({ error: answer.statusText }));
  throw new Refusal(error, code);
}

/** Ask again at once. A phone that wakes may be holding a dead connection. */
export const reconnect = () => poll.abort();

/** Ask again, and settle when the server answers. */
export function reconnected() {
  reconnect();
  return new Promise((resolve) => listening.addEventListener("regained", resolve, { once: true }));
}

/**
 * Keep `store.state` current: the server holds each request until something changes.
 * @param {() => boolean} wanted False while nobody can see the page. A browser allows a site only
 *   six connections, which forgotten tabs would use up.
 */
export async function listen(wanted) {
  addEventListener("storage", () => useKey(storedKey())); // Another tab has renewed it.
  setInterval(reconnect, RENEW_MILLISECONDS);
  for (let query = ""; ;) {
    poll = new AbortController();
    const { signal } = poll;
    const woken = new Promise((resolve) => signal.addEventListener("abort", resolve));
    if (!key) set(store, { link: "locked" });
    try {
      if (!key || (store.state && !wanted())) await woken;
      const state = await request(`state${query}`, { signal });
      if (!query) listening.dispatchEvent(new Event("regained"));
      accept(state);
      set(store, { link: "connected", error: store.error === UNREACHABLE ? null : store.error });
      query = `?run=${state.run}&version=${state.version}`;
    } catch (error) {
      query = "";
      if (signal.aborted) continue;
      const locked = error instanceof Refusal && error.code === "wrong-key";
      set(store, locked ? { link: "locked", state: null, dialog: null } : { link: "lost" });
      const pause = new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      await Promise.race(locked ? [woken] : [woken, pause]);
    }
  }
}
