// Light or dark: the system's choice, until the user makes one.
import { createContext, useEffect, useState } from "react";

export const Dark = createContext(false);

export function useTheme(): [dark: boolean, toggle: () => void] {
  const [dark, setDark] = useState(() => {
    const chosen = localStorage.getItem("theme");
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  });
  useEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  const toggle = (): void => {
    localStorage.setItem("theme", dark ? "light" : "dark");
    setDark(!dark);
  };
  return [dark, toggle];
}
