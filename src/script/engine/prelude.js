// The part of the API that is simpler in JavaScript, and what is taken away.
(host) => {
  const { thing, hooks, register, usualName, scan, unknown } = host;
  const { print: printLine, game } = globalThis;
  const define = Object.defineProperty;

  globalThis.on = (name, handler) => register({ on: name }, handler);
  globalThis.onKey = (name, handler) => register({ key: usualName(name) }, handler);
  globalThis.behaviour = (name, definition) => {
    register({ behaviour: [name, ""] }, () => {});
    for (const [hook, handler] of Object.entries(definition)) {
      if (!hooks.includes(hook)) throw new Error(unknown("hook", hook, hooks));
      register({ behaviour: [name, hook] }, handler);
    }
  };

  const describe = (value) => {
    if (typeof value !== "object" || value instanceof Error || thing.isPrototypeOf(value)) {
      return String(value);
    }
    try {
      return JSON.stringify(value instanceof Map || value instanceof Set ? [...value] : value);
    } catch {
      return "[an object that JSON cannot show]";
    }
  };
  const print = (...values) => void printLine(values.map(describe).join(" ").slice(0, 4096));
  globalThis.print = print;
  globalThis.console = { log: print, info: print, warn: print, error: print };

  thing.toString = thing.toJSON = function () {
    return `${(this.alive && this.name) || "thing"}#${this.id}`;
  };
  // Anything else that is put on a handle would be lost, and on the others it is a slip.
  const refuseNewKeys = (it, kind, advice) => {
    const keys = Object.getOwnPropertyNames(it);
    const set = (_, key) => {
      const fault = unknown(kind, String(key), keys);
      throw new Error(fault.endsWith("?") ? fault : fault + advice);
    };
    Object.setPrototypeOf(it, new Proxy(Object.freeze({}), { set }));
  };
  refuseNewKeys(thing, "field", ": keep it in the object's `state`");
  for (const name of ["camera", "game", "input", "query", "scene", "sound", "world"]) {
    refuseNewKeys(globalThis[name], `member of \`${name}\`,`, "");
  }

  // What `a ** b` is turned into.
  const { pow } = Math;
  globalThis.$power = (a, b) => (typeof a === "bigint" && typeof b === "bigint" ? a ** b : pow(a, b));

  const now = () => Math.round(game.time * 1000);
  globalThis.performance = { now };
  globalThis.Date = class Date {
    constructor(time = now()) {
      if (typeof time !== "number") throw new Error("scripts have the game's time, and no calendar");
      this.time = time;
    }
    static now() { return now(); }
    getTime() { return this.time; }
    valueOf() { return this.time; }
  };

  // A built-in is one step however much it does, so those that go through a long list pay for that.
  const { apply } = Reflect;
  const quick = ["constructor", "length", "at", "push", "pop", "keys", "values", "entries"];
  const ofArrays = Object.getOwnPropertyNames(Array.prototype).filter((name) => !quick.includes(name));
  const ofStrings = ["indexOf", "lastIndexOf", "includes", "split", "replace", "replaceAll", "localeCompare"];
  for (const [prototype, names] of [[Array.prototype, ofArrays], [String.prototype, ofStrings]]) {
    for (const name of names) {
      const original = prototype[name];
      prototype[name] = function (...parameters) {
        if (this?.length > 256) scan(+this.length);
        return apply(original, this, parameters);
      };
    }
  }

  // Once a prototype is frozen, `this.name = ...` in an error's constructor would throw.
  for (const [kind, key] of [[Error, "name"], [Error, "message"], [Object, "constructor"]]) {
    const value = kind.prototype[key];
    define(kind.prototype, key, {
      get: () => value,
      set(own) { define(this, key, { value: own, writable: true, enumerable: true, configurable: true }); },
    });
  }

  // Each of these keeps something that freezing cannot reach, or runs code later.
  const unsealable = ["Proxy", "WeakRef", "FinalizationRegistry", "DisposableStack", "AsyncDisposableStack"];
  for (const name of ["eval", "Promise", "queueMicrotask", ...unsealable]) delete globalThis[name];
  delete Error.stackTraceLimit;
  delete Error.prepareStackTrace;
};
