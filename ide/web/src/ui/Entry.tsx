import type { JSX, Ref } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import { sentence } from "../model/format";
import { Button, submitting } from "./controls";

interface Props {
  label: string;
  action: string;
  placeholder?: string;
  initial?: string;
  suggestions?: string[];
  disabled?: boolean;
  /** It can be submitted empty. */
  optional?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  /** If this fails, the text stays, with the error under it. */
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
  const [text, setText] = useState(initial);
  const [error, setError] = useState("");
  const id = useId();
  const leave = (): void => document.getElementById(id)?.blur();
  const submit = async (): Promise<void> => {
    leave(); // At once, so that the next keys are shortcuts again.
    try {
      await onSubmit(text.trim());
      setText(initial);
    } catch (failure) {
      document.getElementById(id)?.focus();
      setError(sentence(messageOf(failure).replace(/^.*?:\d+:\d+: /, "")));
    }
  };
  return (
    <form class="entry" onSubmit={submitting(() => void submit())}>
      <input
        id={id}
        ref={inputRef}
        class="grow"
        aria-label={label}
        placeholder={placeholder ?? label}
        value={text}
        list={`${id}-list`}
        required={!optional}
        disabled={disabled}
        aria-invalid={error !== ""}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setError("");
        }}
        onKeyDown={(event) => event.key === "Escape" && (onEscape ?? leave)()}
      />
      <datalist id={`${id}-list`}>
        {suggestions.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      <Button label={action} disabled={disabled} />
      {error && (
        <p class="bad" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
