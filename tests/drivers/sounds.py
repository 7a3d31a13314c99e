"""Records the sounds and vibrations that a page starts."""

from playwright.sync_api import Page

# A sound is told by the pitches of the notes that one task starts.
RECORD_SOUNDS = """
window.sounds = [];
window.vibrations = [];
let notes, pitch;
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 1) pitch = value;
  return setValueAtTime.call(this, value, time);
};
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const { start } = prototype;
  prototype.start = function (...times) {
    if (!notes) queueMicrotask(() => (notes = void sounds.push(notes.join())));
    (notes ??= []).push(pitch);
    return start.apply(this, times);
  };
}
navigator.vibrate = (pattern) => vibrations.push(pattern);
"""

_NAMES = """async () => {
  const { SCORES } = await import("/scripts/sound_scores.js");
  await new Promise((done) => setTimeout(done));  // after any sound that is already due
  const pitches = (name) => SCORES[name].map((note) => note[4]).join();
  const named = (sound) => Object.keys(SCORES).filter((name) => pitches(name) === sound).join();
  return sounds.splice(0).map(named);
}"""


def heard(page: Page, at_least: int = 0) -> list[str]:
    """The names of the sounds since the last call. Two that sound alike would be named together."""
    page.wait_for_function("count => sounds.length >= count", arg=at_least)
    return page.evaluate(_NAMES)
