// Plays the sounds with Web Audio. Muting is kept in this browser, and stops vibration too.
import { createElement, useEffect } from "react";
import { SCORES, VIBRATIONS } from "./sound_scores.js";
import { store, useStore } from "./store.js";

const STORED_AS = "sound";
const VOLUME = 0.6;
const SILENCE = 0.0001;
const ATTACK_SECONDS = 0.008;

const soundOn = store(true, { lasting: true });
let audio, noise;

function openAudio() {
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    const samples = noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }
  if (audio.state !== "running") audio.resume();
}

function playNote([wave, delay, length, loudness, pitch, lastPitch = pitch]) {
  const start = audio.currentTime + delay;
  const isNoise = wave === "noise";
  const source = isNoise
    ? new AudioBufferSourceNode(audio, { buffer: noise })
    : new OscillatorNode(audio, { type: wave });
  const pitched = isNoise ? source.connect(new BiquadFilterNode(audio)) : source;
  pitched.frequency
    .setValueAtTime(pitch, start)
    .exponentialRampToValueAtTime(lastPitch, start + length);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(SILENCE, start)
    .linearRampToValueAtTime(VOLUME * loudness, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENCE, start + length);
  pitched.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

export function play(name) {
  // Before the first click a browser would hold the sound back, and play it late.
  if (!soundOn.get() || !SCORES[name] || navigator.userActivation?.hasBeenActive === false) return;
  openAudio();
  SCORES[name].forEach(playNote);
  if (VIBRATIONS[name] && !matchMedia("(prefers-reduced-motion: reduce)").matches)
    navigator.vibrate?.(VIBRATIONS[name]);
}

function readSetting() {
  soundOn.set(localStorage.getItem(STORED_AS) !== "off");
  if (soundOn.get()) return;
  audio?.close();
  audio = undefined;
}

const loadedAt = typeof location === "undefined" ? "" : location.pathname;

/** Plays once, when it is mounted. With `onArrival`, only on a page that the app has led to. */
export function Sound({ name, onArrival }) {
  useEffect(() => {
    if (onArrival && location.pathname === loadedAt) return;
    const afterPaint = setTimeout(play, 0, name);
    return () => clearTimeout(afterPaint);
  }, [name, onArrival]);
  return null;
}

export function SoundButton(props) {
  const on = useStore(soundOn);
  function onClick() {
    localStorage.setItem(STORED_AS, on ? "off" : "on");
    readSetting();
    play("message");
  }
  return createElement("button", { ...props, type: "button", "aria-pressed": on, onClick });
}

export function watchSoundSetting() {
  readSetting();
  addEventListener("storage", readSetting);
  // Safari starts audio only within a tap, and a shot's result comes later.
  addEventListener("click", ({ target }) => {
    if (soundOn.get() && target.closest(".game-screen, :is(.lobby, .contest) .button")) openAudio();
  });
}
