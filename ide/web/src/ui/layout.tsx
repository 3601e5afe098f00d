import { CircleAlert, TriangleAlert, X, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "../model/format";
import { Button } from "./controls";

interface PanelProps {
  name: string;
  /** In place of the name. */
  heading?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, heading, tools, children }: PanelProps): JSX.Element {
  return (
    <section class="panel" aria-label={name}>
      <header>
        {heading ?? <h2>{name}</h2>}
        <span class="grow" />
        {tools}
      </header>
      {children}
    </section>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ComponentChildren;
  actions?: ComponentChildren;
}

/** Says why there is nothing to see, and what to do about it. */
export function Empty({ icon: Icon, title, children, actions }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      {Icon && <Icon size={30} strokeWidth={1.5} aria-hidden="true" />}
      <h3>{title}</h3>
      {children && <p>{children}</p>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function Failed({
  title,
  error,
  actions,
}: {
  title: string;
  error: string;
  actions?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="failed" role="alert">
      <Empty icon={CircleAlert} title={title} actions={actions}>
        {sentence(error)}
      </Empty>
    </div>
  );
}

export function Loading({ what }: { what: string }): JSX.Element {
  return (
    <div class="empty loading" aria-busy="true">
      <i class="spinner" />
      <p>{what}…</p>
    </div>
  );
}

export function Banner({
  kind,
  children,
  actions,
}: {
  kind: "bad" | "warn";
  children: ComponentChildren;
  actions?: ComponentChildren;
}): JSX.Element {
  const Icon = kind === "bad" ? CircleAlert : TriangleAlert;
  return (
    <div class={`banner ${kind}`} role={kind === "bad" ? "alert" : "note"}>
      <Icon size={15} aria-hidden="true" />
      <span class="grow">{children}</span>
      {actions}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, select, [contenteditable]")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2 class="grow">{title}</h2>
        <Button label="Close" icon={X} bare keys="Esc" onClick={onClose} />
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

/** A result or status, in its color. */
export function Badge({ text }: { text: string }): JSX.Element {
  return (
    <span class="badge" data-status={text}>
      {text}
    </span>
  );
}

export function Meter({ share, label }: { share: number; label: string }): JSX.Element {
  return <meter aria-label={label} value={share} />;
}

export function Diff({ text }: { text: string }): JSX.Element {
  return (
    <pre class="diff">
      {text
        .trimEnd()
        .split("\n")
        .map((line, index) => {
          const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
          return <Line key={index}>{line}</Line>;
        })}
    </pre>
  );
}

/** Stands in for an editor while its text is on the way, or if it cannot be had. */
export function Unopened({
  kind,
  name,
  error,
}: {
  kind: string;
  name: string;
  error?: string;
}): JSX.Element {
  return (
    <div class="rest">
      {error ? (
        <Failed title={`This ${kind} cannot be opened`} error={error} />
      ) : (
        <Loading what={`Opening ${name}`} />
      )}
    </div>
  );
}
