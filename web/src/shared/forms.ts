import type { KeyboardEvent, SyntheticEvent } from "react";

export function submitting(act: () => void) {
  return (event: SyntheticEvent) => {
    event.preventDefault();
    act();
  };
}

/** For a box that usually holds one line. Shift+Enter still starts another. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
