// What the page asks of the browser: to be installed, to stay lit, and to keep its storage.
// A browser may lack or refuse each of them, and the games then run all the same.

const ignore = () => {};
let wakeLock = null;

/** Only the site has a worker. An installed page is seldom loaded anew, so it asks for updates. */
export async function install() {
  if (!document.querySelector("link[rel=manifest]")) return;
  const worker = await navigator.serviceWorker?.register("pocketgames-worker.js").catch(ignore);
  document.addEventListener("visibilitychange", () => worker?.update().catch(ignore));
}

export function keepLit(isWanted) {
  if (isWanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(ignore);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(ignore);
}

/** The name of the text that says how long this browser keeps the saves. */
export async function howLongKept() {
  if (location.protocol === "file:") return "keptWithFile";
  return (await navigator.storage?.persisted?.().catch(ignore)) ? "keptForGood" : "keptForNow";
}

/** The name of the text that says why the games failed. */
export function whyFailed() {
  if (!globalThis.WebAssembly) return "wasmOff";
  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); // an empty program
    return "failed";
  } catch {
    return "wasmForbidden";
  }
}
