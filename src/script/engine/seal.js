// Makes sure that a script's heap cannot change once its top level has run.
//
// A saved game holds no heap, so whatever changed there would be lost, and a replay would go its
// own way. What can be frozen is frozen; top-level variables are watched; the rest is refused.
(host, prelude) => {
  const { eval: evaluate, Function, WeakRef, Map, Set, WeakMap, WeakSet } = globalThis;
  const { freeze, defineProperty, getPrototypeOf, getOwnPropertyDescriptor, is } = Object;
  const { ownKeys, apply } = Reflect;
  const { toString: textOf, bind } = Function.prototype;
  // The prelude has this one charge for the whole of a text, however little it looks at.
  const { indexOf } = String.prototype;

  const reserved = new Set(
    `arguments await break case catch class const continue debugger default delete do else enum
    eval export extends false finally for function if implements import in instanceof interface
    let new null package private protected public return static super switch this throw true try
    typeof var void while with yield`.split(/\s+/),
  );
  const iterators = [[].values(), ""[Symbol.iterator](), new Map().keys(), new Set().keys(),
    "".matchAll(/a/g), [].values().map((it) => it), Iterator.from({ next() {} })];
  const generators = [function* () {}, async function () {}, async function* () {}];
  // The prototypes that no global leads to.
  const hidden = [...iterators, ...generators].map(getPrototypeOf);
  const generator = getPrototypeOf(generators[0].prototype);
  const advice = "so it would be lost in a saved game or a replay: keep it in `state`";

  /** What functions have been bound to. Nothing else can find it. */
  let bound = [];
  Function.prototype.bind = function (...values) {
    bound?.push(this, ...values);
    return apply(bind, this, values);
  };

  /** The top level's `let`s, with what they must go on holding. */
  const watched = [];

  /** Whatever may be the name of a variable, in strings and comments too. */
  const wordsIn = (text) => {
    const words = text.match(/(?<![\p{IDC}$]|[^.]\.)[\p{IDS}$_][\p{IDC}$]*/gu) ?? [];
    return words.filter((word) => !reserved.has(word));
  };

  const tally = (words) => {
    const counts = new Map();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  };

  const lineOf = (source, name) => {
    const declaration = new RegExp(`\\b(let|var|const)\\b[^;\\n]*?(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`);
    const place = source.search(declaration);
    return place < 0 ? undefined : source.slice(0, place).split("\n").length;
  };

  /** For each name, the stretches of the source in which a block has declared it. */
  function blockScopes(source) {
    const scopes = new Map();
    const blocks = [];
    for (const { 0: token, 1: name, index } of source.matchAll(/[{}]|\b(?:let|var|const) +([\p{IDC}$]+) *[=;,]/gu)) {
      if (token === "{") blocks.push([]);
      else if (token !== "}") blocks.at(-1)?.push({ name, start: index });
      else for (const { name, start } of blocks.pop() ?? []) scopes.getOrInsert(name, []).push({ start, end: index });
    }
    return scopes;
  }

  const succeeds = (attempt) => {
    try {
      attempt();
      return true;
    } catch {
      return false;
    }
  };

  /** Lexical variables cannot be listed, so every word is tried. */
  function topLevel(words) {
    const probes = evaluate(`"use strict"; [${words.map((it) => `() => ${it}`)}]`);
    return words.map((name, index) => ({ name, read: probes[index] })).filter((it) => succeeds(it.read));
  }

  // QuickJS counts references, and a function holds on to just the variables that it uses. So this
  // compiles the function again among tokens, and sees which of them outlive their scope.
  function captured(text, names) {
    for (const expression of [`(${text})`, `({${text}})`]) {
      let make;
      if (!succeeds(() => (make = Function(...names, `"use strict"; return () => ${expression}`)))) continue;
      const tokens = ["this", ...names].map(() => ({}));
      const watchers = tokens.map((token) => new WeakRef(token));
      const kept = apply(make, tokens[0], tokens.slice(1));
      tokens.length = 0;
      return ["this", ...names].find((_, index) => kept && watchers[index].deref());
    }
    // Only a method that uses private fields does not compile alone.
    return text.match(/#[\p{IDC}$]+/u)?.[0];
  }

  function lock(collection) {
    const refuse = () => {
      throw new Error(`this collection was made at the top level, ${advice}`);
    };
    for (const key of ["set", "add", "delete", "clear", "getOrInsert", "getOrInsertComputed"]) {
      if (key in collection) defineProperty(collection, key, { value: refuse });
    }
  }

  function seal(source, handlers, states) {
    const counts = tally(wordsIn(source));
    const variables = topLevel([...counts.keys()]);
    const known = new Set([...variables.map((it) => it.name), ...ownKeys(globalThis)]);
    const seen = new Set();
    const texts = new Set();
    const scopes = blockScopes(source);
    const lineStarts = [0, ...source.matchAll(/\n/g).map(({ index }) => index + 1)];

    function faultOfFunction(it) {
      const text = apply(textOf, it, []);
      if (texts.has(text)) return;
      texts.add(text);
      if (getPrototypeOf(it) !== Function.prototype && /^async\b/.test(text)) {
        return "scripts cannot wait: use `after` to do something later";
      }
      const place = apply(indexOf, source, [text, lineStarts[it.lineNumber - 1]]);
      const isHidden = (word) => scopes.get(word)?.some(({ start, end }) => start < place && place < end);
      const isSuspect = (word) => !known.has(word) || isHidden(word);
      const outside = ([word, count]) => count < counts.get(word) && isSuspect(word);
      const name = captured(text, [...tally(wordsIn(text))].filter(outside).map(([word]) => word));
      return name && `this function uses \`${name}\`, which is neither its own nor the top level's, ${advice}`;
    }

    function faultOf(it) {
      if (states.includes(it)) return "`state` is new for each handler, so it cannot be kept under another name";
      if (typeof it === "function") {
        return it.fileName && it.fileName !== prelude ? faultOfFunction(it) : undefined;
      }
      const isPrototype = getOwnPropertyDescriptor(it, "constructor") || getPrototypeOf(it) === generator;
      if (isPrototype || hidden.includes(it)) return;
      if (it instanceof Map || it instanceof Set) lock(it);
      else if (it instanceof Iterator || it instanceof WeakMap || it instanceof WeakSet) {
        return `an iterator or a weak collection cannot be frozen, ${advice}`;
      }
    }

    /** Freezes all that can be reached from `root`, and gives the first thing that is wrong. */
    function harden(root, name) {
      const pending = [root];
      while (pending.length > 0) {
        const it = pending.pop();
        if (Object(it) !== it || seen.has(it)) continue;
        seen.add(it);
        const cause = faultOf(it);
        if (cause) return { cause, line: typeof it === "function" ? it.lineNumber : name && lineOf(source, name) };
        freeze(it);
        pending.push(getPrototypeOf(it));
        if (getPrototypeOf(it) === Map.prototype) for (const pair of it) pending.push(...pair);
        if (getPrototypeOf(it) === Set.prototype) for (const item of it) pending.push(item);
        for (const key of ownKeys(it)) {
          const { value, get, set } = getOwnPropertyDescriptor(it, key);
          if (get || set) pending.push(get, set);
          else if (Object(value) === value) pending.push(value);
        }
      }
    }

    const roots = variables.map(({ name, read }) => [read(), name]);
    roots.push([[globalThis, host.thing, hidden, handlers, bound]]);
    bound = null;
    for (const [root, name] of roots) {
      const fault = harden(root, name);
      if (fault) return fault;
    }
    // By now a `var` or a function cannot be assigned to, and a `const` never could be.
    const writers = evaluate(`"use strict"; [${variables.map(({ name }) => `() => ${name} = ${name}`)}]`);
    for (const { name, read } of variables.filter((_, index) => succeeds(writers[index]))) {
      const fault = () => ({ line: lineOf(source, name), cause: `\`${name}\` has changed, but it is a top-level variable, ${advice}` });
      watched.push({ read, value: read(), fault });
    }
  }

  function check() {
    for (let index = 0; index < watched.length; index++) {
      const { read, value, fault } = watched[index];
      if (!is(read(), value)) return fault();
    }
  }

  function spin() {
    for (;;);
  }

  return { seal, check, spin };
};
