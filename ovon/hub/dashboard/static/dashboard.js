// Keeps the page live by asking for it again, and sends its forms without leaving it.

import { announce, byId, fill } from "./dom.js";
import { patch } from "./patch.js";

const PAUSE = 700; // milliseconds, from one answer to the next request
const PATIENCE = { GET: 5000, POST: 30_000 };
const UNREACHABLE = "The hub cannot be reached, so this may not have been done.";
let asked = 0;
let timer, fading;

/** Trusted Types rule out DOMParser, and this parses a page without running any of it. */
function load(method, url, body) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "document";
    request.timeout = PATIENCE[method];
    request.onloadend = () => resolve({ page: request.response, ok: request.status === 200 });
    request.send(body);
  });
}

async function refresh() {
  clearTimeout(timer);
  const mine = ++asked;
  const { page } = await load("GET", location.href);
  if (mine !== asked) return; // a later answer may have come already
  if (!document.hidden) timer = setTimeout(refresh, PAUSE);
  const [live, login, problem] = ["live", "login", "problem"].map((id) => page?.getElementById(id));
  show("signed-out", login);
  show("refused", problem);
  show("unreachable", !live && !login && !problem);
  show("pulse", live);
  if (problem) patchText(byId("refused"), problem.textContent);
  if (live) update(page);
}

function update(page) {
  const root = document.documentElement;
  const atEnd = scrollY > 0 && root.scrollHeight - scrollY - innerHeight < 40;
  localise(page);
  for (const id of ["live", "logout"]) patch(byId(id), page.getElementById(id));
  if (atEnd && document.querySelector("[data-follow]")) scrollTo(0, root.scrollHeight);
}

const show = (id, shown) => byId(id).toggleAttribute("hidden", !shown);
const patchText = (element, text) => element.textContent === text || fill(element, text);

const clock = new Intl.DateTimeFormat([], { timeStyle: "medium", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "long" });

function localise(page) {
  for (const time of page.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.title = calendar.format(date);
    if ("clock" in time.dataset) time.textContent = clock.format(date);
  }
}

function tell(text, bad = false) {
  clearTimeout(fading);
  fill(byId("outcome"), text);
  byId("toast").classList.toggle("bad", bad);
  show("toast", text);
  if (text) announce(text);
  if (!bad) fading = setTimeout(() => show("toast", false), 4000);
}

function agreed(question, verb) {
  const dialog = byId("question");
  fill(byId("asked"), question);
  fill(byId("agree"), verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

async function send(form, button) {
  if (form.ariaBusy) return;
  if (form.dataset.ask && !(await agreed(form.dataset.ask, button.textContent))) return;
  const body = new URLSearchParams(new FormData(form, button));
  form.ariaBusy = "true";
  const { page, ok } = await load("POST", form.action, body);
  if (ok && new URL(page.URL).pathname !== location.pathname) {
    location.assign(page.URL);
  } else if (ok) {
    await refresh();
    tell(button.dataset.done ?? form.dataset.done);
  } else {
    tell(page?.getElementById("problem")?.textContent ?? UNREACHABLE, true);
  }
  if (ok) form.reset();
  form.ariaBusy = null;
}

byId("live").addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter ?? event.target.querySelector("button"));
});
byId("live").addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  const sends = key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea");
  if (sends) target.form.requestSubmit();
});
byId("dismiss").addEventListener("click", () => tell(""));
document.addEventListener("visibilitychange", () => document.hidden || refresh());

localise(document);
show("pulse", true);
timer = setTimeout(refresh, PAUSE);
