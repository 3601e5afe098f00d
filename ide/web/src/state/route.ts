import { computed, signal } from "@preact/signals";

export const views = [
  "home",
  "demonstrate",
  "annotate",
  "timeline",
  "failures",
  "behaviors",
  "reflexes",
] as const;
export type View = (typeof views)[number];

export type Params = Partial<
  Record<
    | "trace"
    | "casebase"
    | "behavior"
    | "compare"
    | "cycle"
    | "tab"
    | "map"
    | "slot"
    | "panel"
    | "goal"
    | "draft"
    | "run"
    | "on"
    | "against"
    | "baseline",
    string
  >
>;
export interface Route {
  view: View;
  params: Params;
}

function parse(hash: string): Route {
  const [path = "", query] = hash.replace(/^#\/?/, "").split("?");
  return {
    view: views.find((view) => view === path) ?? "home",
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}

function hashOf(view: View, params: Params): string {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#/${view}${query && "?"}${query}`;
}

/** Where the user is. It is all in the address, so a reload comes back to it. */
export const route = signal(parse(location.hash));
addEventListener("hashchange", () => (route.value = parse(location.hash)));

export const traceName = computed(() => route.value.params.trace ?? "");

/** The trace and the case base go along from view to view. */
export function link(view: View, params: Params = {}): string {
  const { trace, casebase } = route.value.params;
  return hashOf(view, { trace, casebase, ...params });
}

export function go(view: View, params: Params = {}): void {
  history.pushState(null, "", link(view, params));
  route.value = parse(location.hash);
}

/** Changes the present place, with no new entry in the browser's history. */
export function amend(params: Params): void {
  const { view, params: old } = parse(location.hash);
  history.replaceState(null, "", hashOf(view, { ...old, ...params }));
  route.value = parse(location.hash);
}
