// Speech in and out, where the browser has it. Both are off until their button is pressed.

import { byId } from "../dom.js";

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
const PITCHES = [1, 1.3, 0.75, 1.15, 0.6, 1.45, 0.9];
const PROBLEMS = {
  "not-allowed": "The browser does not let this page use the microphone.",
  "audio-capture": "No microphone was found.",
  "no-speech": "Nothing was heard.",
  network: "The browser could not reach its speech service.",
};

const [aloud, dictate] = ["aloud", "dictate"].map(byId);
const isOn = (button) => button.getAttribute("aria-pressed") === "true";
let listening;

aloud.hidden = !window.speechSynthesis;
aloud.addEventListener("click", () => {
  aloud.setAttribute("aria-pressed", !isOn(aloud));
  speechSynthesis.getVoices(); // some browsers load them only when first asked
  speechSynthesis.cancel();
});

export function speak({ text, lang, from }, language) {
  if (!isOn(aloud) || !text) return;
  const speech = new SpeechSynthesisUtterance(text);
  speech.lang = lang || language || navigator.language;
  const base = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  const voices = speechSynthesis
    .getVoices()
    .filter((each) => base(each.lang) === base(speech.lang));
  // When the voices run out, the pitch tells speakers apart.
  const [number, count] = [from.number - 1, voices.length || 1];
  speech.voice = voices[number % count] ?? null;
  speech.pitch = PITCHES[Math.floor(number / count) % PITCHES.length];
  speechSynthesis.speak(speech);
}

export function hush() {
  if (isOn(aloud)) speechSynthesis.cancel();
  listening?.abort();
}

/** `begin()` is called at each press, and returns {language, hear(text), finish(), fail(why)}. */
export function offerDictation(begin) {
  dictate.hidden = !Recognition;
  dictate.addEventListener("click", () => {
    if (listening) return listening.stop();
    hush(); // or it would take down the assistant's words
    const { language, hear, finish, fail } = begin();
    let heard = false;
    listening = new Recognition();
    listening.lang = language || navigator.language;
    listening.interimResults = true;
    listening.onresult = ({ results }) => {
      hear(Array.from(results, (result) => result[0].transcript).join(""));
      heard = results[results.length - 1].isFinal;
    };
    listening.onerror = ({ error }) => {
      heard = false;
      if (error !== "aborted") fail(PROBLEMS[error] ?? `Speech recognition failed (${error}).`);
    };
    listening.onend = () => {
      listening = null;
      dictate.setAttribute("aria-pressed", false);
      if (heard) finish();
    };
    dictate.setAttribute("aria-pressed", true);
    listening.start();
  });
}
