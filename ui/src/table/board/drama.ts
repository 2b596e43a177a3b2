/** What the table acts out. It goes by the wording of the log, so any game can have it: see the script API. */

import type { Face, TableView } from "../../api";

/** More moves than this at once are a jump through a replay, or a return after a lost link. */
const MOST_MOVES = 4;

export interface Attack {
  seat: number;
  cards: number[];
}

export interface Doubt {
  /** The number of the line that raised it. */
  line: number;
  face?: Face;
  verdict?: "lie" | "truth";
}

interface Drama {
  attack?: Attack;
  doubt?: Doubt;
  /** The seats whose first stat has fallen. */
  struck: number[];
}

export function dramaBetween(before: TableView | undefined, view: TableView, faces: Face[]): Drama {
  if (!before || view.moves < before.moves || view.moves > before.moves + MOST_MOVES) return { struck: [] };
  const lastRead = before.log.at(-1)?.number ?? -1;
  const standing = ({ seats }: TableView, seat: number) => Number(seats[seat]?.stats[0]?.value);
  return {
    attack: attackIn(before, view, lastRead),
    doubt: doubtIn(view, lastRead, faces),
    struck: view.seating.filter((seat) => standing(view, seat) < standing(before, seat)),
  };
}

function attackIn(before: TableView, view: TableView, lastRead: number): Attack | undefined {
  const news = view.log.filter(({ number }) => number > lastRead);
  const wasTurned = before.zones.flatMap(({ cards }) =>
    cards.filter(({ turned }) => turned).map(({ id }) => id),
  );
  return view.seats
    .map(({ name }, seat) => {
      const attacks = news.some(({ text }) => text.startsWith(`${name} attacks`));
      const own = view.zones.flatMap(({ owner, cards }) => (attacks && owner === seat ? cards : []));
      return {
        seat,
        cards: own.filter(({ id, turned }) => turned && !wasTurned.includes(id)).map(({ id }) => id),
      };
    })
    .find(({ cards }) => cards.length > 0);
}

/** The latest doubt, if it or its verdict is news. */
function doubtIn({ log, seats }: TableView, lastRead: number, faces: Face[]): Doubt | undefined {
  let doubt: Doubt | undefined;
  let latest = -1;
  for (const { number, text } of log) {
    const opening = seats.map(({ name }) => `${name} doubts `).find((words) => text.startsWith(words));
    const verdict = text.startsWith("It is a lie") ? "lie" : text.startsWith("It is true") && "truth";
    if (opening) doubt = { line: number, face: faces.find(({ name }) => text === `${opening}${name}.`) };
    else if (verdict && doubt && !doubt.verdict) doubt = { ...doubt, verdict };
    else continue;
    latest = number;
  }
  return latest > lastRead ? doubt : undefined;
}
