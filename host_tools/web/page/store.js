// The saves in the browser's storage: all files in one item, so that they change in one step.

import { checkNames } from "./archive.js";
import { fromBase64, mapValues, toBase64 } from "./bytes.js";

const KEY = "pocketgames.saves";
const FORMER = "pocketgames.former-saves";
const FORMAT = 1;
const MOST_FORMER = 5;

/** What `use` gives, or `otherwise` if the storage fails it or holds nonsense. */
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export class Store {
  constructor(rules) {
    this.rules = rules;
    this.known = null; // the item as this tab last read or wrote it
    this.mayWrite = true;
    this.trouble = null; // why the saves are not being kept: the name of a text
    this.hasSetAside = false;
  }

  read() {
    this.trouble = null;
    this.mayWrite = true;
    this.hasSetAside = false;
    try {
      this.known = localStorage.getItem(KEY);
    } catch {
      return this.giveUp("blocked");
    }
    if (this.known === null) return {};
    try {
      const { format, files } = JSON.parse(this.known);
      if (format > FORMAT) return this.giveUp("newerStore");
      checkNames(Object.keys(files), this.rules);
      return mapValues(files, fromBase64);
    } catch {
      return this.setAside();
    }
  }

  /** Whether another tab has saved since this one looked. To write now would undo that. */
  isStale() {
    const stored = attempt(() => localStorage.getItem(KEY), null);
    return this.mayWrite && stored !== null && stored !== this.known;
  }

  /** A failure leaves the item as it was, and names itself in `trouble`. */
  write(files) {
    if (!this.mayWrite) return;
    const text = JSON.stringify({ format: FORMAT, files: mapValues(files, toBase64) });
    try {
      localStorage.setItem(KEY, text);
      this.known = text;
      this.trouble = null;
    } catch (error) {
      this.trouble = error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** The saves that loading has replaced, the newest first: `{ time, files }`, still as text. */
  former() {
    return attempt(() => [...JSON.parse(localStorage.getItem(FORMER)).copies], []);
  }

  /** Add these to the former saves, and say whether that worked. */
  keepFormer(saves) {
    const files = mapValues(saves, toBase64);
    const others = this.former().filter((c) => JSON.stringify(c.files) !== JSON.stringify(files));
    const copies = [{ time: Date.now(), files }, ...others].slice(0, MOST_FORMER);
    try {
      localStorage.setItem(FORMER, JSON.stringify({ format: FORMAT, copies }));
      return true;
    } catch {
      return false;
    }
  }

  setAside() {
    try {
      let number = 1;
      while (localStorage.getItem(`${KEY}.${number}.kept`) !== null) number++;
      localStorage.setItem(`${KEY}.${number}.kept`, this.known);
      localStorage.removeItem(KEY);
    } catch {
      return this.giveUp("full");
    }
    this.known = null;
    this.hasSetAside = true;
    return {};
  }

  giveUp(trouble) {
    this.mayWrite = false;
    this.trouble = trouble;
    return {};
  }
}

/** A switch that is nice to remember, and no loss to forget. */
export const preference = {
  get: (name) => attempt(() => localStorage.getItem(`pocketgames.${name}`)) === "true",
  set: (name, isOn) => attempt(() => localStorage.setItem(`pocketgames.${name}`, isOn)),
};
