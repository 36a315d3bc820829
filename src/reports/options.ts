import type { Markup } from "./markup.ts";

export const FORMATS = ["text", "json", "html", "junit", "github", "gradescope", "vpl"] as const;
export type Format = (typeof FORMATS)[number];

export interface RenderOptions {
  readonly colour?: boolean | undefined;
  /** The terminal's columns. Without it, sentences are not wrapped. */
  readonly width?: number | undefined;
  /** Whose work this is. */
  readonly student?: string | undefined;
  /** For `instructor`, nothing is hidden and each suspect has its edit. The default is `student`. */
  readonly audience?: "student" | "instructor" | undefined;
  /** The grade that a class's rules and its instructor made of the computed one, and then the steps to it. */
  readonly gradeLines?: readonly [string, ...string[]] | undefined;
  /** For `html`: what goes before the checks. */
  readonly preface?: Markup | undefined;
  /** The arguments of `check` that grade this submission again. The default names only an unusual seed. */
  readonly repeat?: readonly string[] | undefined;
  /** For `github`: the folder of the repository that the report's file names start from. */
  readonly sourceRoot?: string | undefined;
  /** For `vpl`: the activity's lowest and highest grades. The default is the rubric's scale. */
  readonly range?: { readonly min: number; readonly max: number } | undefined;
}
