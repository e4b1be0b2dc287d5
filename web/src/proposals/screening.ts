import { Boards } from "@proto/boards";
import type { Screening } from "@proto/boards";
import { call } from "../api";

const MOST_BYTES = 3 << 20;

export async function screen(file: Blob, policy: string, ply?: number): Promise<Screening> {
  if (file.size > MOST_BYTES) throw new Error("The file is over 3 MB; tabiya proposals judge takes larger ones.");
  return call(Boards.method.screen, { file: new Uint8Array(await file.arrayBuffer()), policy, ply });
}
