import { createHash } from "node:crypto";
import { readPackageFile } from "../common/package.ts";
import type { Locale } from "../common/text.ts";
import { Markup, markup } from "./markup.ts";

interface Page {
  readonly locale: Locale;
  readonly title: string;
  readonly body: Markup;
  /** Files of the package: a style sheet to add to the reports' own, and a script. */
  readonly styleFile?: string;
  readonly scriptFile?: string;
}

/** A page that needs no other file, and whose policy lets nothing load or run but its own style and script. */
export function page({ locale, title, body, styleFile, scriptFile }: Page): string {
  const style = readPackageFile("assets/reports/report.css") + (styleFile ? readPackageFile(styleFile) : "");
  const script = scriptFile ? readPackageFile(scriptFile) : "";
  const allowed = (content: string) => `sha256-${createHash("sha256").update(content).digest("base64")}`;
  return markup`<!doctype html>
<html lang="${locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${allowed(style)}'; script-src '${allowed(script)}'">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
${body}
${script && markup`<script type="module">${new Markup(script)}</script>`}
</body>
</html>
`.source;
}
