// What the page says, over the game or in its place. Everything is set as text, never as markup.

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));

/**
 * A failure is final, and the first one is the cause.
 * @param {'loading' | 'running' | 'lost' | 'failed' | 'ended'} state
 * @param {string} [heading]
 * @param {string} [detail]
 */
export function showState(state, heading, detail = '') {
  if (document.body.dataset.state === 'failed') {
    return;
  }
  document.body.dataset.state = state;
  if (heading) {
    element('heading').textContent = heading;
    element('detail').textContent = detail;
  }
}

export function isLoading() {
  return document.body.dataset.state === 'loading';
}

/**
 * @param {number} received
 * @param {number} total NaN while it is unknown
 */
export function showProgress(received, total) {
  if (!isLoading()) {
    return;
  }
  const kilobytes = (/** @type {number} */ bytes) => Math.round(bytes / 1000).toLocaleString();
  const amounts = total > 0 ? [received, total] : [received];
  element('detail').textContent = `${amounts.map(kilobytes).join(' of ')} kB`;
  if (total > 0) {
    element('progress').setAttribute('value', String(received / total));
  }
}

/**
 * It stays until a key is pressed.
 * @param {string} text
 */
export function showHint(text) {
  element('hint').textContent = text;
  addEventListener('keydown', () => element('hint').classList.add('read'), { once: true });
}

/** @param {string} text empty, to put the panel away */
export function showDiagnostics(text) {
  element('report').textContent = text;
  element('diagnostics').hidden = !text;
}
