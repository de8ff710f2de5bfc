// Every envelope that was sent or received.

import { copyButton, disclosure, followEnd, jsonView } from "../components.js";
import { byId, fill, h, shorten } from "../dom.js";
import { curlLine } from "./connection.js";
import { bodyOf, read } from "./envelopes.js";

const items = h("ol");
const end = followEnd(fill(byId("envelopes"), items), items);
let lastCurl;

export function clear() {
  fill(items);
  end.jump();
}

export function addRequest(envelope, keyed) {
  lastCurl = () => curlLine(envelope, keyed);
  return add("Sent", envelope, h("span.chip", {}, Object.keys(envelope)[0]));
}

export function addResponse({ status, document, problem }, milliseconds) {
  const outcome = status ? `${status} · ${Math.round(milliseconds)} ms` : "no reply";
  const chip = h(problem ? "span.chip.bad" : "span.chip", {}, outcome);
  return add(status ? "Received" : "Failed", document ?? problem, chip);
}

export function reveal(details) {
  end.following = false;
  details.open = true;
  details.firstChild.focus();
  // Its content is made once it is open, and only then is there room to scroll.
  setTimeout(() => details.scrollIntoView({ block: "start" }), 50);
}

function add(verb, document, chip) {
  const [sent, curl] = [verb === "Sent", lastCurl];
  const events = bodyOf(document) ? read(document).events : [];
  const gist = events.map((e) => (e.text && !e.private ? `“${shorten(e.text, 80)}”` : e.written));
  const summary = [h("strong", {}, verb), h("span.gist", {}, [...new Set(gist)].join(", ")), chip];
  const json = () => JSON.stringify(document, null, 2);
  const details = disclosure(summary, () => [
    h(
      "div.buttons",
      {},
      copyButton(sent ? "Copy as curl" : "Copy request as curl", curl),
      copyButton("Copy JSON", json),
    ),
    jsonView(document),
  ]);
  details.firstChild.addEventListener("click", () => (end.following = false));
  items.append(h(sent ? "li.sent" : "li", {}, details));
  return details;
}
