export const FORMATS = ["text", "json", "html"] as const;
export type Format = (typeof FORMATS)[number];

export interface RenderOptions {
  readonly colour?: boolean | undefined;
  /** The terminal's columns. Without it, sentences are not wrapped. */
  readonly width?: number | undefined;
  /** Whose work this is. */
  readonly student?: string | undefined;
  /** The instructor's grade, shown beside the computed one. */
  readonly override?: { readonly grade: number; readonly reason: string } | undefined;
  /** The arguments of `check` that grade this submission again. The default names only an unusual seed. */
  readonly repeat?: readonly string[] | undefined;
}
