// Bytes as text.

/**
 * In the alphabet that is safe in a URL, with no padding.
 * @param {Uint8Array} bytes
 */
export function toBase64(bytes) {
  const plain = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return plain.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Takes either alphabet, and throws on other text.
 * @param {string} text
 */
export function fromBase64(text) {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}
