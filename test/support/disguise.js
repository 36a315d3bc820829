// Disguises a copy as a student would. It works on text, and shares no code with what has to see through it.
const KEPT = new Set(
  `program unit uses interface implementation const type var procedure function begin end if then else case of while do for
  to downto repeat until with goto label array record set file packed string char integer boolean real byte word longint
  text true false nil and or not xor div mod in forward exit halt break continue write writeln read readln readkey
  keypressed random randomize inc dec new dispose length copy pos upcase ord chr val eof eoln assign reset close
  ioresult gotoxy clrscr clreol textcolor textbackground delay sound nosound window crt
  import export from let return class extends this null undefined typeof instanceof switch default throw try catch finally
  async await static readonly private public constructor get enum as void number any unknown never console process
  escribir leer pausa math`.split(/\s+/),
);
const TOKENS = {
  pascal: /\{[^}]*\}|\(\*[\s\S]*?\*\)|\/\/.*|'[^'\n]*'|[#$]?\d\w*|[a-z_]\w*/gi,
  typescript:
    /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\d\w*|(?<!\.)[\p{L}_]+[\p{L}\d_]*/gu,
};
const isComment = (token) => /^(\{|\(\*|\/[/*])/.test(token);
const isText = (token) => /^["'`]/.test(token);
const languageOf = (path) => (/\.pas$/i.test(path) ? "pascal" : "typescript");

/** Each takes one file's source. The names that a lab prescribes are in capitals or start with Pinta, and stay. */
export const DISGUISES = {
  idle(source, language, random) {
    const isPascal = language === "pascal";
    const idle = isPascal
      ? ["idle := idle + 1;", "idle := 0;", "if idle < 0 then idle := 1;", "Rest;", "writeln;", "spare := idle * 2;"]
      : ["idle++;", "idle = 0;", "if (idle < 0) idle = 1;", "rest();", 'Escribir("");', "spare = idle * 2;"];
    const statement = isPascal
      ? /^\s+(?!.*\b(var|function|procedure)\b).*(:=|\)).*;$/gim
      : /^\s+(?!return|\}).*[=(].*;$(?!\s*else)/gm;
    const padded = source.replace(statement, (line) =>
      random.below(3) === 0 ? `${line}\n${random.pick(idle)}` : line,
    );
    return isPascal
      ? padded.replace(
          /^(?=procedure|function)(?![\s\S]*^implementation)/im,
          "var idle, spare: Integer;\nprocedure Rest;\nbegin end;\n",
        )
      : `let idle = 0, spare = 0;\nfunction rest() {}\n${padded}`;
  },

  order(source, language, random) {
    const routine =
      language === "pascal"
        ? /^(procedure|function)\b(?:(?!^(?:procedure|function|implementation)\b)[\s\S])*?^end;/gim
        : /^(export )?(async )?function\b.*\{\n[\s\S]*?^\}/gm;
    const routines = source.match(routine) ?? [];
    return source.replace(routine, () => routines.splice(random.below(routines.length), 1)[0]);
  },

  prompts: (source, language, random) =>
    source.replace(TOKENS[language], (token) =>
      isText(token) && token.includes(" ") && !token.includes("${")
        ? `${token[0]}Otro texto ${random.below(99)}${token[0]}`
        : token,
    ),

  names(source, language, _random, names) {
    return source.replace(TOKENS[language], (token) => {
      const name = language === "pascal" ? token.toLowerCase() : token;
      if (!/^[\p{L}_]/u.test(token) || KEPT.has(token.toLowerCase()) || /_pila$|_pieza$|^pinta|^anular$/i.test(token))
        return token;
      if (!names.has(name)) names.set(name, `otro${names.size}`);
      return names.get(name);
    });
  },

  comments(source, language, random) {
    const bare = source.replace(TOKENS[language], (token) => (isComment(token) ? " " : token));
    return bare.replace(/;$/gm, (end) =>
      random.below(4) > 0 ? end : language === "pascal" ? "; { mine }" : "; /* mine */",
    );
  },

  layout: (source, language, random) =>
    source.replace(new RegExp(`${TOKENS[language].source}|;\\n\\s*|, `, TOKENS[language].flags), (token) =>
      token.startsWith(";") ? random.pick(["; ", ";\n\n\t"]) : token === ", " ? random.pick([",", ",\n"]) : token,
    ),
};

/** `files` (path: source) under the named disguises, all of them by default. */
export function disguise(files, random, kinds = Object.keys(DISGUISES)) {
  const names = new Map();
  const change = ([path, original]) => [
    path,
    kinds.reduce((source, kind) => DISGUISES[kind](source, languageOf(path), random, names), original),
  ];
  return Object.fromEntries(Object.entries(files).map(change));
}
