// Bytes as text.

import { strFromU8, strToU8 } from "fflate";

const AS_LATIN_1 = true; // one letter for each byte

export const fromBase64 = (text) => strToU8(atob(text), AS_LATIN_1);
export const toBase64 = (bytes) => btoa(strFromU8(bytes, AS_LATIN_1));

/** The same object with each value changed. */
export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
