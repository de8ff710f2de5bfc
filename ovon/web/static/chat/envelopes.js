// Writing and reading envelopes in both dialects. To the rest of the page, an event is
// {type, from, to, private, reason, id, text, ...}, with the names that Open Floor uses.

export const USER = "urn:ovon:speaker:User";

const VERSIONS = { openFloor: "1.1.1", ovon: "0.9.3" };
const OPEN_FLOOR_NAMES = new Map([
  ["whisper", "utterance"],
  ["publishManifest", "publishManifests"],
  ["proposeAssistant", "publishManifests"],
]);
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

// A member's reply can hold anything in a feature, so nothing is taken to have its proper type.
export const list = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);
export const string = (value) => (typeof value === "string" ? value : "");

/** Plain http has no `crypto.randomUUID`. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function utterance(text, to, whispered = false) {
  return { type: "utterance", id: `de:${randomId()}`, text, to, private: whispered };
}

export function write(dialect, conversationId, events) {
  const ovon = dialect === "ovon";
  return {
    [dialect]: {
      schema: { version: VERSIONS[dialect] },
      conversation: { id: conversationId },
      sender: ovon ? { from: USER } : { speakerUri: USER },
      events: events.map((event) => writeEvent(event, ovon)),
    },
  };
}

function writeEvent({ type, to, id, text, private: whispered }, ovon) {
  const event = { eventType: type };
  if (ovon && whispered) event.eventType = "whisper";
  if (ovon && type === "getManifests") event.eventType = "requestManifest";
  if (to) event.to = ovon ? to : { speakerUri: to, ...(whispered && { private: true }) };
  if (type === "utterance") {
    const dialogEvent = {
      id,
      [ovon ? "speakerId" : "speakerUri"]: USER,
      span: { startTime: new Date().toISOString() },
      features: { text: { mimeType: "text/plain", tokens: [{ value: text }] } },
    };
    event.parameters = { dialogEvent };
  }
  return event;
}

export const bodyOf = (document) => document?.openFloor ?? document?.ovon;

export function read(document) {
  const { sender = {}, conversation = {}, events } = bodyOf(document);
  const from = string(sender.speakerUri ?? sender.from);
  const all = list(events).map((event) => readEvent(event, from));
  return {
    ovon: !document.openFloor,
    from,
    url: string(sender.serviceUrl),
    events: all,
    trace: all.findLast((event) => event.type === "utterance")?.trace ?? [],
    conversants: conversation.conversants && list(conversation.conversants).map(readManifest),
    roles: conversation.assignedFloorRoles ?? {},
    granted: list(conversation.floorGranted),
  };
}

function readEvent(event, sender) {
  const { to, parameters = {} } = event;
  const said = parameters.dialogEvent ?? {};
  const features = said.features ?? {};
  const written = string(event.eventType);
  return {
    type: OPEN_FLOOR_NAMES.get(written) ?? written,
    written,
    from: string(said.speakerUri ?? said.speakerId) || sender,
    to: string(to?.speakerUri ?? to?.serviceUrl ?? to),
    private: written === "whisper" || Boolean(to?.private || event.private),
    reason: string(event.reason),
    id: string(said.id),
    text: textOf(features.text),
    lang: string(features.text?.lang),
    image: imageOf(features.image),
    asks: "confirmation" in features,
    trace: list(features.floor?.tokens)
      .map((token) => readStep(token.value ?? {}))
      .filter((step) => step.from && step.type),
    manifests: list([parameters.manifest, ...list(parameters.servicingManifests)]).map(
      readManifest,
    ),
  };
}

/** One token of a floor's account of the exchange. */
function readStep(step) {
  const keys = ["from", "name", "to", "toName", "reason", "id"];
  return {
    ...Object.fromEntries(keys.map((key) => [key, string(step[key])])),
    type: string(step.eventType),
    private: step.private === true,
  };
}

function readManifest(source) {
  const who = source.identification ?? {};
  const url = string(who.serviceUrl ?? who.serviceEndpoint);
  const all = (key) => [
    ...new Set(list(source.capabilities).flatMap((each) => list(each[key]).map(string))),
  ];
  return {
    source,
    url,
    uri: string(who.speakerUri) || url,
    name: string(who.conversationalName),
    synopsis: string(who.synopsis),
    organization: string(who.organization),
    department: string(who.department ?? who.serviceName),
    role: string(who.role),
    keyphrases: all("keyphrases"),
    descriptions: all("descriptions"),
    languages: all("languages"),
  };
}

/** Tokens that bring no spacing of their own are words, as in `Feature.text`. */
function textOf(feature) {
  const values = list(feature?.tokens).map((token) => token.value);
  const pieces = values.filter((value) => ["string", "number"].includes(typeof value)).map(String);
  if (pieces.some((piece) => piece !== piece.trim())) return pieces.join("");
  const attaches = /^($|[.,;:!?)'\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef])/;
  return pieces.map((piece, at) => (at && !attaches.test(piece) ? ` ${piece}` : piece)).join("");
}

/** Inline bitmaps only: an SVG is a document, and a `valueUrl` is somebody else's server. */
function imageOf(feature) {
  const data = string(list(feature?.tokens)[0]?.value);
  return data && IMAGE_TYPES.includes(feature.mimeType)
    ? `data:${feature.mimeType};base64,${data}`
    : "";
}
