// The dialog that asks for the name of a file or of a project.
import { byId } from "./dom.ts";

export interface Question {
  title: string;
  label: "File name" | "Project name";
  suggestion: string;
  /** Why an answer will not do, or "". */
  faultOf: (answer: string) => string;
}

/** Gives nothing if the user cancels. */
export function askForName({ title, label, suggestion, faultOf }: Question): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>("name-dialog");
  const input = byId<HTMLInputElement>("name");
  const isOfFile = label === "File name";
  const answer = () => input.value.trim();
  const validate = () => input.setCustomValidity(faultOf(answer()));
  byId("name-title").textContent = title;
  byId("name-help").hidden = !isOfFile;
  Object.assign(input, { value: suggestion, ariaLabel: label, oninput: validate });
  validate();
  dialog.returnValue = "";
  dialog.showModal();
  input.setSelectionRange(0, isOfFile ? suggestion.lastIndexOf(".") : suggestion.length);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue ? answer() : undefined)));
}
