// Talking to the server. The key travels in a header, never in a cookie or a query.
import { redraw, set, store, tell } from "./store.js";

/** @import { State } from "./types.js" */

const RETRY_MILLISECONDS = 1000;
const UNREACHABLE = "The computer does not answer: check that spellhelper serve is still running.";

let key = localStorage.getItem("key") ?? "";
let listening = new AbortController();
/** @typedef {{subject: string, value?: any, error?: string}} Loaded */
/** @type {Map<string, Loaded>} */
const loaded = new Map();
/** @type {Set<string>} */
const asked = new Set();

export class Refusal extends Error {
  /** @param {string} text @param {string} code */
  constructor(text, code) {
    super(text);
    this.code = code;
  }
}

/** @param {string} text */
export function useKey(text) {
  key = text.replace(/[^\w-]/g, "");
  localStorage.setItem("key", key);
  loaded.clear();
  listening.abort();
}

/** Take the key, or a ticket for it, out of the address. */
export async function enter() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [newKey, ticket] = [given.get("key"), given.get("ticket")];
  if (newKey === null && ticket === null) return;
  history.replaceState(null, "", `${location.pathname}#${given.get("screen") ?? ""}`);
  if (newKey) useKey(newKey);
  if (ticket) {
    const headers = { Authorization: `Bearer ${ticket}` };
    const answer = await fetch("/api/ticket", { method: "POST", headers });
    if (answer.ok) useKey((await answer.json()).key);
  }
}

/** @param {string} path @param {RequestInit} [options] @throws {Refusal} */
export async function request(path, options = {}) {
  let answer;
  try {
    const headers = { Authorization: `Bearer ${key}` };
    answer = await fetch(`/api/${path}`, { ...options, headers });
    if (answer.ok) {
      const isJson = answer.headers.get("content-type") === "application/json";
      return await (isJson ? answer.json() : answer.blob());
    }
  } catch {
    throw new Refusal(UNREACHABLE, "unreachable");
  }
  const { error, code } = await answer.json().catch(() => ({ error: answer.statusText }));
  throw new Refusal(error, code);
}

/** Answers can overtake each other, so only a later state is taken. @param {State} state */
function accept(state) {
  const old = store.state;
  if (old?.run !== state.run || old.version <= state.version) store.state = state;
  if (old && state.trouble && state.trouble.id !== old.trouble?.id)
    store.error = state.trouble.text;
  set(store, { link: "connected" });
}

/**
 * Send something that changes the state. A failure is shown, and gives null.
 * @param {string} path
 * @param {BodyInit} body
 * @param {string} [busy] What to say meanwhile.
 * @returns {Promise<{state: State} & Record<string, any> | null>}
 */
export async function send(path, body, busy) {
  set(store, { error: null, busy: busy ?? store.busy });
  try {
    const answer = await request(path, { method: "POST", body });
    accept(answer.state);
    if (answer.note) tell(answer.note);
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    set(store, { error: error.message });
    return null;
  } finally {
    if (busy) set(store, { busy: null });
  }
}

/** Commands go one at a time, each about the board that the last one left. @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/** @param {string} name @param {object} [values] @param {string} [busy] */
export function command(name, values = {}, busy) {
  const sent = lastCommand.then(() => {
    const position = store.state?.game?.position;
    return send(`do/${name}`, JSON.stringify({ position, ...values }), busy);
  });
  lastCommand = sent;
  return sent;
}

/**
 * Something that is fetched when a screen first asks for it, and kept while one still does.
 * Until it comes, `value` is the last answer that was `of` the same thing, if there is one.
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @returns {{value?: any, error?: string}}
 */
export function load(path, query = {}) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  const name = `${path}?${new URLSearchParams(pairs)}`;
  asked.add(name);
  const known = loaded.get(name);
  if (known) return known;
  const subject = `${path} ${query.of}`;
  /** @type {Loaded} */
  const entry = { subject, value: [...loaded.values()].find((e) => e.subject === subject)?.value };
  loaded.set(name, entry);
  request(name).then(
    (value) => set(entry, { value: value instanceof Blob ? URL.createObjectURL(value) : value }),
    (error) => set(entry, { value: undefined, error: error.message }),
  );
  return entry;
}

/** Drop what no screen has asked for since the last call. */
export function forgetUnasked() {
  for (const [name, { value }] of loaded) {
    if (asked.has(name)) continue;
    if (typeof value === "string") URL.revokeObjectURL(value);
    loaded.delete(name);
  }
  asked.clear();
}

/** Ask again at once. A phone that wakes may be holding a dead connection. */
export function reconnect() {
  listening.abort();
}

/**
 * Keep `store.state` current: the server holds each request until something changes.
 * @param {() => boolean} wanted False while nobody can see the page. A browser allows a site only
 *   six connections, which forgotten tabs would use up.
 */
export async function listen(wanted) {
  for (;;) {
    listening = new AbortController();
    const { signal } = listening;
    const woken = new Promise((resolve) => signal.addEventListener("abort", resolve));
    if (!key) set(store, { link: "locked" });
    if (!key || (store.state && !wanted())) {
      await woken;
      continue;
    }
    const known = store.link === "connected" && store.state;
    try {
      const query = known ? `?run=${known.run}&version=${known.version}` : "";
      accept(await request(`state${query}`, { signal }));
      if (!known) loaded.clear();
    } catch (error) {
      if (signal.aborted) continue;
      const locked = error instanceof Refusal && error.code === "wrong-key";
      store.link = locked ? "locked" : "lost";
      redraw();
      const pause = new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      await Promise.race(locked ? [woken] : [woken, pause]);
    }
  }
}
