import { computed, effect, signal } from "@preact/signals";

export const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(systemIsDark.matches);
effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

const colors = computed(() => ({ dark: dark.value, known: new Map<string, string>() }));

/** One of the style sheet's colors, for a canvas. An effect that asks runs again with the theme. */
export function color(name: string): string {
  const { known } = colors.value;
  const value =
    known.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  known.set(name, value);
  return value;
}
