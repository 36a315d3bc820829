// Runs inside QuickJS before any student code. It provides modules, a console, timers and a clock of its own,
// and is all that a program can reach: `host` and `mustStop` are its only ways out.
globalThis.boot = (host, mustStop) => {
  delete globalThis.boot;
  const SEPARATOR = "\x1f";
  const NEXT_MESSAGE = "\x1e";
  const STACK = "\x1d";
  const MAX_UNTOLD = 500;
  const MAX_PRINTED = 1024 * 1024;
  const END_OF_INPUT = "\x04";
  const STOP = null;
  const NativeError = Error;
  const { imul } = Math;
  const units = [];
  const timers = new Map();
  const rejections = new Map();
  const linesRun = new Set();
  let settings;
  let randomState = 0;
  let now = Date.UTC(2000, 0, 1);
  let timersMade = 0;
  let discardsLine = false;
  let passAtAnswer = 0;

  // Crossing to the host costs more than most calls do, so those that need no reply wait for one that does.
  const untold = [];
  // The name and the arguments of one more call, which a driver adds to without the cost of calling us.
  const held = [];
  let printed = "";
  let printedSinceWait = 0;

  // `join` would write nothing for the `undefined` that a student needs to see.
  function encode(parts) {
    let message = parts[0];
    for (let at = 1; at < parts.length; at++) message += SEPARATOR + parts[at];
    return message;
  }

  function queuePrinted() {
    // A NUL would end the string on its way to the host, and lose the calls after it.
    const clean = printed.replaceAll(SEPARATOR, "").replaceAll(NEXT_MESSAGE, "").replaceAll("\0", "");
    if (clean) untold.push(`.print${SEPARATOR}${clean.toWellFormed()}`);
    printed = "";
  }

  function takeUntold() {
    if (held.length > 1) {
      untold.push(held.join(SEPARATOR));
      held.length = 1;
    }
    if (printed) queuePrinted();
    const messages = untold.length === 1 ? untold[0] : untold.join(NEXT_MESSAGE);
    untold.length = 0;
    return messages;
  }

  function send(message, locate = settings.locate === true) {
    const located = locate ? STACK + new NativeError().stack + SEPARATOR + message : message;
    const reply = untold.length > 0 || printed || held.length > 1 ? host(located, takeUntold()) : host(located);
    // An exception could be caught. The interrupt that ends this loop cannot.
    if (reply === STOP) for (;;) {}
    return reply;
  }

  const bridge = {
    held,
    ask: (...parts) => send(encode(parts)),
    tell(...parts) {
      if (settings.locate === true || untold.length >= MAX_UNTOLD) return void send(encode(parts));
      if (printed) queuePrinted();
      untold[untold.length] = encode(parts);
    },
    // Whoever watches the text must hear of a wait as it begins.
    wait(...parts) {
      printedSinceWait = 0;
      if (settings.prints) send(encode(parts));
      else bridge.tell(...parts);
    },
    line() {
      if (discardsLine) {
        discardsLine = false;
        bridge.wait(".pause");
        return "";
      }
      printedSinceWait = 0;
      linesRun.clear();
      const answer = send(".line", settings.locate);
      if (answer === END_OF_INPUT) return "";
      passAtAnswer = globalThis.__pass;
      return answer;
    },
    print(describe) {
      if (!settings.prints || printedSinceWait > MAX_PRINTED) return;
      const text = describe();
      printedSinceWait += text.length;
      printed += text.length > MAX_PRINTED ? text.slice(0, MAX_PRINTED) : text;
    },
    file: (name) => (Object.hasOwn(settings.files, name) ? settings.files[name] : undefined),
  };

  function load(id) {
    if (id === "bridge") return bridge;
    const unit = units[id];
    const { module, require } = unit;
    if (unit.hasBegun) return module.exports;
    unit.hasBegun = true;
    require.main = units[0].module;
    const awaited = unit.factory.call(module.exports, module, module.exports, require, unit.meta, unit.passes);
    // A lab's unit never changes what it exports, so it can do without the getters that make bindings live.
    if (unit.isFlattened) module.exports = { __esModule: true, ...module.exports };
    if (awaited) globalThis.Promise.resolve(awaited);
    return module.exports;
  }

  function show(value) {
    try {
      return typeof value === "object" && !(value instanceof NativeError) ? JSON.stringify(value) : String(value);
    } catch {
      return "[object]";
    }
  }

  function setTimer(callback, delay, args, repeats) {
    const wait = Math.max(1, Number(delay) || 0);
    timers.set(++timersMade, { due: now + wait, wait, repeats, fire: () => callback(...args) });
    return timersMade;
  }

  // Every look at the clock moves it on, so that a busy wait ends at once.
  const tick = () => {
    now += 20;
    return now;
  };
  const log = (...values) => bridge.print(() => `${values.map(show).join(" ")}\n`);
  const ignore = () => {};
  const stream = { write: (text) => bridge.print(() => String(text)) ?? true, isTTY: false, on: ignore };

  function clone(value, copies) {
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (value instanceof Map) return new Map(clone([...value], copies));
    if (value instanceof Set) return new Set(clone([...value], copies));
    if (ArrayBuffer.isView(value)) return value.slice();
    const copy = Array.isArray(value) ? [] : {};
    copies.set(value, copy);
    for (const key of Object.keys(value)) copy[key] = clone(value[key], copies);
    return copy;
  }

  function checkedIndex(array, key) {
    const room = ArrayBuffer.isView(array) ? array.length : Array.isArray(array) ? Infinity : undefined;
    if (room === undefined || typeof key === "symbol" || key === "length") return key;
    if (String(key >>> 0) !== String(key) || key >= room) send(".outside", true);
    return key;
  }

  Math.random = () => {
    randomState = (randomState - 0x61c88647) | 0;
    let mixed = imul(randomState ^ (randomState >>> 16), -0x7a143595);
    mixed = imul(mixed ^ (mixed >>> 13), -0x3d4d51cb);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 0x100000000;
  };

  Object.assign(globalThis, {
    // The rewritten source uses these. `__pass` counts the passes of all loops together.
    __pass: 0,
    __edit: 0,
    __bounds: undefined,
    __ran(file, line) {
      const message = `.ran${SEPARATOR}${file}${SEPARATOR}${line}`;
      if (!linesRun.has(message)) untold.push(message);
      linesRun.add(message);
    },
    __skip(counter, limit, step) {
      const passes = typeof counter === "number" && typeof limit === "number" ? (limit - counter) / step : 0;
      return passes > 3 && passes < 1e15 ? counter + (Math.floor(passes) - 3) * step : counter;
    },
    __discard(next) {
      discardsLine = next;
    },
    __poll() {
      if (mustStop()) for (;;) {}
    },
    global: globalThis,
    console: new Proxy(
      { log, info: log, warn: log, error: log, table: log, clear: () => bridge.print(() => "\x1b[H\x1b[2J") },
      { get: (own, key) => own[key] ?? ignore },
    ),
    process: {
      exit: (status) => send(encode([".exit", Number(status)]), true),
      nextTick: (callback, ...args) => queueMicrotask(() => callback(...args)),
      hrtime: Object.assign(
        ([seconds, nanoseconds] = [0, 0]) => {
          const milliseconds = tick() - seconds * 1000 - nanoseconds / 1e6;
          return [Math.floor(milliseconds / 1000), (milliseconds % 1000) * 1e6];
        },
        { bigint: () => BigInt(Math.floor(tick())) * 1_000_000n },
      ),
      uptime: () => tick() / 1000,
      on: ignore,
      env: {},
      argv: [],
      stdout: stream,
      stderr: stream,
    },
    // With one thread, its only use is to sleep.
    Atomics: {
      wait(numbers, index, value, milliseconds = Infinity) {
        if (numbers[index] !== value) return "not-equal";
        while (milliseconds === Infinity) {}
        if (settings.prints) bridge.wait(".delay", milliseconds);
        now += Math.max(0, milliseconds) || 0;
        return "timed-out";
      },
    },
    performance: { now: tick },
    crypto: {
      getRandomValues(numbers) {
        for (let i = 0; i < numbers.length; i++) numbers[i] = Math.random() * 2 ** 32;
        return numbers;
      },
    },
    structuredClone: (value) => clone(value, new Map()),
    queueMicrotask: (callback) => void Promise.resolve().then(callback),
    setTimeout: (callback, delay, ...args) => setTimer(callback, delay, args, false),
    setInterval: (callback, delay, ...args) => setTimer(callback, delay, args, true),
    setImmediate: (callback, ...args) => setTimer(callback, 0, args, false),
    clearTimeout: (id) => void timers.delete(id),
    clearInterval: (id) => void timers.delete(id),
    Date: class extends Date {
      constructor(...args) {
        super(...(args.length > 0 ? args : [tick()]));
      }
      static now = tick;
    },
    // QuickJS does not tell its host of a rejection that nobody handles, which in Node ends the program.
    Promise: class extends Promise {
      constructor(executor) {
        const state = { handled: false };
        super(executor);
        rejections.set(this, state);
        const NativePromise = Object.getPrototypeOf(new.target);
        Object.defineProperty(this, "constructor", { value: NativePromise, configurable: true });
        super.then(undefined, (reason) => Object.assign(state, { reason, rejected: true }));
        delete this.constructor;
      }
      // biome-ignore lint/suspicious/noThenProperty: this is a promise
      then(onFulfilled, onRejected) {
        const state = rejections.get(this);
        if (state) state.handled = true;
        return super.then(onFulfilled, onRejected);
      }
    },
  });

  return {
    define(factory, description) {
      const unit = JSON.parse(description);
      const require = (specifier) => {
        const ids = Object.hasOwn(unit.links, specifier) && unit.links[specifier];
        if (!ids) throw new NativeError(`cannot import ${specifier}`);
        return ids.length === 1 ? load(ids[0]) : Object.assign({ __esModule: true }, ...ids.map(load));
      };
      const meta = { main: unit.index === 0, url: `file:///${unit.path}`, filename: `/${unit.path}` };
      if (meta.main) process.argv = ["node", meta.filename];
      units[unit.index] = { factory, require, meta, module: { exports: {} }, passes: {}, hasBegun: false, ...unit };
    },

    start(json) {
      settings = JSON.parse(json);
      globalThis.__edit = settings.edit;
      if (settings.boundsWrites) globalThis.__bounds = checkedIndex;
      randomState = settings.seed;
      now += randomState;
      load(0);
    },

    /** Called once no job is pending. Fires the next timer, and says whether there was one. */
    resume() {
      for (const state of rejections.values()) if (state.rejected && !state.handled) throw state.reason;
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer) return false;
      if (settings.prints) bridge.wait(".delay", timer.due - now);
      now = Math.max(now, timer.due);
      timer.due = now + timer.wait;
      if (!timer.repeats) timers.delete(id);
      timer.fire();
      return true;
    },

    /**
     * The module and line of the loop that has been making passes for most of the time since the last answer, and for
     * how long. Those inside it keep beginning again, and those around it make no pass.
     */
    endlessLoop() {
      for (const [id, { passes }] of units.entries()) {
        for (const key of Object.keys(passes).filter((name) => name.startsWith("last"))) {
          const length = passes[key] - Math.max(passAtAnswer, passes[key.replace("last", "began")]);
          if (2 * length > globalThis.__pass - passAtAnswer) return [id, key.split("_")[1], length].join(SEPARATOR);
        }
      }
      return "";
    },

    takeUntold,

    describe(thrown) {
      const isError = thrown instanceof NativeError;
      const parts = isError ? [thrown.name, thrown.message, thrown.stack] : ["", show(thrown), ""];
      return parts
        .map((part) => String(part).slice(0, 4000).replaceAll(SEPARATOR, " ").replaceAll("\0", " "))
        .join(SEPARATOR);
    },
  };
};
