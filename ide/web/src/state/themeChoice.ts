// The IDE has the system's theme until its user chooses one.

import { dark, systemIsDark } from "./theme";

const key = "jalad:theme";

function follow(): void {
  const chosen = localStorage.getItem(key);
  dark.value = chosen === null ? systemIsDark.matches : chosen === "dark";
}
follow();
systemIsDark.addEventListener("change", follow);

export function toggleTheme(): void {
  dark.value = !dark.value;
  localStorage.setItem(key, dark.value ? "dark" : "light");
}
