import type { Report } from "../grading/report.ts";
import { hideDetails } from "./hide.ts";
import { renderHtml } from "./html.ts";
import { renderJson } from "./json.ts";
import type { Format, RenderOptions } from "./options.ts";
import { renderText } from "./text.ts";

export { FORMATS, type Format, type RenderOptions } from "./options.ts";

const RENDERERS: Readonly<Record<Format, (report: Report, options: RenderOptions) => string>> = {
  text: renderText,
  json: renderJson,
  html: renderHtml,
};

/** The report as a student may see it, ending in a line break. */
export function renderReport(format: Format, report: Report, options: RenderOptions = {}): string {
  return RENDERERS[format](hideDetails(report), options);
}
