// The zip file of `pocketgames saves backup`, held to the rules of host_tools/deploy/saves.py.

import { Inflate, strFromU8, strToU8, zipSync } from "fflate";

/** Its message is the name of a text for the player. */
export class BadArchive extends Error {}

const END_MARK = 0x06054b50;
const END_SIZE = 22;
const ENTRY_MARK = 0x02014b50;
const STORED = 0;
/** What a computer adds to a folder that is unpacked and zipped again. */
const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

export function writeArchive(saves, rules) {
  const header = { format: rules.format, files: Object.keys(saves).length };
  return zipSync({ [rules.header]: strToU8(JSON.stringify(header)), ...saves });
}

export function readArchive(zip, rules) {
  try {
    const files = unzip(zip, rules.limit).filter(([name]) => !LITTER.test(name));
    const [headerPath] = files.find(([name]) => name.split("/").pop() === rules.header);
    const folder = headerPath.slice(0, -rules.header.length); // which may enclose it all
    const inFolder = (name) => (name.startsWith(folder) ? name.slice(folder.length) : `/${name}`);
    const { [rules.header]: text, ...saves } = Object.fromEntries(
      files.map(([name, content]) => [inFolder(name), content]),
    );
    const header = JSON.parse(strFromU8(text));
    if (header.format > rules.format) throw new BadArchive("newerArchive");
    if (!Number.isInteger(header.format) || header.format < 1) throw new Error("no format");
    if (header.files !== Object.keys(saves).length) throw new Error("files were lost or added");
    checkNames(Object.keys(saves), rules);
    delete saves[`${rules.folder}/cautious.sav`]; // a setting of one board's display
    return saves;
  } catch (error) {
    throw error instanceof BadArchive ? error : new BadArchive("badArchive", { cause: error });
  }
}

/** Throws unless all are plain paths in the saves folder, none of them another's folder. */
export function checkNames(names, { folder, longestName }) {
  for (const name of names) {
    const parts = name.split("/");
    const isPlain = (part) => !/^\.{0,2}$|\p{C}/u.test(part) && strToU8(part).length <= longestName;
    const isFolder = names.some((other) => other.startsWith(`${name}/`));
    if (parts[0] !== folder || parts.length < 2 || !parts.every(isPlain) || isFolder) {
      throw new Error(`${name} is not a save`);
    }
  }
}

// fflate has a reader too, but that one checks no sum, and would pass a damaged save.
function unzip(zip, limit) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at) => view.getUint16(at, true);
  const long = (at) => view.getUint32(at, true);
  let end = zip.length - END_SIZE;
  while (long(end) !== END_MARK) end--; // a comment may follow it
  const files = [];
  let room = limit;
  let entry = long(end + 16);
  for (let left = short(end + 10); left > 0; left--) {
    if (long(entry) !== ENTRY_MARK) throw new Error("not a zip file");
    const [method, sum] = [short(entry + 10), long(entry + 16)];
    const [packedSize, size, head] = [long(entry + 20), long(entry + 24), long(entry + 42)];
    const name = strFromU8(zip.subarray(entry + 46, entry + 46 + short(entry + 28)));
    entry += 46 + short(entry + 28) + short(entry + 30) + short(entry + 32);
    if (/[/\\]$/.test(name)) continue;
    room -= size;
    if (room < 0) throw new BadArchive("largeArchive");
    const start = head + 30 + short(head + 26) + short(head + 28);
    if (name !== strFromU8(zip.subarray(head + 30, head + 30 + short(head + 26)))) {
      throw new Error("its two names differ");
    }
    const packed = zip.slice(start, start + packedSize);
    const content = method === STORED ? packed : inflate(packed, size);
    if (content.length !== size || crc32(content) !== sum) throw new Error(`${name} is damaged`);
    files.push([name.replaceAll("\\", "/"), content]); // as Windows PowerShell writes them
  }
  return files;
}

/** In small pieces, so that a file that holds more than it says is stopped early. */
function inflate(packed, size) {
  const PIECE = 1024;
  const content = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    content.set(piece, filled); // throws if it does not fit
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += PIECE) {
    stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
  }
  return content;
}

function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
