// The game's files, in Emscripten's file system, where a library that watches sees them change.
import { download, textOf } from './download.js';

/** @typedef {import('./download.js').Download} Download */

/**
 * What is used of that file system.
 * @typedef {object} FileSystem
 * @property {(parent: string, path: string) => void} createPath
 * @property {(path: string, bytes: Uint8Array, options: {canOwn: boolean}) => void} writeFile
 * @property {(path: string) => void} unlink
 */

export class Files {
  /** @param {FileSystem} system */
  constructor(system) {
    this.system = system;
    /** @type {Map<string, Download>} */
    this.held = new Map();
  }

  /**
   * As a new file, since the game may still be reading the old one.
   * @param {Download} file
   */
  put(file) {
    this.remove(file.name);
    this.system.createPath('/', file.name.split('/').slice(0, -1).join('/'));
    this.system.writeFile(file.name, file.bytes, { canOwn: true });
    this.held.set(file.name, file);
  }

  /** @param {string} name */
  remove(name) {
    if (this.held.delete(name)) {
      this.system.unlink(name);
    }
  }

  /** What `manifestc watch` says of its last builds, if they failed. */
  diagnostics() {
    const reports = [...this.held.values()].filter(file => file.name.endsWith('.errors'));
    return reports.map(textOf).join('');
  }

  /**
   * Fetches what differs from the server's list, and removes what is not on it.
   * @param {Record<string, string>} tags each file's ETag
   */
  async match(tags) {
    const stale = Object.keys(tags).filter(name => {
      const file = this.held.get(name);
      return !file || file.headers.get('ETag') !== tags[name];
    });
    const fresh = await Promise.all(stale.map(name => download(name)));
    [...this.held.keys()].filter(name => !(name in tags)).forEach(name => this.remove(name));
    fresh.forEach(file => this.put(file));
  }

  /**
   * Keeps them as web/serve has them. Each of its events lists all, so none need be remembered: if
   * a file goes before it is fetched, or the server does, another event follows.
   * @param {string} address of the events
   * @param {() => void} changed
   */
  follow(address, changed) {
    let turn = Promise.resolve();
    new EventSource(address).onmessage = event => {
      turn = turn.then(() => this.match(JSON.parse(event.data))).then(changed, console.warn);
    };
  }
}
