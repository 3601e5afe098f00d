import type { JSX, Ref } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { typedKey } from "../state/draftKeys";
import { forget, readDraft, setAside, writeDraft } from "../state/drafts";
import { notify } from "../state/notices";
import type { Document } from "../state/useEdit";
import { refusalOf, useTaker } from "../state/useField";
import { Button, submitting } from "./controls";

interface Look {
  label: string;
  action: string;
  placeholder?: string;
  suggestions?: string[];
  disabled?: boolean;
  /** It can be submitted empty. */
  optional?: boolean;
  inputRef?: Ref<HTMLInputElement>;
}

interface LineProps extends Look {
  text: string;
  error: string;
  locked: boolean;
  onInput: (text: string) => void;
  onSubmit: () => void;
  onEscape?: () => void;
}

/** One line to type, with its button. An error brings the focus to it. */
export function Line(props: LineProps): JSX.Element {
  const { label, text, error, locked, disabled, onInput, onSubmit, onEscape } = props;
  const id = useId();
  const leave = (): void => document.getElementById(id)?.blur();
  useLayoutEffect(() => {
    if (error) document.getElementById(id)?.focus();
  }, [id, error]);
  const submit = (): void => {
    leave(); // At once, so that the next keys are shortcuts again.
    onSubmit();
  };
  return (
    <form class="entry" onSubmit={submitting(submit)}>
      <input
        id={id}
        ref={props.inputRef}
        class="grow"
        aria-label={label}
        placeholder={props.placeholder ?? label}
        value={text}
        readOnly={locked}
        list={`${id}-list`}
        required={!props.optional}
        disabled={disabled && !text}
        aria-invalid={error !== ""}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape") return;
          leave();
          onEscape?.();
        }}
      />
      <datalist id={`${id}-list`}>
        {props.suggestions?.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      <Button label={props.action} disabled={locked || disabled} />
      {error && (
        <p class="bad" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

interface Props extends Look {
  /** A text to change. Without one, the field empties at each Enter, ready for the next line. */
  initial?: string;
  /** Saving that document enters the line too. */
  into?: Document;
  /** If this fails, the line is shown again, with the error. */
  onSubmit: (text: string) => Promise<unknown> | void;
}

/** A line whose text is a draft until it has been accepted. */
export function Entry({ initial = "", into, onSubmit, ...look }: Props): JSX.Element {
  const key = into ? typedKey(into.key, look.label) : `field ${look.label} ${initial}`;
  const typed = (): string => readDraft<string>(key) ?? initial;
  const type = (text: string): void => writeDraft(key, text === initial ? null : text);
  const [locked, setLocked] = useState(false);
  const [error, setError] = useState("");
  const shown = useRef(true);
  useLayoutEffect(() => () => void (shown.current = false), []);

  const submit = async (): Promise<boolean> => {
    const line = typed();
    const onItsWay = into && setAside(key, line);
    setError("");
    if (initial) setLocked(true);
    else type("");
    try {
      await onSubmit(line.trim());
      if (initial) type(initial);
      if (onItsWay) forget(onItsWay);
      return true;
    } catch (failure) {
      const free = [line, ""].includes(typed());
      if (free) type(line);
      if (free && onItsWay) forget(onItsWay);
      if (free && shown.current) setError(refusalOf(failure));
      else notify(`“${line}” was refused. ${refusalOf(failure)}`, "error");
      return false;
    } finally {
      setLocked(false);
    }
  };
  useTaker(into, async () => (typed().trim() ? submit() : (type(""), true)));
  return (
    <Line
      {...look}
      text={typed()}
      error={typed() && error}
      locked={locked}
      onInput={(text) => {
        type(text);
        setError("");
      }}
      onSubmit={() => void submit()}
    />
  );
}
