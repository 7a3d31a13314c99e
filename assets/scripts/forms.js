// Account forms go by POST, not by socket. The page stays, with what was typed, until one succeeds.

const UNREACHABLE = { errors: { form: "The server cannot be reached. Try again in a moment." } };

let posting = false;
export const isPosting = () => posting;

async function answerTo(form) {
  // Under `reflex run` the server is on another port than the page.
  const server = import.meta.env.PROD ? location : (await import("$/utils/state")).getBackendURL();
  // A slice has no media type, which would make a request to that port ask leave first.
  const chooser = form.querySelector('[type="file"]');
  const body = chooser?.files[0].slice() ?? new URLSearchParams(new FormData(form));
  if (chooser) {
    chooser.value = ""; // or choosing the same file again would be no change
    if (body.size > chooser.dataset.largest) return { errors: { form: chooser.dataset.tooLarge } };
  }
  return fetch(new URL(form.getAttribute("action"), server), {
    method: "POST",
    body,
    credentials: "include",
  })
    .then((response) => response.json())
    .catch(() => UNREACHABLE);
}

function show(form, { errors = {}, notice = "" }) {
  for (const slot of form.querySelectorAll("[data-error]")) {
    const name = slot.dataset.error;
    slot.textContent = errors[name] ?? "";
    form.elements[name]?.setAttribute("aria-invalid", name in errors);
  }
  for (const slot of form.querySelectorAll("[data-notice]")) slot.textContent = notice;
}

export function postForms() {
  // A socket keeps the cookies that it opened with, so this browser's other tabs load afresh.
  const otherTabs = new BroadcastChannel("account");
  otherTabs.onmessage = () => location.reload();

  addEventListener("change", ({ target }) => target.files?.length && target.form.requestSubmit());

  addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-posts]")) return;
    event.preventDefault();
    if (posting) return;
    posting = form.ariaBusy = true;
    for (const each of document.querySelectorAll("[data-posts]")) show(each, {});
    const answer = await answerTo(form);
    if (answer.next) {
      otherTabs.postMessage("changed");
      return location.replace(answer.next);
    }
    posting = form.ariaBusy = false;
    show(form, answer);
    form.querySelector('[aria-invalid="true"]')?.focus();
  });
}
