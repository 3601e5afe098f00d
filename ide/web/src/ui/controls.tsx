import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Only the icon shows. */
  bare?: boolean;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** Its shortcut, for the tooltip. */
  keys?: string;
  hint?: string;
  /** Quick clicks all count, as for a step back or forth. Otherwise a double click is one. */
  repeats?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({
  label,
  icon: Icon,
  bare,
  primary,
  pressed,
  disabled,
  keys,
  hint,
  repeats,
  onClick,
}: ButtonProps): JSX.Element {
  const tip = hint ?? (bare || keys ? label : undefined);
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${bare ? "bare" : ""} ${primary ? "primary" : ""}`}
      aria-label={bare ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      title={keys ? `${tip} (${keys})` : tip}
      // The count runs on even if the first click has brought another button under the pointer.
      onClick={(event) => (event.detail > 1 && !repeats ? event.preventDefault() : onClick?.())}
    >
      {Icon && <Icon size={15} aria-hidden="true" />}
      {!bare && label}
    </button>
  );
}

/** A value, or a value with its label. */
export type Choice = string | readonly [string, string];

interface SelectProps {
  label?: string;
  value: string;
  choices: readonly Choice[];
  onChange: (value: string) => void;
  /** Shown while the value is empty. */
  placeholder?: string;
}

export function Select({ label, value, choices, onChange, placeholder }: SelectProps): JSX.Element {
  const pairs = choices.map((choice) =>
    typeof choice === "string" ? ([choice, choice] as const) : choice,
  );
  return (
    <select
      aria-label={label}
      title={label}
      disabled={pairs.length === 0}
      value={value}
      onChange={(event) => {
        onChange(event.currentTarget.value);
        // After a choice with the mouse outside a form, the shortcuts should work again at once.
        if (!event.currentTarget.form && event.currentTarget.hasAttribute("data-clicked"))
          event.currentTarget.blur();
      }}
    >
      {!pairs.some(([one]) => one === value) && (
        <option value={value} hidden>
          {value || placeholder}
        </option>
      )}
      {pairs.map(([one, text]) => (
        <option key={one} value={one}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Field({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface NumberProps {
  value: number;
  onChange: (value: number) => void;
  min?: number;
  max?: number;
}

export function NumberInput({ value, onChange, min = 0, max = 1e9 }: NumberProps): JSX.Element {
  return (
    <input
      type="number"
      required
      min={min}
      max={max}
      defaultValue={value}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}

interface TabsProps<Tab> {
  tabs: readonly Tab[];
  value: Tab;
  onChange: (tab: Tab) => void;
}

export function Tabs<Tab extends string>({ tabs, value, onChange }: TabsProps<Tab>): JSX.Element {
  return (
    <div class="tabs" role="tablist">
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === value}
          onClick={() => onChange(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

export function Switch({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <input
      class="switch"
      type="checkbox"
      role="switch"
      aria-label={label}
      title={label}
      checked={on}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

/** Keeps the browser from loading another page. */
export function submitting(run: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    run();
  };
}
