import { transform } from "sucrase";

/** A module as CommonJS without its types, with every line where it was. */
export function toCommonJs(source: string): string {
  const options = { disableESTransforms: true };
  return transform(source.replace(/^#!/, "//"), { ...options, transforms: ["typescript", "imports"] }).code;
}
