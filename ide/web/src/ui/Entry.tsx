import { useSignal } from "@preact/signals";
import type { JSX, Ref } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import { sentence } from "../model/format";
import { notify } from "../state/notices";
import { Button, submitting } from "./controls";

interface Props {
  label: string;
  action: string;
  placeholder?: string;
  /** A text to change. Without one, the field empties at each Enter, ready for the next line. */
  initial?: string;
  suggestions?: string[];
  disabled?: boolean;
  /** It can be submitted empty. */
  optional?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  /** If this fails, the line is shown again, with the error. */
  onSubmit: (text: string) => Promise<unknown> | void;
  onEscape?: () => void;
}

/** One line to type, with its button. */
export function Entry({
  label,
  action,
  placeholder,
  initial = "",
  suggestions = [],
  disabled,
  optional,
  inputRef,
  onSubmit,
  onEscape,
}: Props): JSX.Element {
  const text = useSignal(initial);
  const [locked, setLocked] = useState(false);
  const [error, setError] = useState("");
  const id = useId();
  const leave = (): void => document.getElementById(id)?.blur();
  const submit = async (): Promise<void> => {
    leave(); // At once, so that the next keys are shortcuts again.
    const line = text.value;
    setError("");
    if (initial) setLocked(true);
    else text.value = "";
    try {
      await onSubmit(line.trim());
    } catch (failure) {
      const reason = sentence(messageOf(failure).replace(/^.*?:\d+:\d+: /, ""));
      const input = document.getElementById(id);
      if (input && [line, ""].includes(text.value)) {
        text.value = line;
        input.focus();
        setError(reason);
      } else notify(`“${line}” was refused. ${reason}`, "error");
    }
    setLocked(false);
  };
  return (
    <form class="entry" onSubmit={submitting(() => void submit())}>
      <input
        id={id}
        ref={inputRef}
        class="grow"
        aria-label={label}
        placeholder={placeholder ?? label}
        value={text.value}
        readOnly={locked}
        list={`${id}-list`}
        required={!optional}
        disabled={disabled}
        aria-invalid={error !== ""}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          text.value = event.currentTarget.value;
          setError("");
        }}
        onKeyDown={(event) => event.key === "Escape" && (onEscape ?? leave)()}
      />
      <datalist id={`${id}-list`}>
        {suggestions.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      <Button label={action} disabled={locked || disabled} />
      {error && (
        <p class="bad" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
