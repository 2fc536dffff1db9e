// A short chime and a vibration, where the browser allows them and this device has not been silenced.

const SILENCED = "calls-silenced";
const NOTES = [659, 988];
const BEAT = 0.14;
const FADE = 0.5;
const LOUDNESS = 0.25;
const BUZZ = [150, 80, 150];
/** A browser that forbids sound keeps its promise until the next tap, when the call is stale. */
const TOO_LATE = 1000;

/** @type {AudioContext | undefined} */
let audio;
let rest = 0;

const isSilenced = () => localStorage.getItem(SILENCED) !== null;

/** @returns {Promise<AudioContext>} awake for a moment: a running one drains the battery */
async function wake() {
  audio ??= new AudioContext();
  clearTimeout(rest);
  await audio.resume();
  rest = setTimeout(() => audio?.suspend(), 1000);
  return audio;
}

async function chime() {
  const askedAt = Date.now();
  const context = await wake();
  if (Date.now() > askedAt + TOO_LATE) return;
  NOTES.forEach((frequency, index) => {
    const start = context.currentTime + index * BEAT;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + FADE);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + FADE);
  });
}

export function ring() {
  if (isSilenced()) return;
  // A device with no speaker refuses.
  chime().catch(() => {});
  navigator.vibrate?.(BUZZ);
}

function showSwitch() {
  document.querySelector("[data-ringing]")?.setAttribute("aria-pressed", String(!isSilenced()));
}

document.addEventListener("opened", showSwitch);
document.addEventListener("click", ({ target }) => {
  if (/** @type {Element} */ (target).closest("[data-ringing]")) {
    if (isSilenced()) localStorage.removeItem(SILENCED);
    else localStorage.setItem(SILENCED, "1");
    showSwitch();
    ring();
  } else if (!(audio || isSilenced())) {
    // Safari lets a page make sound only if it first did so within a tap.
    wake().catch(() => {});
  }
});
