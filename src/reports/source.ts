import type { CheckReport, Evidence, Report } from "../grading/report.ts";
import type { Location } from "../runtime/runtime.ts";

/** `file:line`, which editors and terminals turn into a link. */
export function placeName({ file, line }: Location): string {
  return `${file}:${line}`;
}

export function sourceLines({ sources }: Report, file: string): string[] {
  return Object.hasOwn(sources, file) ? (sources[file] ?? "").split(/\r\n?|\n/) : [];
}

/** Every place in the student's code that a check points at. */
export function locationsOf({ location, evidence = [] }: CheckReport): Location[] {
  return [location, ...evidence.flatMap(evidenceLocations)].filter((place) => place !== undefined);
}

function evidenceLocations(evidence: Evidence): (Location | undefined)[] {
  if (evidence.kind === "places") return evidence.places.map((place) => place.location);
  if (evidence.kind === "replay") return evidence.frames.flatMap((frame) => frame.calls.map((call) => call.location));
  return [];
}
