// Invites and floor changes, in words.

import { h, shorten } from "../dom.js";

const REASONS = new Map([
  ["@timedOut", "took too long"],
  ["@error", "something went wrong"],
  ["@outOfDomain", "not their subject"],
  ["@complete", "finished"],
  ["@override", "overridden"],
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
  for (const event of events) {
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
      event.reason && [" (", h("bdi", {}, explained(event.reason)), ")"],
    ),
  );
}
