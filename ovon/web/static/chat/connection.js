// Posting to the page's own address, the API key, and the same request as a curl line.

import { bodyOf, string } from "./envelopes.js";

export const HERE = location.origin + location.pathname;

const SLOT = `ovon-key:${HERE.replace(/\/$/, "")}`;
const LONGEST_ARGUMENT = 30_000; // characters; Linux takes 128 KiB
const EXPLANATIONS = {
  0: "No reply came. The server may be down, or you may be offline.",
  401: "This assistant needs an API key.",
  413: "That message is too long.",
  429: "Too many messages for now.",
  503: "The assistant is busy or unavailable just now.",
};

export const key = {
  value: stored((storage) => storage.getItem(SLOT)) ?? "",
  set(value) {
    this.value = value;
    stored((storage) => (value ? storage.setItem(SLOT, value) : storage.removeItem(SLOT)));
  },
};

function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // storage is blocked, so the key lasts until the page is left
  }
}

/** Resolves to {status, document, problem}, and never fails. The status of no response is 0. */
export async function post({ id, envelope }, signal) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": id };
  if (key.value) headers.Authorization = `Bearer ${key.value}`;
  let response, text, document;
  try {
    const body = JSON.stringify(envelope);
    response = await fetch(HERE, { method: "POST", headers, body, signal, redirect: "error" });
    text = await response.text();
  } catch {
    return { status: 0, problem: signal.aborted ? "You stopped waiting." : EXPLANATIONS[0] };
  }
  try {
    document = JSON.parse(text);
  } catch {
    document = text; // such as a proxy's error page
  }
  const { status } = response;
  if (response.ok && Array.isArray(bodyOf(document)?.events)) return { status, document };
  let problem = EXPLANATIONS[status] ?? `The server answered with status ${status}.`;
  if (response.ok) problem = "The reply was not an envelope.";
  if (status === 401 && key.value) problem = "That API key is not known here.";
  const detail = status === 401 || status === 429 ? "" : string(document?.error);
  const wait = Number(response.headers.get("Retry-After")) || 0;
  return { status, document, problem, detail, wait };
}

/** For a POSIX shell. Whatever a terminal might act on, or hide, is written as a JSON escape. */
export function curlLine(envelope, keyed) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const body = JSON.stringify(envelope).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) =>
    character.split("").map(escaped).join(""),
  );
  const authorization = keyed ? ' -H "Authorization: Bearer $OVON_CLIENT_KEY"' : "";
  const curl = `curl -g ${quoted(HERE)} -H 'Content-Type: application/json'${authorization}`;
  return body.length > LONGEST_ARGUMENT
    ? `printf %s ${quoted(body)} | ${curl} --data-binary @-`
    : `${curl} --data-binary ${quoted(body)}`;
}
