import { element, hasMode, setAttribute, setMode } from "./dom.js";

const IDLE_MILLISECONDS = 2500;
const SKIP_SECONDS = 5;

/**
 * What the controls act on.
 * @typedef {object} Playback
 * @property {() => void} play
 * @property {() => void} pause
 * @property {(seconds: number) => void} scrub like `seek`, but it does not wait to arrive
 * @property {() => void} restart
 * @property {() => void} wake
 * @property {() => boolean} isPlaying
 * @property {import("./speaker.js").Speaker} speaker
 */

/** @param {number} seconds */
function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The bar of a story, or the few buttons of a game. */
export class Controls {
  #engine;
  #about;
  #playback;
  #play = element("play", HTMLButtonElement);
  #mute = element("mute", HTMLButtonElement);
  #loop = element("loop", HTMLButtonElement);
  #fill = element("fill", HTMLButtonElement);
  #speed = element("speed", HTMLSelectElement);
  #timeline = element("timeline", HTMLInputElement);
  #clock = element("clock", HTMLElement);
  #scenes = element("scenes", HTMLElement);
  #span = 0;
  #isDragging = false;
  #idleTimer = 0;
  isLooping = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./engine.js").About} about
   * @param {Playback} playback
   */
  constructor(engine, about, playback) {
    this.#engine = engine;
    this.#about = about;
    this.#playback = playback;
    this.#play.onclick = () => this.togglePlay();
    this.#loop.onclick = () => (this.isLooping = !this.isLooping);
    this.#mute.onclick = () => (playback.speaker.isMuted = !playback.speaker.isMuted);
    this.#fill.hidden = !document.fullscreenEnabled;
    this.#fill.onclick = () => void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
    this.#speed.onchange = () => this.applySpeed();
    element("restart", HTMLButtonElement).onclick = element("again", HTMLButtonElement).onclick = playback.restart;
    this.#followTimeline();
    // A touch shows them only once it is over, or it would press one that was not there when it began.
    for (const type of ["click", "input", "focusin"]) addEventListener(type, () => this.reveal());
    addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.reveal());
    this.#speed.onpointerdown = () => this.#speed.addEventListener("change", () => this.#speed.blur(), { once: true });
    // After a click, Space must not press the same button again.
    addEventListener("click", (event) => {
      if (event.detail > 0 && event.target instanceof Element) event.target.closest("button")?.blur();
    });
  }

  applySpeed() {
    this.#engine.call.set_speed(Number(this.#speed.value));
  }

  togglePlay() {
    (this.#playback.isPlaying() ? this.#playback.pause : this.#playback.play)();
  }

  /** They hide again once nothing has been touched for a while. */
  reveal() {
    setMode("idle", false);
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => setMode("idle", true), IDLE_MILLISECONDS);
  }

  /**
   * Returns whether the key is the presenter's. A remote sends the page keys.
   * @param {string} key
   */
  presenterKey(key) {
    if (["ArrowLeft", "PageUp"].includes(key)) return this.#engine.call.back_a_cue() !== 0;
    const goesOn = [" ", "ArrowRight", "PageDown"].includes(key) && this.#engine.call.is_at_cue() !== 0;
    if (goesOn) this.#playback.play();
    return goesOn;
  }

  /**
   * Returns whether the key is one of a story's.
   * @param {string} key
   */
  storyKey(key) {
    const [time, playback] = [this.#engine.call.time(), this.#playback];
    /** @param {number} frames */
    const step = (frames) => {
      playback.pause();
      playback.scrub(time + frames * this.#about.frameSeconds);
    };
    /** @param {number} steps */
    const changeSpeed = (steps) => {
      this.#speed.selectedIndex = Math.max(0, Math.min(this.#speed.selectedIndex + steps, this.#speed.length - 1));
      this.applySpeed();
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.togglePlay(),
      k: () => this.togglePlay(),
      arrowleft: () => playback.scrub(time - SKIP_SECONDS),
      arrowright: () => playback.scrub(time + SKIP_SECONDS),
      ",": () => step(-1),
      ".": () => step(1),
      home: () => playback.scrub(0),
      end: () => playback.scrub(this.#span),
      "<": () => changeSpeed(-1),
      ">": () => changeSpeed(1),
      l: () => this.#loop.click(),
      m: () => this.#mute.click(),
      f: () => this.#fill.click(),
    };
    const action = actions[key.toLowerCase()];
    action?.();
    if (action) this.reveal();
    return action !== undefined;
  }

  update() {
    const [{ call, failure }, about, { speaker }] = [this.#engine, this.#about, this.#playback];
    const [time, isPlaying] = [call.time(), this.#playback.isPlaying()];
    const hasSound = about.hasSound || call.has_sound() !== 0;
    setMode("game", (about.isGame || call.is_game() !== 0) && !about.isReplay && !about.isPresenting);
    setMode("playing", isPlaying || call.is_at_cue() !== 0);
    setMode("failed", failure !== null);
    setMode("sounds", hasSound);
    setMode("blocked", hasSound && speaker.isBlocked && !speaker.isMuted);
    const message = element("message", HTMLElement);
    if (message.textContent !== (failure ?? "")) message.textContent = failure;
    setAttribute(this.#play, "aria-label", isPlaying ? "Pause" : "Play");
    setAttribute(this.#mute, "aria-pressed", speaker.isMuted);
    setAttribute(this.#loop, "aria-pressed", this.isLooping);
    setAttribute(this.#fill, "aria-pressed", document.fullscreenElement !== null);
    if (hasMode("game") || (isPlaying && hasMode("idle") && !document.querySelector(":focus-visible"))) return;

    this.#setSpan(this.#knownLength() ?? 30 * 2 ** Math.max(0, Math.ceil(Math.log2((call.furthest() + 1) / 30))));
    const scene = about.scenes.findLast(([, start]) => start <= time)?.[0];
    const text = this.#knownLength() === null ? clockText(time) : `${clockText(time)} / ${clockText(this.#span)}`;
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#timeline.valueAsNumber = time;
    this.#timeline.style.setProperty("--played", `${(100 * time) / this.#span}%`);
    setAttribute(this.#timeline, "aria-valuetext", scene === undefined ? text : `${text}, ${scene}`);
  }

  #knownLength() {
    const [{ call }, { length }] = [this.#engine, this.#about];
    if (call.knows_end()) return call.furthest();
    return length !== null && length >= call.furthest() ? length : null;
  }

  /** @param {number} span */
  #setSpan(span) {
    if (span === this.#span || this.#isDragging) return;
    this.#timeline.max = String((this.#span = span));
    const tabs = this.#about.scenes.map(([name, start], index, all) => {
      const tab = document.createElement("button");
      tab.textContent = tab.title = name;
      tab.style.left = `${(100 * start) / span}%`;
      tab.style.width = `${(100 * ((all[index + 1]?.[1] ?? span) - start)) / span}%`;
      tab.onclick = () => this.#playback.scrub(start);
      return tab;
    });
    this.#scenes.replaceChildren(...tabs);
  }

  /** It stands still while it is dragged. */
  #followTimeline() {
    const { call } = this.#engine;
    this.#timeline.oninput = () => this.#playback.scrub(this.#timeline.valueAsNumber);
    this.#timeline.onpointerdown = () => {
      const [wasPaused, drag] = [call.is_paused() !== 0, new AbortController()];
      const letGo = () => {
        drag.abort();
        this.#isDragging = false;
        call.set_paused(wasPaused);
        this.#playback.wake();
      };
      call.set_paused(true);
      this.#isDragging = true;
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: drag.signal });
    };
  }
}
