// The chat page: takes what the user does to the assistant, and its reply to each view.

import { tabs } from "../components.js";
import { byId } from "../dom.js";
import * as about from "./about.js";
import * as composer from "./composer.js";
import { HERE, key, post } from "./connection.js";
import { Conversation, isBlank } from "./conversation.js";
import { randomId, utterance, write } from "./envelopes.js";
import * as inspector from "./inspector.js";
import * as sequence from "./sequence.js";
import * as speech from "./speech.js";
import * as transcript from "./transcript.js";

const [page, dialog] = ["page", "key-dialog"].map(byId);
const selectTab = tabs(byId("tabs"));
const locked = "locked" in page.dataset;
const firstName = byId("name").textContent;
const NEEDS_KEY = { status: 401, problem: "This assistant needs an API key." };

let conversation;
let waiting; // the AbortController of the request that is under way
let failed; // the last exchange, if it got no envelope in reply

const language = () => conversation.manifest?.languages[0];

function restart() {
  const name = locked ? firstName : (conversation?.host.name ?? firstName);
  conversation = new Conversation(HERE, name, conversation?.regulars);
  waiting?.abort();
  setWaiting(null);
  failed = null;
  speech.hush();
  for (const view of [transcript, sequence, inspector]) view.clear();
  about.show(conversation);
  composer.offer(conversation);
  byId("show-key").classList.toggle("on", Boolean(key.value));
  if (locked && !key.value) fail(NEEDS_KEY);
  else send([{ type: "invite" }]);
}

function say({ text, whispered, to }) {
  const events = [];
  if (text) events.push(utterance(text, to?.uri));
  if (whispered) events.push(utterance(whispered, (to ?? conversation.host).uri, true));
  speech.hush();
  send(events);
}

function answer(question, word) {
  const to = question.from === conversation.host ? undefined : question.from;
  say({ [question.private ? "whispered" : "text"]: word, to });
}

function prepare(events) {
  const dialect = byId("dialect").querySelector(":checked").value;
  return { id: randomId(), envelope: write(dialect, conversation.id, events) };
}

function send(events) {
  const exchange = prepare(events);
  exchange.spoken = events.filter((event) => event.type === "utterance");
  const shown = exchange.spoken.map((event) => ({
    ...event,
    from: conversation.user,
    to: event.to && conversation.find(event.to),
  }));
  exchange.markFailed = transcript.showSent(shown, () => inspect(exchange.entry));
  deliver(exchange);
}

/** A second try has the same ids as the first, so the server never takes it for a new turn. */
async function deliver(exchange) {
  const [current, controller] = [conversation, new AbortController()];
  failed = null;
  exchange.markFailed(false);
  setWaiting(controller);
  transcript.showWaiting(() => controller.abort());
  const reply = await roundTrip(exchange, controller.signal);
  // Apart from the invite, or a floor would answer with its manifest and seat nobody.
  const query = !reply.problem && !current.begun && prepare([{ type: "getManifests" }]);
  const published = query && (await roundTrip(query, controller.signal));
  if (conversation !== current) return;

  const failure = [reply, published].find((each) => each.problem);
  if (failure) {
    failed = exchange;
    exchange.markFailed(true);
    fail(failure);
  } else {
    const described = query && conversation.follow(query.envelope, published.document);
    transcript.setStatus();
    showReply(conversation.follow(exchange.envelope, reply.document), exchange, reply.entry);
    if (described) sequence.draw(described, conversation);
    conversation.begun = true;
  }
  setWaiting(null);
}

async function roundTrip(exchange, signal) {
  const [current, started] = [conversation, performance.now()];
  exchange.entry = inspector.addRequest(exchange.envelope, locked || Boolean(key.value));
  const response = await post(exchange, signal);
  if (conversation !== current) return { problem: "The conversation is over." };
  return { ...response, entry: inspector.addResponse(response, performance.now() - started) };
}

function showReply(events, exchange, entry) {
  const { user, host } = conversation;
  const answers = events.filter((e) => e.from !== user && e.type === "utterance" && !isBlank(e));
  // That the assistant came when the page invited it is no news.
  const news = events.filter(
    (e) => e.from !== user && !(e.from === host && e.type === "acceptInvite"),
  );
  about.show(conversation);
  composer.offer(conversation);
  sequence.draw(events, conversation);
  transcript.showReply(news, { inspect: () => inspect(entry), answer });
  if (exchange.spoken.length && !answers.length) transcript.note("No answer was given.");
  for (const each of answers) speech.speak(each, language());
}

function fail(response) {
  const ask = () => askForKey(response.problem);
  transcript.showFailure(response, { retry: () => deliver(failed), askForKey: ask });
  if (response.status === 401) ask();
  if (response.status === 413) composer.restore(failed.spoken);
}

function setWaiting(controller) {
  waiting = controller;
  // Until the invite is answered, we do not know the address that a whisper would go to.
  composer.hold(controller ? "still waiting for a reply" : !conversation.begun && "not connected");
}

function askForKey(why) {
  byId("key-why").textContent = why;
  byId("key").value = key.value;
  if (!dialog.open) dialog.showModal();
  byId("key").select();
}

function showDetails(shown) {
  page.classList.toggle("showing-details", shown);
  byId("show-details").setAttribute("aria-expanded", shown);
}

function inspect(entry) {
  showDetails(true);
  selectTab(byId("envelopes-tab"));
  inspector.reveal(entry);
}

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const entered = byId("key").value.trim();
  dialog.close();
  if (entered !== key.value) {
    // The server keeps each key's conversations apart, so this one cannot go on.
    composer.restore(failed?.spoken ?? []);
    key.set(entered);
    restart();
  } else if (failed) deliver(failed);
  if (!dialog.open) composer.focus();
});
byId("key-cancel").addEventListener("click", () => dialog.close());
byId("show-key").addEventListener("click", () =>
  askForKey(locked ? NEEDS_KEY.problem : "A key is optional here. Leave it empty to be anonymous."),
);
byId("restart").addEventListener("click", () => {
  showDetails(false);
  composer.focus();
  restart();
});
byId("show-details").addEventListener("click", () =>
  showDetails(!page.classList.contains("showing-details")),
);
composer.onSubmit(say);
speech.offerDictation(() => ({
  ...composer.dictation(),
  language: language(),
  fail: transcript.note,
}));
composer.focus();
restart();
