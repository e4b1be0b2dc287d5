// The address after the #, as PAGE?NAME=VALUE. A browser never sends that part to a server.
import { useEffect, useSyncExternalStore } from "react";

export type Query = Record<string, string | undefined>;

export function href(page: string, query: Query = {}): string {
  const text = new URLSearchParams(
    Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1])),
  ).toString();
  return `#/${page}${text && "?"}${text.replace(/%2C|%2F|%3A|%40/g, decodeURIComponent)}`;
}

export function go(page: string, query: Query = {}, replace = false): void {
  if (replace) location.replace(href(page, query));
  else location.assign(href(page, query));
  // The browser's own event can come after the next key, which would then act on the old address.
  dispatchEvent(new Event("hashchange"));
}

export function routeOf(hash: string): { page: string; query: Query } {
  const [, page = "", text] = /^#\/([^?]*)\??(.*)/.exec(hash) ?? [];
  return { page, query: Object.fromEntries(new URLSearchParams(text)) };
}

function subscribe(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

export function useRoute(): { page: string; query: Query } {
  return routeOf(useSyncExternalStore(subscribe, () => location.hash));
}

// Puts a page's own choice in its address, so that it stays when there is something newer to choose.
export function usePinned(page: string, query: Query, name: string, value: string | undefined): void {
  useEffect(() => {
    if (value && !query[name]) go(page, { ...query, [name]: value }, true);
  });
}

// A whole number in a query, or zero.
export function numberIn(text: string | undefined): number {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : 0;
}
