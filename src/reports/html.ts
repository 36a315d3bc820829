import { createHash } from "node:crypto";
import { readPackageFile } from "../common/package.ts";
import type { CheckReport, Report, Status } from "../grading/report.ts";
import { evidenceMarkup } from "./html-evidence.ts";
import { excerpt, sourceListings } from "./html-source.ts";
import { Markup, markup } from "./markup.ts";
import type { RenderOptions } from "./options.ts";
import { gradeLines, nextStep, remarks, repeatCommand, runFacts, type Section, SYMBOLS, sections } from "./outline.ts";
import { wordsFor } from "./words.ts";

/** One page that needs no other file, and whose policy lets nothing load or run but its own style and script. */
export function renderHtml(report: Report, options: RenderOptions): string {
  const [style, script] = [readPackageFile("assets/reports/report.css"), readPackageFile("assets/reports/replay.js")];
  const title = [report.labTitle, options.student].filter(Boolean).join(" · ");
  return markup`<!doctype html>
<html lang="${report.locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${hash(style)}'; script-src '${hash(script)}'">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><h1>${title}</h1>${summary(report, options)}</header>
<main>
${sections(report).map((each) => section(each, report, options))}
${sourceListings(report)}
</main>
<footer>pilas-grade ${report.graderVersion} · ${runFacts(report)}</footer>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.source;
}

function hash(content: string): string {
  return `sha256-${createHash("sha256").update(content).digest("base64")}`;
}

function summary(report: Report, options: RenderOptions): Markup {
  const [grade, ...details] = gradeLines(report, options);
  const { sentence, check } = nextStep(report);
  return markup`<p class="grade">${grade}</p>
${details.map((line) => markup`<p>${line}</p>`)}
${remarks(report).map((line) => markup`<p class="remark">${line}</p>`)}
<p>${check ? markup`<a href="#${check.id}">${sentence}</a>` : sentence}</p>`;
}

function section({ group, passed, explained, folds }: Section, report: Report, options: RenderOptions): Markup {
  const words = wordsFor(report.locale);
  const points =
    group.maxPoints > 0 && markup`<span class="points">${words.points(group.points, group.maxPoints)}</span>`;
  return markup`<section>
<h2>${group.title} ${points}</h2>
${passed.length > 0 && folded("pass", words.passed(passed.length), passed)}
${explained.map((check) => explanation(check, report, options))}
${folds.map(({ status, summary, checks }) => folded(status, summary, checks))}
</section>\n`;
}

function folded(status: Status, summary: string, checks: readonly CheckReport[]): Markup {
  const items = checks.map(({ id, title, message }) => {
    const detail = message !== title && !summary.includes(message) && markup`<br>${message}`;
    return markup`<li id="${id}">${title} <code>${id}</code>${detail}</li>`;
  });
  return markup`<details><summary class="${status}">${SYMBOLS[status]} ${summary}</summary><ul>${items}</ul></details>`;
}

function explanation(check: CheckReport, report: Report, options: RenderOptions): Markup {
  const words = wordsFor(report.locale);
  const { id, status, location, hint } = check;
  const repeats = status === "fail" && !check.hidden;
  return markup`<article id="${id}">
<h3><span class="badge ${status}">${SYMBOLS[status]} ${words.status[status]}</span> ${check.title} <code>${id}</code></h3>
<p>${check.message}</p>
${hint && markup`<p class="hint"><strong>${words.hint}:</strong> ${hint}</p>`}
${location && excerpt(location, report)}
${check.evidence?.map((evidence) => evidenceMarkup(evidence, report))}
${repeats && markup`<p class="repeat">${words.repeat}: <code>${repeatCommand(check, report, options)}</code></p>`}
</article>`;
}
