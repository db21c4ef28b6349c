// @ts-check
// Requests to the studio's server.

import { draw, state } from "./state.js";

export class Refusal extends Error {
  /** @param {number} status 0 if there was no answer. @param {Problem} problem */
  constructor(status, problem) {
    super(problem.message);
    this.status = status;
    this.problem = problem;
  }
}

/** @param {string} address @param {RequestInit} [options] */
export async function request(address, options) {
  // The studio may also stop halfway through an answer.
  const response = await fetch(address, options)
    .then(async (answer) => (await answer.clone().blob()) && answer)
    .catch(() => null);
  const stopped = !response || response.status === 403;
  if (stopped !== state.stopped) {
    state.stopped = stopped;
    draw();
  }
  if (stopped) throw new Refusal(0, { message: "The studio has stopped." });
  if (response.ok) return response;
  const message =
    response.status === 404
      ? "This is no longer in the lesson, or the lesson's file was moved."
      : "Something went wrong. The studio's own window says what.";
  throw new Refusal(response.status, await response.json().catch(() => ({ message })));
}

/** @param {string} address */
export const get = async (address) => (await request(address)).json();

/** @param {string} address @param {any} [body] */
export async function post(address, body = null) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return (await request(address, { method: "POST", body: sent })).json();
}

/** @param {unknown} error Anything but a refusal is a fault of the page, and is thrown again. */
export function refusalIn(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @typedef {{value: any, problem: Problem | null, asked: string, of: string, busy: boolean, at: number}} Feed */
/** @type {Map<string, Feed>} */
const feeds = new Map();

/**
 * What the server has at an address, asked for again whenever that or the lesson changes. The last
 * answer stands meanwhile, and there is one request at a time for each `name`.
 * @param {string} address @param {{name?: string, ask?: boolean}} options
 */
export function follow(address, { name = address, ask = true } = {}) {
  const feed = feeds.get(name) ?? {
    value: null,
    problem: null,
    asked: "",
    of: "",
    busy: false,
    at: 0,
  };
  const wanted = `${address} ${state.saved?.version}`;
  feeds.set(name, feed);
  if (ask && feed.asked !== wanted && !feed.busy && !state.stopped) refresh(feed, address, wanted);
  return { ...feed, isFresh: feed.of === wanted };
}

/** @param {Feed} feed @param {string} address @param {string} wanted */
async function refresh(feed, address, wanted) {
  Object.assign(feed, { busy: true, asked: wanted });
  try {
    Object.assign(feed, { value: await get(address), problem: null, at: Date.now(), of: wanted });
  } catch (error) {
    const { status, problem } = refusalIn(error);
    Object.assign(feed, status ? { problem, of: wanted } : { asked: "" });
  }
  feed.busy = false;
  draw();
}

/** @param {string} [only] The name of one, in place of all. */
export function askAgain(only) {
  for (const [name, feed] of feeds) if (!only || name === only) feed.asked = "";
  draw();
}
