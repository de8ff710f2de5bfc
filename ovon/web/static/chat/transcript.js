// The conversation as the user reads it: messages, notices, waiting and failures.

import { avatar, followEnd } from "../components.js";
import { announce, byId, fill, h, icon, shorten } from "../dom.js";
import { isBlank } from "./conversation.js";
import { isTrouble, named, phrases } from "./notices.js";

const PATIENCE = 8000; // milliseconds before we offer to stop waiting

const [scroller, items, status, latest] = ["scroller", "transcript", "status", "latest"].map(byId);
const end = followEnd(scroller, scroller.firstElementChild, () => (latest.hidden = true));
let timer;

latest.addEventListener("click", () => {
  end.jump();
  scroller.focus();
});

export function clear() {
  fill(items);
  setStatus();
  end.jump();
}

/** The user's own words, shown at once. Returns a function that marks them as unanswered. */
export function showSent(events, inspect) {
  for (const buttons of items.querySelectorAll(".answers")) remove(buttons);
  const shown = events.map((event) => message(event, "li.message.mine", inspect));
  items.append(...shown);
  end.jump();
  return (failed) => shown.forEach((item) => item.classList.toggle("failed", failed));
}

/** What the others did. `answer(question, word)` is called for a click on Yes or No. */
export function showReply(events, { inspect, answer }) {
  let run = [];
  const count = items.childElementCount;
  const endRun = () => {
    const said = phrases(run);
    if (said.length) note(said.map((phrase, at) => [at && " · ", phrase]));
    run = [];
  };
  for (const event of events) {
    if (event.type !== "utterance") run.push(event);
    else if (!isBlank(event)) {
      endRun();
      const buttons = event.asks && yesOrNo((word) => answer(event, word));
      items.append(message(event, "li.message", inspect, buttons));
      const extras = [event.image && " With an image.", event.asks && " Answer yes or no."];
      const verb = event.private ? "whispers" : "says";
      announce(`${event.from.name} ${verb}: ${event.text}${extras.filter(Boolean).join("")}`);
    }
  }
  endRun();
  if (!end.following) latest.hidden = false;
  else requestAnimationFrame(() => keepStartInView(items.children[count]));
}

export function note(...words) {
  const item = h("li.notice", {}, words);
  items.append(item);
  announce(item.textContent);
}

export function showWaiting(stop) {
  const dots = h("span.dots", { "aria-hidden": "true" }, h("i"), h("i"), h("i"));
  const waiting = h("div.waiting", {}, dots, h("span.muted", {}, "Waiting for a reply"));
  setStatus(waiting);
  timer = setTimeout(() => {
    waiting.append(h("button.button.quiet", { onclick: stop }, "Stop waiting"));
    announce("Still waiting for a reply.");
  }, PATIENCE);
}

export function showFailure({ status: code, problem, detail, wait }, { retry, askForKey }) {
  const button =
    code === 401
      ? h("button.button.primary", { onclick: askForKey }, "Enter a key")
      : code !== 413 && h("button.button", { onclick: retry }, "Send again");
  const advice = [
    code === 429 && wait && `Wait ${wait} second${wait === 1 ? "" : "s"}.`,
    code !== 401 && button && "Sending again is safe: a message is never answered twice.",
  ];
  const words = h(
    "div",
    { role: "alert" },
    h("p", {}, h("strong", {}, problem)),
    detail && h("p.muted", { dir: "auto" }, shorten(detail, 500)),
    h("p.muted", {}, advice.filter(Boolean).join(" ")),
  );
  setStatus(h("div.callout.bad", {}, words, button && h("div.buttons", {}, button)));
  end.jump();
}

export function setStatus(content) {
  clearTimeout(timer);
  if (status.firstChild) remove(status.firstChild);
  fill(status, content);
}

/** Focus must not be lost with a button that has done its job. */
function remove(element) {
  const touch = matchMedia("(pointer: coarse)").matches; // where the box would raise a keyboard
  if (element.contains(document.activeElement)) (touch ? scroller : byId("message")).focus();
  element.remove();
}

/** An answer that is longer than the window is read from its beginning. */
function keepStartInView(first) {
  if (!first?.isConnected) return;
  const above = scroller.getBoundingClientRect().top - first.getBoundingClientRect().top;
  const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  if (below + above <= 0) return;
  end.following = false;
  scroller.scrollTop -= above + 12;
}

function message(event, kind, inspect, buttons) {
  const { from, to, text, image, lang } = event;
  const now = new Date();
  const label = "Show the envelope";
  const heading = h(
    "div.heading",
    {},
    named(from),
    event.private && h("span.aside", {}, icon("lock"), "whispered"),
    to &&
      (event.private || to.number > 0) &&
      h("span.aside", {}, "to ", to.number ? named(to) : "you"),
    h("time", { datetime: now.toISOString() }, now.toLocaleTimeString([], { timeStyle: "short" })),
    // Not a tab stop, or there would be one per message. The Envelopes tab has them all.
    h(
      "button.inspect",
      { onclick: inspect, tabindex: -1, "aria-label": label, title: label },
      icon("envelope"),
    ),
  );
  const broken = ({ target }) => target.replaceWith(h("p.muted", {}, "The image cannot be shown."));
  const bubble = h(
    "div.bubble",
    {},
    text && h("p", { dir: "auto", lang: lang || undefined }, text),
    image && h("img", { src: image, alt: `An image from ${from.name}`, onerror: broken }),
    buttons,
  );
  const item = h(kind, { "--hue": from.hue }, avatar(from), heading, bubble);
  item.classList.toggle("private", Boolean(event.private));
  item.classList.toggle("apology", isTrouble(event));
  return item;
}

function yesOrNo(answer) {
  return h(
    "div.answers.buttons",
    { role: "group", "aria-label": "Your answer" },
    h("button.button.primary", { onclick: () => answer("yes") }, "Yes"),
    h("button.button", { onclick: () => answer("no") }, "No"),
  );
}
