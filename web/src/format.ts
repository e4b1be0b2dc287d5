// Numbers and the protos' words, as text.
import type { Line } from "@proto/jobs";
import { Colour } from "@proto/common";
import type { Estimate } from "@proto/common";

// Making one takes far longer than using it.
const GROUPED = new Intl.NumberFormat("en");
const BRIEF = new Intl.NumberFormat("en", { notation: "compact" });

export function grouped(number: number | bigint): string {
  return GROUPED.format(number);
}

// 100k, 2M
export function brief(number: number | bigint): string {
  return BRIEF.format(number).replace("K", "k");
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

export function interval({ low, high }: Estimate): string {
  return `${(100 * low).toFixed(0)}–${percent(high)}`;
}

export function signed(number: number, decimals: number): string {
  const text = Math.abs(number).toFixed(decimals);
  return Number(text) === 0 ? text : (number > 0 ? "+" : "−") + text;
}

export function pawns({ score }: Line): string {
  return score.case === "mate" ? `#${score.value}` : signed((score.value ?? 0) / 100, 2);
}

export function words(text: string): string[] {
  return text.split(" ").filter(Boolean);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sideOf(colour: Colour): "white" | "black" {
  return colour === Colour.BLACK ? "black" : "white";
}

export function ending(reason: string, whitePoints: number): string {
  const usual: Record<number, string> = { 0: "0–1", 5: "½–½", 10: "1–0" };
  if (reason === "length_limit") return "cut short";
  return `${usual[whitePoints] ?? `${whitePoints}–${10 - whitePoints}`}, ${reason.replaceAll("_", " ")}`;
}

export function clockText(milliseconds: number): string {
  const seconds = Math.ceil(Math.max(milliseconds, 0) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

// As a PGN tag has it.
export function pgnDate(date: Date): string {
  return date.toISOString().slice(0, 10).replaceAll("-", ".");
}

export function pgnResult(whitePoints: number): string {
  return whitePoints === 5 ? "1/2-1/2" : whitePoints > 5 ? "1-0" : "0-1";
}

// 1.5, and not 1.5000000000000002.
export function points(total: number): string {
  return String(Number(total.toFixed(2)));
}
