// Loads the game that page.json describes, and runs it.
import { addressOf, download, downloadAll, textOf } from './download.js';
import { Files } from './files.js';
import { hasWebGl2, keepContext, keepFitted, takeKeyboard } from './screen.js';
import * as view from './view.js';

/**
 * page.json, which kiln_add_page writes.
 * @typedef {object} Game
 * @property {string} title
 * @property {string} hint
 * @property {string[]} files
 */

const MOST_COMPLAINTS = 8;

/**
 * The game's last lines on stderr, since its files or its context changed.
 * @type {string[]}
 */
let complaints = [];

/** @param {unknown} cause */
function showCrash(cause) {
  // Emscripten leaves a program that exits by throwing this.
  if (Object(cause).name !== 'ExitStatus') {
    view.showState('failed', 'The game has stopped', complaints.join('\n') || String(cause));
  }
}

/** An import trusts the cache, which may have the script of an older game.wasm. */
async function importProgram() {
  const script = new Blob([(await download('game.js')).bytes], { type: 'text/javascript' });
  return import(URL.createObjectURL(script));
}

/**
 * @param {Game} game
 * @param {string} changes where the server tells of them, or empty
 */
async function run(game, changes) {
  const [{ default: createProgram }, [wasm, ...downloads]] = await Promise.all([
    importProgram(),
    downloadAll(['game.wasm', ...game.files], view.showProgress),
  ]);
  let diagnose = () => {};
  const program = await createProgram({
    canvas: view.canvas,
    wasmBinary: wasm.bytes,
    locateFile: addressOf,
    thisProgram: game.title,
    noInitialRun: true,
    printErr: (/** @type {string} */ line) => {
      console.error(line);
      complaints = [...complaints, line].slice(-MOST_COMPLAINTS);
      diagnose();
    },
    onExit: (/** @type {number} */ status) =>
      status === 0 ? view.showState('ended') : showCrash(`Its status was ${status}.`),
  }).catch((/** @type {unknown} */ cause) => {
    throw new Error(`${wasm.name} cannot be run: ${cause}`);
  });

  const files = new Files(program.FS);
  downloads.forEach(file => files.put(file));
  const startAfresh = () => {
    complaints = [];
    diagnose();
  };
  if (changes) {
    diagnose = () => view.showDiagnostics(files.diagnostics() || complaints.join('\n'));
    files.follow(changes, startAfresh);
  }
  keepContext(
    view.canvas,
    () => view.showState('lost', 'The graphics were interrupted',
      'The game goes on as soon as the browser brings them back.'),
    () => {
      startAfresh();
      view.showState('running');
    });
  takeKeyboard(view.canvas);
  addEventListener('error', event => showCrash(event.error));
  addEventListener('unhandledrejection', event => showCrash(event.reason));
  view.showState('running');
  view.showHint(game.hint);
  program.callMain([]);
}

async function load() {
  if (!hasWebGl2()) {
    view.showState('failed', 'This game needs WebGL 2',
      'This browser lacks it, or has it turned off. Turn on hardware acceleration in its ' +
      'settings, or try a recent Firefox, Chrome, Edge or Safari.');
    return;
  }
  keepFitted(view.canvas);
  const description = await download('page.json');
  const game = /** @type {Game} */ (JSON.parse(textOf(description)));
  document.title = game.title;
  view.showState('loading', game.title);
  await run(game, description.headers.get('Kiln-Changes') || '');
}

load().catch(error => view.showState('failed', 'The game could not be loaded', error.message));
