// The element {"type": "scripted", "script": "spring"}: it throws a hero higher with each bounce.
// To try a change while you play, pass this file to --script.

const GAIN = 1.2;
const MOST_BOUNCES = 3;
const PATIENCE = 2.5; // the seconds after which it starts low again

const arm = () => all("spring").forEach((spring) => spring.attach("spring"));
on("start", arm);
on("level_started", arm);

behaviour("spring", {
  collided(me, other) {
    if (!other.is("hero")) return;
    const { speed = 330 } = me.settings("scripted").properties;
    const bounces = game.time < me.state.until ? Math.min(me.state.bounces + 1, MOST_BOUNCES) : 0;
    me.state = { bounces, until: game.time + PATIENCE };
    raise("launch", { hero: other, velocity: [0, -speed * Math.pow(GAIN, bounces)] });
    sound.play("jump");
    me.color = "gold";
    me.after(0.15, "spring_rested");
  },
  received(me, event) {
    if (event === "spring_rested") me.color = "white";
  },
});
