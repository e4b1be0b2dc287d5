// Which position a drill asks next: Leitner's boxes, with time counted in questions.

// A step that was missed comes back after so many others, and after more each time that it is known.
const GAPS = [2, 8, 30, 100];

export interface Schedule {
  asked: number;
  // By the steps that lead to the position, and the answer.
  cards: Record<string, { box: number; due: number; missed: boolean } | undefined>;
}

export const FRESH: Schedule = { asked: 0, cards: {} };

// One that is due, or else the first new one, or else the one that will be due soonest.
export function nextOf(names: string[], { asked, cards }: Schedule): string | undefined {
  const [soonest] = names.filter((name) => cards[name]).sort((a, b) => (cards[a]?.due ?? 0) - (cards[b]?.due ?? 0));
  const due = soonest !== undefined && (cards[soonest]?.due ?? 0) <= asked;
  return due ? soonest : (names.find((name) => !cards[name]) ?? soonest);
}

export function answered({ asked, cards }: Schedule, name: string, right: boolean): Schedule {
  const box = right ? Math.min((cards[name]?.box ?? 1) + 1, GAPS.length - 1) : 0;
  return { asked: asked + 1, cards: { ...cards, [name]: { box, due: asked + 1 + (GAPS[box] ?? 0), missed: !right } } };
}
