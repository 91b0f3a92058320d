// What a repaint script can use. Put this file beside your scripts, and check them with
//   tsc --allowJs --checkJs --noEmit --lib esnext repaint.d.ts game.js
// Distances are in pixels, times in seconds, and angles in degrees clockwise from the right.

/** A copy: changing it throws. */
interface Point {
  readonly x: number;
  readonly y: number;
}
type Pair = Point | readonly [number, number];
/** `#rgb`, `#rrggbb`, `#rrggbbaa` or a CSS name. */
type Color = string;
/** Numbers, strings, booleans, null, things, and arrays and plain objects of those. */
type Data = any;
type Outcome = "playing" | "won" | "lost";
/** An action of the game's, a key ("h", "space", "page_up", "f9") or a button ("primary"). */
type Control = string;
/** A tag, or more. */
type Filter = string | { tag?: string; except?: Thing; blocking?: boolean };

/** What an object shows, and where. */
interface Appearance {
  /** The whole of it, as Rust's `Look` is stored. */
  look: Data;
  /** The name of a picture among the game's assets. */
  sprite: string | null;
  /** The name of an animation, which starts unless it is showing already. */
  animation: string | null;
  text: string | number | null;
  /** Setting it makes a rectangle, or with text a button. */
  get size(): Point;
  set size(size: Pair);
  /** Setting it makes a circle. */
  radius: number | null;
  fontSize: number | null;
  bold: boolean | null;
  color: Color;
  /** The point of its look that is at its position, in shares of its size. By default the centre. */
  get anchor(): Point;
  set anchor(anchor: Pair);
  /** In its world, or from its parent. */
  get position(): Point;
  set position(position: Pair);
  x: number;
  y: number;
}

interface Fields extends Appearance {
  get velocity(): Point;
  set velocity(velocity: Pair);
  vx: number;
  vy: number;
  rotation: number;
  get scale(): Point;
  set scale(scale: Pair | number);
  /** Higher is in front. */
  z: number;
  visible: boolean;
  opacity: number;
  /** How much it moves on the screen with the camera. */
  get parallax(): Point;
  set parallax(parallax: Pair);
  /** Whether it raises "clicked". */
  clickable: boolean;
  /** Whether it is left out of ticks and movement. */
  paused: boolean;
  name: string;
  get tags(): readonly string[];
  set tags(tags: readonly string[] | string);
  /** One of four kinds that fit its look, or the fields of Rust's `Body` that are to change. */
  body: "solid" | "wall" | "bouncing" | "sensor" | Record<string, Data> | null;
  /** The fields of Rust's `Motion`. Set only those that are to change. */
  motion: Record<string, Data>;
  /** How much of its world's gravity it feels. By default none. */
  gravity: number;
  /** Degrees a second. */
  spin: number;
  /** What it does at its world's bounds. */
  border: "block" | "wrap" | "destroy" | "pass";
  /** Whatever scripts keep on it. It is saved with the object. */
  state: Data;
}

/** One of the game's objects. */
interface Thing extends Fields {
  /** What Rust's types call it. See `thing`. */
  readonly id: number;
  /** Once it is gone, its fields throw. */
  readonly alive: boolean;
  readonly parent: Thing | null;
  readonly children: readonly Thing[];
  /** The bodies that it met when objects last moved. */
  readonly contacts: readonly { other: Thing; normal: Point }[];
  /** Whether it has this tag. */
  is(tag: string): boolean;
  /** Destroys it and its children. */
  destroy(): void;
  distanceTo(point: Pair): number;
  lookAt(point: Pair): void;
  /** Moves it, as far as nothing blocks it, once the handler has returned. */
  moveBy(delta: Pair): void;
  /** Raises an event that goes first to its behaviours. */
  send(event: string, data?: Data): void;
  /** Sends it an event later, by its own time. Gives a number for `cancel`. */
  after(seconds: number, event: string, data?: Data): number;
  /** Adds a script's behaviour, or one of the game's Rust behaviours with its settings. */
  attach(behaviour: string, settings?: Data): void;
  detach(behaviour: string): void;
  has(behaviour: string): boolean;
  /** A copy of what one of its Rust behaviours holds. */
  settings(behaviour: string): Data;
  toString(): string;
  toJSON(): string;
}

/** Each field as it can be set. */
type Settings<T> = {
  [K in keyof T]?: K extends "scale" ? Pair | number : K extends "tags" ? T[K] | string : T[K] extends Point ? Pair : T[K];
};

interface Hooks {
  attached?(me: Thing): void;
  /** It was detached, or its object destroyed. */
  detached?(me: Thing): void;
  /** Each tick, before anything moves. */
  tick?(me: Thing, dt: number): void;
  /** Each tick, after movement and collisions. */
  afterTick?(me: Thing, dt: number): void;
  /** `normal` points from `other` to `me`. */
  collided?(me: Thing, other: Thing, normal: Point): void;
  parted?(me: Thing, other: Thing, normal: Point): void;
  hitBorder?(me: Thing, normal: Point): void;
  terrainChanged?(me: Thing, ground: Data): void;
  animationEnded?(me: Thing, animation: string): void;
  received?(me: Thing, event: string, ...data: Data[]): void;
}

interface Handlers {
  /** Once the top level has run, and after each restart of the game. */
  start(): void;
  tick(dt: number): void;
  afterTick(dt: number): void;
  /** When the game is won or lost, or else when it is left. */
  end(outcome: Outcome): void;
  /** In place of `start`, when a new version takes over. */
  reload(): void;
  /** For each frame that is shown. It can use `scene`, and cannot change the game. */
  frame(fraction: number): void;
  /** Gives what a player holds in the next tick. It cannot change the game. */
  autoplay(player: number): Control[] | void;
  collision(one: Thing, other: Thing, normal: Point): void;
  clicked(object: Thing, player: number): void;
  died(object: Thing): void;
  respawned(object: Thing): void;
  expired(object: Thing): void;
  joined(player: number): void;
  left(player: number): void;
  presence(event: { player: number; change: "arrived" | "returned" | "quit" | "timed_out" | "dropped" }): void;
  paused(paused: boolean): void;
}

interface Query {
  /** What is at a point. */
  at(point: Pair, filter?: Filter): Thing[];
  /** The bodies in the box between two corners. */
  area(from: Pair, to: Pair, filter?: Filter): Thing[];
  /** Given a thing as the point, it leaves that one out. */
  near(point: Pair, distance: number, filter?: Filter): Thing[];
  nearest(point: Pair, distance: number, filter?: Filter): Thing | null;
  /** The first body on a line. */
  ray(from: Pair, to: Pair, filter?: Filter): { thing: Thing; point: Point; normal: Point; distance: number } | null;
}

/** Where no player is named, it is the first. */
interface Input {
  held(control: Control, player?: number): boolean;
  /** Whether it went down in this tick. */
  pressed(control: Control, player?: number): boolean;
  released(control: Control, player?: number): boolean;
  /** -1, 0 or 1. */
  axis(negative: Control, positive: Control, player?: number): number;
  /** Of length 1 or 0, from the actions "left", "right", "up" and "down". */
  direction(player?: number): Point;
  /** Where the mouse or a finger is in the world. */
  pointer(player?: number): Point | null;
  typed(player?: number): string;
}

interface Game {
  readonly tick: number;
  /** The seconds that have passed in the active world. */
  readonly time: number;
  /** Of the screen that it is designed for. */
  readonly size: Point;
  readonly level: string;
  readonly paused: boolean;
  readonly outcome: Outcome;
  readonly players: readonly number[];
  win(): void;
  lose(): void;
  /** At the end of this tick. Every `state` starts empty again. */
  restart(): void;
  /** In a game with `Screens`, it brings up the pause screen. */
  pause(): void;
  resume(): void;
  /** The object that a player steers. */
  avatar(player?: number): Thing | null;
  setAvatar(object: Thing | null, player?: number): void;
  /** A copy of the global of one of the game's Rust types. */
  get(type: string): Data;
  set(type: string, value: Data): void;
}

/** The active world. */
interface World {
  readonly name: string;
  readonly size: Point | null;
  /** An empty name ends the music. */
  set(changes: { background?: Color; size?: Pair; gravity?: Pair; music?: string }): void;
  enter(name: string): void;
}

interface Camera {
  get position(): Point;
  set position(position: Pair);
  get offset(): Point;
  set offset(offset: Pair);
  zoom: number;
  /** About how many seconds it trails its target by. */
  lag: number;
  target: Thing | null;
  shake(pixels: number, seconds: number): void;
}

/** The sounds among the game's assets. */
interface Sound {
  play(name: string, volume?: number): void;
  loop(name: string, volume?: number): void;
  stop(name: string): void;
}

type NodeFields = {
  position: Point; size: Point; visible: boolean; opacity: number; rotation: number; scale: Point; text: string | number; color: Color;
};

/** For "frame" handlers. */
interface Scene {
  /** Shows something in this frame. Only what differs from the last frame is repainted. */
  draw(what: Settings<Appearance> & { overlay?: boolean }): void;
  line(from: Pair, to: Pair, style?: { width?: number; color?: Color; overlay?: boolean }): void;
  /** A node that the game has lent under this name. */
  get(node: string): NodeFields | null;
  set(node: string, changes: Settings<NodeFields>): void;
}

interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
}

interface Performance {
  /** The game's time in milliseconds, as from `Date.now`. */
  now(): number;
}

/** Adds a handler. Only the top level may. */
declare function on<K extends keyof Handlers>(event: K, handler: Handlers[K]): void;
declare function on(event: string, handler: (data: Data) => void): void;
/** Adds a handler for when a control goes down. */
declare function onKey(control: Control, handler: (player: number) => void): void;
/** Defines a behaviour, which objects can then be given. */
declare function behaviour(name: string, hooks: Hooks): void;
/** Raises an event of one of the game's Rust types, or under any other name. */
declare function raise(event: string, data?: Data): void;
/** Raises an event later. Gives a number for `cancel`. */
declare function after(seconds: number, event: string, data?: Data): number;
declare function cancel(timer: number | null): void;
declare function spawn(fields?: Settings<Fields> & {
  parent?: Thing;
  /** Whether it is on the screen, over the world. */
  overlay?: boolean;
  /** After this many seconds it expires. */
  lifetime?: number;
  behaviours?: string | string[];
}): Thing;
/** The first object of this name. */
declare function find(name: string): Thing | null;
/** The objects with this tag, or with none all objects. */
declare function all(tag?: string): Thing[];
/** The object with this id, as in an event of a Rust type. */
declare function thing(id: number): Thing | null;
declare function print(...values: unknown[]): void;

/** What this script keeps from one handler to the next. It is saved with the game. */
declare var state: Data;
declare const query: Query;
declare const input: Input;
declare const game: Game;
declare const world: World;
declare const camera: Camera;
declare const sound: Sound;
declare const scene: Scene;
declare const console: Console;
declare const performance: Performance;
