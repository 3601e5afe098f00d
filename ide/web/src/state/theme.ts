import { computed, effect, signal } from "@preact/signals";

const key = "jalad:theme";
const system = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(
  (localStorage.getItem(key) ?? (system.matches ? "dark" : "light")) === "dark",
);
system.addEventListener("change", () => {
  if (localStorage.getItem(key) === null) dark.value = system.matches;
});
effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

export function toggleTheme(): void {
  dark.value = !dark.value;
  localStorage.setItem(key, dark.value ? "dark" : "light");
}

const colors = computed(() => ({ dark: dark.value, known: new Map<string, string>() }));

/** One of the style sheet's colors, for a canvas. An effect that asks runs again with the theme. */
export function color(name: string): string {
  const { known } = colors.value;
  const value =
    known.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  known.set(name, value);
  return value;
}
