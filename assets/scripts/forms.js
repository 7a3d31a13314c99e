// Account forms are sent by POST, not over the socket. After an error, what was typed is kept.
import { createContext, createElement, useContext, useEffect, useId, useRef } from "react";
import { serverUrl } from "./reflex.js";
import { store, useStore } from "./store.js";

const FORM_MS = 20_000;
const UPLOAD_MS = 180_000;
const NO_ANSWER = "The server cannot be reached, so that may not have happened. Try again.";

const IDLE = { formId: null, busy: false, errors: {}, notice: "" };

// One for the whole page, so that sending a form clears the messages of the others.
const submission = store(IDLE, { lasting: true });
export const isPosting = () => submission.get().busy;
export const useFormSent = () => useStore(submission, ({ formId }) => formId !== null);

const FormContext = createContext(IDLE);
export const useFormErrors = () => useContext(FormContext).errors;
export const useFormNotice = () => useContext(FormContext).notice;

let otherTabs;

/** A socket keeps the cookies that it opened with, so a login or logout reloads the other tabs. */
export function reloadOnAccountChange() {
  otherTabs = new BroadcastChannel("account");
  otherTabs.onmessage = () => location.reload();
}

async function post(form) {
  // slice() drops the file's media type, which would cause a CORS preflight to that port.
  const chooser = form.querySelector('[type="file"]');
  const body = chooser?.files[0].slice() ?? new URLSearchParams(new FormData(form));
  if (chooser) {
    chooser.value = ""; // so that choosing the same file again fires a change event
    if (body.size > chooser.dataset.largest) return { errors: { form: chooser.dataset.tooLarge } };
  }
  return fetch(serverUrl(form.getAttribute("action")), {
    method: "POST",
    body,
    credentials: "include",
    signal: AbortSignal.timeout(chooser ? UPLOAD_MS : FORM_MS),
  })
    .then((response) => response.json())
    .catch(() => ({ errors: { form: NO_ANSWER } }));
}

export function PostForm(props) {
  const formId = useId();
  const ref = useRef();
  const state = useStore(submission, (latest) => (latest.formId === formId ? latest : IDLE));

  useEffect(() => {
    if (Object.keys(state.errors).length)
      ref.current.querySelector('[aria-invalid="true"]')?.focus();
  }, [state.errors]);

  async function onSubmit(event) {
    event.preventDefault();
    if (isPosting()) return;
    // With a field still empty there is nothing to ask: the server says which.
    const question = ref.current.querySelector("dialog");
    if (question && !question.open && ref.current.checkValidity()) return question.showModal();
    question?.close();
    submission.set({ ...IDLE, formId, busy: true });
    const { next, errors = {}, notice = "" } = await post(ref.current);
    if (!next) return submission.set({ formId, busy: false, errors, notice });
    otherTabs.postMessage("changed");
    location.replace(next);
  }

  // Choosing a file sends it at once.
  const onChange = ({ target }) => target.files?.length && ref.current.requestSubmit();

  return createElement(
    FormContext,
    { value: state },
    createElement("form", {
      ...props,
      ref,
      method: "post",
      noValidate: true,
      "aria-busy": state.busy,
      onSubmit,
      onChange,
    }),
  );
}
