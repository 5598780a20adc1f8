// What `pocketgames saves restore` keeps of a handheld's saves. A test holds the two equal.

/** Both sets as one: the loaded saves, and those of the former that hide none of them. */
export function merged(former, loaded) {
  const staying = Object.entries(former).filter(([path]) => !wouldHide(path, loaded));
  return { ...Object.fromEntries(staying), ...loaded };
}

function wouldHide(path, loaded) {
  if (path === "saves/people.sav") {
    // Before there was such a file, the settings held the results.
    return /\.(wins|best)"/.test(new TextDecoder().decode(loaded["saves/settings.sav"]));
  }
  // Two more files continue a game's SLOT.sav.
  const slot = path.match(/^saves\/(?:now\/([^/]+)\.sav|([^/]+)\.moves)$/);
  return slot !== null && `saves/${slot[1] ?? slot[2]}.sav` in loaded;
}
