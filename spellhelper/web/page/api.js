// Talking to the server: the one way to send a command, and what screens load for themselves.
import { listening, reconnected, Refusal, request } from "./connection.js";
import { accept, set, store, tell } from "./store.js";

/** @import { State } from "./types.js" */
/** @typedef {{state: State} & Record<string, any>} Answer */
/** @typedef {{subject: string, value?: any, error?: string}} Loaded */

/** A quick command with no answer by then is sent again, on a new connection. */
const SILENCE_MILLISECONDS = 10_000;
/** Among a command's values, this says that it holds whatever has become of the board. */
export const ANY_STATE = { stamp: null };

/** Settles once all that the player has done so far is done. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The commands that await their answer. @type {Set<string>} */
const pending = new Set();
/** @type {Map<string, Loaded>} */
const loaded = new Map();
/** @type {Set<string>} */
const asked = new Set();

/**
 * Send a command, on the state that is now on show. A repeat or a stale one does nothing.
 * A failure is shown, and gives null.
 * @param {string} name @param {object} [values] @param {string} [busy] What to say meanwhile.
 */
export async function command(name, values = {}, busy) {
  const body = JSON.stringify({ run: store.state?.run, stamp: store.state?.stamp, ...values });
  if (pending.has(name + body)) return null;
  pending.add(name + body);
  return enqueue(`do/${name}`, body, busy).finally(() => pending.delete(name + body));
}

/** As `command`, with an Undo beside its note. @param {string} name @param {string} opposite @param {object} values @param {string} [note] */
export async function undoable(name, opposite, values, note) {
  const answer = await command(name, values);
  if (answer) tell(note ?? answer.note, { label: "Undo", action: () => command(opposite, values) });
  return answer;
}

/** As `command`, for a file or a long text. @param {string} name It may have a query. @param {Blob | string} content @param {string} [busy] */
export async function send(name, content, busy) {
  const limit = store.state?.upload_limit ?? Infinity;
  if (!(content instanceof Blob) || content.size <= limit) {
    return enqueue(`upload/${name}`, content, busy);
  }
  set(store, { error: `That file is over ${limit / 2 ** 20} MB: choose a smaller one.` });
  return null;
}

/** The last key's turn. @type {Promise<unknown>} */
let keys = Promise.resolve();

/** Act on a key once all before it have been saved and drawn. @param {() => unknown} action */
export function inTurn(action) {
  const drawn = () => new Promise((resolve) => setTimeout(resolve));
  keys = keys.then(async () => {
    await queue;
    await drawn();
    void action();
  });
}

/** @param {string} path @param {BodyInit} body @param {string} [busy] */
function enqueue(path, body, busy) {
  const answer = queue.then(() => deliver(path, body, busy));
  queue = answer.catch(() => {});
  return answer;
}

/** @param {string} path @param {BodyInit} body @param {string} [busy] @returns {Promise<Answer | null>} */
async function deliver(path, body, busy) {
  set(store, { error: null, note: null, offer: null, busy: busy ?? null });
  // The server does nothing twice under one name, so a lost request can safely go again.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(3)).join("-") };
  for (let tries = 1; ; tries++) {
    try {
      const signal = busy ? null : AbortSignal.timeout(SILENCE_MILLISECONDS);
      const answer = await request(path, { method: "POST", body, headers, signal });
      accept(answer.state);
      if (answer.note) tell(answer.note);
      set(store, { busy: null });
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "unreachable" && tries < 4) {
        await reconnected();
        continue;
      }
      const isStale = error.code === "board-changed";
      if (isStale) tell(error.message);
      set(store, isStale ? { busy: null, dialog: null } : { busy: null, error: error.message });
      return null;
    }
  }
}

/** @param {string} path @param {Record<string, string | number>} query */
const address = (path, query) =>
  `${path}?${new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))}`;

/**
 * A query's answer, fetched when a screen first asks for it and kept while one still does.
 * Until it comes, `value` is the last answer that was `of` the same thing. A file gives its URL.
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @returns {{value?: any, error?: string}}
 */
export function load(path, query = {}) {
  const name = address(path, query);
  asked.add(name);
  const known = loaded.get(name);
  if (known) return known;
  const subject = `${path} ${query.of}`;
  /** @type {Loaded} */
  const entry = { subject, value: [...loaded.values()].find((e) => e.subject === subject)?.value };
  loaded.set(name, entry);
  request(name).then(
    (value) => set(entry, { value: value instanceof Blob ? URL.createObjectURL(value) : value }),
    (error) =>
      error.code === "unreachable" || set(entry, { value: undefined, error: error.message }),
  );
  return entry;
}

/** Save a query's file. @param {string} path @param {Record<string, string | number>} query @param {string} filename */
export async function download(path, query, filename) {
  try {
    const href = URL.createObjectURL(await request(address(path, query)));
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    set(store, { error: error.message });
  }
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

listening.addEventListener("regained", () => {
  if (store.link !== "connected") loaded.clear();
});
