/** JSON without the escaped halves of surrogate pairs, which JavaScript writes and strict parsers refuse. */
export function renderJson(data: object): string {
  const json = JSON.stringify(data, undefined, 2);
  return `${json.replace(/\\(?:\\|(ud[89a-f]\w\w))/g, (whole, half) => (half ? "\uFFFD" : whole))}\n`;
}
