// The message box, the whisper box, and the choice of addressee.

import { announce, byId, fill, h, shorten } from "../dom.js";

const [form, message, whisper, addressee, toggle] = [
  "composer",
  "message",
  "whisper",
  "addressee",
  "show-whisper",
].map(byId);
const whisperRow = byId("whisper-row");
let offered = { members: [] };
let held = "not connected";
let lastUsed = message;

const chosen = () => offered.members.find((member) => member.uri === addressee.value);
const active = () => (whisperRow.hidden || lastUsed !== whisper ? message : whisper);

/** `send({text, whispered, to})` is called with what the user wrote. */
export function onSubmit(send) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = message.value.trim();
    const whispered = whisperRow.hidden ? "" : whisper.value.trim();
    if (!text && !whispered) return;
    if (held) return announce(`Not sent: ${held}.`);
    write(message, "");
    if (whispered) write(whisper, "");
    send({ text, whispered, to: chosen() });
  });
}

/** While there is a reason, the user can write but not send. */
export function hold(reason) {
  held = reason;
  byId("send").setAttribute("aria-disabled", Boolean(reason));
}

export function offer({ host, members }) {
  const before = chosen();
  const changed = members.map(label).join() !== offered.labels;
  offered = { host, members, labels: members.map(label).join() };
  if (changed) {
    const option = (member) => h("option", { value: member.uri }, shorten(member.name, 40));
    fill(addressee, h("option", { value: "" }, "Everyone"), members.map(option));
  }
  addressee.value = members.includes(before) ? before.uri : "";
  byId("addressee-row").hidden = !members.length;
  // A whisper that was meant for somebody who has left must not go to the next in line.
  if (before && !members.includes(before) && whisper.value) showWhisper(false);
  setPlaceholders();
}

/** Put back words that did not arrive, unless there are new ones. */
export function restore(events) {
  for (const { text, private: whispered } of events) {
    const box = whispered ? whisper : message;
    if (!box.value) write(box, text);
    if (whispered) showWhisper(true);
  }
}

/** Speech goes into the box last used, and is sent unless it adds to something typed. */
export function dictation() {
  const box = active();
  const typed = box.value.trim();
  const alone = !message.value && !whisper.value;
  return {
    hear: (text) => write(box, `${typed} ${text}`.trim()),
    finish: () => alone && form.requestSubmit(),
  };
}

export function focus() {
  if (!matchMedia("(pointer: coarse)").matches) message.focus(); // or a keyboard hides the page
}

const label = (member) => `${member.uri} ${member.name}`;

function setPlaceholders() {
  const name = shorten((chosen() ?? offered.host).name, 24);
  message.placeholder = `Message ${offered.members.length && !chosen() ? "everyone" : name}`;
  whisper.placeholder = `Whisper to ${name}`;
}

function write(box, text) {
  box.value = text;
  fit(box);
}

function fit(box) {
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight}px`;
}

function showWhisper(shown) {
  whisperRow.hidden = !shown;
  toggle.setAttribute("aria-expanded", shown);
  fit(whisper);
}

toggle.addEventListener("click", () => {
  showWhisper(whisperRow.hidden);
  (whisperRow.hidden ? message : whisper).focus();
});
addressee.addEventListener("change", setPlaceholders);
for (const box of [message, whisper]) {
  box.addEventListener("input", () => fit(box));
  box.addEventListener("focus", () => (lastUsed = box));
  box.addEventListener("keydown", (event) => {
    // An input method's Enter picks a word. Safari reports that only as key code 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape" && box === whisper) toggle.click();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
}
