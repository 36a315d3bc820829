import { readPackageFile } from "../common/package.ts";

/** Files to write, by relative path. */
export type Files = Readonly<Record<string, Uint8Array | string>>;

/** A script from assets/platforms with each `{{name}}` replaced. The values must already be quoted for it. */
export function fillTemplate(script: string, values: Readonly<Record<string, string>>): string {
  return readPackageFile(`assets/platforms/${script}`).replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`no value for {{${name}}} in ${script}`);
    return value;
  });
}
