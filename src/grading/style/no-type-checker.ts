import { type Text, text } from "../../common/text.ts";
import { definitionOf, type Language } from "../../languages/list.ts";

/** What the check of types says on a machine that lacks the language's type checker. */
export function noTypeChecker(language: Language): Text {
  const name = definitionOf(language).typeChecker?.package;
  return text(
    `Los tipos no se han comprobado: falta ${name}. «pilas-grade doctor» dice cómo instalarlo.`,
    `Types were not checked: ${name} is missing. "pilas-grade doctor" says how to install it.`,
  );
}
