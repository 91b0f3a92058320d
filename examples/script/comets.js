// Comets: clear three waves. Left and right turn, up thrusts, and Space fires.
// Change a number and save while it runs: the game goes on with the new rules.

const WAVES = 3;
const TURN = 260; // degrees a second
const THRUST = 260;
const SHOT_SPEED = 380;
const SHOT_SECONDS = 0.75;
const COMETS = [
  { radius: 7, speed: 62, points: 100, color: "#ffd9a0" },
  { radius: 13, speed: 42, points: 50, color: "#f0946c" },
  { radius: 22, speed: 26, points: 20, color: "#b8607a" },
];
const { x: WIDTH, y: HEIGHT } = game.size;

const between = (low, high) => low + Math.random() * (high - low);
const along = (degrees, length) => ({
  x: Math.cos((degrees * Math.PI) / 180) * length,
  y: Math.sin((degrees * Math.PI) / 180) * length,
});
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

on("start", () => {
  state = { score: 0, lives: 3, wave: 0, spread: 0 };
  world.set({ background: "#0b1026" });
  for (let star = 0; star < 70; star++) {
    const position = { x: between(0, WIDTH), y: between(0, HEIGHT) };
    spawn({ size: [1, 1], position, opacity: between(0.2, 0.9), z: -1 });
  }
  launchShip();
  raise("wave");
});

function announce(text, lifetime) {
  spawn({ text, lifetime, fontSize: 22, bold: true, x: WIDTH / 2, y: HEIGHT / 3, overlay: true });
}

function burst(at, color, sparks) {
  for (let spark = 0; spark < sparks; spark++) {
    const velocity = along(between(0, 360), between(30, 130));
    spawn({ size: [2, 2], color, position: at.position, velocity, border: "pass", behaviours: "fade" });
  }
}

behaviour("fade", {
  tick(me, dt) {
    me.opacity -= 1.6 * dt;
    if (me.opacity === 0) me.destroy();
  },
});

// The ship

function launchShip() {
  spawn({
    name: "ship", radius: 6, color: "transparent", x: WIDTH / 2, y: HEIGHT / 2, rotation: -90,
    body: "sensor", border: "wrap", behaviours: "ship", state: { shield: 3, reload: 0 },
  });
}
on("launch", launchShip);

behaviour("ship", {
  tick(me, dt) {
    me.rotation += input.axis("left", "right") * TURN * dt;
    const push = along(me.rotation, input.held("up") ? THRUST * dt : 0);
    me.velocity = [me.vx * (1 - dt) + push.x, me.vy * (1 - dt) + push.y];
    me.state.shield -= dt;
    me.state.reload -= dt;
    if (input.held("space") && me.state.reload <= 0) {
      me.state.reload = 0.2;
      for (const offset of game.time < state.spread ? [-12, 0, 12] : [0]) fire(me, offset);
      sound.play("shoot");
    }
  },
  afterTick(me) {
    if (me.state.shield > 0 || game.outcome !== "playing") return;
    if (!me.contacts.some(({ other }) => other.is("comet"))) return;
    burst(me, "#8ff0ff", 40);
    camera.shake(7, 0.5);
    sound.play("boom");
    me.destroy();
    if (--state.lives > 0) after(1.5, "launch");
    else game.lose();
  },
  collided(me, other) {
    if (!other.is("prize")) return;
    other.destroy();
    state.spread = game.time + 10;
    sound.play("coin");
  },
});

function fire(ship, offset) {
  spawn({
    tags: "shot", radius: 2, color: "#8ff0ff", body: "sensor", border: "wrap", lifetime: SHOT_SECONDS,
    position: plus(ship, along(ship.rotation, 10)),
    velocity: along(ship.rotation + offset, SHOT_SPEED),
  });
}

// The comets

on("wave", () => {
  announce(`Wave ${++state.wave}`, 1.5);
  const ship = find("ship");
  if (ship) ship.state.shield = 2;
  for (let count = 0; count < state.wave + 2; count++) {
    launchComet(2, count % 2 ? [between(0, WIDTH), 1] : [1, between(0, HEIGHT)]);
  }
});

function launchComet(size, position) {
  const { radius, speed, color } = COMETS[size];
  const comet = spawn({
    tags: "comet", radius, color, position, body: "sensor", border: "wrap", spin: between(-60, 60),
    velocity: along(between(0, 360), speed * between(0.8, 1.2)), behaviours: "comet", state: { size },
  });
  for (const degrees of [0, 150]) {
    const place = along(degrees, radius / 2);
    spawn({ parent: comet, position: place, radius: radius * between(0.15, 0.3), color: "#0003", z: 1 });
  }
}

behaviour("comet", {
  collided(me, other) {
    if (!other.is("shot")) return;
    const { size } = me.state;
    state.score += COMETS[size].points;
    burst(me, me.color, 6 + 5 * size);
    sound.play("hit");
    other.destroy();
    me.destroy();
    if (size > 0) for (let half = 0; half < 2; half++) launchComet(size - 1, me.position);
    if (size === 2 && Math.random() < 0.4) {
      spawn({
        tags: "prize", size: [8, 8], color: "springgreen", position: me.position, spin: 180,
        velocity: along(between(0, 360), 20), body: "sensor", border: "wrap", lifetime: 9,
      });
    }
    if (all("comet").length > 0 || game.outcome !== "playing") return;
    if (state.wave < WAVES) after(1.5, "wave");
    else game.win();
  },
});

on("end", (outcome) => {
  if (outcome === "playing") return;
  announce(`${outcome === "won" ? "The sky is clear" : "Game over"}\nEnter plays again`);
  sound.play(outcome === "won" ? "win" : "lose");
  state.ended = game.time;
  print(`${outcome} with ${state.score} points`);
});

onKey("enter", () => {
  if (game.outcome !== "playing") game.restart();
});

// What is only shown is drawn, and is no part of the state.

function outline(centre, rotation, corners, style) {
  const points = corners.map(([degrees, length]) => plus(centre, along(rotation + degrees, length)));
  points.forEach((point, index) => scene.line(point, points[(index + 1) % points.length], style));
}

const HULL = [[0, 11], [140, 9], [180, 3], [220, 9]];
const FLAME = [[160, 8], [180, 16], [200, 8]];

on("frame", () => {
  scene.draw({ text: state.score, anchor: [0, 0], x: 8, y: 4, overlay: true });
  for (let life = 1; life <= state.lives; life++) {
    outline({ x: WIDTH - 16 * life, y: 16 }, -90, HULL, { color: "#8ff0ff", overlay: true });
  }
  const ship = find("ship");
  if (!ship) return;
  outline(ship, ship.rotation, HULL, { color: "#8ff0ff", width: 2 });
  if (input.held("up")) outline(ship, ship.rotation, FLAME, { color: "orange", width: 2 });
  if (ship.state.shield > 0) scene.draw({ radius: 16, color: "#8ff0ff30", position: ship.position });
});

// The autopilot aims ahead of whichever comet will be nearest in a moment.

on("autoplay", () => {
  if (game.outcome !== "playing") return game.time > state.ended + 4 ? ["enter"] : [];
  const ship = find("ship");
  const ahead = (comet, seconds) => ({ x: comet.x + comet.vx * seconds, y: comet.y + comet.vy * seconds });
  const danger = (comet) => ship.distanceTo(ahead(comet, 0.5)) - comet.radius;
  const [target] = ship ? all("comet").sort((a, b) => danger(a) - danger(b)) : [];
  if (!target) return [];
  const distance = ship.distanceTo(target);
  const aim = ahead(target, distance / SHOT_SPEED);
  const bearing = (Math.atan2(aim.y - ship.y, aim.x - ship.x) * 180) / Math.PI;
  const error = ((((bearing - ship.rotation) % 360) + 540) % 360) - 180;
  const held = Math.abs(error) > 2.5 ? [error < 0 ? "left" : "right"] : [];
  if (Math.abs(error) < 8) held.push(distance > SHOT_SPEED * SHOT_SECONDS * 0.8 ? "up" : "space");
  return held;
});
