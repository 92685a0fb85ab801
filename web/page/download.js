// Fetching the game's files. Each failure names its file.

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {Uint8Array} bytes
 * @property {Headers} headers
 */

/** @param {string} name a path within the game's folder */
export function addressOf(name) {
  return `./${name.split('/').map(encodeURIComponent).join('/')}`;
}

/**
 * @param {string} name
 * @param {(received: number, total: number) => void} [report] the total is NaN if it is unknown
 * @returns {Promise<Download>}
 */
export async function download(name, report = () => {}) {
  const cutOff = () => Promise.reject(new Error(`${name}: the connection failed.`));
  const response = await fetch(addressOf(name), { cache: 'no-cache' }).catch(cutOff);
  if (!response.ok || !response.body) {
    throw new Error(`${name}: the server answered ${response.status}.`);
  }
  // The length of a compressed answer is not that of what is read.
  const { headers } = response;
  const length = Number(headers.get('Content-Length') || NaN);
  const total = headers.has('Content-Encoding') ? NaN : length;
  const reader = response.body.getReader();
  const chunks = [];
  for (let received = 0; ;) {
    report(received, total);
    const { value } = await reader.read().catch(cutOff);
    if (!value) {
      return { name, bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()), headers };
    }
    chunks.push(value);
    received += value.length;
  }
}

/**
 * All at once, with their progress added up.
 * @param {string[]} names
 * @param {(received: number, total: number) => void} report
 */
export function downloadAll(names, report) {
  const received = names.map(() => 0);
  const totals = names.map(() => NaN);
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b);
  return Promise.all(names.map((name, i) => download(name, (some, total) => {
    received[i] = some;
    totals[i] = total;
    report(sum(received), sum(totals));
  })));
}

/** @param {Download} file */
export function textOf(file) {
  return new TextDecoder().decode(file.bytes);
}
