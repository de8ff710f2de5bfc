// Invites and floor changes, in words.

import { h, shorten } from "../dom.js";

const REASONS = new Map([
  ["@timedOut", "took too long"],
  ["@error", "something went wrong"],
  ["@outOfDomain", "not their subject"],
  ["@complete", "finished"],
  ["@brokenPolicy", "broke a rule"],
  ["@unavailable", "unavailable"],
  ["@refused", "refused"],
  ["@roleRejected", "not in that role"],
]);

// For each event: whom it is about, and the words before and after their names.
const WORDING = new Map([
  ["invite", (event) => [event.to, [named(event.from), " invited "], ""]],
  ["acceptInvite", (event) => [event.from, "", " joined"]],
  ["declineInvite", (event) => [event.from, "", " declined to join"]],
  ["uninvite", (event) => [event.to, [named(event.from), " removed "], ""]],
  ["bye", (event) => [event.from, "", " left"]],
  ["requestFloor", (event) => [event.from, "", " asked for the floor"]],
  ["grantFloor", (event) => [event.to, "", " got the floor"]],
  ["handOver", (event) => [event.to, ["The floor passed from ", named(event.from), " to "], ""]],
  ["refusal", (event) => [event.from, "", " could not help"]],
  ["revokeFloor", (event) => [event.to, "", " lost the floor"]],
  ["yieldFloor", (event) => [event.from, "", " gave up the floor"]],
]);

export const named = (person) => h("bdi.name", { "--hue": person.hue }, shorten(person.name, 80));

export const isTrouble = (event) => /@(error|timedOut)\b/.test(event.reason ?? "");

export const explained = (reason) =>
  shorten(reason, 200).replace(/@\w+/g, (token) => REASONS.get(token) ?? token);

/** One phrase for each kind of thing that a run of events did: "Flora and Hank joined". */
export function phrases(events) {
  const groups = [];
  for (const event of withHandOvers(withRefusals(events))) {
    const [subject, before, after] = WORDING.get(event.type)?.(event) ?? [];
    if (!subject) continue;
    const kind = [event.type, event.reason, before && event.from.number].join();
    // Joining an earlier phrase must not put one person's events out of order.
    const since = groups.findLastIndex((group) => group.subjects.includes(subject));
    const group = groups.slice(since + 1).find((each) => each.kind === kind);
    if (group) group.subjects.push(subject);
    else groups.push({ kind, event, before, after, subjects: [subject] });
  }
  return groups.map(({ event, before, after, subjects }) =>
    h(
      isTrouble(event) ? "span.trouble" : "span",
      {},
      before,
      subjects.map((each, at) => [at && (at < subjects.length - 1 ? ", " : " and "), named(each)]),
      after,
      event.reason &&
        event.reason !== "@override" && [" (", h("bdi", {}, explained(event.reason)), ")"],
    ),
  );
}

/** A convener may try each member in turn. Three events for each would bury the answer. */
function withRefusals(events) {
  const refuses = (event) => event.type === "yieldFloor" && event.reason === "@outOfDomain";
  const last = new Map(events.flatMap((event, at) => (refuses(event) ? [[event.from, at]] : [])));
  return events.flatMap((event, at) => {
    if (refuses(event)) return { ...event, type: "refusal", reason: "" };
    if (event.type === "grantFloor" && at < last.get(event.to)) return [];
    return event.type === "revokeFloor" && last.has(event.to) && !isTrouble(event) ? [] : event;
  });
}

/** A convener changes speakers by a revoke and a grant, which to a reader is one thing. */
function withHandOvers(events) {
  const begins = (at) =>
    events[at]?.type === "revokeFloor" &&
    events[at].to &&
    ["", "@override"].includes(events[at].reason ?? "") &&
    events[at + 1]?.type === "grantFloor";
  return events.flatMap((event, at) => {
    if (begins(at)) return [];
    return begins(at - 1) ? { ...event, type: "handOver", from: events[at - 1].to } : event;
  });
}
