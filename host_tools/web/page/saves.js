// Keeps the handheld's saves in the browser, moves them in and out, and tells of any trouble.

import { BadArchive, readArchive, writeArchive } from "./archive.js";
import { askToKeepStorage, howLongKept } from "./browser.js";
import { fromBase64, mapValues } from "./bytes.js";
import { ask, isAsking } from "./dialog.js";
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
    this.hasAskedToKeep = false;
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
    if (!this.hasAskedToKeep) askToKeepStorage();
    this.hasAskedToKeep = true;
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
    const sentences = trouble ? [trouble, "downloadInstead"] : [await howLongKept(), "aboutSaves"];
    const copies = this.store.former().map(({ time, files }) => {
      const style = { dateStyle: "medium", timeStyle: "short" };
      const date = new Date(time).toLocaleString(document.documentElement.lang, style);
      return { label: `${text("bringBack")} ${date}`, files };
    });
    const choice = await ask(sentences.map(text), ["download", "load", ...copies, "close"]);
    if (choice === "download") this.download();
    if (choice === "load") this.picker.click();
    if (choice?.files) this.replace(choice.label, mapValues(choice.files, fromBase64));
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

  async load(file) {
    if (!file) return;
    try {
      if (file.size > this.rules.limit) throw new BadArchive("largeArchive");
      this.replace(file.name, readArchive(new Uint8Array(await file.arrayBuffer()), this.rules));
    } catch (error) {
      const why = error instanceof BadArchive ? error.message : "badArchive";
      ask([file.name, text(why), text("unchanged")], ["close"]);
    }
    this.picker.value = ""; // or the same file could not be picked again
  }

  /** As `pocketgames saves restore` does: afterwards the handheld holds these and nothing else. */
  async replace(name, saves) {
    const former = this.handheld.saves();
    const going = this.handheld.firmware.describe();
    const warning = going ? [text("replaces"), going] : [];
    const choice = await ask([name, text("loadThese"), ...warning], ["load", "cancel"]);
    if (choice !== "load" || this.checkOtherTabs()) return;
    if (Object.keys(former).length && !this.store.keepFormer(former)) {
      // No page can tell whether a download has worked, so the player must say.
      const question = () => ask([text("noCopy")], ["download", "replaceAnyway", "cancel"]);
      let answer = await question();
      for (; answer === "download"; answer = await question()) this.download();
      if (answer !== "replaceAnyway") return;
    }
    this.handheld.powerOn(saves);
    this.told = null;
    this.keep();
  }
}
