// Keeps the handheld's saves in the browser, moves them in and out, and tells of any trouble.

import { BadArchive, checkNames, readArchive, writeArchive } from "./archive.js";
import { areEqual } from "./bytes.js";
import { ask, isAsking } from "./dialog.js";
import { merged } from "./restoring.js";
import { Store } from "./store.js";
import { text } from "./texts.js";

export class Saves {
  /** `button` opens the menu, and carries a mark while the saves are not being kept. */
  constructor(handheld, rules, button, picker) {
    this.handheld = handheld;
    this.rules = rules;
    this.button = button;
    this.picker = picker;
    this.store = new Store(rules);
    this.told = null; // the trouble that the player knows of
    this.isUnkept = false; // whether the handheld holds something that the browser does not
    this.isOvertaken = false;
    button.addEventListener("click", () => this.menu());
    picker.addEventListener("change", () => this.load(picker.files[0]));
    addEventListener("storage", () => this.checkOtherTabs());
    document.addEventListener("visibilitychange", () => this.checkOtherTabs());
    addEventListener("beforeunload", (event) => this.isUnkept && event.preventDefault());
  }

  /** Switch the handheld on with what the browser has kept. */
  start() {
    this.isOvertaken = this.isUnkept = false;
    this.handheld.powerOn(this.store.read());
    if (this.store.hasSetAside) ask([text("damagedStore")], ["close"]);
    this.tell();
  }

  keep() {
    if (this.checkOtherTabs()) return;
    this.store.write(this.handheld.saves());
    this.isUnkept = this.store.trouble !== null;
    this.tell();
  }

  /** True if another tab has gone on with the saves. This one then waits until it is wanted. */
  checkOtherTabs() {
    if (!this.isOvertaken && this.store.isStale()) {
      this.isOvertaken = true;
      this.offerToGoOn();
    }
    return this.isOvertaken;
  }

  async offerToGoOn() {
    const choices = this.isUnkept ? ["download", "playHere"] : ["playHere"];
    for (;;) {
      const choice = await ask([text("otherTab")], choices);
      if (choice === "playHere") return this.start();
      if (choice === "download") this.download();
    }
  }

  tell() {
    const { trouble } = this.store;
    this.button.classList.toggle("troubled", trouble !== null);
    if (trouble && trouble !== this.told && !isAsking()) {
      this.told = trouble;
      this.menu();
    } else if (!trouble) {
      this.told = null;
    }
  }

  async menu() {
    const { trouble } = this.store;
    const sentences = trouble ? [trouble, "downloadInstead"] : ["aboutSaves"];
    const choice = await ask(sentences.map(text), ["download", "load", "close"]);
    if (choice === "download") this.download();
    if (choice === "load") this.picker.click();
  }

  download() {
    const zip = new Blob([writeArchive(this.handheld.saves(), this.rules)], {
      type: "application/zip",
    });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(zip);
    link.download = `pocketgames-saves-${new Date().toLocaleDateString("sv")}.zip`; // 2026-12-31
    link.click();
  }

  /** As `pocketgames saves restore` does: games that the archive lacks stay as they are. */
  async load(file) {
    if (!file) return;
    let former, saves;
    try {
      const loaded = await this.unpack(file);
      former = this.handheld.saves(); // only now, since the game ran on meanwhile
      saves = merged(former, loaded);
      checkNames(Object.keys(saves), this.rules);
    } catch (error) {
      const why = error instanceof BadArchive ? error.message : "badArchive";
      ask([file.name, text(why), text("unchanged")], ["close"]);
      return;
    } finally {
      this.picker.value = ""; // or the same file could not be picked again
    }
    const replaces = Object.keys(former).some(
      (name) => !saves[name] || !areEqual(former[name], saves[name]),
    );
    const choices = [replaces ? "downloadAndReplace" : "load", "cancel"];
    const choice = await ask([file.name, text(replaces ? "replaces" : "adds")], choices);
    if (choice !== choices[0] || this.checkOtherTabs()) return;
    if (replaces) this.download();
    this.handheld.powerOn(saves);
    this.told = null;
    this.keep();
  }

  async unpack(file) {
    if (file.size > this.rules.limit) throw new BadArchive("largeArchive");
    return readArchive(new Uint8Array(await file.arrayBuffer()), this.rules);
  }
}
