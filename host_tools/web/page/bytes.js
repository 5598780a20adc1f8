// Bytes as text, and compared.

export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes) {
  const PIECE = 8192; // a call takes only so many arguments
  let letters = "";
  for (let at = 0; at < bytes.length; at += PIECE) {
    letters += String.fromCharCode.apply(null, bytes.subarray(at, at + PIECE));
  }
  return btoa(letters);
}

/** The same object with each value changed. */
export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
