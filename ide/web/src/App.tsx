import { Keyboard, LoaderCircle, Moon, Sun, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { messageOf, outage } from "./api/client";
import { capitalized, count, sentence } from "./model/format";
import { stranded } from "./state/draftStore";
import { dismiss, notices } from "./state/notices";
import { amend, go, link, route, traceName, views, type View } from "./state/route";
import { activeShortcuts, useShortcuts } from "./state/shortcuts";
import { dark } from "./state/theme";
import { toggleTheme } from "./state/themeChoice";
import { caseBase, jobs, workspace } from "./state/workspace";
import { Button, Select } from "./ui/controls";
import { Banner, Dialog, Failed } from "./ui/layout";
import { Annotate } from "./views/annotate/Annotate";
import { Behaviors } from "./views/behaviors/Behaviors";
import { Demonstrate } from "./views/demonstrate/Demonstrate";
import { Drafts } from "./views/Drafts";
import { Failures } from "./views/failures/Failures";
import { DropZone } from "./views/home/adding";
import { Home } from "./views/home/Home";
import { startTour, Tour } from "./views/home/Tour";
import { Reflexes } from "./views/reflexes/Reflexes";
import { Timeline } from "./views/timeline/Timeline";

const pages: Record<View, () => JSX.Element> = {
  home: Home,
  demonstrate: Demonstrate,
  annotate: Annotate,
  timeline: Timeline,
  failures: Failures,
  behaviors: Behaviors,
  reflexes: Reflexes,
};

export function App(): JSX.Element {
  const { view } = route.value;
  const [helping, setHelping] = useState(false);
  useShortcuts([
    ...views.map((one, index) => ({
      keys: `Alt+${index + 1}`,
      does: `Go to ${capitalized(one)}`,
      run: () => go(one),
    })),
    { keys: "Shift+D", does: "Light or dark", run: toggleTheme },
    { keys: "?", does: "These shortcuts", run: () => setHelping(true) },
  ]);
  useEffect(() => void (document.title = `${capitalized(view)} · Jalad`), [view]);
  return (
    <>
      <TopBar onHelp={() => setHelping(true)} />
      {outage.value && (
        <Banner kind="bad">
          {outage.value}{" "}
          {stranded.value
            ? `Your latest edits are large, and will come back only with “--port ${location.port}”.`
            : "Your edits are kept."}
        </Banner>
      )}
      <Tour />
      <Page key={view} view={view} />
      <Notices />
      <DropZone />
      {helping && <Help onClose={() => setHelping(false)} />}
    </>
  );
}

function Page({ view }: { view: View }): JSX.Element {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  const Content = pages[view];
  return (
    <main>
      {error ? (
        <Failed
          title="This view broke"
          error={messageOf(error)}
          actions={<Button label="Try again" onClick={retry} />}
        />
      ) : (
        <Content />
      )}
    </main>
  );
}

function TopBar({ onHelp }: { onHelp: () => void }): JSX.Element {
  const running = jobs.value.filter((job) => job.state === "running").length;
  const { traces, casebases } = workspace.value;
  return (
    <header class="top-bar">
      <a class="brand" href={link("home")}>
        <img src="/icon.svg" alt="" width={22} height={22} />
        Jalad
      </a>
      <nav aria-label="Views">
        {views.map((view, index) => (
          <a
            key={view}
            href={link(view)}
            title={`Alt+${index + 1}`}
            aria-current={view === route.value.view ? "page" : undefined}
          >
            {capitalized(view)}
          </a>
        ))}
      </nav>
      <span class="grow" />
      {running > 0 && (
        <a class="running" href={link("home")} title={`${count(running, "job")} running`}>
          <LoaderCircle size={14} />
          {running}
        </a>
      )}
      <Select
        label="Trace"
        placeholder="No trace"
        value={traceName.value}
        choices={traces.map(
          ({ name }) => [name, name.replace(/^traces\/|\.jsonl.*$/g, "")] as const,
        )}
        onChange={(trace) => amend({ trace, cycle: "", compare: "" })}
      />
      <Select
        label="Case base"
        placeholder="No case base"
        value={caseBase.value}
        choices={casebases.map(({ name }) => name)}
        onChange={(casebase) => amend({ casebase, behavior: "", goal: "" })}
      />
      <Drafts />
      <Button
        label={dark.value ? "Light theme" : "Dark theme"}
        icon={dark.value ? Sun : Moon}
        bare
        keys="Shift+D"
        onClick={toggleTheme}
      />
      <Button label="Keyboard shortcuts" icon={Keyboard} bare keys="?" onClick={onHelp} />
    </header>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.error ? "notice error" : "notice"}
          role={notice.error ? "alert" : "status"}
        >
          <span class="grow">{sentence(notice.text)}</span>
          {notice.action && (
            <Button
              label={notice.action.label}
              onClick={() => {
                notice.action?.run();
                dismiss(notice);
              }}
            />
          )}
          <Button label="Dismiss" icon={X} bare onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

const arrows: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

function Help({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div class="shortcuts">
        {activeShortcuts()
          .filter((one) => one.does)
          .map(({ keys, does }) => (
            <div key={keys} class="row">
              <span class="grow">{does}</span>
              {keys.split(/\+(?=.)/).map((key) => (
                <kbd key={key}>{arrows[key] ?? key}</kbd>
              ))}
            </div>
          ))}
      </div>
      <div class="row">
        <Button
          label="Take the tour again"
          onClick={() => {
            startTour();
            onClose();
          }}
        />
      </div>
    </Dialog>
  );
}
